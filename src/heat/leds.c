#include "heat/leds.h"

#include "heat/surface.h"

#define LOG_BITS 14

wick_led_def wick_default_led_def(int width, int height)
{
    return (wick_led_def){.width = width, .height = height, .order = "RGB", .gamma = 220, .brightness = 64};
}

static bool read_order(const char *order, uint8_t channels[3])
{
    unsigned seen = 0;
    for (int i = 0; order && i < 3 && order[i]; i++) {
        int letter = order[i] | ('a' - 'A');
        channels[i] = letter == 'r' ? 0 : letter == 'g' ? 1 : letter == 'b' ? 2 : 3;
        seen |= 1U << channels[i];
    }
    return seen == 7 && !order[3];
}

// To base 2, with LOG_BITS bits of fraction. Squaring a number doubles its logarithm, which brings up the next bit.
static int32_t logarithm(uint16_t value)
{
    int32_t result = 15;
    for (; value < 0x8000U; value = (uint16_t)(value * 2U)) {
        result--;
    }
    for (int bit = 0; bit < LOG_BITS; bit++) {
        uint32_t square = (uint32_t)value * value;
        bool carries = square >= 0x80000000UL;
        value = (uint16_t)(carries ? square >> 16 : square >> 15);
        result = result * 2 + carries;
    }
    return result;
}

// brightness × (i / 255) ^ gamma, to the nearest. The curve only climbs, so comparing logarithms is enough.
static void fill_levels(uint8_t levels[256], int gamma, uint8_t brightness)
{
    int32_t white = logarithm(255), top = brightness ? logarithm(2U * brightness) : 0;
    uint8_t level = 0;
    levels[0] = 0;
    for (unsigned i = 1; i < 256; i++) {
        int32_t goal = top - (int32_t)((uint32_t)(white - logarithm(i)) * (uint32_t)gamma / 100U);
        while (level < brightness && logarithm(2U * level + 1U) <= goal) {
            level++;
        }
        levels[i] = level;
    }
}

wick_heat_status wick_leds_init(wick_leds *leds, const wick_led_def *def)
{
    wick_heat_status status = wick_heat_check_size(def->width, def->height, 4);
    uint8_t channels[3];
    if (status != WICK_HEAT_OK) {
        return status;
    }
    if (!read_order(def->order, channels)) {
        return WICK_HEAT_BAD_ORDER;
    }
    if (def->gamma < 10 || def->gamma > 500) {
        return WICK_HEAT_BAD_GAMMA;
    }
    leds->width = def->width;
    leds->height = def->height;
    leds->from_right = def->first == WICK_LED_TOP_RIGHT || def->first == WICK_LED_BOTTOM_RIGHT;
    leds->from_bottom = def->first == WICK_LED_BOTTOM_LEFT || def->first == WICK_LED_BOTTOM_RIGHT;
    leds->columns = def->columns;
    leds->serpentine = def->serpentine;
    for (int i = 0; i < 3; i++) {
        leds->channels[i] = channels[i];
    }
    fill_levels(leds->levels, def->gamma, def->brightness);
    return WICK_HEAT_OK;
}

// How far along the wire an LED is.
static size_t index_of(const wick_leds *leds, int x, int y)
{
    x = leds->from_right ? leds->width - 1 - x : x;
    y = leds->from_bottom ? leds->height - 1 - y : y;
    size_t line = (size_t)(leds->columns ? x : y), along = (size_t)(leds->columns ? y : x);
    size_t length = (size_t)(leds->columns ? leds->height : leds->width);
    return line * length + (leds->serpentine && line % 2 ? length - 1 - along : along);
}

wick_heat_status wick_leds_check_room(const wick_leds *leds, const uint8_t *bytes, size_t size)
{
    return bytes && size >= (size_t)leds->width * (size_t)leds->height * 3 ? WICK_HEAT_OK : WICK_HEAT_SMALL_BUFFER;
}

void wick_leds_put(const wick_leds *leds, int x, int y, const uint8_t rgb[3], uint8_t *bytes)
{
    uint8_t *led = bytes + 3 * index_of(leds, x, y);
    for (int i = 0; i < 3; i++) {
        led[i] = leds->levels[rgb[leds->channels[i]]];
    }
}

wick_heat_status wick_leds_convert(const wick_leds *leds, const void *pixels, ptrdiff_t pitch, wick_heat_format format,
                                   uint8_t *bytes, size_t size)
{
    uint8_t pixel_size = wick_heat_pixel_size(format);
    if (pixel_size < 3) {
        return WICK_HEAT_BAD_FORMAT;
    }
    wick_heat_status status = pixels ? wick_leds_check_room(leds, bytes, size) : WICK_HEAT_SMALL_BUFFER;
    if (status == WICK_HEAT_OK) {
        status = wick_heat_check_pitch(&pitch, leds->width, pixel_size);
    }
    if (status != WICK_HEAT_OK) {
        return status;
    }
    int red = format == WICK_HEAT_BGRA ? 2 : 0;
    for (int y = 0; y < leds->height; y++) {
        const uint8_t *pixel = (const uint8_t *)pixels + y * pitch;
        for (int x = 0; x < leds->width; x++, pixel += pixel_size) {
            const uint8_t rgb[3] = {pixel[red], pixel[1], pixel[2 - red]};
            wick_leds_put(leds, x, y, rgb, bytes);
        }
    }
    return WICK_HEAT_OK;
}
