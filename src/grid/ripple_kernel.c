// Moving the water, and looking through it.
#include "base/lanes_gather.h"
#include "base/lanes_pack.h"
#include "base/lanes_pixels.h"
#include "base/random.h"
#include "grid/ripple.h"

// Water that is nowhere higher or faster than this looks still, and is made so. A power of two.
#define UNSEEN 64

// Pixels across that are drawn at a time, so that what they need fits on the stack.
#define STRIP 512
#define ROWS_AHEAD 16

WICK_INLINE wick_vi limited(wick_vf value)
{
    return wick_vf_to_int(wick_vf_clamp(value, -WICK_WATER_LIMIT, WICK_WATER_LIMIT));
}

// Halving the speed at the rim is about what open water beyond it would do, so waves leave with little echo.
static void brake_rim(const wick_water *water, int y)
{
    int32_t *speeds = water->speeds + y * water->pitch;
    bool whole_row = water->rows > 2 && (y == 0 || y == water->rows - 1);
    if (whole_row || water->columns > 2) {
        for (int x = 0; x < water->columns; x += whole_row ? 1 : water->columns - 1) {
            speeds[x] /= 2;
        }
    }
}

static void step(void *owner, void *part)
{
    const wick_water water = *(const wick_water *)owner;
    wick_water_band *band = part;
    float keep = band->keep;
    wick_vi seen = wick_vi_all(0);
    for (int y = band->top; y < band->bottom; y++) {
        const int32_t *row = water.heights + y * water.pitch;
        const int32_t *above = y > 0 ? row - water.pitch : row, *below = y + 1 < water.rows ? row + water.pitch : row;
        int32_t *next = water.earlier + y * water.pitch, *speeds = water.speeds + y * water.pitch;
        brake_rim(&water, y);
        wick_vi last = wick_vi_all(0);
        for (int x = 0; x < water.columns; x += WICK_LANES) {
            // Weights of 4 for the sides and 1 for the corners make waves equally fast in every direction.
            wick_vi height = wick_vi_load(row + x);
            wick_vi sides = (wick_vi_load(row + x - 1) + wick_vi_load(row + x + 1)) +
                            (wick_vi_load(above + x) + wick_vi_load(below + x));
            wick_vi corners = (wick_vi_load(above + x - 1) + wick_vi_load(above + x + 1)) +
                              (wick_vi_load(below + x - 1) + wick_vi_load(below + x + 1));
            wick_vi pull = ((sides - height * 5) * 4 + corners + 8) >> 4;

            // A little of the pull also smooths the heights, which removes waves too short for the grid.
            // Damping rounds toward zero, so that nothing lingers.
            wick_vi speed = wick_vi_load(speeds + x) + pull;
            height = limited(wick_vi_to_float(height + speed + ((pull + 32) >> 6)) * keep);
            speed = limited(wick_vi_to_float(speed) * keep);
            wick_vi_store(speeds + x, speed);
            wick_vi_store(next + x, height);
            seen |= last;
            last = (height + UNSEEN) | (speed + UNSEEN);
        }
        seen |= last & wick_mask_first((water.columns - 1) % WICK_LANES + 1);
        wick_water_close_row(next, water.columns);
    }
    band->moving = wick_mask_bits(wick_vi_equal(seen & -(2 * UNSEEN), wick_vi_all(0))) != WICK_ALL_LANES;
}

static int cell_within(float place, int count)
{
    return (int)WICK_CLAMP(place, 0, (float)count);
}

// How far the middles of the cells from `x` on are from `origin`.
WICK_INLINE wick_vf offsets_from(float origin, int x)
{
    return wick_vi_to_float(wick_vi_index() + x) + 0.5f - origin;
}

