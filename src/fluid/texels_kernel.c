#include "fluid/texels.h"

#include "base/lanes_gather.h"
#include "base/lanes_pack.h"

// The sun does not get fainter than this, so that it is never denormal.
#define FAINTEST_SUN 0x1p-20f

WICK_INLINE wick_vf density_of(const wick_texel_recipe *recipe, wick_vf fuel, wick_vf smoke)
{
    return smoke * recipe->smoke_density + fuel * recipe->fuel_density;
}

static wick_gas_box find(const wick_texel_recipe *recipe)
{
    const wick_gas *gas = recipe->gas;
    const wick_gas_box all = gas->occupied;
    wick_gas_box found = {0};
    for (int z = all.low[2]; z < all.high[2]; z++) {
        for (int y = all.low[1]; y < all.high[1]; y++) {
            wick_gas_box row = {{gas->size[0], y, z}, {0, y + 1, z + 1}};
            for (int x = all.low[0] & -WICK_LANES; x < all.high[0]; x += WICK_LANES) {
                const size_t at = wick_gas_index(gas, x, y, z);
                const wick_vf fuel = wick_vf_load(gas->amounts[WICK_GAS_FUEL] + at);
                const wick_vf density = density_of(recipe, fuel, wick_vf_load(gas->amounts[WICK_GAS_SMOKE] + at));
                unsigned shown = wick_mask_bits(wick_vf_less(wick_vf_all(1.0f), fuel * recipe->fuel_gain) |
                                                wick_vf_less(wick_vf_all(recipe->thinnest), density));
                for (int lane = x; shown; shown >>= 1, lane++) {
                    row.low[0] = shown & 1U ? WICK_MIN(row.low[0], lane) : row.low[0];
                    row.high[0] = lane + 1;
                }
            }
            found = wick_gas_box_union(found, row);
        }
    }
    return found;
}

// The three cells around a place along one axis. A quadratic spline blurs as much wherever the place is, so the picture
// is as sharp between ticks as on them.
typedef struct taps {
    wick_vi first;
    wick_vf weights[3];
} taps;

// `place` is 0 at the first cell's center. The middle cell is kept from `first` to `last`.
WICK_INLINE taps taps_at(wick_vf place, int first, int last)
{
    place = wick_vf_clamp(place, (float)first - 0.5f, (float)last + 0.5f);
    const wick_vf middle = wick_vf_clamp(wick_vf_round(place), (float)first, (float)last), off = place - middle;
    return (taps){wick_vf_to_int(middle) - 1,
                  {0.5f * (0.5f - off) * (0.5f - off), 0.75f - off * off, 0.5f * (0.5f + off) * (0.5f + off)}};
}

// The three cells from each lane's `at` on, weighted. With `in_line`, each lane's follows that of the lane before.
WICK_INLINE wick_vf along_row(const float *values, const int32_t *at, bool in_line, const wick_vf weights[3])
{
    const uint32_t *words = (const uint32_t *)(const void *)values;
    wick_vu row[4];
    if (in_line) {
        WICK_UNROLL
        for (int i = 0; i < 3; i++) {
            row[i] = wick_vu_load(words + at[0] + i);
        }
    } else {
        wick_vu_gather_quads(words, at, row);
    }
    return wick_vf_from_bits(row[0]) * weights[0] + wick_vf_from_bits(row[1]) * weights[1] +
           wick_vf_from_bits(row[2]) * weights[2];
}

// The amounts of `count` cells from (x, y, z) on, as they were `lead` ago.
WICK_INLINE void smooth(const wick_texel_recipe *recipe, int x, int y, int z, int count,
                        wick_vf amounts[WICK_GAS_AMOUNTS])
{
    const wick_gas *gas = recipe->gas;
    const int slabs = gas->size[2] > 1 ? 3 : 1;
    const wick_vf columns = wick_vf_min(wick_vi_to_float(wick_vi_index() + x), wick_vf_all((float)(gas->size[0] - 1)));
    wick_vf places[3] = {columns, wick_vf_all((float)y), wick_vf_all((float)z)};
    for (int axis = 0; recipe->lead > 0 && axis < 2 + (slabs > 1); axis++) {
        const wick_vf speed =
            wick_vf_gather(gas->velocity[axis] + wick_gas_index(gas, 0, y, z), wick_vf_to_int(columns));
        places[axis] += wick_vf_clamp(speed * recipe->lead, -WICK_FARTHEST_BACK, WICK_FARTHEST_BACK);
    }
    // Just past either end of a row lies a cell that is always empty. Only the ends of the array need guarding.
    const taps across = taps_at(places[0], 0, gas->size[0] - 1), up = taps_at(places[1], 1, gas->size[1] - 2);
    const taps deep = slabs > 1 ? taps_at(places[2], 1, gas->size[2] - 2) : (taps){.weights = {wick_vf_all(1.0f)}};
    const int last = (int)(wick_gas_length(gas) - wick_gas_index(gas, 4, 2, slabs - 1));
    wick_vi first = across.first + up.first * gas->strides[1] + deep.first * gas->strides[2];
    first = wick_vi_select(wick_vi_less(first, wick_vi_all(last)), first & wick_vi_less(wick_vi_all(0), first),
                           wick_vi_all(last));
    int32_t at[WICK_LANES];
    wick_vi_store(at, first);
    const bool in_line = at[0] + WICK_LANES <= last &&
                         !wick_mask_bits(wick_mask_first(count) & ~wick_vi_equal(first, wick_vi_index() + at[0]));
    for (int amount = 0; amount < WICK_GAS_AMOUNTS; amount++) {
        wick_vf sum = wick_vf_all(0.0f);
        for (int k = 0; k < slabs; k++) {
            WICK_UNROLL
            for (int j = 0; j < 3; j++) {
                sum += along_row(gas->amounts[amount] + wick_gas_index(gas, 0, j, k), at, in_line, across.weights) *
                       (up.weights[j] * deep.weights[k]);
            }
        }
        amounts[amount] = sum;
    }
}

