// What drawing a fire straight to LEDs shares with converting a frame.
#ifndef WICK_HEAT_LEDS_H
#define WICK_HEAT_LEDS_H

#include <wick/heat.h>

wick_heat_status wick_leds_check_room(const wick_leds *leds, const uint8_t *bytes, size_t size);

void wick_leds_put(const wick_leds *leds, int x, int y, const uint8_t rgb[3], uint8_t *bytes);

#endif
