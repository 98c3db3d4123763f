// An ATmega under simavr, which prints what the serial port sends, and exits on a sleep that nothing can end.
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#include "board.h"

// simavr sleeps in real time at each look at the port's status, so this waits out the letter instead.
void board_put(char letter)
{
    UBRR0 = 0;
    UCSR0B = _BV(TXEN0);
    UDR0 = letter;
    __builtin_avr_delay_cycles(400);
}

static inline void stop(void)
{
    cli();
    sleep_mode();
}