static void drop(const wick_water *water, int32_t *heights, const wick_drop *drop)
{
    int left = cell_within(drop->x - drop->radius, water->columns);
    int right = cell_within(drop->x + drop->radius + 1, water->columns);
    int bottom = cell_within(drop->y + drop->radius + 1, water->rows);
    float per_area = 1 / (drop->radius * drop->radius), per_wave = 1 / drop->wavelength;
    for (int y = cell_within(drop->y - drop->radius, water->rows); y < bottom; y++) {
        int32_t *row = heights + y * water->pitch;
        float down = (float)y + 0.5f - drop->y;
        for (int x = left; x < right; x += WICK_LANES) {
            wick_vf across = offsets_from(drop->x, x), squared = across * across + down * down;
            wick_vf fade = wick_vf_max(1.0f - squared * per_area, wick_vf_all(0));
            wick_vf dent = wick_cos(wick_vf_sqrt(squared) * per_wave) * fade * fade * drop->height;
            dent = wick_vf_where(wick_mask_first(right - x), dent);
            wick_vi_store(row + x, limited(wick_vi_to_float(wick_vi_load(row + x) - limited(dent))));
        }
        wick_water_close_row(row, water->columns);
    }
}

// From 0 to 1 as a share for wick_pixels_mix.
WICK_INLINE wick_vi share_of(wick_vf amount)
{
    return wick_vf_to_int(wick_vf_clamp(amount, 0, 1) * 256.0f);
}

WICK_INLINE wick_vi level_of(wick_vf value)
{
    return wick_vf_to_int(wick_vf_clamp(value, 0, 255));
}

// A dome that is lit from the top left, in a soft shadow.
static void lay_pebble(const wick_bed *bed, const wick_pebble *pebble)
{
    float reach = pebble->length * 1.3f + 1;
    wick_vf cosine = wick_cos(wick_vf_all(pebble->turns)), sine = wick_sin(wick_vf_all(pebble->turns));
    float per_length = 1 / pebble->length, per_breadth = 1 / pebble->breadth;
    float sharpness = WICK_MIN(pebble->breadth, 14);
    int right = cell_within(pebble->x + reach, bed->width), bottom = cell_within(pebble->y + reach, bed->height);
    for (int y = cell_within(pebble->y - reach, bed->height); y < bottom; y++) {
        uint32_t *row = wick_bed_row(bed, y);
        float down = (float)y + 0.5f - pebble->y;
        for (int x = cell_within(pebble->x - reach, bed->width); x < right; x += WICK_LANES) {
            wick_vf across = offsets_from(pebble->x, x);
            wick_vf u = (across * cosine + sine * down) * per_length, v = (cosine * down - across * sine) * per_breadth;
            v *= 1.0f + 0.14f * u;
            wick_vf squared = u * u + v * v, distance = wick_vf_sqrt(squared);
            wick_vf facing = (across * 0.5f + down * 0.8f) * per_length;
            wick_vf grain = wick_random((wick_vu)(wick_vi_index() + x + y * bed->width), 0) - 0.5f;
            wick_vf light = 1.0f + (0.2f - 0.3f * squared * squared - 0.3f * facing + 0.05f * grain) * pebble->relief;
            wick_vu stone = wick_pixels_from(level_of(light * pebble->color[0]), level_of(light * pebble->color[1]),
                                             level_of(light * pebble->color[2]), wick_vi_all(255));
            wick_vf shadow = (1.25f - distance) * wick_vf_max(1.1f + facing, wick_vf_all(0)) * pebble->relief;
            wick_mask inside = wick_mask_first(right - x);
            wick_vu ground =
                wick_pixels_mix(wick_vu_load(row + x), wick_pixels_all(4, 26, 38, 255), share_of(shadow) & inside);
            wick_vu_store(row + x, wick_pixels_mix(ground, stone, share_of((1.0f - distance) * sharpness) & inside));
        }
    }
}

// Some columns of the picture, and where each lies among the water's.
typedef struct strip {
    int left, width;
    int first_cell, cell_count;
    int32_t pairs[STRIP]; // Twice the cell to its left, counted from `first_cell`.
    float shares[STRIP];  // How far it is toward the next.
} strip;

// What one row of the water does to each column of a strip.
typedef struct lens {
    int row;
    float across[STRIP], down[STRIP]; // How far the bed is displaced, in 256ths of a pixel.
    float light[STRIP];               // From -256 for darkness to 256 for the sky.
} lens;

