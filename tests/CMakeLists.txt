# Each tests/<module>/test_*.c is a program on the harness, and each examples/*.c must exit with 0.
# tests/<module>/model.py, if there is one, writes that module's seeded vectors.

if(BUILD_SHARED_LIBS)
  message(FATAL_ERROR "The tests reach internal functions: build them with the static library")
endif()
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)

set(NCV_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Holds the public vectors/")
set(NCV_MODEL_DIR ${PROJECT_BINARY_DIR}/model CACHE PATH "Receives the seeded vectors")

include(lowered/lowered.cmake)

add_library(ncv_tiers STATIC harness/tiers.c)
target_link_libraries(ncv_tiers PUBLIC neoncurve ncv_internal)
target_include_directories(ncv_tiers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

add_library(ncv_harness STATIC harness/main.c harness/support.c harness/vectors.c)
target_link_libraries(ncv_harness PUBLIC ncv_tiers Threads::Threads INTERFACE ${ncv_where_lacking})
target_compile_definitions(ncv_harness PRIVATE
  SHARED_VECTORS="${NCV_SHARED_DIR}/vectors" MODEL_VECTORS="${NCV_MODEL_DIR}")

file(GLOB oracle ${PROJECT_SOURCE_DIR}/tools/oracle/*.py)
foreach(module IN LISTS ncv_modules)
  file(GLOB model CONFIGURE_DEPENDS ${module}/model.py)
  if(model)
    add_custom_command(OUTPUT ${module}.model DEPENDS ${model} ${oracle} harness/write_model.py
      COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tools
              ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/harness/write_model.py
              ${model} ${NCV_MODEL_DIR}
      COMMAND ${CMAKE_COMMAND} -E touch ${module}.model)
    add_custom_target(model_${module} DEPENDS ${module}.model)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${module}/test_*.c)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(REGEX REPLACE "^test_" ${module}_ name ${name})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ncv_harness)
    target_compile_definitions(${name} PRIVATE TEST_MODULE="${module}")
    target_compile_options(${name} PRIVATE -O1) # Quick to build; the library keeps its own level.
    if(model)
      add_dependencies(${name} model_${module})
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS ${module})
  endforeach()
  include(${module}/extra.cmake OPTIONAL)
endforeach()

if(ncv_complete)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE neoncurve ncv_warnings)
    add_test(NAME example_${name} COMMAND example_${name})
  endforeach()
endif()

include(harness/watch.cmake)
add_subdirectory(ct)
add_subdirectory(trust)
