# Installs the library, its headers, a CMake package and a pkg-config file. Both find everything
# relative to themselves, so an installed tree can be moved.

include(CMakePackageConfigHelpers)
set(ncv_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/neoncurve)

install(TARGETS neoncurve EXPORT neoncurve)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/neoncurve TYPE INCLUDE)
install(EXPORT neoncurve NAMESPACE neoncurve:: FILE neoncurveConfig.cmake
        DESTINATION ${ncv_package_dir})
write_basic_package_version_file(neoncurveConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/neoncurveConfigVersion.cmake DESTINATION ${ncv_package_dir})

file(RELATIVE_PATH ncv_pc_includedir
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(WIN32)
  set(ncv_pc_system_libs " -lbcrypt")
endif()
configure_file(${PROJECT_SOURCE_DIR}/cmake/neoncurve.pc.in neoncurve.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/neoncurve.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