// Where the middle of a pixel lies among the middles of the water's cells.
WICK_INLINE wick_vf among_cells(wick_vi pixel, int pixels, int cells)
{
    return wick_vf_clamp((wick_vi_to_float(pixel) + 0.5f) * ((float)cells / (float)pixels) - 0.5f, 0, (float)cells - 1);
}

static void place_strip(strip *part, int left, int width, int columns)
{
    part->left = left;
    part->width = WICK_MIN(width - left, STRIP);
    part->first_cell = (int)WICK_LANE(among_cells(wick_vi_all(left), width, columns), 0);
    for (int x = 0; x < part->width; x += WICK_LANES) {
        wick_vf place = among_cells(wick_vi_index() + left + x, width, columns);
        wick_vi cell = wick_vf_to_int(place);
        wick_vi_store(part->pairs + x, (cell - part->first_cell) * 2);
        wick_vf_store(part->shares + x, place - wick_vi_to_float(cell));
        part->cell_count = WICK_LANE(cell, WICK_LANES - 1) - part->first_cell + 2;
    }
}

WICK_INLINE wick_vu slope_between(const wick_water *water, ptrdiff_t from, ptrdiff_t to, float fraction)
{
    wick_vf earlier = wick_vi_to_float(wick_vi_load(water->earlier + to) - wick_vi_load(water->earlier + from));
    wick_vf now = wick_vi_to_float(wick_vi_load(water->heights + to) - wick_vi_load(water->heights + from));
    return wick_vf_bits((earlier + (now - earlier) * fraction) * (0.5f / WICK_WATER_ONE));
}

static void shape_lens(lens *shaped, const wick_water *water, const strip *part, int y, wick_water_look look)
{
    uint32_t pairs[2 * (STRIP + 2 * WICK_MAX_LANES)];
    ptrdiff_t above = y > 0 ? water->pitch : 0, below = y + 1 < water->rows ? water->pitch : 0;
    for (ptrdiff_t x = 0; x < part->cell_count; x += WICK_LANES) {
        ptrdiff_t cell = y * water->pitch + part->first_cell + x;
        wick_vu_store_pairs(pairs + 2 * x, slope_between(water, cell - 1, cell + 1, look.fraction),
                            slope_between(water, cell - above, cell + below, look.fraction));
    }
    for (int x = 0; x < part->width; x += WICK_LANES) {
        wick_vu near[4];
        wick_vu_gather_quads(pairs, part->pairs + x, near);
        wick_vf share = wick_vf_load(part->shares + x);
        wick_vf across = wick_mix(wick_vf_from_bits(near[0]), wick_vf_from_bits(near[2]), share);
        wick_vf down = wick_mix(wick_vf_from_bits(near[1]), wick_vf_from_bits(near[3]), share);
        wick_vf_store(shaped->across + x, across * (look.shift * 256));
        wick_vf_store(shaped->down + x, down * (look.shift * 256));

        // Slopes that face the top left catch the sky, and all mirror some of it, so rings show all the way around.
        wick_vf steepness = wick_vf_sqrt(across * across + down * down);
        wick_vf light = (across * 1.8f + down * 3.0f + steepness) * look.shading;
        wick_vf_store(shaped->light + x, light * 256.0f / (wick_vf_abs(light) + 0.8f));
    }
    shaped->row = y;
}

// What a row of a strip needs of the bed. Finding all of it before fetching any keeps the processor from waiting.
typedef struct rays {
    int32_t index[STRIP], across[STRIP], down[STRIP], light[STRIP];
} rays;

WICK_INLINE wick_vf between(const float *upper, const float *lower, float share)
{
    return wick_mix(wick_vf_load(upper), wick_vf_load(lower), wick_vf_all(share));
}

