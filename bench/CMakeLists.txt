find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(wick_bench bench.c floor.c llvmpipe.c love.c main.c particles.c scene.c sprites.c)
wick_configure(wick_bench)
wick_add_kernels(wick_bench floor_kernel.c)
target_include_directories(wick_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(wick_bench PRIVATE WICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(wick_bench PRIVATE wick wick_io OpenGL::OpenGL OpenGL::EGL m)
