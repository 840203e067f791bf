# The extension module and the command, as pyproject.toml puts them in a wheel.
cmake_minimum_required(VERSION 3.26) # For Development.SABIModule.
project(neoncurve_python LANGUAGES C ASM)

# scikit-build-core names the stable ABI's component only where that ABI serves: it has no buffers
# before Python 3.11, and the free-threaded builds lack it.
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(SKBUILD_SABI_COMPONENT)
  set(stable_abi USE_SABI ${SKBUILD_SABI_VERSION})
endif()

set(BUILD_SHARED_LIBS OFF)
set(NCV_CLI ON CACHE BOOL "Build the neoncurve command")
add_subdirectory(../.. library)

Python_add_library(_core MODULE ${stable_abi} WITH_SOABI
  core/algebra.c core/batch.c core/call.c core/encodings.c core/gcm.c core/hashes.c core/keys.c
  core/module.c)
target_link_libraries(_core PRIVATE neoncurve::neoncurve ncv_warnings)
set_target_properties(_core PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT APPLE AND NOT WIN32)
  target_link_options(_core PRIVATE LINKER:-z,now LINKER:--gc-sections)
endif()

install(TARGETS _core DESTINATION neoncurve COMPONENT python)
if(NCV_CLI)
  install(TARGETS neoncurve_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
