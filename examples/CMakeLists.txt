# Builds the examples against an installed Wick: cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.21)
project(wick_examples LANGUAGES C)

find_package(wick 0.1 REQUIRED OPTIONAL_COMPONENTS io)

add_executable(sparks sparks.c)
target_link_libraries(sparks PRIVATE wick::wick)

if(wick_io_FOUND)
    add_executable(campfire campfire.c)
    target_link_libraries(campfire PRIVATE wick::io)
    add_executable(extension extension.c)
    target_link_libraries(extension PRIVATE wick::io)
endif()
