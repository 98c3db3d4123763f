/// The heat-grid fire and its LED output, for small machines. This header stands alone. Its functions use no heap, no
/// floats and nothing of the C library but memcpy and memset, and give the same bytes whether int has 16 bits or more.
#ifndef WICK_HEAT_H
#define WICK_HEAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// As in <wick/base.h>.
#if defined(__GNUC__) && !defined(_WIN32)
#define WICK_API __attribute__((visibility("default")))
#else
#define WICK_API
#endif

/// The most cells or LEDs along one side.
#define WICK_HEAT_MAX_SIDE 8192

/// A call that fails changes nothing.
typedef enum wick_heat_status {
    WICK_HEAT_OK,
    WICK_HEAT_EMPTY,
    WICK_HEAT_TOO_LARGE,
    WICK_HEAT_SMALL_BUFFER,
    WICK_HEAT_SMALL_PITCH,
    WICK_HEAT_BAD_FORMAT,
    WICK_HEAT_BAD_ORDER,
    WICK_HEAT_BAD_GAMMA,
} wick_heat_status;

/// One line that names the cause.
WICK_API const char *wick_heat_message(wick_heat_status status);

typedef enum wick_heat_format {
    WICK_HEAT_RGBA,
    WICK_HEAT_BGRA,
    WICK_HEAT_RGB,
    WICK_HEAT_RGB565,  ///< Two bytes in the machine's own order, with red in the top bits.
    WICK_HEAT_INDICES, ///< One byte: the heat itself, for a palette of the caller's.
} wick_heat_format;

/// The caller's pixels, top row first. They need no alignment.
typedef struct wick_heat_surface {
    void *pixels;
    int width, height;
    ptrdiff_t pitch; ///< Bytes from one row to the next. 0 means no gap, and a negative one stores rows upwards.
    wick_heat_format format;
} wick_heat_surface;

typedef enum wick_led_corner {
    WICK_LED_TOP_LEFT,
    WICK_LED_TOP_RIGHT,
    WICK_LED_BOTTOM_LEFT,
    WICK_LED_BOTTOM_RIGHT,
} wick_led_corner;

typedef struct wick_led_def {
    int width, height;     ///< An upright strip is 1 wide.
    wick_led_corner first; ///< Where the first LED is, seen from the front. Default: top left.
    bool columns;          ///< The wire runs along columns rather than rows. Default false.
    bool serpentine;       ///< Every other row or column runs backwards. Default false.
    const char *order;     ///< The order of each LED's three bytes, such as "GRB", in either case. Default "RGB".
    int gamma;             ///< In hundredths, from 10 to 500. 100 changes nothing. Default 220.
    uint8_t brightness;    ///< What full light is scaled to, so no byte exceeds it. Default 255.
} wick_led_def;

/// A matrix or strip. Its fields are private.
typedef struct wick_leds {
    int width, height;
    bool from_right, from_bottom, columns, serpentine;
    uint8_t channels[3];
    uint8_t levels[256];
} wick_leds;

WICK_API wick_led_def wick_default_led_def(int width, int height);

WICK_API wick_heat_status wick_leds_init(wick_leds *leds, const wick_led_def *def);

/// How far along the wire the LED at (x, y) is, counting from 0. Row 0 is on top.
WICK_API size_t wick_leds_index(const wick_leds *leds, int x, int y);

/// Turns a frame with a pixel for each LED into three bytes for each, in the order of the wire. `format` is
/// WICK_HEAT_RGB, WICK_HEAT_RGBA or WICK_HEAT_BGRA; alpha is ignored. `pitch` is as in wick_heat_surface.
/// `bytes` has room for `size` bytes, and must not overlap `pixels`.
WICK_API wick_heat_status wick_leds_convert(const wick_leds *leds, const void *pixels, ptrdiff_t pitch,
                                            wick_heat_format format, uint8_t *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
