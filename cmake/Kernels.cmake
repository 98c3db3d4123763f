# Compiles each *_kernel.c once for every instruction set of the target. src/base/isa.h describes the other half.

set(WICK_ISAS scalar)
set(WICK_ISA_FAMILY NONE)
if(MSVC AND NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
    # Vector types are a GCC and Clang feature.
elseif(EMSCRIPTEN)
    set(WICK_ISA_FAMILY WASM)
    set(WICK_ISAS wasm) # A module with any SIMD in it loads only where SIMD runs.
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(WICK_ISA_FAMILY X86)
    option(WICK_BUILD_AVX "Build the kernels for AVX2 and AVX-512" ON)
    list(APPEND WICK_ISAS sse2)
    if(WICK_BUILD_AVX)
        list(APPEND WICK_ISAS avx2 avx512)
    else()
        set(WICK_ISA_FAMILY SSE2)
    endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(WICK_ISA_FAMILY NEON)
    list(APPEND WICK_ISAS neon)
endif()

set(WICK_FLAGS_avx2 -mavx2 -mf16c -mpopcnt)
set(WICK_FLAGS_avx512 ${WICK_FLAGS_avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi)
set(WICK_FLAGS_wasm -msimd128)

# Gives a target Wick's warnings, private headers and floating-point rules.
function(wick_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_VISIBILITY_PRESET hidden
                                               POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE ${wick_SOURCE_DIR}/include ${wick_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE WICK_HAS_${WICK_ISA_FAMILY})
    if(NOT MSVC)
        # A fused multiply-add rounds once, so its result would depend on the processor.
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra
                                                 -Wshadow -Wstrict-prototypes -Wvla $<$<BOOL:${WICK_WARNINGS_AS_ERRORS}>:-Werror>)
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
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${isa}>)
    endforeach()
endfunction()
