# ncv_lowered: a program that links it gets the library's SHA-NI and VAES code as lower.py rewrites
# it, and so runs every x86-64 tier on any processor with AVX2, and under Valgrind.
# ncv_where_lacking names it only if this processor needs it.

set(ncv_where_lacking)
if(NOT ncv_arch STREQUAL "x86_64" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(ncv_lowered INTERFACE)
target_sources(ncv_lowered INTERFACE ${CMAKE_CURRENT_LIST_DIR}/detect.c)
target_link_options(ncv_lowered INTERFACE LINKER:--wrap=ncv_cpu_detect)
foreach(backend IN LISTS ncv_backends)
  set(sources ${ncv_sources_${backend}})
  if(NOT "-mvaes" IN_LIST ncv_flags_${backend})
    list(FILTER sources INCLUDE REGEX "/hash/sha256_")
  endif()
  list(FILTER sources INCLUDE REGEX "\\.c$")
  if(sources)
    add_library(lowered_${backend} OBJECT EXCLUDE_FROM_ALL ${sources})
    ncv_compile_for(lowered_${backend} ${backend})
    target_compile_options(lowered_${backend} PRIVATE -fno-lto)
    set_target_properties(lowered_${backend} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
      C_COMPILER_LAUNCHER "${Python3_EXECUTABLE};${CMAKE_CURRENT_LIST_DIR}/lower.py")
    target_sources(ncv_lowered INTERFACE $<TARGET_OBJECTS:lowered_${backend}>)
  endif()
endforeach()

file(STRINGS /proc/cpuinfo present REGEX "^flags" LIMIT_COUNT 1)
if(NOT present MATCHES " sha_ni" OR NOT present MATCHES " vpclmulqdq" OR NOT present MATCHES " vaes")
  set(ncv_where_lacking ncv_lowered)
endif()
