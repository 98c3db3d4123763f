#include "base/float_mode.h"

#include <float.h>

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Wick needs each float operation to round to a float. On 32-bit x86, compile it with -msse2 -mfpmath=sse."
#endif

// The control registers are read directly because <fenv.h> saves the whole x87 unit, which costs more than a small
// update.
#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>

#define DEFAULT_MODE 0x1f80U
#define STATUS_BITS 0x3fU

// glibc's strtod and printf round as the x87 unit is told to, so those two bits go in the mode's upper half.
#define X87_ROUNDING 0xc00U

static uint16_t read_x87(void)
{
    uint16_t control = 0;
#ifdef __GNUC__
    __asm__ volatile("fnstcw %0" : "=m"(control));
#endif
    return control;
}

static wick_float_mode read_mode(void)
{
    return _mm_getcsr() | (wick_float_mode)(read_x87() & X87_ROUNDING) << 32;
}

static void write_mode(wick_float_mode mode)
{
    _mm_setcsr((unsigned)mode);
#ifdef __GNUC__
    uint16_t control = (uint16_t)((read_x87() & ~X87_ROUNDING) | mode >> 32);
    __asm__ volatile("fldcw %0" : : "m"(control));
#endif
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
#elif defined(__arm__) && defined(__ARM_FP) && __ARM_ARCH_PROFILE != 'M'
#define DEFAULT_MODE 0U
#define STATUS_BITS 0xf800009fU

static wick_float_mode read_mode(void)
{
    uint32_t mode;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(mode));
    return mode;
}

static void write_mode(wick_float_mode mode)
{
    __asm__ volatile("vmsr fpscr, %0" : : "r"((uint32_t)mode) : "memory");
}
#else
#include <fenv.h>

// Standard C can set only the rounding, which is all that RISC-V has. WebAssembly has not even that.
#define DEFAULT_MODE ((wick_float_mode)FE_TONEAREST)
#define STATUS_BITS 0U

static wick_float_mode read_mode(void)
{
    return (wick_float_mode)fegetround();
}

static void write_mode(wick_float_mode mode)
{
    (void)fesetround((int)mode);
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
