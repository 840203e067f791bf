# The programs of the checks that span all modules; the Python files here run them further.

if(NOT ncv_complete OR NCV_CURVES OR NCV_BACKENDS OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
set(differential ${PROJECT_SOURCE_DIR}/fuzz/differential)

add_library(trust_operations OBJECT ${differential}/operations.c ${differential}/session.c)
target_link_libraries(trust_operations PUBLIC ncv_tiers)
target_include_directories(trust_operations PUBLIC ${PROJECT_SOURCE_DIR}/fuzz ..)
target_compile_options(trust_operations PUBLIC -O1 -fno-lto)

add_executable(trust_answers answers.c)
add_executable(trust_threads threads.c)
target_link_libraries(trust_answers PRIVATE trust_operations)
if(TARGET ncv_lowered)
  add_executable(trust_lowered answers.c)
  target_link_libraries(trust_lowered PRIVATE trust_operations ncv_lowered)
endif()
target_link_libraries(trust_threads PRIVATE trust_operations Threads::Threads)
add_test(NAME trust_threads COMMAND trust_threads)

if(TARGET ncv_watch AND NOT CMAKE_C_FLAGS MATCHES "-O0") # The stack limit needs an optimiser.
  set_source_files_properties(${differential}/operations.c PROPERTIES
                              COMPILE_OPTIONS "${ncv_watched}")
  target_link_libraries(trust_operations PUBLIC ncv_watch)
  target_compile_definitions(trust_answers PRIVATE WATCHED)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  find_package(OpenSSL 3 QUIET COMPONENTS Crypto)
  if(OpenSSL_FOUND)
    add_executable(trust_openssl answers.c ${differential}/openssl.c)
    target_link_libraries(trust_openssl PRIVATE trust_operations OpenSSL::Crypto)
    target_compile_definitions(trust_openssl PRIVATE WITH_OPENSSL)
  endif()
endif()

if(NOT NCV_CHECKING) # The proofs are about the code that users get.
  add_executable(trust_monomials monomials.c)
  target_link_libraries(trust_monomials PRIVATE ncv_harness)
  target_compile_definitions(trust_monomials PRIVATE TEST_MODULE="gf2m")
  add_test(NAME trust_monomials COMMAND trust_monomials)
endif()
