// Hints to the compiler, and the smallest of helpers.
#ifndef WICK_BASE_COMPILER_H
#define WICK_BASE_COMPILER_H

// With Microsoft's libraries, Clang has GCC's extensions but does not define __GNUC__.
#if defined(__GNUC__) || defined(__clang__)
#define WICK_GNU_C
#endif

#ifdef WICK_GNU_C
#define WICK_NOINLINE __attribute__((noinline))
#define WICK_PREFETCH(address) __builtin_prefetch(address)
#define WICK_THREAD_LOCAL _Thread_local
#elif defined(_MSC_VER)
#define WICK_NOINLINE __declspec(noinline)
#define WICK_PREFETCH(address) ((void)(address))
#define WICK_THREAD_LOCAL __declspec(thread)
#else
#define WICK_NOINLINE
#define WICK_PREFETCH(address) ((void)(address))
#define WICK_THREAD_LOCAL _Thread_local
#endif

// To MinGW's GCC, plain `printf` means Microsoft's old dialect, which has no %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define WICK_PRINTF(pattern, first) __attribute__((format(gnu_printf, pattern, first)))
#elif defined(WICK_GNU_C)
#define WICK_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#else
#define WICK_PRINTF(pattern, first)
#endif

// The sanitizers' builds define WICK_SMALL_CODE, as checking every inlined copy takes ten times as long to compile.
#if defined(WICK_GNU_C) && !defined(WICK_SMALL_CODE)
#define WICK_INLINE static inline __attribute__((always_inline, unused))
#define WICK_UNROLL _Pragma("GCC unroll 8") // Before a loop of at most 8 turns, fixed at compile time.
#define WICK_UNROLL_TWICE _Pragma("GCC unroll 2")
#else
#define WICK_INLINE static inline
#define WICK_UNROLL
#define WICK_UNROLL_TWICE
#endif

#define WICK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define WICK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WICK_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WICK_CLAMP(value, low, high) WICK_MIN(WICK_MAX(value, low), high)
#define WICK_ROUND_UP(value, step) (((value) + (step)-1) / (step) * (step))

#endif
