# For the command, the tests and the benchmark. It is not installed.
find_package(PkgConfig REQUIRED)
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET GLOBAL egl)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(wick_headless STATIC ${sources})
wick_configure(wick_headless)
target_link_libraries(wick_headless PUBLIC wick_gl PkgConfig::EGL)
