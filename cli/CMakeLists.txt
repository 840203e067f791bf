# The neoncurve command. It sees only the public headers.

add_executable(neoncurve_cli derive.c info.c input.c inspect.c keys.c listing.c load.c main.c memory.c
  messages.c options.c output.c passphrase.c refusals.c signatures.c speed.c generated/commands.c)
target_link_libraries(neoncurve_cli PRIVATE neoncurve ncv_warnings)
set_target_properties(neoncurve_cli PROPERTIES
  OUTPUT_NAME neoncurve RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  target_sources(neoncurve_cli PRIVATE system_windows.c)
  target_compile_definitions(neoncurve_cli PRIVATE _CRT_SECURE_NO_WARNINGS)
  target_link_libraries(neoncurve_cli PRIVATE advapi32 shell32)
else()
  target_sources(neoncurve_cli PRIVATE system_posix.c terminal_posix.c write_posix.c)
  target_compile_definitions(neoncurve_cli PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
  if(NOT APPLE)
    # Binding at load time keeps the dynamic linker from saving secret registers on the stack.
    target_link_options(neoncurve_cli PRIVATE LINKER:-z,now LINKER:-z,relro)
  endif()
endif()

# The installed command finds the shared library under any prefix.
if(BUILD_SHARED_LIBS AND NOT WIN32 AND NOT CMAKE_INSTALL_RPATH)
  file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(origin $ORIGIN)
  if(APPLE)
    set(origin @loader_path)
  endif()
  set_target_properties(neoncurve_cli PROPERTIES INSTALL_RPATH ${origin}/${to_library})
endif()

if(NCV_INSTALL)
  set(data ${CMAKE_INSTALL_DATADIR})
  install(TARGETS neoncurve_cli RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
  install(FILES generated/neoncurve.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES generated/neoncurve.bash DESTINATION ${data}/bash-completion/completions
          RENAME neoncurve)
  install(FILES generated/neoncurve.zsh DESTINATION ${data}/zsh/site-functions RENAME _neoncurve)
  install(FILES generated/neoncurve.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()
