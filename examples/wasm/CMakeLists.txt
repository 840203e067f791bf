# Builds wallet.wasm, with cmake/toolchains/wasm.cmake. See docs/webassembly.md.
cmake_minimum_required(VERSION 3.19)
project(wallet C)

set(NCV_MODULES fourq CACHE STRING "")
add_subdirectory(../.. neoncurve)

add_executable(wallet wallet.c)
set_target_properties(wallet PROPERTIES SUFFIX .wasm)
target_link_libraries(wallet PRIVATE neoncurve::neoncurve)
target_link_options(wallet PRIVATE LINKER:--no-entry -s)
