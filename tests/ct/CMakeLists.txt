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

add_executable(ct_cases frame.c probes.c ct_planted.c ${cases})
target_link_libraries(ct_cases PRIVATE ncv_watch)
if(NOT CMAKE_CROSSCOMPILING)
  include(CheckIncludeFile)
  check_include_file(valgrind/memcheck.h NCV_HAVE_MEMCHECK_H)
  target_compile_definitions(ct_cases PRIVATE $<$<BOOL:${NCV_HAVE_MEMCHECK_H}>:CT_VALGRIND>)
endif()
