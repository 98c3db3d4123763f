# The package's two WebAssembly modules. `make web` configures this with emcmake.
#
# player.wasm has the bindings that the package's main entry calls. tools.wasm adds those of bake*.c and tools*.c.
# A binding is a function marked WEB_EXPORT (see web.h), or one of the C API that exports.txt names.
cmake_minimum_required(VERSION 3.21)
project(wick_web LANGUAGES C)

set(WICK_JSON_C_SOURCE "" CACHE PATH "The unpacked source of json-c")
get_filename_component(root ../.. ABSOLUTE)

include(DirectClang.cmake)

# Code is small unless it is a kernel. Every engine that has SIMD has the other three features too.
set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")
set(WICK_BUILD_GL ON)
add_subdirectory(${root} wick)
set_target_properties(wick wick_wasm wick_gl PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(wick_wasm PRIVATE -O2)

function(compile_kernels_with options)
    list(TRANSFORM ARGN REPLACE ".+" "${root}/src/\\0_kernel.c")
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY wick_wasm APPEND PROPERTY COMPILE_OPTIONS ${options})
endfunction()
# These lose little speed by being small.
compile_kernels_with(-Os particles/birth raster/bins raster/bloom raster/fill raster/flame_heat raster/flame_shade
                     raster/quad raster/resample raster/resolve raster/sprites raster/volume)
# Few effects spend their time in these, so the compiler also chooses what to inline and unroll.
compile_kernels_with("-Os;-DWICK_SMALL_CODE" bake/bleed bake/develop draw/model_skins draw/stock_puffs
                     draw/stock_shapes particles/bounce
                     particles/collision particles/flight particles/propulsion particles/steering raster/patch
                     raster/ribbon raster/solid_find raster/solid_shade space/cast space/mesh_cast)

include(${root}/cmake/JsonC.cmake)
wick_add_json_c()

function(add_part name)
    add_library(${name} OBJECT ${ARGN})
    wick_configure(${name})
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_link_libraries(${name} PRIVATE json_c)
endfunction()

set(io_sources assets common_image disk_posix document file load notation orientation outline printer tiff_image)
list(TRANSFORM io_sources REPLACE ".+" "${root}/src/io/\\0.c")
add_part(web_io ${io_sources})
wick_include_stb(web_io stb_image.h)
# There is one thread.
target_compile_definitions(web_io PRIVATE _Thread_local= STBI_NO_THREAD_LOCALS)
# host_files.c reads files in its place.
set_source_files_properties(${root}/src/io/file.c PROPERTIES COMPILE_DEFINITIONS wick_file_read=wick_disk_file_read)
set_source_files_properties(${root}/src/io/disk_posix.c PROPERTIES COMPILE_DEFINITIONS wick_disk_kind=wick_posix_disk_kind)

file(GLOB player_sources CONFIGURE_DEPENDS *.c)
file(GLOB tools_sources CONFIGURE_DEPENDS bake*.c tools*.c)
list(REMOVE_ITEM player_sources ${tools_sources})
add_part(web_player ${player_sources})
add_part(web_tools ${tools_sources})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.txt)
file(STRINGS exports.txt exports REGEX "^[a-z]")
list(TRANSFORM exports PREPEND _)
list(JOIN exports "," exports)

function(add_module name)
    add_executable(${name})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_link_libraries(${name} PRIVATE web_player web_io ${ARGN} wick_gl json_c)
    # There is no JavaScript of Emscripten's: web/src/runtime.ts supplies the few imports.
    target_link_options(${name} PRIVATE --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sMALLOC=dlmalloc
                        -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1MB
                        -sWARN_ON_UNDEFINED_SYMBOLS=0
                        -sEXPORTED_FUNCTIONS=${exports})
endfunction()
add_module(player)
add_module(tools web_tools)

# With EFFECTS set, the target `hashes` checks these very objects against the pinned hashes.
if(EFFECTS)
    add_subdirectory(${root}/tests/determinism/cross determinism EXCLUDE_FROM_ALL)
    target_link_options(hashes PRIVATE -O0)
endif()
