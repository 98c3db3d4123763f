// Hints to the compiler, and the smallest of helpers.
#ifndef WICK_BASE_COMPILER_H
#define WICK_BASE_COMPILER_H

#ifdef __GNUC__
#define WICK_NOINLINE __attribute__((noinline))
#define WICK_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#define WICK_PREFETCH(address) __builtin_prefetch(address)
#else
#define WICK_NOINLINE
#define WICK_PRINTF(pattern, first)
#define WICK_PREFETCH(address) ((void)(address))
#endif

// The sanitizers' builds define WICK_SMALL_CODE, as checking every inlined copy takes ten times as long to compile.
#if defined(__GNUC__) && !defined(WICK_SMALL_CODE)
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
