// Where a flame's heat is on the screen.
#include "draw/flame_sprites.h"

// Sprite i always goes to slot i modulo WICK_MAX_LANES, so a total does not depend on the number of lanes.
typedef struct tally {
    float slots[WICK_MAX_LANES];
} tally;

WICK_INLINE void tally_add(tally *sum, size_t first, wick_mask counted, wick_vf value)
{
    float *slot = sum->slots + first % WICK_MAX_LANES;
    wick_vf_store(slot, wick_vf_load(slot) + wick_vf_where(counted, value));
}

static float tally_total(const tally *sum)
{
    float total = 0.0f;
    for (int i = 0; i < WICK_MAX_LANES; i++) {
        total += sum->slots[i];
    }
    return total;
}

static float greatest_lane(wick_vf values)
{
    float greatest = WICK_LANE(values, 0);
    for (int i = 1; i < WICK_LANES; i++) {
        greatest = WICK_MAX(greatest, WICK_LANE(values, i));
    }
    return greatest;
}

WICK_INLINE void write_sprites(const wick_flame_output *output, const wick_batch *batch, const wick_screen *screen,
                               size_t first, const wick_hot_sprites *sprites)
{
    const wick_ellipses *shape = &sprites->shape;
    const wick_vf values[3][4] = {
        {shape->x, shape->y, shape->across_x, shape->across_y},
        {shape->along_x, shape->along_y, sprites->heat, wick_flame_distances(screen, batch, first)},
        {wick_flame_load(batch->source_x + first), wick_flame_load(batch->age + first),
         wick_flame_load(batch->source_z + first), wick_vf_all(output->tag)},
    };
    for (int part = 0; part < 3; part++) {
        float quads[WICK_LANES][4];
        wick_flame_store_quads((float *)quads, values[part]);
        for (int lane = 0; lane < WICK_LANES; lane++) {
            memcpy((char *)&output->sprites[first + lane] + part * sizeof quads[0], quads[lane], sizeof quads[0]);
        }
    }
}

static bool measure(const wick_batch *batch, const wick_screen *screen, const wick_flame_output *output,
                    wick_flame_extent *extent)
{
    bool round = wick_flame_is_round(batch);
    float width = (float)screen->width, height = (float)screen->height;
    struct {
        tally count, area, heat, x, y, squared_nearness, all_heat, age, squared_age, distance;
    } sums = {0};
    wick_vf none = wick_vf_all(-INFINITY), edges[4] = {none, none, none, none};

    for (size_t i = 0; i < batch->count; i += WICK_LANES) {
        wick_hot_sprites sprites = wick_flame_project(batch, screen, i);
        if (output) {
            write_sprites(output, batch, screen, i, &sprites);
        }
        wick_ellipses shape = sprites.shape;
        wick_vf reach_x = wick_flame_reach(round, shape.across_x, shape.along_x);
        wick_vf reach_y = wick_flame_reach(round, shape.across_y, shape.along_y);
        wick_vf left = wick_vf_clamp(shape.x - reach_x, 0.0f, width);
        wick_vf right = wick_vf_clamp(shape.x + reach_x, 0.0f, width);
        wick_vf top = wick_vf_clamp(shape.y - reach_y, 0.0f, height);
        wick_vf bottom = wick_vf_clamp(shape.y + reach_y, 0.0f, height);
        wick_vf heat = sprites.heat, age = wick_flame_load(batch->age + i);
        wick_mask hot = wick_vf_less(wick_vf_all(0.0f), heat);
        wick_mask seen = hot & wick_vf_less(left, right) & wick_vf_less(top, bottom);

        wick_vf outward[4] = {-left, -top, right, bottom};
        for (int side = 0; side < 4; side++) {
            edges[side] = wick_vf_max(wick_vf_select(seen, outward[side], none), edges[side]);
        }
        tally_add(&sums.count, i, seen, wick_vf_all(1.0f));
        tally_add(&sums.area, i, seen, (right - left) * (bottom - top));
        tally_add(&sums.heat, i, seen, heat);
        tally_add(&sums.x, i, seen, heat * (left + right));
        tally_add(&sums.y, i, seen, heat * (top + bottom));
        tally_add(&sums.squared_nearness, i, seen, heat * sprites.nearness * sprites.nearness);
        // Ages decide the sheets, which must not change as a flame leaves the screen.
        tally_add(&sums.all_heat, i, hot, heat);
        tally_add(&sums.age, i, hot, heat * age);
        tally_add(&sums.squared_age, i, hot, heat * age * age);
        if (screen->has_solids) {
            tally_add(&sums.distance, i, seen, heat * wick_flame_distances(screen, batch, i));
        }
    }

    float heat = tally_total(&sums.heat);
    if (heat <= 0.0f) {
        return false;
    }
    float all_heat = tally_total(&sums.all_heat), age = tally_total(&sums.age) / all_heat;
    *extent = (wick_flame_extent){
        .left = -greatest_lane(edges[0]),
        .top = -greatest_lane(edges[1]),
        .right = greatest_lane(edges[2]),
        .bottom = greatest_lane(edges[3]),
        .x = 0.5f * tally_total(&sums.x) / heat,
        .y = 0.5f * tally_total(&sums.y) / heat,
        .nearness = sqrtf(tally_total(&sums.squared_nearness) / heat),
        .age = age,
        .age_deviation = sqrtf(fabsf(tally_total(&sums.squared_age) / all_heat - age * age)),
        .distance = tally_total(&sums.distance) / heat,
        .mean_area = tally_total(&sums.area) / tally_total(&sums.count),
    };
    return true;
}

const wick_flame_measure_kernels WICK_KERNEL(wick_flame_measure_kernels) = {measure};
