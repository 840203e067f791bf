# The OpenSSL provider, the configuration that turns it on, and the command that edits that in.

if(NOT "gcm" IN_LIST ncv_modules OR NOT "x25519" IN_LIST ncv_modules)
  message(FATAL_ERROR "NCV_PROVIDER needs gcm and x25519: add them to NCV_MODULES or NCV_CURVES")
endif()
find_package(OpenSSL 3.0 COMPONENTS Crypto)
if(NOT OpenSSL_FOUND)
  message(FATAL_ERROR "NCV_PROVIDER needs the headers of OpenSSL 3.0 or later: "
                      "install libssl-dev, or set OPENSSL_ROOT_DIR")
endif()
# It lets the tests and the benchmark build for several OpenSSLs, and compile the library once.
set(NCV_PROVIDER_LIBRARY neoncurve CACHE STRING "What the provider links: the target, or its archive")
mark_as_advanced(NCV_PROVIDER_LIBRARY)

add_library(neoncurve_provider MODULE choice.c provider.c report.c services.c stale.c
  gcm/cipher.c gcm/message.c gcm/params.c gcm/records.c
  x25519/exchange.c x25519/key.c x25519/keygen.c x25519/manager.c)
if("keyfile" IN_LIST ncv_modules)
  target_sources(neoncurve_provider PRIVATE ec/decoder.c ec/ecdh.c ec/ecdsa.c ec/encoder.c ec/key.c
    ec/keygen.c ec/manager.c ec/nonce.c)
else()
  target_compile_definitions(neoncurve_provider PRIVATE PROV_WITHOUT_BINARY_CURVES)
endif()
target_include_directories(neoncurve_provider PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(neoncurve_provider PRIVATE
  ${NCV_PROVIDER_LIBRARY} ncv_warnings OpenSSL::Crypto)
target_compile_options(neoncurve_provider PRIVATE ${ncv_options})
set_target_properties(neoncurve_provider PROPERTIES
  PREFIX "" OUTPUT_NAME neoncurve INSTALL_RPATH_USE_LINK_PATH ON)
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

set(modules ${CMAKE_INSTALL_LIBDIR}/ossl-modules)
set(query "?neoncurve.prefer=yes,?neoncurve.avoid=no,?neoncurve.keys=no") # See provider.c.

if(UNIX)
  # The command holds the same text as the installed file, as a format for printf.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS openssl.cnf.in)
  file(READ openssl.cnf.in settings)
  set(init "%1$s")
  set(module "%2$s")
  string(CONFIGURE "${settings}" settings @ONLY)
  string(REPLACE "\"" "\\\"" settings "${settings}")
  string(REPLACE "\n" "\\n" settings "${settings}")
  file(RELATIVE_PATH module ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/ossl-modules)
  file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/settings.c CONTENT "#include \"command.h\"
const char SETTINGS[] = \"${settings}\";
const char QUERY[] = \"${query}\";
const char BIN_DIRECTORY[] = \"${CMAKE_INSTALL_FULL_BINDIR}\";
const char MODULE_FROM_BIN[] = \"${module}/$<TARGET_FILE_NAME:neoncurve_provider>\";
")
  add_executable(neoncurve-openssl command/block.c command/file.c command/main.c command/probe.c
    command/refuse.c ${CMAKE_CURRENT_BINARY_DIR}/settings.c)
  target_include_directories(neoncurve-openssl PRIVATE command)
  target_link_libraries(neoncurve-openssl PRIVATE ncv_warnings OpenSSL::Crypto)
  set_target_properties(neoncurve-openssl PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

if(NCV_INSTALL)
  install(TARGETS neoncurve_provider DESTINATION ${modules} COMPONENT provider)
  if(UNIX)
    install(TARGETS neoncurve-openssl COMPONENT provider OPTIONAL)
  endif()
  # The file names the module by its whole path, which --prefix can change until the last moment.
  install(CODE "
    get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}/\" ABSOLUTE)
    get_filename_component(module \"${modules}/$<TARGET_FILE_NAME:neoncurve_provider>\"
                           ABSOLUTE BASE_DIR \"\${prefix}\")
    set(init openssl_init)
    set(query \"${query}\")
    configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/openssl.cnf.in\"
                   \"${CMAKE_CURRENT_BINARY_DIR}/openssl.cnf\" @ONLY)" COMPONENT provider)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/openssl.cnf
          DESTINATION ${CMAKE_INSTALL_DATADIR}/neoncurve COMPONENT provider)
endif()
