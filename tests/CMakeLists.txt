# Each <folder>/<name>_test.c is one cmocka program, with the target <folder>_<name>_test and the test <folder>/<name>.
# Each <folder>/<name>_test.sh is run with the command's path and the source folder.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(wick_test_support INTERFACE)
target_include_directories(wick_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wick_test_support INTERFACE wick $<TARGET_NAME_IF_EXISTS:wick_io> PkgConfig::CMOCKA
                                                  Threads::Threads m)
target_compile_definitions(wick_test_support INTERFACE WICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(TARGET wick_command)
    target_compile_definitions(wick_test_support INTERFACE WICK_COMMAND="$<TARGET_FILE:wick_command>")
endif()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c */*_test.sh)
if(NOT TARGET wick_command)
    list(FILTER files EXCLUDE REGEX "^cli/|\\.sh$")
endif()
foreach(file IN LISTS files)
    string(REPLACE "_test.sh" ".sh" name ${file})
    string(REPLACE "_test.c" "" name ${name})
    if(file MATCHES "\\.sh$")
        add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${file} $<TARGET_FILE:wick_command>
                                      ${PROJECT_SOURCE_DIR})
    else()
        string(MAKE_C_IDENTIFIER ${name}_test target)
        add_executable(${target} ${file})
        wick_configure(${target})
        target_link_libraries(${target} PRIVATE wick_test_support)
        if(file MATCHES "^cli/")
            add_dependencies(${target} wick_command)
            pkg_check_modules(WEBP_DECODER REQUIRED QUIET IMPORTED_TARGET libwebpdemux)
            target_link_libraries(${target} PRIVATE PkgConfig::WEBP_DECODER)
        endif()
        add_test(NAME ${name} COMMAND ${target})
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()
