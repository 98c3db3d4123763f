#include "base/hash.h"

#include <string.h>

#include "base/compiler.h"

static inline uint64_t read_word(const uint8_t *bytes, size_t count, size_t flip)
{
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++) {
        word |= (uint64_t)bytes[i ^ flip] << (8 * i);
    }
    return word;
}

static inline uint64_t add_bytes(uint64_t hash, const uint8_t *bytes, size_t count, size_t flip)
{
    for (size_t words = count / 8; words > 0; words--, bytes += 8) {
        hash = wick_hash_add(hash, read_word(bytes, 8, flip));
    }
    return wick_hash_add(count % 8 ? wick_hash_add(hash, read_word(bytes, count % 8, flip)) : hash, count);
}

uint64_t wick_hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    return add_bytes(hash, bytes, count, 0);
}

uint64_t wick_hash_floats(uint64_t hash, const void *floats, size_t bytes)
{
    return add_bytes(hash, floats, bytes, WICK_BYTE_FLIP);
}

uint32_t wick_hash_text(const char *text)
{
    return (uint32_t)wick_hash_bytes(0, text, strlen(text));
}
