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

set(ncv_options -fvisibility=hidden -ffunction-sections -fdata-sections)
# A parent project's Debug or unnamed build type would leave the library unoptimised, but its
# constant-time checks and the depths to which it wipes the stack are those of optimised code.
if(NOT " ${CMAKE_C_FLAGS}" MATCHES " -O")
  list(APPEND ncv_options $<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O3>)
endif()
if(ncv_arch STREQUAL "aarch64")
  list(APPEND ncv_options -mbranch-protection=standard)
  if(NOT APPLE AND NOT WIN32) # These reserve x18 themselves.
    list(APPEND ncv_options -ffixed-x18)
    # The compiler's outlined atomics may lack the BTI note, which turns BTI off for the program.
    include(CheckCCompilerFlag)
    check_c_compiler_flag(-mno-outline-atomics NCV_HAVE_INLINE_ATOMICS)
    list(APPEND ncv_options $<$<BOOL:${NCV_HAVE_INLINE_ATOMICS}>:-mno-outline-atomics>)
  endif()
elseif(ncv_arch STREQUAL "x86_64" AND NOT APPLE AND NOT WIN32)
  list(APPEND ncv_options -fcf-protection=full)
elseif(ncv_arch STREQUAL "x86_64" AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND WIN32)
  # GCC spills AVX registers with aligned moves but does not align the Windows stack (bug 54412),
  # and GCC 12 crashes on the unwind tables of functions that call the System V kernels.
  target_compile_options(ncv_internal INTERFACE
    -Wa,-muse-unaligned-vector-move -fno-asynchronous-unwind-tables -fno-unwind-tables)
endif()

# Gives `target` the settings of library code for one back end, or for none ("-").
function(ncv_compile_for target backend)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:ncv_internal>)
  target_compile_options(${target} PRIVATE ${ncv_options} ${ncv_flags_${backend}})
  if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:-ffreestanding>)
  endif()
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

foreach(module IN LISTS ncv_modules)
  ncv_read_manifest(lines ${ncv_src}/${module}/sources.txt)
  foreach(line IN LISTS lines)
    separate_arguments(line UNIX_COMMAND "${line}")
    list(POP_FRONT line file arch backends part)
    if(file STREQUAL "needs" OR NOT "${arch}" MATCHES "^(any|${ncv_arch})?$"
       OR "${part}" IN_LIST ncv_omitted)
      continue()
    elseif(NOT backends)
      set(backends -)
    endif()
    string(REPLACE , ";" backends ${backends})
    foreach(backend IN LISTS backends)
      list(APPEND ncv_sources_${backend} ${ncv_src}/${file})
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
