// From a fire's cells to pixels or LEDs.
#include <string.h>

#include "base/lanes_bytes.h"
#include "heat/leds.h"
#include "heat/palettes.h"
#include "heat/surface.h"

// Deals out the cells along one axis to pixels, with no division for each.
typedef struct share_of_cells {
    unsigned first, count; // Those of the current pixel.
    unsigned next, carried, whole, rest, pixels;
} share_of_cells;

static void deal_next(share_of_cells *share)
{
    share->first = share->next;
    share->next += share->whole;
    share->carried += share->rest;
    if (share->carried >= share->pixels) {
        share->carried -= share->pixels;
        share->next++;
    }
    share->count = share->next > share->first ? share->next - share->first : 1;
}

static share_of_cells start_dealing(unsigned cells, unsigned pixels)
{
    return (share_of_cells){.whole = cells / pixels, .rest = cells % pixels, .pixels = pixels};
}

static uint8_t shown_heat(const wick_fire *fire, size_t cell)
{
    if (!fire->def.smooth || fire->share > 255) {
        return fire->cells[cell];
    }
    return wick_vb_mix(fire->previous[cell], fire->cells[cell], (uint8_t)fire->share);
}

static uint8_t mean_heat(const wick_fire *fire, const share_of_cells *columns, const share_of_cells *rows)
{
    size_t width = (size_t)fire->def.width, start = rows->first * width + columns->first;
    uint32_t sum = 0, count = 0;
    for (unsigned y = 0; y < rows->count; y++, start += width, count += columns->count) {
        for (unsigned x = 0; x < columns->count; x++) {
            sum += shown_heat(fire, start + x);
        }
    }
    return (uint8_t)(count > 1 ? (sum + count / 2) / count : sum);
}

static void put_pixel(uint8_t *pixel, wick_heat_format format, const uint8_t rgb[3])
{
    if (format == WICK_HEAT_RGB565) {
        uint16_t packed = (uint16_t)((rgb[0] & 0xf8U) << 8 | (rgb[1] & 0xfcU) << 3 | rgb[2] >> 3);
        memcpy(pixel, &packed, sizeof packed);
        return;
    }
    int red = format == WICK_HEAT_BGRA ? 2 : 0;
    pixel[red] = rgb[0];
    pixel[1] = rgb[1];
    pixel[2 - red] = rgb[2];
    if (format != WICK_HEAT_RGB) {
        pixel[3] = 255;
    }
}

// With `leds`, the surface's pixels are their bytes. Apart, so that its stack is not held during a step.
WICK_NOINLINE static wick_heat_status draw(const wick_fire *fire, const wick_heat_surface *surface,
                                           const wick_leds *leds)
{
    const wick_fire_settings *settings = &fire->settings;
    if ((unsigned)settings->palette >= WICK_HEAT_PALETTE_COUNT) {
        return WICK_HEAT_BAD_PALETTE;
    }
    uint8_t pixel_size = wick_heat_pixel_size(surface->format);
    share_of_cells rows = start_dealing((unsigned)fire->def.height, (unsigned)surface->height);
    share_of_cells columns = start_dealing((unsigned)fire->def.width, (unsigned)surface->width);
    for (int y = 0; y < surface->height; y++) {
        columns.next = 0; // A whole row carries nothing over.
        uint8_t *pixel = (uint8_t *)surface->pixels + y * surface->pitch;
        deal_next(&rows);
        for (int x = 0; x < surface->width; x++, pixel += pixel_size) {
            deal_next(&columns);
            uint8_t heat = mean_heat(fire, &columns, &rows), stock[3];
            if (surface->format == WICK_HEAT_INDICES) {
                *pixel = heat;
                continue;
            }
            if (!settings->colors) {
                wick_heat_palette_color((uint8_t)settings->palette, heat, stock);
            }
            const uint8_t *rgb = settings->colors ? settings->colors + 3 * heat : stock;
            if (leds) {
                wick_leds_put(leds, x, y, rgb, surface->pixels);
            } else {
                put_pixel(pixel, surface->format, rgb);
            }
        }
    }
    return WICK_HEAT_OK;
}

wick_heat_status wick_fire_draw(const wick_fire *fire, const wick_heat_surface *surface)
{
    wick_heat_surface checked = *surface;
    uint8_t pixel_size = wick_heat_pixel_size(surface->format);
    if (pixel_size == 0) {
        return WICK_HEAT_BAD_FORMAT;
    }
    wick_heat_status status =
        surface->pixels ? wick_heat_check_size(surface->width, surface->height, pixel_size) : WICK_HEAT_SMALL_BUFFER;
    if (status == WICK_HEAT_OK) {
        status = wick_heat_check_pitch(&checked.pitch, surface->width, pixel_size);
    }
    return status == WICK_HEAT_OK ? draw(fire, &checked, NULL) : status;
}

wick_heat_status wick_fire_draw_leds(const wick_fire *fire, const wick_leds *leds, uint8_t *bytes, size_t size)
{
    wick_heat_surface surface = {bytes, leds->width, leds->height, 0, WICK_HEAT_RGB};
    wick_heat_status status = wick_leds_check_room(leds, bytes, size);
    return status == WICK_HEAT_OK ? draw(fire, &surface, leds) : status;
}
