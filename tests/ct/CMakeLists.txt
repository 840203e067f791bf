# One program, ct_<module>, for the cases of each module. It links the library as users get it, and
# its own ncv_declassify keeps the library's from being pulled in.

if(NCV_CHECKING) # Assertions branch on secrets.
  return()
endif()

add_library(ct_frame OBJECT frame.c)
target_link_libraries(ct_frame PUBLIC neoncurve ncv_internal)
target_include_directories(ct_frame PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(ct_frame PUBLIC -O1 -fno-lto)
if(CMAKE_CROSSCOMPILING)
  target_link_options(ct_frame INTERFACE -static) # No lazy binding in the first variant's trace.
else()
  include(CheckIncludeFile)
  check_include_file(valgrind/memcheck.h NCV_HAVE_MEMCHECK_H)
  target_compile_definitions(ct_frame PRIVATE $<$<BOOL:${NCV_HAVE_MEMCHECK_H}>:CT_VALGRIND>)
endif()

add_executable(ct_planted planted.c)
target_link_libraries(ct_planted PRIVATE ct_frame)

foreach(module IN LISTS ncv_modules)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${module}/ct_*.c)
  if(sources)
    add_executable(ct_${module} ${sources})
    target_link_libraries(ct_${module} PRIVATE ct_frame)
    target_compile_options(ct_${module} PRIVATE -Wno-unused-parameter)
  endif()
endforeach()
