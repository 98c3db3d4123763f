set(encoders zlib)
set(left_out webp)
if(WICK_BUILD_WEBP)
    list(APPEND encoders libwebp libwebpmux)
    set(left_out no_webp)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(WICK_ENCODERS REQUIRED IMPORTED_TARGET ${encoders})

file(GLOB effects CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/*.json)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/builtin_effects.c)
add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} "-DEFFECTS=${effects}" -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
    DEPENDS ${effects} Embed.cmake
    COMMENT "Embedding the built-in effects"
    VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c output/*.c system/*.c)
wick_keep_platform(sources)
list(FILTER sources EXCLUDE REGEX "/${left_out}\\.c$")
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
target_link_libraries(wick_command PRIVATE wick_io wick PkgConfig::WICK_ENCODERS ${WICK_SYSTEM_LIBRARIES})
if(WIN32)
    target_link_libraries(wick_command PRIVATE ws2_32)
    # It starts at wmain, and has as much stack as on Linux.
    target_link_options(wick_command PRIVATE -municode LINKER:--stack,8388608)
endif()
if(WICK_BUILD_WINDOW)
    wick_include_stb(wick_command stb_easy_font.h)
    pkg_check_modules(SDL REQUIRED sdl2)
    target_include_directories(wick_command SYSTEM PRIVATE ${SDL_INCLUDE_DIRS})
    target_link_libraries(wick_command PRIVATE wick_gl ${CMAKE_DL_LIBS})
    target_link_directories(wick_command PRIVATE ${SDL_LIBRARY_DIRS}) # So that dlopen looks there.
endif()
if(WICK_BUILD_EGL)
    target_link_libraries(wick_command PRIVATE wick_headless)
endif()
