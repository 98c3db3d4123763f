#include "base/hash.h"

#include <string.h>

uint64_t wick_hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    const uint8_t *byte = bytes;
    for (size_t start = 0; start < count; start += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && start + i < count; i++) {
            word |= (uint64_t)byte[start + i] << (8 * i);
        }
        hash = wick_hash_add(hash, word);
    }
    return wick_hash_add(hash, count);
}

uint32_t wick_hash_text(const char *text)
{
    return (uint32_t)wick_hash_bytes(0, text, strlen(text));
}
