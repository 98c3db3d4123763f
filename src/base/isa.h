// Choosing kernels at run time.
//
// A file named *_kernel.c is compiled once for each instruction set, and ends in one table of functions:
//     const wick_foo_kernels WICK_KERNEL(wick_foo_kernels) = {...};
// Its header declares the type, followed by WICK_DECLARE_KERNELS(wick_foo_kernels). Other code then picks a table with
// wick_foo_kernels_for(isa), and another kernel names its own with WICK_KERNEL(wick_foo_kernels).
#ifndef WICK_BASE_ISA_H
#define WICK_BASE_ISA_H

#include <wick/base.h>

#include "base/compiler.h"

#if defined(WICK_FOR_SSE2)
#define WICK_KERNEL(name) name##_sse2
#elif defined(WICK_FOR_AVX2)
#define WICK_KERNEL(name) name##_avx2
#elif defined(WICK_FOR_AVX512)
#define WICK_KERNEL(name) name##_avx512
#elif defined(WICK_FOR_NEON)
#define WICK_KERNEL(name) name##_neon
#elif defined(WICK_FOR_WASM)
#define WICK_KERNEL(name) name##_wasm
#else
#define WICK_KERNEL(name) name##_scalar
#endif

#if defined(WICK_HAS_X86)
#define WICK_EACH_VECTOR_ISA(apply, name) apply(name, SSE2, sse2) apply(name, AVX2, avx2) apply(name, AVX512, avx512)
#elif defined(WICK_HAS_SSE2)
#define WICK_EACH_VECTOR_ISA(apply, name) apply(name, SSE2, sse2)
#elif defined(WICK_HAS_NEON)
#define WICK_EACH_VECTOR_ISA(apply, name) apply(name, NEON, neon)
#else
#define WICK_EACH_VECTOR_ISA(apply, name)
#endif

// The table that every processor of the family runs. A WebAssembly module with SIMD has no use for a scalar one.
#if defined(WICK_HAS_WASM)
#define WICK_BASELINE_KERNEL(name) name##_wasm
#else
#define WICK_BASELINE_KERNEL(name) name##_scalar
#endif

#define WICK_EXTERN_TABLE(name, UPPER, lower) extern const name name##_##lower;
#define WICK_TABLE_CASE(name, UPPER, lower)                                                                            \
    case WICK_ISA_##UPPER:                                                                                             \
        return &name##_##lower;

#define WICK_DECLARE_KERNELS(name)                                                                                     \
    WICK_EACH_VECTOR_ISA(WICK_EXTERN_TABLE, name)                                                                      \
    extern const name WICK_BASELINE_KERNEL(name);                                                                      \
    WICK_INLINE const name *name##_for(wick_isa isa)                                                                   \
    {                                                                                                                  \
        switch (isa) {                                                                                                 \
            WICK_EACH_VECTOR_ISA(WICK_TABLE_CASE, name)                                                                \
        default:                                                                                                       \
            return &WICK_BASELINE_KERNEL(name);                                                                        \
        }                                                                                                              \
    }

// The most lanes of any instruction set. Arrays that kernels touch are padded to it.
#define WICK_MAX_LANES 16

// Turns WICK_ISA_BEST into a real one, and refuses one that cannot run here.
bool wick_isa_resolve(wick_isa *isa, wick_error *error);

#endif
