# The library longa_method, which gives a benchmark or a test the tables of longa_method.h.
if("fourq" IN_LIST ncv_modules AND ncv_arch STREQUAL "armv7" AND "neon" IN_LIST ncv_backends
   AND NOT TARGET longa_method)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  set(papers ${PROJECT_SOURCE_DIR}/bench/papers)
  file(GLOB generator ${PROJECT_SOURCE_DIR}/gen/asm/*.py ${PROJECT_SOURCE_DIR}/gen/kernels/fourq/*.py)
  add_custom_command(OUTPUT longa_kernels.S DEPENDS ${papers}/longa_kernels.py ${generator}
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}
            ${Python3_EXECUTABLE} ${papers}/longa_kernels.py longa_kernels.S)
  add_library(longa_method STATIC EXCLUDE_FROM_ALL longa_kernels.S)
  target_include_directories(longa_method PUBLIC ${papers})
  target_link_libraries(longa_method PUBLIC neoncurve ncv_internal)

  foreach(flags IN ITEMS "plain;0;0" "interleaved;1;0" "mixed;0;1" "both;1;1")
    list(POP_FRONT flags variant interleave mix)
    add_library(longa_${variant} OBJECT EXCLUDE_FROM_ALL ${papers}/longa_method.c)
    ncv_compile_for(longa_${variant} neon)
    target_compile_definitions(longa_${variant} PRIVATE
      VARIANT=${variant} INTERLEAVE=${interleave} MIX_ARM_NEON=${mix})
    target_sources(longa_method PRIVATE $<TARGET_OBJECTS:longa_${variant}>)
  endforeach()
endif()
