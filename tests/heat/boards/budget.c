// The program that must fit a Cortex-M0+: a 32x32 fire, drawn to a display.
#include <wick/heat.h>

#include "board.h"

static uint8_t memory[WICK_FIRE_BYTES(32, 32)];
static wick_fire fire;

// Stands for the display's own memory, and is not counted.
__attribute__((section(".display"))) static uint8_t pixels[32 * 32 * 2];

void play(void)
{
    wick_fire_def def = wick_default_fire_def(32, 32);
    if (wick_fire_init(&fire, &def, memory, sizeof memory) != WICK_HEAT_OK) {
        return;
    }
    for (int frame = 0; frame < 100; frame++) {
        wick_heat_surface surface = {pixels, 32, 32, 0, WICK_HEAT_RGB565};
        fire.settings.wind = (int16_t)frame;
        wick_fire_advance(&fire, 70);
        if (wick_fire_draw(&fire, &surface) == WICK_HEAT_OK) {
            report_frame(pixels, sizeof pixels);
        }
    }
}
