#include "base/isa.h"

#include "base/atomic.h"
#include "base/error.h"

#if defined(WICK_HAS_X86)
#include <cpuid.h>

// The registers that the system saves for each thread, in XCR0.
#define SAVES_AVX 0x06U
#define SAVES_AVX512 0xe6U

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

// __builtin_cpu_supports would need a runtime library that Microsoft's linker is not given.
static wick_isa ask_processor(void)
{
    unsigned a = 0, b = 0, c = 0, d = 0, saved = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_F16C | bit_POPCNT)) {
        return WICK_ISA_SSE2;
    }
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, SAVES_AVX) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) || !has_all(b, bit_AVX2)) {
        return WICK_ISA_SSE2;
    }
    // VBMI permutes bytes. The few processors that have AVX-512 without it run AVX2.
    bool has_avx512 = has_all(saved, SAVES_AVX512) && has_all(c, bit_AVX512VBMI) &&
                      has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL);
    return has_avx512 ? WICK_ISA_AVX512 : WICK_ISA_AVX2;
}

// The answer is kept, because asking takes microseconds in a virtual machine.
static wick_isa best_x86(void)
{
    static wick_atomic known;
    if (wick_atomic_load(&known) == WICK_ISA_BEST) {
        wick_atomic_store(&known, ask_processor());
    }
    return (wick_isa)wick_atomic_load(&known);
}
#endif

bool wick_isa_supported(wick_isa isa)
{
    switch (isa) {
    case WICK_ISA_BEST:
#if !defined(WICK_HAS_WASM)
    case WICK_ISA_SCALAR:
#endif
#if defined(WICK_HAS_X86) || defined(WICK_HAS_SSE2)
    case WICK_ISA_SSE2:
#elif defined(WICK_HAS_NEON)
    case WICK_ISA_NEON:
#elif defined(WICK_HAS_WASM)
    case WICK_ISA_WASM:
#endif
        return true;
#if defined(WICK_HAS_X86)
    case WICK_ISA_AVX2:
    case WICK_ISA_AVX512:
        return isa <= best_x86();
#endif
    default:
        return false;
    }
}

wick_isa wick_isa_best(void)
{
    wick_isa isa = WICK_ISA_COUNT - 1;
    while (!wick_isa_supported(isa)) {
        isa--;
    }
    return isa;
}

const char *wick_isa_name(wick_isa isa)
{
    static const char *const names[WICK_ISA_COUNT] = {"best", "scalar", "sse2", "avx2", "avx512", "neon", "wasm"};
    return (unsigned)isa < WICK_ISA_COUNT ? names[isa] : "unknown";
}

bool wick_isa_resolve(wick_isa *isa, wick_error *error)
{
    if (!wick_isa_supported(*isa)) {
        return wick_fail(error, WICK_ERROR_INVALID, "the instruction set %s cannot run here; the best that can is %s",
                         wick_isa_name(*isa), wick_isa_name(wick_isa_best()));
    }
    if (*isa == WICK_ISA_BEST) {
        *isa = wick_isa_best();
    }
    return true;
}
