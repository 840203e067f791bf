# The library target, built from the source manifest (see src/backends.txt).

# The language and warnings of all the project's C. Programs link this to get them.
add_library(ncv_warnings INTERFACE)
target_compile_options(ncv_warnings INTERFACE
  "$<$<COMPILE_LANGUAGE:C>:-std=c11;-Wall;-Wextra;-Wshadow;-Wvla;-Wstrict-prototypes>"
  "$<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes;-Wundef;-Wcast-qual>"
  $<$<BOOL:${NCV_WERROR}>:-Werror>)

# The view of the sources that the library has. Tests of internals link this too.
add_library(ncv_internal INTERFACE)
target_link_libraries(ncv_internal INTERFACE ncv_warnings)
target_include_directories(ncv_internal INTERFACE ${PROJECT_SOURCE_DIR}/include ${ncv_src})
target_compile_definitions(ncv_internal INTERFACE ${ncv_definitions})
target_compile_options(ncv_internal INTERFACE ${ncv_flags_mingw})

# The constant-time checks and the depths to which the stack is wiped are those of optimised code.
# So the library takes the last level that the flags ask for, unless there is none or it does not
# optimise; only a Debug build may ask for that.
set(ncv_options ${ncv_flags})
get_directory_property(inherited COMPILE_OPTIONS)
foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "${CMAKE_BUILD_TYPE}")
  string(TOUPPER "${config}" upper)
  separate_arguments(levels NATIVE_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${upper}}")
  list(APPEND levels ${inherited})
  list(FILTER levels INCLUDE REGEX "^-O")
  list(PREPEND levels -O3)
  list(POP_BACK levels level)
  if(level MATCHES "^-O[0g]$" AND NOT upper STREQUAL "DEBUG")
    set(level -O3)
  endif()
  list(APPEND ncv_options $<$<CONFIG:${config}>:${level}>)
endforeach()

# Gives `target` the settings of library code for one back end, or for none ("-").
function(ncv_compile_for target backend)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:ncv_internal>)
  target_compile_options(${target} PRIVATE ${ncv_options} ${ncv_flags_${backend}})
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE NCV_BUILDING_SHARED)
  endif()
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(NOT backend STREQUAL "-")
    target_compile_definitions(${target} PRIVATE NCV_BACKEND=${backend})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/arch/${backend})
  endif()
endfunction()

# Appends files to a list. A universal build compiles every file for every slice, so one that the
# further arguments limit to an architecture goes into a wrapper that is empty on the others.
function(ncv_add_sources list files)
  set(limits ${ARGN})
  list(REMOVE_ITEM limits any)
  list(POP_FRONT limits arch)
  set(sources ${${list}})
  foreach(file IN LISTS files)
    if(ncv_arch STREQUAL "universal" AND arch)
      string(TOUPPER ${arch} macro)
      file(RELATIVE_PATH name ${ncv_src} ${file})
      set(file ${PROJECT_BINARY_DIR}/slices/${arch}/${name})
      file(CONFIGURE OUTPUT ${file} CONTENT
           "#include <base/config.h>\n#if NCV_ARCH_${macro}\n#include <${name}>\n#endif\n")
    endif()
    list(APPEND sources ${file})
  endforeach()
  set(${list} "${sources}" PARENT_SCOPE)
endfunction()

foreach(module IN LISTS ncv_modules)
  ncv_read_manifest(lines ${ncv_src}/${module}/sources.txt)
  foreach(line IN LISTS lines)
    separate_arguments(line UNIX_COMMAND "${line}")
    list(POP_FRONT line files arch backends)
    if(files STREQUAL "needs" OR NOT "${arch}" MATCHES "^(${ncv_archs})?$")
      continue()
    elseif(NOT backends)
      set(backends -)
    endif()
    if(files MATCHES "^(.*){(.*)}(.*)$")
      set(files ${ncv_${CMAKE_MATCH_2}s})
      set(after ${CMAKE_MATCH_3})
      list(TRANSFORM files PREPEND ${CMAKE_MATCH_1})
      list(TRANSFORM files APPEND ${after})
    endif()
    list(TRANSFORM files PREPEND ${ncv_src}/)
    string(REPLACE , ";" backends ${backends})
    foreach(backend IN LISTS backends)
      ncv_add_sources(ncv_sources_${backend} "${files}" ${arch} ${ncv_arch_of_${backend}})
    endforeach()
  endforeach()
endforeach()

add_library(neoncurve ${ncv_sources_-})
add_library(neoncurve::neoncurve ALIAS neoncurve)
ncv_compile_for(neoncurve -)
foreach(backend IN LISTS ncv_backends)
  if(ncv_sources_${backend})
    add_library(ncv_${backend} OBJECT ${ncv_sources_${backend}})
    ncv_compile_for(ncv_${backend} ${backend})
    target_sources(neoncurve PRIVATE $<TARGET_OBJECTS:ncv_${backend}>)
  endif()
endforeach()

target_include_directories(neoncurve INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(neoncurve PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
# With link-time optimisation, GCC reserves a register only if the link command says so too.
if("-ffixed-x18" IN_LIST ncv_options AND CMAKE_C_COMPILER_ID STREQUAL "GNU"
   AND (CMAKE_INTERPROCEDURAL_OPTIMIZATION OR CMAKE_C_FLAGS MATCHES "-flto"))
  target_link_options(neoncurve PUBLIC -ffixed-x18)
endif()
if(WIN32)
  target_link_libraries(neoncurve PRIVATE bcrypt)
elseif(BUILD_SHARED_LIBS AND NOT APPLE)
  # Binding at load time keeps the dynamic linker from saving secret registers on the stack.
  target_link_options(neoncurve PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:-z,now
    LINKER:-Bsymbolic-functions LINKER:--gc-sections)
endif()
