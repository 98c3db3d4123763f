#include "base/isa.h"

#include "base/atomic.h"
#include "base/error.h"

#if defined(WICK_HAS_X86)
#include "base/x86.h"

// The answer is kept, because asking takes microseconds in a virtual machine.
static wick_isa best_x86(void)
{
    static wick_atomic known;
    if (wick_atomic_load(&known) == WICK_ISA_BEST) {
        wick_atomic_store(&known, wick_x86_best(wick_x86_ask()));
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
