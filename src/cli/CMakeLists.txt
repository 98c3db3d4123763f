find_package(PkgConfig REQUIRED)
pkg_check_modules(WICK_ENCODERS REQUIRED IMPORTED_TARGET zlib libwebp libwebpmux)

file(GLOB effects CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/*.json)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/builtin_effects.c)
add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} "-DEFFECTS=${effects}" -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
    DEPENDS ${effects} Embed.cmake
    COMMENT "Embedding the built-in effects"
    VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c output/*.c)
if(WICK_BUILD_WINDOW)
    file(GLOB window_sources CONFIGURE_DEPENDS window/*.c)
    list(APPEND sources ${window_sources})
    list(FILTER sources EXCLUDE REGEX "/no_window\\.c$")
endif()
if(WICK_BUILD_EGL)
    list(FILTER sources EXCLUDE REGEX "/no_egl\\.c$")
endif()
add_executable(wick_command ${sources} ${embedded})
wick_configure(wick_command)
set_target_properties(wick_command PROPERTIES OUTPUT_NAME wick)
target_link_libraries(wick_command PRIVATE wick_io wick PkgConfig::WICK_ENCODERS Threads::Threads m)
if(WICK_BUILD_WINDOW)
    pkg_check_modules(SDL REQUIRED sdl2)
    target_include_directories(wick_command SYSTEM PRIVATE ${SDL_INCLUDE_DIRS})
    target_link_libraries(wick_command PRIVATE wick_gl ${CMAKE_DL_LIBS})
    set_target_properties(wick_command PROPERTIES BUILD_RPATH "${SDL_LIBRARY_DIRS}")
endif()
if(WICK_BUILD_EGL)
    target_link_libraries(wick_command PRIVATE wick_headless)
endif()
