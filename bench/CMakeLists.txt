# The programs that `python3 -m bench` runs; it builds those that it needs.

find_package(Threads REQUIRED)
add_library(bench_frame OBJECT EXCLUDE_FROM_ALL frame/main.c frame/library.c)
target_link_libraries(bench_frame PUBLIC neoncurve ncv_internal Threads::Threads)
target_include_directories(bench_frame PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
if(CMAKE_CROSSCOMPILING)
  target_link_options(bench_frame INTERFACE -static) # Instruction counts free of the loader's work.
endif()

# The program bench_<name>, for the operations in <name>.c and any further sources.
function(ncv_add_bench name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(bench_${name} PRIVATE bench_frame)
  target_compile_options(bench_${name} PRIVATE -Wno-unused-parameter)
  set_target_properties(bench_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endfunction()

foreach(module IN LISTS ncv_modules)
  file(GLOB source CONFIGURE_DEPENDS ops/${module}.c)
  if(source)
    ncv_add_bench(${module} ${source})
  endif()
endforeach()

ncv_add_bench(choices frame/choices.c ${PROJECT_SOURCE_DIR}/tests/harness/tiers.c)
target_include_directories(bench_choices PRIVATE ${PROJECT_SOURCE_DIR}/tests)

file(GLOB papers CONFIGURE_DEPENDS papers/*.cmake)
foreach(paper IN LISTS papers)
  include(${paper})
endforeach()
