// Cortex-M0+ code run as a Linux program under qemu. These two functions are all the C library that it is linked with.
#include <string.h>

#include "board.h"

#define STACK_WATCHED 4096

// Only the linker sees the calls that the compiler makes up, hence `used`.
__attribute__((used)) void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    }
    return to;
}

__attribute__((used)) void *memset(void *to, int value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((volatile uint8_t *)to)[i] = (uint8_t)value;
    }
    return to;
}

// Makes a Linux system call, whose number goes in r7.
__attribute__((naked, noinline)) static void call(int first __attribute__((unused)),
                                                  const void *second __attribute__((unused)),
                                                  int third __attribute__((unused)), int number __attribute__((unused)))
{
    __asm__("push {r7, lr}; mov r7, r3; svc 0; pop {r7, pc}");
}

enum {
    EXIT = 1,
    WRITE = 4
};

void board_put(char letter)
{
    call(1, &letter, 1, WRITE);
}

void _start(void);

void _start(void)
{
    volatile uint8_t *top;
    __asm__("mov %0, sp" : "=r"(top));
    int depth = STACK_WATCHED;
    for (int i = 1; i <= depth; i++) {
        top[-i] = UNTOUCHED;
    }
    play();
    while (top[-depth] == UNTOUCHED) {
        depth--;
    }
    report("stack", (uint32_t)depth);
    call(0, NULL, 0, EXIT);
}
