// Each skin gives the sRGB color, from 0 to 1, at a place that repeats after 1.
#include "draw/model_skins.h"

#include "base/lanes_pixels.h"
#include "base/lanes_vec3.h"
#include "base/random.h"

// So many cells across and down a texture, with random values of their own.
typedef struct lattice {
    int columns, rows;
    uint32_t seed;
} lattice;

WICK_INLINE wick_vu wrap(wick_vi index, int count)
{
    return (wick_vu)(index + (wick_vi_less(index, wick_vi_all(0)) & count) -
                     (wick_vi_less(wick_vi_all(count - 1), index) & count));
}

// `column` and `row` are less than one whole lattice outside it.
WICK_INLINE wick_vu cell_key(lattice grid, wick_vi column, wick_vi row)
{
    return wick_scramble(wrap(column, grid.columns) + (wrap(row, grid.rows) << 10) + (grid.seed << 20));
}

// Smooth noise from -1 to 1.
static wick_vf grain(lattice grid, wick_vf u, wick_vf v)
{
    wick_vf x = u * (float)grid.columns, y = v * (float)grid.rows;
    wick_vi column = wick_vf_to_int(x), row = wick_vf_to_int(y);
    wick_vf across = wick_smoothstep(0, 1, x - wick_vi_to_float(column)), levels[2];
    for (int i = 0; i < 2; i++) {
        levels[i] = wick_mix(wick_fraction(cell_key(grid, column, row + i)),
                             wick_fraction(cell_key(grid, column + 1, row + i)), across);
    }
    return 2 * wick_mix(levels[0], levels[1], wick_smoothstep(0, 1, y - wick_vi_to_float(row))) - 1;
}

// A surface that has cracked into plates, one for each cell.
typedef struct plate {
    wick_vf inset; // About twice the distance to the nearest crack, in cells.
    wick_vf shade; // The plate's own number, from 0 to 1.
} plate;

static plate plate_at(lattice grid, wick_vf u, wick_vf v)
{
    wick_vf x = u * (float)grid.columns, y = v * (float)grid.rows, nearest = wick_vf_all(9), second = nearest;
    wick_vi column = wick_vf_to_int(wick_vf_floor(x)), row = wick_vf_to_int(wick_vf_floor(y)), owner = wick_vi_all(0);
    for (int neighbor = 0; neighbor < 9; neighbor++) {
        wick_vi i = column + (neighbor % 3 - 1), j = row + (neighbor / 3 - 1);
        wick_vu key = cell_key(grid, i, j);
        wick_vf dx = wick_vi_to_float(i) + 0.1f + 0.8f * wick_fraction(key) - x;
        wick_vf dy = wick_vi_to_float(j) + 0.1f + 0.8f * wick_fraction(key << 12) - y, square = dx * dx + dy * dy;
        second = wick_vf_min(second, wick_vf_max(square, nearest));
        owner = wick_vi_select(wick_vf_less(square, nearest), (wick_vi)key, owner);
        nearest = wick_vf_min(nearest, square);
    }
    return (plate){wick_vf_sqrt(second) - wick_vf_sqrt(nearest), wick_fraction(wick_scramble((wick_vu)owner))};
}

WICK_INLINE wick_vf3 rgb(float red, float green, float blue)
{
    return wick_vf3_all((wick_vec3){red, green, blue});
}

WICK_INLINE wick_vf3 blend(wick_vf3 from, wick_vf3 to, wick_vf share)
{
    return wick_vf3_step(from, wick_vf3_subtract(to, from), share);
}

static wick_vf3 bark(wick_vf u, wick_vf v)
{
    plate ridge = plate_at((lattice){19, 6, 1}, u + 0.012f * grain((lattice){9, 30, 2}, u, v), v);
    wick_vf light = (0.45f + 0.55f * wick_smoothstep(0, 0.4f, ridge.inset)) * (0.8f + 0.3f * ridge.shade);
    light *= 1 + 0.32f * grain((lattice){60, 70, 3}, u, v);
    return wick_vf3_scale(rgb(0.46f, 0.37f, 0.3f), light);
}

// `reach` is 0 at the heart of the wood, and 1 at the rim.
static wick_vf3 cut_face(wick_vf u, wick_vf v, wick_vf reach)
{
    wick_vf rings = wick_sin(5.5f * reach + 0.3f * grain((lattice){5, 12, 4}, u, v));
    wick_vf split = wick_smoothstep(0.7f, 0.9f, grain((lattice){40, 3, 5}, u, v));
    wick_vf light = (0.78f + 0.2f * reach + 0.09f * rings) * (1 - 0.6f * split);
    return blend(wick_vf3_scale(rgb(0.74f, 0.6f, 0.42f), light), rgb(0.22f, 0.17f, 0.13f),
                 wick_smoothstep(0.8f, 0.92f, reach));
}

