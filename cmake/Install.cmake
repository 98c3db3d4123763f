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
set(system_libraries "-lm -pthread")
set(io_modules json-c)
if(WICK_BUILD_TEXT)
    string(JOIN " " io_modules ${io_modules} ${text_modules})
endif()
if(WICK_BUILD_MESH_FILES)
    string(APPEND io_modules " assimp")
endif()
if(NOT BUILD_SHARED_LIBS)
    set(static_libraries ${system_libraries})
    set(static_modules ${io_modules})
endif()

function(wick_install_library target)
    # Until 1.0, each minor version may change the binary interface.
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} INSTALL_RPATH ${origin}
                                               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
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
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wick)
install(FILES LICENSE TYPE DOC)

if(TARGET wick_command)
    if(BUILD_SHARED_LIBS)
        set_target_properties(wick_command PROPERTIES INSTALL_RPATH ${origin}/${command_to_libraries})
    endif()
    install(TARGETS wick_command)
endif()

configure_file(cmake/wick-config.cmake.in wick-config.cmake @ONLY)
write_basic_package_version_file(wick-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wick-config.cmake ${PROJECT_BINARY_DIR}/wick-config-version.cmake
        DESTINATION ${package_folder})
