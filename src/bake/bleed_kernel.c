// Each pixel gets a claim: a color, with the steps along rows and columns to its owner above it. The least claim wins.
#include "bake/bleed.h"

#include "raster/pixels.h"

#define STEP (1 << 24)
#define MOST_STEPS 126 // Farther than this, any visible color will do.
#define NO_CLAIM INT32_MAX

WICK_INLINE wick_vi least(wick_vi a, wick_vi b)
{
    return wick_vi_select(wick_vi_less(a, b), a, b);
}

WICK_INLINE wick_vi one_step_on(wick_vi claims)
{
    return claims + (wick_vi_less(claims, wick_vi_all(MOST_STEPS * STEP)) & STEP);
}

// `owner` is the claim of a visible pixel, or none.
WICK_INLINE wick_vi claim_from(int32_t owner, wick_vi steps)
{
    return owner == NO_CLAIM ? wick_vi_all(NO_CLAIM) : (least(steps, wick_vi_all(MOST_STEPS)) & 127) * STEP + owner;
}

WICK_INLINE wick_vi own_claims(wick_vu pixels)
{
    wick_vi color =
        wick_pixel_channel(pixels, 0) | wick_pixel_channel(pixels, 1) << 8 | wick_pixel_channel(pixels, 2) << 16;
    return wick_vi_select(wick_vi_equal(wick_pixel_channel(pixels, 3), wick_vi_all(0)), wick_vi_all(NO_CLAIM), color);
}

// The first pixel from `x` on that is empty, or that is not; or `width`.
WICK_INLINE int find(const int32_t *claims, int x, int width, bool empty)
{
    const unsigned none = empty ? 0 : WICK_ALL_LANES;
    while (x < width && wick_mask_bits(wick_vi_equal(wick_vi_load(claims + x), wick_vi_all(NO_CLAIM))) == none) {
        x += WICK_LANES;
    }
    while (x < width && (claims[x] == NO_CLAIM) != empty) {
        x++;
    }
    return WICK_MIN(x, width);
}

static void claim_along_row(int32_t *claims, const uint8_t *row, int width)
{
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_vi_store(claims + x, own_claims(wick_load_pixels(row, x, width)));
    }
    // Gaps start at any pixel, so the vectors below reach past those above.
    wick_vi_store(claims + width, wick_vi_all(NO_CLAIM));
    for (int first = find(claims, 0, width, true), end; first < width; first = find(claims, end, width, true)) {
        end = find(claims, first, width, false);
        int32_t left = first > 0 ? claims[first - 1] : NO_CLAIM, right = end < width ? claims[end] : NO_CLAIM;
        for (int x = first; x < end; x += WICK_LANES) {
            wick_vi place = wick_vi_index() + x;
            wick_vi best = least(claim_from(left, place - (first - 1)), claim_from(right, end - place));
            wick_vi_store(claims + x,
                          wick_vi_select(wick_vi_less(place, wick_vi_all(end)), best, wick_vi_load(claims + x)));
        }
    }
}

static void claim_from_row(int32_t *claims, const int32_t *neighbors, int width)
{
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_vi_store(claims + x, least(wick_vi_load(claims + x), one_step_on(wick_vi_load(neighbors + x))));
    }
}

static void paint_row(uint8_t *row, const int32_t *claims, int width)
{
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_vi claim = wick_vi_load(claims + x), alpha = wick_pixel_channel(wick_load_pixels(row, x, width), 3);
        claim &= wick_vi_less(claim, wick_vi_all(NO_CLAIM));
        wick_store_pixels(row, x, width, wick_pixels_from(claim & 255, claim >> 8 & 255, claim >> 16 & 255, alpha));
    }
}

static void bleed(uint8_t *pixels, int width, int height, int32_t *scratch)
{
    const size_t pitch = wick_bleed_pitch(width), row_bytes = 4 * (size_t)width;
    for (size_t y = 0; y < (size_t)height; y++) {
        claim_along_row(scratch + y * pitch, pixels + y * row_bytes, width);
        if (y > 0) {
            claim_from_row(scratch + y * pitch, scratch + (y - 1) * pitch, width);
        }
    }
    for (size_t y = (size_t)height; y-- > 0;) {
        if (y + 1 < (size_t)height) {
            claim_from_row(scratch + y * pitch, scratch + (y + 1) * pitch, width);
        }
        paint_row(pixels + y * row_bytes, scratch + y * pitch, width);
    }
}

const wick_bleed_kernels WICK_KERNEL(wick_bleed_kernels) = {bleed};
