# Each <folder>/<name>_test.c is one cmocka program, with the target <folder>_<name>_test and the test <folder>/<name>.
# Each <folder>/<name>_test.sh is run with the command's path and the source folder. To build a program, it has
# this build's compiler, flags, core library and folder in WICK_CC, WICK_CFLAGS, WICK_CORE and WICK_BUILD.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka json-c)

add_library(wick_test_support INTERFACE)
target_include_directories(wick_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wick_test_support INTERFACE wick wick_io PkgConfig::CMOCKA Threads::Threads m)
target_compile_definitions(wick_test_support INTERFACE WICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimizing the tests' own code any further takes longer than it saves.
target_compile_options(wick_test_support INTERFACE $<$<CONFIG:Release>:-O1>)
if(TARGET wick_command)
    target_compile_definitions(wick_test_support INTERFACE WICK_COMMAND="$<TARGET_FILE:wick_command>")
endif()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c */*_test.sh)
if(NOT WICK_BUILD_WEBP) # Most tests of the command write some.
    list(FILTER files EXCLUDE REGEX "^cli/|\\.sh$")
endif()
if(NOT WICK_BUILD_EGL)
    list(FILTER files EXCLUDE REGEX "^gl/")
endif()
if(NOT WICK_BUILD_WINDOW)
    list(FILTER files EXCLUDE REGEX "^window/")
endif()
if(NOT WICK_BUILD_TEXT)
    list(REMOVE_ITEM files io/text_test.c io/text_shape_test.c io/convert_c_test.sh format/frozen_test.c)
endif()
if(NOT WICK_BUILD_MESH_FILES)
    list(REMOVE_ITEM files io/mesh_test.c cli/meshes_test.sh io/model_test.c io/convert_model_test.sh
                           io/convert_c_test.sh format/frozen_test.c)
endif()
if(NOT (WICK_BUILD_XML AND WICK_BUILD_GZIP AND WICK_BUILD_TIFF))
    list(REMOVE_ITEM files io/corpus_test.c io/designer_test.c io/import_test.c io/convert_foreign_test.sh)
endif()
# The manual's examples use the whole product, installed. The sanitizers would only make them slow.
if(CMAKE_C_FLAGS MATCHES "-fsanitize" OR NOT (WICK_INSTALL AND WICK_BUILD_WINDOW AND WICK_BUILD_TEXT AND WICK_BUILD_XML))
    list(REMOVE_ITEM files docs/examples_test.sh)
endif()
if(NOT (WICK_BUILD_TEXT AND WICK_BUILD_MESH_FILES AND WICK_BUILD_XML AND WICK_BUILD_GZIP AND WICK_BUILD_TIFF))
    list(REMOVE_ITEM files fuzz/replay_test.c io/assets_test.c io/limits_test.c io/memory_test.c)
endif()
if(BUILD_SHARED_LIBS OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(REMOVE_ITEM files io/memory_test.c)
endif()
foreach(file IN LISTS files)
    string(REPLACE "_test.sh" ".sh" name ${file})
    string(REPLACE "_test.c" "" name ${name})
    if(file MATCHES "\\.sh$")
        add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${file} $<TARGET_FILE:wick_command>
                                      ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT
            "WICK_CC=${CMAKE_C_COMPILER};WICK_CFLAGS=${CMAKE_C_FLAGS};WICK_CORE=$<TARGET_FILE:wick>")
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT WICK_BUILD=${PROJECT_BINARY_DIR})
    else()
        string(MAKE_C_IDENTIFIER ${name}_test target)
        add_executable(${target} ${file})
        wick_configure(${target})
        target_link_libraries(${target} PRIVATE wick_test_support)
        if(file MATCHES "^gl/")
            target_link_libraries(${target} PRIVATE wick_gl wick_headless)
        endif()
        if(file MATCHES "^cli/")
            add_dependencies(${target} wick_command)
            pkg_check_modules(WEBP_DECODER REQUIRED QUIET IMPORTED_TARGET libwebpdemux)
            target_link_libraries(${target} PRIVATE PkgConfig::WEBP_DECODER)
        endif()
        if(file STREQUAL "cli/gif_test.c")
            find_package(GIF 5 REQUIRED QUIET)
            target_link_libraries(${target} PRIVATE GIF::GIF)
        endif()
        add_test(NAME ${name} COMMAND ${target})
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
    if(file MATCHES "^(gl|window)/")
        # The driver and the window system keep memory until the end. Mesa's software renderer would spend longer on
        # optimizing each shader than on running it.
        set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED shaders ENVIRONMENT
            "ASAN_OPTIONS=detect_leaks=0;GALLIVM_PERF=nopt;MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/shaders")
    endif()
endforeach()

# A cached shader gives no warnings, so each run starts with none.
add_test(NAME forget-shaders COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_CURRENT_BINARY_DIR}/shaders)
set_tests_properties(forget-shaders PROPERTIES FIXTURES_SETUP shaders)

if(WICK_BUILD_TEXT)
    pkg_check_modules(TEXT REQUIRED QUIET ${text_modules})
    target_include_directories(io_text_test SYSTEM PRIVATE ${TEXT_INCLUDE_DIRS})
endif()

if(TARGET io_memory_test)
    foreach(name malloc calloc realloc free json_object_new_object json_object_new_array json_object_new_string
                 json_object_new_double json_object_new_int json_object_object_add json_object_array_add
                 json_tokener_new json_tokener_new_ex XML_ParserCreate inflateInit2_ TIFFOpenOptionsAlloc
                 FcInitLoadConfigAndFonts FcPatternAddString FcConfigSubstitute FT_Init_FreeType FT_New_Face
                 FT_New_Memory_Face FT_Set_Char_Size FT_Load_Glyph FT_Outline_Render hb_buffer_allocation_successful)
        target_link_options(io_memory_test PRIVATE LINKER:--wrap=${name})
    endforeach()
endif()

add_subdirectory(determinism)

if(WICK_BUILD_FUZZERS)
    # The kernels are other targets, and stay without the coverage that would only slow them.
    target_compile_options(wick PRIVATE -fsanitize=fuzzer-no-link)
    target_compile_options(wick_io PRIVATE -fsanitize=fuzzer-no-link)
    file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.c)
    foreach(file IN LISTS fuzzers)
        get_filename_component(target ${file} NAME_WE)
        add_executable(${target} ${file})
        wick_configure(${target})
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
        target_link_libraries(${target} PRIVATE wick_test_support)
    endforeach()
endif()
