# Gives `target`, a benchmark or a test, the functions of lenngren_method.h.
function(lenngren_method target)
  set(papers ${PROJECT_SOURCE_DIR}/bench/papers)
  target_include_directories(${target} PRIVATE ${papers})
  if(ncv_arch STREQUAL "aarch64")
    find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
    set(kernels ${CMAKE_CURRENT_BINARY_DIR}/lenngren_kernels.S)
    file(GLOB generator ${PROJECT_SOURCE_DIR}/gen/asm/*.py ${PROJECT_SOURCE_DIR}/gen/kernels/x25519/*.py)
    add_custom_command(OUTPUT ${kernels} DEPENDS ${papers}/lenngren_kernels.py ${generator}
      COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}
              ${Python3_EXECUTABLE} ${papers}/lenngren_kernels.py ${kernels})
    target_sources(${target} PRIVATE ${papers}/lenngren_method.c ${kernels})
  endif()
endfunction()
