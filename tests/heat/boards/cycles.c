// Counts an AVR's cycles for the fires of the two sketches.
#include <wick/heat.h>

#include "board.h"

#define FRAMES 32

static uint8_t memory[WICK_FIRE_BYTES(16, 16)], bytes[16 * 16 * 3];
static wick_fire fire;
static wick_leds leds;

static void measure(int width, int height)
{
    wick_fire_def def = wick_default_fire_def(width, height);
    wick_led_def wiring = wick_default_led_def(width, height);
    if (wick_fire_init(&fire, &def, memory, sizeof memory) != WICK_HEAT_OK ||
        wick_leds_init(&leds, &wiring) != WICK_HEAT_OK) {
        return;
    }
    uint32_t stepping = 0, drawing = 0;
    for (int frame = -height; frame < FRAMES; frame++) {
        uint32_t start = board_cycles();
        wick_fire_step(&fire);
        if (frame >= 0) {
            uint32_t middle = board_cycles();
            wick_fire_draw_leds(&fire, &leds, bytes, sizeof bytes);
            stepping += middle - start;
            drawing += board_cycles() - middle;
        }
    }
    report("step", stepping / FRAMES);
    report("draw", drawing / FRAMES);
}

void play(void)
{
    measure(16, 16);
    measure(1, 144);
}
