// What the programs here need of the machine that they run on, and the printing that they share.
#ifndef WICK_TESTS_BOARD_H
#define WICK_TESTS_BOARD_H

#include <stddef.h>
#include <stdint.h>

void board_put(char letter);

// The program, which the board starts and then stops after.
void play(void);

// Only an AVR counts cycles.
uint32_t board_cycles(void);

static inline void report(const char *name, uint32_t value)
{
    while (*name) {
        board_put(*name++);
    }
    board_put(' ');
    for (int shift = 28; shift >= 0; shift -= 4) {
        char digit = (char)(value >> shift & 15);
        board_put((char)(digit < 10 ? '0' + digit : 'a' + digit - 10));
    }
    board_put('\n');
}

// FNV-1a.
static inline void report_frame(const uint8_t *bytes, size_t size)
{
    uint32_t hash = UINT32_C(2166136261);
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * UINT32_C(16777619);
    }
    report("frame", hash);
}

// Free stack is filled with this, to find how deep the program went.
#define UNTOUCHED 0xa5

#endif
