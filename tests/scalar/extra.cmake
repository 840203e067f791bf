set(moduli ${CMAKE_CURRENT_BINARY_DIR}/scalar/moduli.rows)
add_custom_command(OUTPUT ${moduli}
  DEPENDS scalar/moduli.py ${PROJECT_SOURCE_DIR}/gen/tables/modulus.py
  COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_CURRENT_BINARY_DIR}/scalar
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/tools
          ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/scalar/moduli.py ${moduli})
target_sources(scalar_modn PRIVATE ${moduli})
target_include_directories(scalar_modn PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/scalar)
