// Added to a sketch as a second tab. After three seconds on an Uno it reports its lit bytes and spare RAM, and stops.
#include "avr_port.h"

extern uint8_t __heap_start;

// The core calls this just before setup().
void initVariant()
{
    for (volatile uint8_t *place = &__heap_start; place < (uint8_t *)SP; place++) {
        *place = UNTOUCHED;
    }
    TCCR2A = 0; // Out of the mode that the core chose, which simavr lacks.
    TIMSK2 = _BV(TOIE2);
}

ISR(TIMER2_OVF_vect)
{
    if (millis() > 3000) {
        size_t spare = 0, lit = 0;
        for (volatile uint8_t *place = &__heap_start; *place == UNTOUCHED; place++) {
            spare++;
        }
        for (size_t i = 0; i < sizeof bytes; i++) {
            lit += bytes[i] > 0;
        }
        report("spare", spare);
        report("lit", lit);
        stop();
    }
}
