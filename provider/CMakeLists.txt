# The OpenSSL provider, and the configuration that turns it on.

if(NOT "gcm" IN_LIST ncv_modules OR NOT "x25519" IN_LIST ncv_modules)
  message(FATAL_ERROR "NCV_PROVIDER needs gcm and x25519: add them to NCV_MODULES or NCV_CURVES")
endif()
find_package(OpenSSL 3.0 COMPONENTS Crypto)
if(NOT OpenSSL_FOUND)
  message(FATAL_ERROR "NCV_PROVIDER needs the headers of OpenSSL 3.0 or later: "
                      "install libssl-dev, or set OPENSSL_ROOT_DIR")
endif()

add_library(neoncurve_provider MODULE
  cipher.c cipher_params.c cipher_tls.c exchange.c key.c keygen.c provider.c report.c)
target_link_libraries(neoncurve_provider PRIVATE neoncurve ncv_warnings OpenSSL::Crypto)
target_compile_options(neoncurve_provider PRIVATE ${ncv_options})
set_target_properties(neoncurve_provider PROPERTIES PREFIX "" OUTPUT_NAME neoncurve)
if(APPLE)
  set_target_properties(neoncurve_provider PROPERTIES SUFFIX .dylib)
elseif(NOT WIN32)
  # Binding at load time keeps the dynamic linker from saving secret registers on the stack.
  target_link_options(neoncurve_provider PRIVATE LINKER:-z,now LINKER:--gc-sections
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(BUILD_SHARED_LIBS)
  set_property(TARGET neoncurve_provider APPEND PROPERTY
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/..")
endif()

if(NCV_INSTALL)
  set(modules ${CMAKE_INSTALL_LIBDIR}/ossl-modules)
  install(TARGETS neoncurve_provider DESTINATION ${modules})
  # The file names the module by its whole path, which --prefix can change until the last moment.
  install(CODE "
    get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}/\" ABSOLUTE)
    get_filename_component(module \"${modules}/$<TARGET_FILE_NAME:neoncurve_provider>\"
                           ABSOLUTE BASE_DIR \"\${prefix}\")
    configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/openssl.cnf.in\"
                   \"${CMAKE_CURRENT_BINARY_DIR}/openssl.cnf\" @ONLY)")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/openssl.cnf
          DESTINATION ${CMAKE_INSTALL_DATADIR}/neoncurve)
endif()
