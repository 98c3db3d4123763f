#include "fluid/texels.h"

#include "base/lanes_pack.h"
#include "fluid/fetch.h"
#include "fluid/rows.h"

// The sun does not get fainter than this, so that it is never denormal.
#define FAINTEST_SUN 0x1p-20f

WICK_INLINE wick_vf density_of(const wick_texel_recipe *recipe, wick_vf fuel, wick_vf smoke)
{
    return smoke * recipe->smoke_density + fuel * recipe->fuel_density;
}

static void find(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    const wick_texel_recipe recipe = *(const wick_texel_recipe *)job;
    const wick_gas *gas = recipe.gas;
    WICK_EACH_ROW (row, part, gas->strides) {
        int columns[2] = {gas->size[0], 0};
        for (int x = part.low[0]; x < part.high[0]; x += WICK_LANES) {
            const wick_vf fuel = wick_vf_load(gas->amounts[WICK_GAS_FUEL] + row.start + x);
            const wick_vf density =
                density_of(&recipe, fuel, wick_vf_load(gas->amounts[WICK_GAS_SMOKE] + row.start + x));
            wick_gas_take_in(columns, x,
                             wick_vf_less(wick_vf_all(1.0f), fuel * recipe.fuel_gain) |
                                 wick_vf_less(wick_vf_all(recipe.thinnest), density));
        }
        wick_gas_tally_row(tally, row, columns);
    }
}

// Takes the amounts back along one axis, and smooths them along it.
typedef struct sweep {
    float *from[WICK_GAS_AMOUNTS];
    ptrdiff_t stride;
    const float *speeds;
    float lead;
    float first, last; // The middle of the three cells that are read stays between these.
} sweep;

static sweep sweep_along(const wick_texel_recipe *recipe, int axis, float *const from[], ptrdiff_t stride)
{
    // Just past either end of a sheet's row lies a cell that is always empty.
    const int rim = axis > 0;
    return (sweep){{from[0], from[1], from[2]},
                   stride,
                   recipe->gas->velocity[axis],
                   recipe->lead,
                   (float)rim,
                   (float)(recipe->gas->size[axis] - 1 - rim)};
}

// For the cells that are at `at` in the sweep's arrays, at `cell` in the gas's, and at `place` along the axis. A
// quadratic spline blurs as much wherever they come from, so the picture is as sharp between ticks as on them.
WICK_INLINE void smooth(const sweep *along, ptrdiff_t at, ptrdiff_t cell, wick_vf place,
                        wick_vf amounts[WICK_GAS_AMOUNTS])
{
    wick_vf origin = place + wick_vf_clamp(wick_vf_load(along->speeds + cell) * along->lead, -WICK_FARTHEST_BACK,
                                           WICK_FARTHEST_BACK);
    origin = wick_vf_clamp(origin, along->first - 0.5f, along->last + 0.5f);
    const wick_vf middle = wick_vf_clamp(wick_vf_round(origin), along->first, along->last), off = origin - middle;
    const wick_vf weights[3] = {0.5f * (0.5f - off) * (0.5f - off), 0.75f - off * off,
                                0.5f * (0.5f + off) * (0.5f + off)};
    wick_vf cells[WICK_GAS_AMOUNTS][4];
    wick_gas_fetch(along->from, WICK_GAS_AMOUNTS, at, along->stride, wick_vf_to_int(middle - place), 1, 3, cells);
    WICK_UNROLL
    for (int i = 0; i < WICK_GAS_AMOUNTS; i++) {
        amounts[i] = cells[i][0] * weights[0] + cells[i][1] * weights[1] + cells[i][2] * weights[2];
    }
}

// A worker's sheets, each from its place for x = 0 and z = 0.
typedef struct workspace {
    ptrdiff_t pitch;
    float *after_y[WICK_GAS_AMOUNTS], *after_z[WICK_GAS_AMOUNTS]; // 0 where there is no gas above or below.
    float *fades;                                                 // Along x, and from the next row on, along z.
} workspace;

static workspace lay_out(const wick_gas *gas, float *sheets)
{
    const size_t floats = wick_texel_sheet_floats(gas);
    workspace work = {.pitch = wick_texel_pitch(gas)};
    float *first = sheets + WICK_SHEET_MARGIN * work.pitch;
    for (size_t i = 0; i < WICK_GAS_AMOUNTS; i++) {
        work.after_y[i] = first + i * floats;
        work.after_z[i] = gas->size[2] > 1 ? first + (WICK_GAS_AMOUNTS + i) * floats : work.after_y[i];
    }
    work.fades = first + 2 * WICK_GAS_AMOUNTS * floats;
    return work;
}

