// Which kernels an x86-64 processor runs. __builtin_cpu_supports would need a library that Microsoft's linker lacks.
#ifndef WICK_BASE_X86_H
#define WICK_BASE_X86_H

#include <cpuid.h>

#include <wick/base.h>

typedef struct wick_x86_features {
    unsigned leaf1_c, leaf7_b, leaf7_c; // From CPUID.
    unsigned saved;                     // XCR0: the registers that the system saves for each thread.
} wick_x86_features;

static inline wick_x86_features wick_x86_ask(void)
{
    wick_x86_features has = {0};
    unsigned a, b, d;
    __get_cpuid(1, &a, &b, &has.leaf1_c, &d);
    __get_cpuid_count(7, 0, &a, &has.leaf7_b, &has.leaf7_c, &d);
    if (has.leaf1_c & bit_OSXSAVE) {
        __asm__ volatile("xgetbv" : "=a"(has.saved), "=d"(d) : "c"(0));
    }
    return has;
}

static inline bool wick_x86_covers(wick_x86_features has, wick_x86_features needs)
{
    return !((needs.leaf1_c & ~has.leaf1_c) | (needs.leaf7_b & ~has.leaf7_b) | (needs.leaf7_c & ~has.leaf7_c) |
             (needs.saved & ~has.saved));
}

static inline wick_isa wick_x86_best(wick_x86_features has)
{
    const wick_x86_features avx2 = {bit_AVX | bit_F16C | bit_POPCNT, bit_AVX2, 0, 0x06};
    // VBMI permutes bytes. The few processors that have AVX-512 without it run AVX2.
    const wick_x86_features avx512 = {0, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL, bit_AVX512VBMI,
                                      0xe0};
    return !wick_x86_covers(has, avx2) ? WICK_ISA_SSE2 : wick_x86_covers(has, avx512) ? WICK_ISA_AVX512 : WICK_ISA_AVX2;
}

#endif
