// One block of RFC 1951, with a code of its own. The bytes are read twice: to count symbols, and to write them.
#include "cli/output/deflate.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"

enum {
    END_OF_BLOCK = 256,
    SYMBOLS = 286,
    DISTANCES = 2, // Only the first is used, but a code must be complete.
    LENGTH_SYMBOLS = 19,
    LONGEST_CODE = 14, // So that four fit in a word, beside the bits of an unfinished byte.
    LONGEST_LENGTH_CODE = 7,
    STRIDE = 8, // The shortest run that is looked for. A shorter one costs no more as literals.
    LONGEST_RUN = 258,
    ADLER_MODULUS = 65521,
};

typedef struct code {
    uint16_t bits, length;
} code;

typedef struct bit_writer {
    uint8_t *at;
    uint64_t waiting;
    unsigned count;
} bit_writer;

WICK_INLINE void add_bits(bit_writer *out, code value)
{
    out->waiting |= (uint64_t)value.bits << out->count;
    out->count += value.length;
}

// Leaves fewer than 8 bits waiting.
WICK_INLINE void flush_bits(bit_writer *out)
{
    for (int i = 0; i < 8; i++) {
        out->at[i] = (uint8_t)(out->waiting >> 8 * i);
    }
    out->at += out->count / 8;
    out->waiting >>= out->count & ~7U;
    out->count %= 8;
}

static void put_bits(bit_writer *out, code value)
{
    add_bits(out, value);
    flush_bits(out);
}

typedef struct node {
    uint32_t weight;
    int symbol, parent, depth;
} node;

static int by_weight(const void *a, const void *b)
{
    const node *first = a, *second = b;
    return first->weight != second->weight ? (first->weight > second->weight ? 1 : -1) : first->symbol - second->symbol;
}

// Huffman's tree over leaves that are in order. Returns its depth.
static int grow_tree(node *nodes, int leaves)
{
    int next_leaf = 0, next_fork = leaves, root = 2 * leaves - 2;
    for (int fork = leaves; fork <= root; fork++) {
        nodes[fork] = (node){0};
        for (int side = 0; side < 2; side++) {
            bool takes_leaf =
                next_leaf < leaves && (next_fork == fork || nodes[next_leaf].weight <= nodes[next_fork].weight);
            node *child = &nodes[takes_leaf ? next_leaf++ : next_fork++];
            child->parent = fork;
            nodes[fork].weight += child->weight;
        }
    }
    int deepest = 0;
    for (int i = root - 1; i >= 0; i--) {
        nodes[i].depth = nodes[nodes[i].parent].depth + 1;
        deepest = WICK_MAX(deepest, nodes[i].depth);
    }
    return deepest;
}

// At least two symbols must occur. `codes` starts as zeros.
static void make_code(const uint32_t *counts, int symbols, int longest, code *codes)
{
    node nodes[2 * SYMBOLS];
    int leaves = 0;
    for (int symbol = 0; symbol < symbols; symbol++) {
        if (counts[symbol] > 0) {
            nodes[leaves++] = (node){.weight = counts[symbol], .symbol = symbol};
        }
    }
    qsort(nodes, leaves, sizeof *nodes, by_weight);
    // Counting the rarest symbols as more common flattens the tree.
    for (uint32_t least = 2; grow_tree(nodes, leaves) > longest; least *= 2) {
        for (int i = 0; i < leaves; i++) {
            nodes[i].weight = WICK_MAX(nodes[i].weight, least);
        }
    }
    for (int i = 0; i < leaves; i++) {
        codes[nodes[i].symbol].length = (uint16_t)nodes[i].depth;
    }
    unsigned next = 0;
    for (int length = 1; length <= longest; length++, next *= 2) {
        for (code *entry = codes; entry < codes + symbols; entry++) {
            if (entry->length == length) {
                for (int bit = 0; bit < length; bit++) {
                    entry->bits |= (uint16_t)((next >> bit & 1) << (length - 1 - bit));
                }
                next++;
            }
        }
    }
}

