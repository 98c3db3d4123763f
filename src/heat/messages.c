#include <wick/heat.h>

// Short, because an AVR keeps strings in RAM.
const char *wick_heat_message(wick_heat_status status)
{
    switch (status) {
    case WICK_HEAT_OK:
        return "no error";
    case WICK_HEAT_EMPTY:
        return "width or height is below 1";
    case WICK_HEAT_TOO_LARGE:
        return "width or height is too large";
    case WICK_HEAT_SMALL_BUFFER:
        return "buffer is too small";
    case WICK_HEAT_SMALL_PITCH:
        return "pitch is less than a row";
    case WICK_HEAT_BAD_FORMAT:
        return "wrong pixel format";
    case WICK_HEAT_BAD_ORDER:
        return "order needs R, G and B once each";
    case WICK_HEAT_BAD_GAMMA:
        return "gamma is outside 0.1 to 5";
    case WICK_HEAT_BAD_PALETTE:
        return "no such palette";
    }
    return "unknown error";
}
