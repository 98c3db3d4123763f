# Compiles each *_kernel.c once for every instruction set of the target. src/base/isa.h describes the other half.

set(WICK_ISAS scalar)
set(WICK_ISA_FAMILY NONE)
set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(processor ${CMAKE_OSX_ARCHITECTURES})
elseif(CMAKE_C_COMPILER_ARCHITECTURE_ID AND MSVC)
    set(processor ${CMAKE_C_COMPILER_ARCHITECTURE_ID})
endif()
if(MSVC AND NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
    # Vector types are a GCC and Clang feature.
elseif(EMSCRIPTEN)
    set(WICK_ISA_FAMILY WASM)
    set(WICK_ISAS wasm) # A module with any SIMD in it loads only where SIMD runs.
elseif(processor MATCHES "^(arm64;x86_64|x86_64;arm64)$")
    # A universal binary. One object is SSE2 for Intel's processors and NEON for Apple's.
    set(WICK_ISA_FAMILY UNIVERSAL)
    list(APPEND WICK_ISAS universal)
elseif(processor MATCHES "^(x86_64|AMD64|amd64|x64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(WICK_ISA_FAMILY X86)
    option(WICK_BUILD_AVX "Build the kernels for AVX2 and AVX-512" ON)
    list(APPEND WICK_ISAS sse2)
    if(WICK_BUILD_AVX AND MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # GCC aligns the stack to only 16 bytes on Windows, yet spills wider vectors with aligned moves (its bug 54412).
        set(unaligned_moves -Wa,-muse-unaligned-vector-move)
        include(CheckCCompilerFlag)
        check_c_compiler_flag(${unaligned_moves} WICK_HAS_UNALIGNED_MOVES)
        if(NOT WICK_HAS_UNALIGNED_MOVES)
            message(NOTICE "Leaving out the AVX kernels: with MinGW's GCC they need binutils 2.38 or later")
            set(WICK_BUILD_AVX OFF)
        endif()
    endif()
    if(WICK_BUILD_AVX)
        list(APPEND WICK_ISAS avx2 avx512)
    else()
        set(WICK_ISA_FAMILY SSE2)
    endif()
elseif(processor MATCHES "^(x86_64|AMD64|amd64|i[3-6]86|x86|X86)$")
    set(WICK_ISA_FAMILY SSE2)
    list(APPEND WICK_ISAS sse2)
    if(NOT MSVC)
        set(WICK_FLOAT_FLAGS -msse2 -mfpmath=sse) # The x87 unit would keep more bits than a float has.
    endif()
elseif(processor MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8) # A 32-bit system may have that kernel.
    set(WICK_ISA_FAMILY NEON)
    list(APPEND WICK_ISAS neon)
endif()

set(WICK_FLAGS_avx2 -mavx2 -mf16c -mpopcnt ${unaligned_moves})
set(WICK_FLAGS_avx512 ${WICK_FLAGS_avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi)
if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION MATCHES "^(18|19|20)\\.")
    list(APPEND WICK_FLAGS_avx512 -mevex512) # zig cc turns off all that is not named.
endif()
set(WICK_FLAGS_wasm -msimd128)
set(WICK_FLAGS_universal "SHELL:-Xarch_x86_64 -DWICK_FOR_SSE2" "SHELL:-Xarch_arm64 -DWICK_FOR_NEON")

# Of the sources named *_posix.c and *_windows.c in the list, keeps those of the system that is built for.
function(wick_keep_platform list)
    set(other windows)
    if(WIN32)
        set(other posix)
    endif()
    list(FILTER ${list} EXCLUDE REGEX "_${other}\\.c$")
    set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# Gives a target Wick's warnings, private headers and floating-point rules.
function(wick_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_VISIBILITY_PRESET hidden
                                               POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL WICK_BUILDING_DLL)
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF) # Files reuse the names of their static functions.
    target_include_directories(${target} PRIVATE ${wick_SOURCE_DIR}/include ${wick_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE WICK_HAS_${WICK_ISA_FAMILY})
    if(WICK_ISA_FAMILY STREQUAL "UNIVERSAL")
        target_compile_options(${target} PRIVATE "SHELL:-Xarch_x86_64 -DWICK_HAS_SSE2" "SHELL:-Xarch_arm64 -DWICK_HAS_NEON")
    endif()
    if(WIN32)
        # With MinGW, a printf that knows %zu and rounds as the others do.
        target_compile_definitions(${target} PRIVATE WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS
                                                     $<$<BOOL:${MINGW}>:__USE_MINGW_ANSI_STDIO=1>)
    endif()
    if(MSVC)
        # From Visual Studio 2022 on, this fuses no multiply-add. Clang's version of it still would.
        target_compile_options(${target} PRIVATE /utf-8 /fp:precise $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        # A fused multiply-add rounds once, so its result would depend on the processor.
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno ${WICK_FLOAT_FLAGS})
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla
                                                 $<$<BOOL:${WICK_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    if(WICK_ALWAYS_OPTIMIZE)
        target_compile_options(${target} PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # When GCC 12 packs neighboring doubles into a vector, it takes (double)(float)x for x and loses the rounding.
        target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
    endif()
endfunction()

function(wick_add_kernels target)
    if(NOT ARGN)
        return()
    endif()
    foreach(isa IN LISTS WICK_ISAS)
        string(TOUPPER ${isa} upper)
        add_library(${target}_${isa} OBJECT ${ARGN})
        wick_configure(${target}_${isa})
        target_compile_definitions(${target}_${isa} PRIVATE WICK_FOR_${upper})
        target_compile_options(${target}_${isa} PRIVATE ${WICK_FLAGS_${isa}})
        if(MINGW AND isa MATCHES "^avx")
            target_precompile_headers(${target}_${isa} PRIVATE <immintrin.h>) # Reading it is a third of the work.
        endif()
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${isa}>)
    endforeach()
endfunction()
