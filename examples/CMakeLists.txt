# Builds the examples against an installed Wick: cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.21)
project(wick_examples LANGUAGES C)

find_package(wick 0.1 REQUIRED OPTIONAL_COMPONENTS io gl)

add_executable(sparks sparks.c)
target_link_libraries(sparks PRIVATE wick::wick)

if(wick_io_FOUND)
    add_executable(campfire campfire.c)
    target_link_libraries(campfire PRIVATE wick::io)
    add_executable(extension extension.c)
    target_link_libraries(extension PRIVATE wick::io)
endif()

# Those with a window are left out where their packages are missing.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(SDL IMPORTED_TARGET sdl2>=2.0.20)
    pkg_check_modules(GLFW IMPORTED_TARGET glfw3 glesv2)
endif()

if(SDL_FOUND)
    add_executable(surface surface.c)
    target_link_libraries(surface PRIVATE wick::wick PkgConfig::SDL)
endif()

if(SDL_FOUND AND wick_io_FOUND)
    add_executable(torches torches.c)
    target_link_libraries(torches PRIVATE wick::io PkgConfig::SDL)
endif()

if(GLFW_FOUND AND wick_io_FOUND AND wick_gl_FOUND)
    add_executable(scene scene.c)
    target_link_libraries(scene PRIVATE wick::io wick::gl PkgConfig::GLFW m)
endif()