static void bend_rays(rays *bent, const lens *upper, const lens *lower, float share, const strip *part, int y,
                      const wick_bed *bed)
{
    float right = (float)(bed->width - 1) * 256, bottom = (float)(bed->height - 1) * 256;
    int pitch = (int)bed->pitch, width = part->width;
    // A strip's rows are too short for the processor to fetch ahead by itself.
    const uint32_t *coming = wick_bed_row(bed, WICK_MIN(y + ROWS_AHEAD, bed->height)) + part->left;
    wick_vf column = wick_vi_to_float((wick_vi_index() + part->left) * 256);
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_vf across = between(upper->across + x, lower->across + x, share);
        wick_vf down = between(upper->down + x, lower->down + x, share);
        wick_vi u = wick_vf_to_int(wick_vf_clamp(column + across, 0, right));
        wick_vi v = wick_vf_to_int(wick_vf_clamp((float)y * 256 + down, 0, bottom));
        wick_vi_store(bent->index + x, (v >> 8) * pitch + (u >> 8));
        wick_vi_store(bent->across + x, u & 255);
        wick_vi_store(bent->down + x, v & 255);
        wick_vi_store(bent->light + x, wick_vf_to_int(between(upper->light + x, lower->light + x, share)));
        WICK_PREFETCH(coming + x);
        column += 256.0f * WICK_LANES;
    }
}

static void fetch_rays(uint8_t *to, const rays *bent, int width, const wick_bed *bed)
{
    const uint32_t *pixels = wick_bed_row(bed, 0), *pixels_below = wick_bed_row(bed, 1);
    wick_vi sky = (wick_vi)wick_pixels_all(226, 242, 255, 0), deep = (wick_vi)wick_pixels_all(0, 8, 16, 0);
    for (ptrdiff_t x = 0; x < width; x += WICK_LANES) {
        wick_vu upper[4], lower[4];
        wick_vu_gather_quads(pixels, bent->index + x, upper);
        wick_vu_gather_quads(pixels_below, bent->index + x, lower);
        wick_vi across = wick_vi_load(bent->across + x), light = wick_vi_load(bent->light + x);
        wick_vu color = wick_pixels_mix(wick_pixels_mix(upper[0], upper[1], across),
                                        wick_pixels_mix(lower[0], lower[1], across), wick_vi_load(bent->down + x));
        wick_mask dark = wick_vi_less(light, wick_vi_all(0));
        wick_vu tint = (wick_vu)wick_vi_select(dark, deep, sky) | (color & wick_pixels_all(0, 0, 0, 255));
        color = wick_pixels_mix(color, tint, (light ^ dark) - dark);
        memcpy(to + 4 * x, &color, sizeof color);
    }
}

static void draw(const wick_water_picture *picture, int top, int bottom)
{
    const wick_water *water = picture->water;
    const wick_bed *bed = picture->bed;
    uint8_t *to = picture->pixels;
    const ptrdiff_t pitch = picture->pitch;
    if (!water->moving) {
        for (int y = top; y < bottom; y++) {
            memcpy(to + y * pitch, wick_bed_row(bed, y), (size_t)bed->width * 4);
        }
        return;
    }
    strip part;
    lens kept[2]; // For an even row of the water and an odd one.
    rays bent;
    for (int left = 0; left < bed->width; left += STRIP) {
        place_strip(&part, left, bed->width, water->columns);
        kept[0].row = kept[1].row = -1;
        for (int y = top; y < bottom; y++) {
            float place = WICK_LANE(among_cells(wick_vi_all(y), bed->height, water->rows), 0);
            int upper = (int)place, lower = WICK_MIN(upper + 1, water->rows - 1);
            for (int row = upper; row <= lower; row++) {
                if (kept[row & 1].row != row) {
                    shape_lens(&kept[row & 1], water, &part, row, picture->look);
                }
            }
            bend_rays(&bent, &kept[upper & 1], &kept[lower & 1], place - (float)upper, &part, y, bed);
            fetch_rays(to + y * pitch + (ptrdiff_t)left * 4, &bent, part.width, bed);
        }
    }
}

const wick_ripple_kernels WICK_KERNEL(wick_ripple_kernels) = {step, drop, lay_pebble, draw};