// 0 in the outermost cells.
WICK_INLINE wick_vf fade_at(const wick_texel_recipe *recipe, int axis, wick_vf cell)
{
    const int last = recipe->gas->size[axis] - 1;
    return last == 0 ? wick_vf_all(1.0f)
                     : wick_smoothstep(0.0f, 1.0f, cell * recipe->fades[axis][0]) *
                           wick_smoothstep(0.0f, 1.0f, ((float)last - cell) * recipe->fades[axis][1]);
}

// `above` is the sunlight that leaves the cells over these, in rows `pitch` apart.
WICK_INLINE wick_vf sun_from(const wick_texel_recipe *recipe, const float *above, ptrdiff_t pitch)
{
    const ptrdiff_t aside = recipe->slant[0] < 0 ? -1 : 1, behind = recipe->slant[1] < 0 ? -pitch : pitch;
    const wick_vf x = wick_vf_all(fabsf(recipe->slant[0])), z = wick_vf_all(fabsf(recipe->slant[1]));
    return wick_mix(wick_mix(wick_vf_load(above), wick_vf_load(above + aside), x),
                    wick_mix(wick_vf_load(above + behind), wick_vf_load(above + behind + aside), x), z);
}

WICK_INLINE wick_vf as_half(wick_vf value)
{
    return wick_vf_clamp(value, 0.0f, WICK_HALF_MAX);
}

// Writes a row of cells, and the sunlight that leaves them.
static void fill_row(const wick_texel_recipe *recipe, const int first[3], int width, const float *above, float *below,
                     ptrdiff_t pitch, uint16_t *cells)
{
    const wick_vf row_fade =
        fade_at(recipe, 1, wick_vf_all((float)first[1])) * fade_at(recipe, 2, wick_vf_all((float)first[2]));
    for (int x = 0; x < width; x += WICK_LANES) {
        wick_vf amounts[WICK_GAS_AMOUNTS];
        smooth(recipe, first[0] + x, first[1], first[2], width - x, amounts);
        const wick_vf fade = row_fade * fade_at(recipe, 0, wick_vi_to_float(wick_vi_index() + (first[0] + x)));
        const wick_vf density = density_of(recipe, amounts[WICK_GAS_FUEL], amounts[WICK_GAS_SMOKE]) * fade * fade;
        const wick_vf half_way = wick_exp(wick_vf_max(density * (-0.5f * recipe->shadow), wick_vf_all(-10.0f)));
        const wick_vf sun = sun_from(recipe, above + x, pitch) * half_way;
        wick_vf_store(below + x,
                      wick_vf_select(wick_mask_first(width - x), wick_vf_max(sun * half_way, wick_vf_all(FAINTEST_SUN)),
                                     wick_vf_all(1.0f)));

        uint16_t tail[4 * WICK_LANES];
        const bool whole = x + WICK_LANES <= width;
        wick_vf_store_half_quads(
            whole ? cells + 4 * x : tail, as_half(amounts[WICK_GAS_FUEL] * recipe->fuel_gain * fade),
            as_half((amounts[WICK_GAS_TEMPERATURE] - recipe->cold) * fade), as_half(density), as_half(sun));
        if (!whole) {
            memcpy(cells + 4 * x, tail, 4 * sizeof *tail * (size_t)(width - x));
        }
    }
}

// From the top down, as the sun shines.
static void fill(const wick_texel_recipe *recipe, wick_gas_box box, float *scratch, uint16_t *cells)
{
    const int width = box.high[0] - box.low[0], height = box.high[1] - box.low[1], depth = box.high[2] - box.low[2];
    const size_t floats = wick_texel_scratch(width, depth);
    const ptrdiff_t pitch = width + 2 * WICK_MAX_LANES;
    for (size_t i = 0; i < floats; i++) {
        scratch[i] = 1;
    }
    float *const levels[2] = {scratch + pitch + 1, scratch + floats / 2 + pitch + 1};
    for (int y = height - 1; y >= 0; y--) {
        for (int z = 0; z < depth; z++) {
            fill_row(recipe, (const int[3]){box.low[0], box.low[1] + y, box.low[2] + z}, width,
                     levels[y & 1] + z * pitch, levels[~y & 1] + z * pitch, pitch,
                     cells + 4 * ((size_t)z * height + y) * width);
        }
    }
}

const wick_texel_kernels WICK_KERNEL(wick_texel_kernels) = {find, fill};
