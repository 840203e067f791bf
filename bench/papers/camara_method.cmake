# The library camara_method, which gives a benchmark or a test the functions of camara_method.h.
if("ec2m" IN_LIST ncv_modules AND ncv_arch STREQUAL "armv7" AND "neon" IN_LIST ncv_backends
   AND NOT TARGET camara_method)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  set(papers ${PROJECT_SOURCE_DIR}/bench/papers)
  file(GLOB generator ${papers}/camara_*.py
    ${PROJECT_SOURCE_DIR}/gen/asm/*.py ${PROJECT_SOURCE_DIR}/gen/kernels/gf2m/*.py)
  add_custom_command(OUTPUT camara_kernels.S DEPENDS ${generator}
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}
            ${Python3_EXECUTABLE} ${papers}/camara_kernels.py camara_kernels.S)
  add_library(camara_method STATIC EXCLUDE_FROM_ALL ${papers}/camara_method.c camara_kernels.S)
  ncv_compile_for(camara_method neon)
  target_include_directories(camara_method PUBLIC ${papers})
  target_link_libraries(camara_method PUBLIC neoncurve)
endif()
