# Builds hashes.c for another target, with Wick as a subproject. EFFECTS is the folder of C that a native build made.
cmake_minimum_required(VERSION 3.21)
project(wick_cross LANGUAGES C)

if(NOT TARGET wick)
    add_subdirectory(../../.. wick)
endif()

file(GLOB effects CONFIGURE_DEPENDS ${EFFECTS}/*.c)
add_executable(hashes ../hashes.c ${effects})
wick_configure(hashes)
target_include_directories(hashes PRIVATE ..)
target_link_libraries(hashes PRIVATE wick::wick m)
if(EMSCRIPTEN)
    target_link_options(hashes PRIVATE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
else()
    target_link_options(hashes PRIVATE -static)
endif()
