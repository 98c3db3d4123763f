// Checking the caller's grids and pixels.
#ifndef WICK_HEAT_SURFACE_H
#define WICK_HEAT_SURFACE_H

#include <wick/heat.h>

// Whether this machine can address that many pixels of `pixel_size` bytes.
wick_heat_status wick_heat_check_size(int width, int height, uint8_t pixel_size);

// 0 for what is no format.
uint8_t wick_heat_pixel_size(wick_heat_format format);

// Also replaces a pitch of 0 with the one that it stands for.
wick_heat_status wick_heat_check_pitch(ptrdiff_t *pitch, int width, uint8_t pixel_size);

#endif
