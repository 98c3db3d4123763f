#include "base/float_mode.h"

// The control register is read directly because <fenv.h> also saves the x87 unit, which costs more than a small update.
#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>

#define DEFAULT_MODE 0x1f80U
#define STATUS_BITS 0x3fU

static wick_float_mode read_mode(void)
{
    return _mm_getcsr();
}

static void write_mode(wick_float_mode mode)
{
    _mm_setcsr((unsigned)mode);
}
#elif defined(__aarch64__)
#define DEFAULT_MODE 0U
#define STATUS_BITS 0U

static wick_float_mode read_mode(void)
{
    wick_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(wick_float_mode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#elif defined(_M_ARM64)
#include <intrin.h>

#define DEFAULT_MODE 0U
#define STATUS_BITS 0U
#define FPCR 0x5a20 // ARM64_FPCR in <winnt.h>.

static wick_float_mode read_mode(void)
{
    return (wick_float_mode)_ReadStatusReg(FPCR);
}

static void write_mode(wick_float_mode mode)
{
    _WriteStatusReg(FPCR, (int64_t)mode);
}
#else
// WebAssembly has only the default mode.
#define DEFAULT_MODE 0U
#define STATUS_BITS 0U

static wick_float_mode read_mode(void)
{
    return DEFAULT_MODE;
}

static void write_mode(wick_float_mode mode)
{
    (void)mode;
}
#endif

wick_float_mode wick_float_mode_enter(void)
{
    wick_float_mode host = read_mode();
    if ((host | STATUS_BITS) != (DEFAULT_MODE | STATUS_BITS)) {
        write_mode(DEFAULT_MODE);
    }
    return host;
}

void wick_float_mode_leave(wick_float_mode host)
{
    if ((host | STATUS_BITS) != (DEFAULT_MODE | STATUS_BITS)) {
        write_mode(host);
    }
}
