# Installs the libraries, headers and command, with a CMake package and pkg-config files that work from any prefix.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wick)
set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_headers ${pkgconfig_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH command_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(origin $ORIGIN)
if(APPLE)
    set(origin @loader_path)
endif()

# A static library's users must link what it depends on, whether or not they pass --static to pkg-config.
if(NOT BUILD_SHARED_LIBS)
    if(NOT WIN32)
        set(static_libraries "-lm -pthread")
    endif()
    list(JOIN io_modules " " static_modules)
    string(REPLACE ">=" " >= " static_modules "${static_modules}")
elseif(NOT WIN32) # So that a program runs wherever the package was unpacked.
    set(run_path "-Wl,-rpath,\${libdir}")
endif()

function(wick_install_library target)
    # Until 1.0, each minor version may change the binary interface.
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin} INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${target} EXPORT ${target}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target}-targets NAMESPACE wick:: DESTINATION ${package_folder})
    configure_file(cmake/${target}.pc.in ${target}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

file(GLOB headers CONFIGURE_DEPENDS include/wick/*.h)
wick_install_library(wick)
if(TARGET wick_io)
    set_target_properties(wick_io PROPERTIES EXPORT_NAME io)
    wick_install_library(wick_io)
else()
    list(FILTER headers EXCLUDE REGEX "/io\\.h$")
endif()
if(TARGET wick_gl)
    set_target_properties(wick_gl PROPERTIES EXPORT_NAME gl)
    wick_install_library(wick_gl)
else()
    list(FILTER headers EXCLUDE REGEX "/gl\\.h$")
endif()
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wick)
install(FILES LICENSE README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs effects examples TYPE DOC)
if(WICK_JSON_C_SOURCE)
    install(FILES ${WICK_JSON_C_SOURCE}/COPYING TYPE DOC RENAME LICENSE.json-c)
endif()

set(WICK_WEB_FOLDER ${PROJECT_SOURCE_DIR}/build/web CACHE PATH "Holds the studio, which is installed if it is there")
foreach(file index.html wick.js tools.js NOTICES)
    install(FILES ${WICK_WEB_FOLDER}/${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/wick/web OPTIONAL)
endforeach()

if(TARGET wick_command)
    if(BUILD_SHARED_LIBS)
        set_target_properties(wick_command PROPERTIES INSTALL_RPATH ${origin}/${command_to_libraries})
    endif()
    # A package manager's libraries may be outside the system's folders.
    set_target_properties(wick_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS wick_command)
    if(UNIX AND NOT CMAKE_CROSSCOMPILING)
        add_custom_command(OUTPUT wick.1 COMMAND wick_command manual > wick.1 DEPENDS wick_command VERBATIM)
        add_custom_target(wick_manual ALL DEPENDS wick.1)
        install(FILES ${PROJECT_BINARY_DIR}/wick.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
endif()

configure_file(cmake/wick-config.cmake.in wick-config.cmake @ONLY)
write_basic_package_version_file(wick-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wick-config.cmake ${PROJECT_BINARY_DIR}/wick-config-version.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
endif()
