// Hashes for names, seeds and state. None depends on the platform. base/random.h has the ones for lanes.
#ifndef WICK_BASE_HASH_H
#define WICK_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#include <wick/base.h>

// Folds `value` into `hash`. The constants are those of SplitMix64.
static inline uint64_t wick_hash_add(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) + 0x9e3779b97f4a7c15U;
    hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9U;
    hash = (hash ^ (hash >> 27)) * 0x94d049bb133111ebU;
    return hash ^ (hash >> 31);
}

WICK_API uint64_t wick_hash_bytes(uint64_t hash, const void *bytes, size_t count);
uint32_t wick_hash_text(const char *text);

#endif
