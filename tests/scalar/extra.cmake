# Written while configuring, since the constant-time program that also includes it is defined later.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scalar)
execute_process(
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/tools
          ${Python3_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/moduli.py
          ${CMAKE_CURRENT_BINARY_DIR}/scalar/moduli.rows
  RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "tests/scalar/moduli.py failed")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ${CMAKE_CURRENT_LIST_DIR}/moduli.py ${PROJECT_SOURCE_DIR}/gen/tables/modulus.py)
include_directories(${CMAKE_CURRENT_BINARY_DIR}/scalar)

# Small ARM builds have divstep loops of their own.
if(ncv_arch MATCHES "aarch64|armv7" AND NOT NCV_SMALL_TABLES)
  add_executable(scalar_small ${CMAKE_CURRENT_LIST_DIR}/test_words.c)
  target_link_libraries(scalar_small PRIVATE ncv_harness)
  target_compile_definitions(scalar_small PRIVATE NCV_SMALL_TABLES=1)
  add_test(NAME scalar_small COMMAND scalar_small divsteps)
  set_tests_properties(scalar_small PROPERTIES LABELS scalar)
endif()

# The plain C that other machines get, with and without a 128-bit type. NCV_NO_BARRIER turns the
# x86-64 assembly off. MinGW's headers do not compile without that type.
if(ncv_arch STREQUAL "x86_64" AND NOT WIN32)
  foreach(bits 32 64)
    add_executable(scalar_plain${bits} ${CMAKE_CURRENT_LIST_DIR}/test_modn.c
                   ${ncv_src}/scalar/invert.c ${ncv_src}/scalar/modn.c ${ncv_src}/scalar/words.c)
    target_link_libraries(scalar_plain${bits} PRIVATE ncv_harness)
    target_compile_options(scalar_plain${bits} PRIVATE -O1 -DNCV_NO_BARRIER)
    add_dependencies(scalar_plain${bits} model_scalar)
    add_test(NAME scalar_plain${bits} COMMAND scalar_plain${bits})
    set_tests_properties(scalar_plain${bits} PROPERTIES SKIP_RETURN_CODE 77 LABELS scalar)
  endforeach()
  target_compile_options(scalar_plain32 PRIVATE -U__SIZEOF_INT128__)
endif()
