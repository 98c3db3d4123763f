#include "base/hash.h"

#include <string.h>

static inline uint64_t read_word(const uint8_t *bytes, size_t count)
{
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++) {
        word |= (uint64_t)bytes[i] << (8 * i);
    }
    return word;
}

uint64_t wick_hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    const uint8_t *byte = bytes;
    for (size_t words = count / 8; words > 0; words--, byte += 8) {
        hash = wick_hash_add(hash, read_word(byte, 8));
    }
    return wick_hash_add(count % 8 ? wick_hash_add(hash, read_word(byte, count % 8)) : hash, count);
}

uint32_t wick_hash_text(const char *text)
{
    return (uint32_t)wick_hash_bytes(0, text, strlen(text));
}
