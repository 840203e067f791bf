# A user's project. It takes neoncurve from a git URL, from a directory, or as installed.
cmake_minimum_required(VERSION 3.18)
project(user LANGUAGES C)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(neoncurve GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(neoncurve)
elseif(DIRECTORY)
  add_subdirectory(${DIRECTORY} neoncurve)
else()
  find_package(neoncurve 0.1 REQUIRED)
endif()

add_executable(user user.c)
target_link_libraries(user PRIVATE neoncurve::neoncurve)
if(CHECKS)
  target_compile_definitions(user PRIVATE "CHECKS=${CHECKS}()")
endif()
