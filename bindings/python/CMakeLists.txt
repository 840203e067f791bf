# The extension module and the command, as pyproject.toml puts them in a wheel.
cmake_minimum_required(VERSION 3.26) # For Development.SABIModule.
project(neoncurve_python LANGUAGES C ASM)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)

set(BUILD_SHARED_LIBS OFF)
set(NCV_CLI ON CACHE BOOL "Build the neoncurve command")
add_subdirectory(../.. library)

Python_add_library(_core MODULE USE_SABI 3.11 WITH_SOABI
  core/algebra.c core/call.c core/encodings.c core/keys.c core/module.c core/symmetric.c)
target_link_libraries(_core PRIVATE neoncurve::neoncurve ncv_warnings)
set_target_properties(_core PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT APPLE AND NOT WIN32)
  target_link_options(_core PRIVATE LINKER:-z,now LINKER:--gc-sections)
endif()

install(TARGETS _core DESTINATION neoncurve COMPONENT python)
if(NCV_CLI)
  install(TARGETS neoncurve_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
