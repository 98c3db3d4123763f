// Prints a hash of each 16x16 frame of fires that between them use every feature. All machines must agree.
#include <wick/heat.h>

#include "board.h"

#define FRAMES 40

static uint8_t memory[WICK_FIRE_BYTES(32, 48)], pixels[16 * 16 * 4], bytes[16 * 16 * 3];
static wick_fire fire;
static wick_leds leds;

static void show(wick_heat_format format, int milliseconds)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        wick_heat_surface surface = {pixels, 16, 16, 16 * 4, format};
        wick_fire_advance(&fire, (uint32_t)milliseconds);
        if (wick_fire_draw(&fire, &surface) == WICK_HEAT_OK) {
            report_frame(pixels, sizeof pixels);
        }
    }
    if (wick_fire_draw_leds(&fire, &leds, bytes, sizeof bytes) == WICK_HEAT_OK) {
        report_frame(bytes, sizeof bytes);
    }
}

static bool start(wick_fire_def def)
{
    return wick_fire_init(&fire, &def, memory, sizeof memory) == WICK_HEAT_OK;
}

void play(void)
{
    wick_led_def wiring = {16, 16, WICK_LED_BOTTOM_RIGHT, true, true, "GRB", 280, 200};
    if (wick_leds_init(&leds, &wiring) != WICK_HEAT_OK || !start(wick_default_fire_def(16, 16))) {
        return;
    }
    report_frame(leds.levels, sizeof leds.levels);
    show(WICK_HEAT_INDICES, 100);
    show(WICK_HEAT_RGB, 100);

    if (start((wick_fire_def){16, 16, 0xfedcba98U, 2, 200, true, 18, 90, 32768U, 256})) {
        fire.settings.wind = -300;
        fire.settings.wrap = true;
        fire.settings.flame_height = 300;
        fire.settings.palette = WICK_FIRE_PALETTE_GAS;
        show(WICK_HEAT_RGB565, 57);
    }
    if (start((wick_fire_def){16, 16, 7, 0, 0, false, 30, 40, 9000, 0})) {
        static const uint8_t mask[] = {255, 0, 130, 40, 200, 0x5a};
        static const wick_fire_source sources[] = {{-1, 3, 3, 2, mask, false, 240, 200},
                                                   {8, 14, 12, 3, mask, true, 255, 90}};
        fire.settings.sources = sources;
        fire.settings.source_count = 2;
        fire.settings.edges = WICK_FIRE_TOP | WICK_FIRE_RIGHT;
        fire.settings.cooling = 5;
        show(WICK_HEAT_BGRA, 100);
    }
    if (start(wick_default_fire_def(32, 48))) {
        show(WICK_HEAT_RGBA, 50);
    }
    if (start(wick_default_fire_def(3, 450))) {
        show(WICK_HEAT_INDICES, 20);
    }
    if (wick_leds_convert(&leds, pixels, 0, WICK_HEAT_RGBA, bytes, sizeof bytes) == WICK_HEAT_OK) {
        report_frame(bytes, sizeof bytes);
    }
}
