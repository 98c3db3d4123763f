#include "avr_port.h"

static volatile uint16_t overflows;

ISR(TIMER1_OVF_vect)
{
    overflows++;
}

// To within 64.
uint32_t board_cycles(void)
{
    uint16_t high, low;
    do {
        high = overflows;
        low = TCNT1;
    } while (high != overflows);
    return ((uint32_t)high << 16 | low) * 64;
}

int main(void)
{
    TCCR1B = _BV(CS11) | _BV(CS10);
    TIMSK1 = _BV(TOIE1);
    sei();
    play();
    stop();
}