// `codes` goes on to the distances.
static void put_header(bit_writer *out, const code *codes)
{
    static const uint8_t order[LENGTH_SYMBOLS] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    uint32_t counts[LENGTH_SYMBOLS] = {0};
    for (int i = 0; i < SYMBOLS + DISTANCES; i++) {
        counts[codes[i].length]++;
    }
    code length_codes[LENGTH_SYMBOLS] = {0};
    make_code(counts, LENGTH_SYMBOLS, LONGEST_LENGTH_CODE, length_codes);
    put_bits(out, (code){2 << 1, 3}); // Not the last block, and with a code of its own.
    put_bits(out, (code){SYMBOLS - 257, 5});
    put_bits(out, (code){DISTANCES - 1, 5});
    put_bits(out, (code){LENGTH_SYMBOLS - 4, 4});
    for (int i = 0; i < LENGTH_SYMBOLS; i++) {
        put_bits(out, (code){length_codes[order[i]].length, 3});
    }
    for (int i = 0; i < SYMBOLS + DISTANCES; i++) {
        put_bits(out, length_codes[codes[i].length]);
    }
}

// How often the byte before `at` is repeated, or 0 if that is not worth a run. STRIDE bytes must remain.
WICK_INLINE size_t measure_run(const uint8_t *at, const uint8_t *end)
{
    size_t length = 0, most = WICK_MIN((size_t)(end - at), LONGEST_RUN);
    while (length + STRIDE <= most && memcmp(at + length, at + length - 1, STRIDE) == 0) {
        length += STRIDE;
    }
    while (length > 0 && length < most && at[length] == at[-1]) {
        length++;
    }
    return length;
}

WICK_INLINE int run_symbol(size_t length, code *extra)
{
    size_t beyond = length - 3;
    uint16_t bits = 0;
    while (length < LONGEST_RUN && beyond >> bits >= 8) {
        bits++;
    }
    *extra = (code){(uint16_t)(beyond & ((1U << bits) - 1)), bits};
    return length == LONGEST_RUN ? SYMBOLS - 1 : END_OF_BLOCK + 1 + 4 * bits + (int)(beyond >> bits);
}

typedef struct census {
    uint64_t sum, sum_of_sums; // Adler's, before their remainders.
    uint32_t *counts;
} census;

WICK_INLINE void count_literal(census *seen, uint8_t byte)
{
    seen->counts[byte]++;
    seen->sum += byte;
    seen->sum_of_sums += seen->sum;
}

// Returns the checksum.
static uint32_t count_symbols(const uint8_t *at, const uint8_t *end, uint32_t *counts)
{
    census seen = {1, 0, counts};
    count_literal(&seen, *at++);
    while (end - at >= STRIDE) {
        uint64_t run = measure_run(at, end);
        if (run > 0) {
            counts[run_symbol(run, &(code){0})]++;
            seen.sum_of_sums += run * seen.sum + run * (run + 1) / 2 * *at;
            seen.sum += run * *at;
            at += run;
        } else {
            for (int i = 0; i < STRIDE; i++) {
                count_literal(&seen, *at++);
            }
        }
    }
    while (at < end) {
        count_literal(&seen, *at++);
    }
    counts[END_OF_BLOCK]++;
    return (uint32_t)(seen.sum_of_sums % ADLER_MODULUS << 16 | seen.sum % ADLER_MODULUS);
}

static bit_writer put_symbols(bit_writer out, const uint8_t *at, const uint8_t *end, const code *codes)
{
    put_bits(&out, codes[*at++]);
    while (end - at >= STRIDE) {
        size_t run = measure_run(at, end);
        if (run > 0) {
            code extra;
            add_bits(&out, codes[run_symbol(run, &extra)]);
            add_bits(&out, extra);
            put_bits(&out, codes[SYMBOLS]);
            at += run;
        } else {
            for (int i = 0; i < STRIDE; i++) {
                add_bits(&out, codes[*at++]);
                if (i % 4 == 3) {
                    flush_bits(&out);
                }
            }
        }
    }
    while (at < end) {
        put_bits(&out, codes[*at++]);
    }
    put_bits(&out, codes[END_OF_BLOCK]);
    return out;
}

wick_deflated wick_deflate(uint8_t *to, const uint8_t *bytes, size_t length)
{
    uint32_t counts[SYMBOLS] = {0};
    uint32_t checksum = count_symbols(bytes, bytes + length, counts);
    code codes[SYMBOLS + DISTANCES] = {[SYMBOLS] = {0, 1}, {1, 1}};
    make_code(counts, SYMBOLS, LONGEST_CODE, codes);
    bit_writer out = {.at = to};
    put_header(&out, codes);
    out = put_symbols(out, bytes, bytes + length, codes);

    // An empty stored block reaches the end of a byte.
    put_bits(&out, (code){0, 3});
    put_bits(&out, (code){0, (uint16_t)(-out.count % 8)});
    put_bits(&out, (code){0, 16});
    put_bits(&out, (code){0xffff, 16});
    return (wick_deflated){(size_t)(out.at - to), checksum};
}
