// A counter that threads share.
#ifndef WICK_BASE_ATOMIC_H
#define WICK_BASE_ATOMIC_H

#if defined(_MSC_VER) && !defined(__clang__)
// MSVC's <stdatomic.h> is experimental.
#include <intrin.h>

typedef volatile long wick_atomic;

// Returns the value from before.
static inline int wick_atomic_add(wick_atomic *counter, int amount)
{
    return (int)_InterlockedExchangeAdd(counter, amount);
}

static inline int wick_atomic_load(wick_atomic *counter)
{
    return (int)_InterlockedOr(counter, 0);
}

static inline void wick_atomic_store(wick_atomic *counter, int value)
{
    (void)_InterlockedExchange(counter, value);
}
#else
#include <stdatomic.h>

typedef atomic_int wick_atomic;

// Returns the value from before.
static inline int wick_atomic_add(wick_atomic *counter, int amount)
{
    return atomic_fetch_add_explicit(counter, amount, memory_order_acq_rel);
}

static inline int wick_atomic_load(wick_atomic *counter)
{
    return atomic_load_explicit(counter, memory_order_acquire);
}

static inline void wick_atomic_store(wick_atomic *counter, int value)
{
    atomic_store_explicit(counter, value, memory_order_release);
}
#endif

#endif
