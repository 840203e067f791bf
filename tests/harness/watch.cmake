# The library ncv_watch (see watch.h), and ncv_watched: the options that send a file's public calls
# through it. Both exist only where canaries.S has code, and the stack is the one that users get.

if(NCV_CHECKING OR ncv_arch STREQUAL "other" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

set(watched ${CMAKE_CURRENT_BINARY_DIR}/watched.h)
set(ncv_watched -include ${watched})
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/neoncurve/*.h)
add_custom_command(OUTPUT ${watched} DEPENDS harness/interface.py ${headers}
  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/interface.py ${watched})

add_library(ncv_watch STATIC harness/watch.c harness/canaries.S ${watched})
target_link_libraries(ncv_watch PUBLIC ncv_tiers)
target_compile_options(ncv_watch PUBLIC -O1 -fno-lto $<$<STREQUAL:${ncv_arch},aarch64>:-ffixed-x18>)
target_link_options(ncv_watch INTERFACE LINKER:-z,now) # Lazy binding runs on the watched stack.