// All lanes have the same `v`.
static wick_vf3 sawn_log(wick_vf u, wick_vf v)
{
    wick_vf reach = wick_vf_min(v, 1 - v) / WICK_CUT_SHARE;
    return WICK_LANE(reach, 0) < 1 ? cut_face(u, v, reach) : bark(u, v);
}

// Black blocks with ash on some. Where `heat` is high, they glow from their cracks inward.
static wick_vf3 charcoal(plate block, wick_vf speckle, wick_vf heat)
{
    wick_vf ash =
        wick_smoothstep(0.55f, 1.1f, block.shade + 0.3f * speckle) * wick_smoothstep(0.05f, 0.4f, block.inset);
    wick_vf gray = 0.07f + 0.025f * speckle + 0.13f * ash;
    wick_vf depth = (block.inset + 0.05f * speckle) / (0.06f + 0.36f * heat * heat);
    wick_vf glow = heat * (1 - wick_smoothstep(0, 1, depth));
    return blend((wick_vf3){gray, gray, gray}, (wick_vf3){wick_vf_all(1), 0.16f + 0.3f * glow, wick_vf_all(0.06f)},
                 glow);
}

static wick_vf3 firewood(wick_vf u, wick_vf v)
{
    wick_vf burn = v + 0.1f * grain((lattice){6, 6, 6}, u, v);
    wick_vf heat = wick_smoothstep(0.25f, 0.55f, burn) * wick_smoothstep(-1.1f, 0.6f, grain((lattice){5, 9, 7}, u, v));
    wick_vf3 coal = charcoal(plate_at((lattice){13, 24, 8}, u, v), grain((lattice){50, 90, 9}, u, v), heat);
    return blend(wick_vf3_scale(sawn_log(u, v), wick_vf_all(0.62f)), coal, wick_smoothstep(0.2f, 0.42f, burn));
}

static wick_vf3 embers(wick_vf u, wick_vf v)
{
    wick_vf heat = wick_smoothstep(-0.8f, 0.7f, grain((lattice){5, 5, 10}, u, v));
    wick_vf speckle = grain((lattice){40, 40, 12}, u, v);
    return charcoal(plate_at((lattice){13, 13, 11}, u + 0.012f * speckle, v), speckle, heat);
}

static wick_vf3 stone(wick_vf u, wick_vf v)
{
    wick_vf patch = grain((lattice){7, 4, 13}, u, v);
    wick_vf light =
        1 + 0.12f * patch + 0.12f * grain((lattice){22, 12, 14}, u, v) + 0.16f * grain((lattice){70, 36, 15}, u, v);
    return wick_vf3_scale(blend(rgb(0.5f, 0.48f, 0.46f), rgb(0.46f, 0.49f, 0.52f), patch), light);
}

static wick_vf3 earth(wick_vf u, wick_vf v)
{
    wick_vf fine = grain((lattice){64, 64, 16}, u, v), coarse = grain((lattice){22, 22, 17}, u, v);
    wick_vf grit = wick_smoothstep(0.9f, 1.4f, fine + coarse);
    wick_vf light = 0.6f + 0.08f * grain((lattice){6, 6, 18}, u, v) + 0.11f * coarse + 0.15f * fine + 0.1f * grit;
    return (wick_vf3){light, light, light};
}

WICK_INLINE wick_vi level_of(wick_vf value)
{
    return wick_vf_to_int(255 * wick_vf_clamp(value, 0, 1) + 0.5f);
}

static void paint(wick_skin skin, uint8_t *pixels, int width, int height)
{
    static wick_vf3 (*const skins[])(wick_vf, wick_vf) = {
        [WICK_SKIN_LOG] = sawn_log, [WICK_SKIN_FIREWOOD] = firewood, [WICK_SKIN_EMBERS] = embers,
        [WICK_SKIN_STONE] = stone,  [WICK_SKIN_EARTH] = earth,
    };
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x += WICK_LANES, pixels += 4 * WICK_LANES) {
            wick_vf3 color = skins[skin]((wick_vi_to_float(wick_vi_index() + x) + 0.5f) / (float)width,
                                         wick_vf_all(((float)y + 0.5f) / (float)height));
            wick_vu packed =
                wick_pixels_from(level_of(color.x), level_of(color.y), level_of(color.z), wick_vi_all(255));
            memcpy(pixels, &packed, sizeof packed);
        }
    }
}

const wick_skin_kernels WICK_KERNEL(wick_skin_kernels) = {paint};
