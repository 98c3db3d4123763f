find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Threads REQUIRED)
if(NOT WICK_BUILD_COMMAND)
    message(FATAL_ERROR "The benchmark needs WICK_BUILD_COMMAND")
endif()

add_executable(wick_bench bench.c commands.c driverless.c features.c figures.c floor.c fluid.c heat.c hosts.c imports.c llvmpipe.c
                          main.c opengl.c particles.c peer.c rivals.c rollback.c scale.c scene.c spikes.c sprites.c
                          start.c threads.c)
wick_configure(wick_bench)
target_sources(wick_bench PRIVATE tutorial.c)
set_source_files_properties(tutorial.c PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
wick_add_kernels(wick_bench floor_kernel.c heat_floor_kernel.c)
target_include_directories(wick_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(wick_bench PRIVATE WICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_definitions(wick_bench PRIVATE WICK_COMMAND="$<TARGET_FILE:wick_command>")
add_dependencies(wick_bench wick_command)
target_link_libraries(wick_bench PRIVATE wick wick_io wick_headless OpenGL::OpenGL OpenGL::EGL Threads::Threads m)
