# One program, ct_cases, holds the cases of every module. It links the library as users get it, and
# its own ncv_declassify keeps the library's from being pulled in.

if(NOT TARGET ncv_watch) # Assertions branch on secrets, and sanitizers move the stack.
  return()
endif()

list(TRANSFORM ncv_modules REPLACE ".+" "${PROJECT_SOURCE_DIR}/tests/\\0/ct_*.c"
     OUTPUT_VARIABLE patterns)
file(GLOB cases CONFIGURE_DEPENDS ${patterns})
set_source_files_properties(${cases} PROPERTIES COMPILE_OPTIONS
                            "${ncv_watched};-Wno-unused-parameter")

add_library(ct_objects OBJECT frame.c margins.c probes.c ct_planted.c ${cases})
target_link_libraries(ct_objects PUBLIC ncv_watch)
foreach(program ct_cases ct_margins)
  add_executable(${program})
  target_link_libraries(${program} PRIVATE ct_objects ${ncv_where_lacking})
endforeach()
if(TARGET ncv_lowered)
  add_executable(ct_lowered)
  target_link_libraries(ct_lowered PRIVATE ct_objects ncv_lowered)
  add_dependencies(ct_cases ct_lowered) # The driver gives this one to Valgrind.
endif()
target_link_options(ct_margins PRIVATE LINKER:--wrap=ncv_wipe_stack_deep)
if(NOT CMAKE_CROSSCOMPILING)
  include(CheckIncludeFile)
  check_include_file(valgrind/memcheck.h NCV_HAVE_MEMCHECK_H)
  target_compile_definitions(ct_objects PRIVATE $<$<BOOL:${NCV_HAVE_MEMCHECK_H}>:CT_VALGRIND>)
endif()