// Along y from the gas, or along z from the result of that, over the x and z of `part`.
static void sweep_sheet(const wick_texel_recipe *recipe, const workspace *work, int axis, int y, wick_gas_box part)
{
    const wick_gas *gas = recipe->gas;
    const ptrdiff_t pitch = work->pitch;
    const sweep along = axis == 1 ? sweep_along(recipe, 1, gas->amounts, gas->strides[1])
                                  : sweep_along(recipe, 2, work->after_y, pitch);
    float *const *sheets = axis == 1 ? work->after_y : work->after_z;
    float *const to[WICK_GAS_AMOUNTS] = {sheets[0], sheets[1], sheets[2]};
    for (int z = part.low[2]; z < part.high[2]; z++) {
        const ptrdiff_t cell = (ptrdiff_t)wick_gas_index(gas, 0, y, z), at = axis == 1 ? cell : z * pitch;
        const wick_vf place = wick_vf_all((float)(axis == 1 ? y : z));
        for (int x = part.low[0]; x < part.high[0]; x += WICK_LANES) {
            wick_vf amounts[WICK_GAS_AMOUNTS];
            smooth(&along, at + x, cell + x, place, amounts);
            WICK_UNROLL
            for (int i = 0; i < WICK_GAS_AMOUNTS; i++) {
                wick_vf_store(to[i] + z * pitch + x, amounts[i]);
            }
        }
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

static void prepare(const wick_texel_job *job, float *sheets)
{
    const wick_gas *gas = job->recipe->gas;
    const workspace work = lay_out(gas, sheets);
    memset(sheets, 0, WICK_TEXEL_SHEETS * wick_texel_sheet_floats(gas) * sizeof *sheets);
    for (int axis = 0; axis < 3; axis += 2) {
        for (int i = 0; i < gas->size[axis]; i += WICK_LANES) {
            wick_vf_store(work.fades + axis / 2 * work.pitch + i,
                          fade_at(job->recipe, axis, wick_vi_to_float(wick_gas_columns(i))));
        }
    }
}

WICK_INLINE wick_vf as_half(wick_vf value)
{
    return wick_vf_clamp(value, 0.0f, WICK_HALF_MAX);
}

WICK_INLINE uint16_t *cells_at(const wick_texel_job *job, int y, int z)
{
    const wick_gas_box *box = &job->box;
    const size_t row = (size_t)(z - box->low[2]) * (size_t)(box->high[1] - box->low[1]) + (size_t)(y - box->low[1]);
    return job->cells + 4 * row * (size_t)(box->high[0] - box->low[0]);
}

// The last sweep, along x.
static void write_cells(const wick_texel_job *job, const workspace *work, int y)
{
    const wick_texel_recipe recipe = *job->recipe;
    const wick_gas_box box = job->box;
    const sweep along = sweep_along(&recipe, 0, work->after_z, 1);
    const float *fades = work->fades, level_fade = WICK_LANE(fade_at(&recipe, 1, wick_vf_all((float)y)), 0);
    const ptrdiff_t pitch = work->pitch, width = box.high[0] - box.low[0];
    // The next row may be another worker's, so a row's last vector overlaps the one before, if there is one.
    const int last = WICK_MAX(box.high[0] - WICK_LANES, box.low[0]);
    for (int z = box.low[2]; z < box.high[2]; z++) {
        const ptrdiff_t cell = (ptrdiff_t)wick_gas_index(recipe.gas, 0, y, z);
        const float row_fade = level_fade * fades[pitch + z];
        uint16_t narrow[4 * WICK_LANES], *cells = width < WICK_LANES ? narrow : cells_at(job, y, z);
        for (int next = box.low[0]; next < box.high[0]; next += WICK_LANES) {
            const int x = WICK_MIN(next, last);
            const wick_vf place = wick_vf_min(wick_vi_to_float(wick_gas_columns(x)), wick_vf_all(along.last));
            wick_vf amounts[WICK_GAS_AMOUNTS];
            smooth(&along, z * pitch + x, cell + x, place, amounts);
            const wick_vf fade = row_fade * wick_vf_load(fades + x);
            const wick_vf density = density_of(&recipe, amounts[WICK_GAS_FUEL], amounts[WICK_GAS_SMOKE]) * fade * fade;
            wick_vf_store_half_quads(
                cells + 4 * (x - box.low[0]), as_half(amounts[WICK_GAS_FUEL] * recipe.fuel_gain * fade),
                as_half((amounts[WICK_GAS_TEMPERATURE] - recipe.cold) * fade), as_half(density), wick_vf_all(0));
        }
        if (width < WICK_LANES) {
            memcpy(cells_at(job, y, z), narrow, 4 * sizeof *narrow * (size_t)width);
        }
    }
}

// One axis at a time, as the gas itself moves.
static void fill(const wick_texel_job *job, int y, float *sheets)
{
    const wick_gas *gas = job->recipe->gas;
    const workspace work = lay_out(gas, sheets);
    const wick_gas_box occupied = wick_gas_around(gas->occupied, 0, gas->size);
    wick_gas_box part = wick_gas_around(job->box, WICK_FARTHEST_BACK + 1, gas->size);
    for (int axis = 0; axis < 3; axis += 2) {
        part.low[axis] = WICK_MAX(part.low[axis], occupied.low[axis]);
        part.high[axis] = WICK_MIN(part.high[axis], occupied.high[axis]);
    }
    sweep_sheet(job->recipe, &work, 1, y, part);
    if (gas->size[2] > 1) {
        part.low[2] = job->box.low[2];
        part.high[2] = job->box.high[2];
        sweep_sheet(job->recipe, &work, 2, y, part);
    }
    write_cells(job, &work, y);
}

// `above` is the sunlight that leaves the cells over these, in rows `pitch` apart.
WICK_INLINE wick_vf sun_from(const wick_texel_recipe *recipe, const float *above, ptrdiff_t pitch)
{
    const ptrdiff_t aside = recipe->slant[0] < 0 ? -1 : 1, behind = recipe->slant[1] < 0 ? -pitch : pitch;
    const wick_vf x = wick_vf_all(fabsf(recipe->slant[0])), z = wick_vf_all(fabsf(recipe->slant[1]));
    return wick_mix(wick_mix(wick_vf_load(above), wick_vf_load(above + aside), x),
                    wick_mix(wick_vf_load(above + behind), wick_vf_load(above + behind + aside), x), z);
}

// From the top down. Two sheets take turns to hold the sunlight that leaves a level.
static void shine(const wick_texel_job *job, float *sheets)
{
    const wick_texel_recipe recipe = *job->recipe;
    const wick_gas_box box = job->box;
    const int width = box.high[0] - box.low[0];
    const size_t floats = wick_texel_sheet_floats(recipe.gas);
    const ptrdiff_t pitch = wick_texel_pitch(recipe.gas);
    for (size_t i = 0; i < 2 * floats; i++) {
        sheets[i] = 1;
    }
    for (int y = box.high[1] - 1; y >= box.low[1]; y--) {
        for (int z = box.low[2]; z < box.high[2]; z++) {
            const ptrdiff_t row = (WICK_SHEET_MARGIN + z) * pitch;
            const float *above = sheets + (size_t)(y & 1) * floats + row;
            float *below = sheets + (size_t)(~y & 1) * floats + row;
            uint16_t *cells = cells_at(job, y, z);
            for (int x = 0; x < width; x += WICK_LANES) {
                const wick_mask inside = wick_mask_first(width - x);
                wick_vu flame, smoke;
                wick_vu_load_pairs(cells + 4 * x, &flame, &smoke);
                const wick_vf density = wick_vf_from_half(smoke & (wick_vu)inside);
                const wick_vf half_way = wick_exp(wick_vf_max(density * (-0.5f * recipe.shadow), wick_vf_all(-10.0f)));
                const wick_vf sun = sun_from(&recipe, above + x, pitch) * half_way;
                wick_vf_store(below + x, wick_vf_select(inside, wick_vf_max(sun * half_way, wick_vf_all(FAINTEST_SUN)),
                                                        wick_vf_all(1.0f)));
                wick_vu_store_pairs(cells + 4 * x, flame,
                                    smoke | (wick_vf_to_halves(wick_vf_all(0), sun) & (wick_vu)inside));
            }
        }
    }
}

const wick_texel_kernels WICK_KERNEL(wick_texel_kernels) = {find, prepare, fill, shine};
