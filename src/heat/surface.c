#include "heat/surface.h"

wick_heat_status wick_heat_check_size(int width, int height, uint8_t pixel_size)
{
    if (width < 1 || height < 1) {
        return WICK_HEAT_EMPTY;
    }
    if (width > WICK_HEAT_MAX_SIDE || height > WICK_HEAT_MAX_SIDE) {
        return WICK_HEAT_TOO_LARGE;
    }
    return width <= PTRDIFF_MAX / pixel_size / height ? WICK_HEAT_OK : WICK_HEAT_TOO_LARGE;
}

uint8_t wick_heat_pixel_size(wick_heat_format format)
{
    if (format == WICK_HEAT_RGBA || format == WICK_HEAT_BGRA) {
        return 4;
    }
    return format == WICK_HEAT_RGB ? 3 : format == WICK_HEAT_RGB565 ? 2 : format == WICK_HEAT_INDICES;
}

wick_heat_status wick_heat_check_pitch(ptrdiff_t *pitch, int width, uint8_t pixel_size)
{
    ptrdiff_t least = (ptrdiff_t)width * pixel_size;
    if (*pitch == 0) {
        *pitch = least;
    }
    return *pitch >= least || *pitch <= -least ? WICK_HEAT_OK : WICK_HEAT_SMALL_PITCH;
}
