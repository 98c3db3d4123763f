# A project that takes Wick from the git repository at WICK_URL.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(wick GIT_REPOSITORY ${WICK_URL} GIT_TAG main)
FetchContent_MakeAvailable(wick)

add_executable(sparks ${wick_SOURCE_DIR}/examples/sparks.c)
target_link_libraries(sparks PRIVATE wick::wick)
if(TARGET wick::io)
    add_executable(campfire ${wick_SOURCE_DIR}/examples/campfire.c)
    target_link_libraries(campfire PRIVATE wick::io)
    add_subdirectory(${wick_SOURCE_DIR}/tests/determinism determinism EXCLUDE_FROM_ALL)
endif()
