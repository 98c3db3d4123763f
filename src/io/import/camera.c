#include "io/import/camera.h"

#include <math.h>
#include <stdlib.h>

#include <wick/bake.h>

#include "base/error.h"
#include "base/lanes_pack.h"

// These bound the work of the trial run, whatever the effect. A larger one is thinned, and a longer one takes longer
// ticks.
#define LONGEST_RUN 40.0
#define MOST_PARTICLES 8192
#define ENOUGH_TICKS 240.0
#define LOWEST_TICK_RATE 15
#define LOOKS 32
#define SPRITES_A_LOOK 256

// A steady effect differs from one life to the next, so it is watched for at least this long.
#define SHORTEST_STEADY_RUN 3.0

// The share of what shows that may lie beyond each side, so that a few faint strays do not dwarf the rest.
#define STRAYS 0.004
#define MARGIN 1.08

// Many effects let particles fly on long after they have left the screen. So beyond both of these, in pixels and in
// typical sprites, the frame keeps to what is near the source.
#define SCREEN 640.0
#define SPRITES_ACROSS 32

enum {
    LEFT,
    RIGHT,
    BOTTOM,
    TOP,
    SIDES
};

typedef struct sighting {
    float reaches[SIDES]; // Outward, so they are negated on the left and at the bottom.
    float size, weight;
} sighting;

typedef struct sightings {
    size_t count;
    size_t first_count; // In the first look that showed anything.
    sighting items[LOOKS * SPRITES_A_LOOK];
} sightings;

static void add_sprite(sightings *seen, const wick_batch *batch, size_t index, size_t stands_for)
{
    // Half floats that are not negative have the order of their bits.
    const uint16_t *color = batch->color + 4 * index;
    float strength = wick_vf_from_half(WICK_MAX(WICK_MAX(color[0], color[1]), WICK_MAX(color[2], color[3])));
    float width = fabsf(batch->size[index]), height = batch->height ? fabsf(batch->height[index]) : width;
    float weight = strength * (width + height) * (float)stands_for;
    float across = 0.5f * (batch->rotation ? WICK_MAX(width, height) : width);
    float up = batch->rotation ? across : 0.5f * height, x = batch->x[index], y = batch->y[index];
    if (weight > 0 && isfinite(weight + x + y)) {
        seen->items[seen->count++] =
            (sighting){{across - x, across + x, up - y, up + y}, sqrtf(width * height), weight};
    }
}

static void add_look(sightings *seen, const wick_draw_list *list, int look)
{
    size_t total = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        total += list->batches[i].count;
    }
    size_t stride = total / SPRITES_A_LOOK + 1, next = (size_t)look % stride;
    for (size_t i = 0; i < list->batch_count; next -= list->batches[i++].count) {
        for (; next < list->batches[i].count; next += stride) {
            add_sprite(seen, &list->batches[i], next, stride);
        }
    }
    seen->first_count = seen->first_count ? seen->first_count : seen->count;
}

static bool watch(const wick_effect *effect, wick_allocator allocator, sightings *seen, wick_error *error)
{
    wick_schedule schedule;
    if (!wick_bake_schedule(effect, &schedule, error)) {
        return false;
    }
    double length = schedule.steady ? fmax(1.5 * schedule.developed, SHORTEST_STEADY_RUN) : schedule.end;
    length = WICK_CLAMP(length, schedule.tick, LONGEST_RUN);
    double tick_rate = fmin(fmax(ceil(ENOUGH_TICKS / length), LOWEST_TICK_RATE), round(1 / schedule.tick));

    wick_world_def world_def = wick_default_world_def();
    wick_view_def view_def = wick_default_view_def();
    world_def.allocator = view_def.allocator = allocator;
    world_def.max_particles = MOST_PARTICLES;
    wick_effect *trial = wick_effect_copy(effect, error);
    wick_world *world = trial ? wick_world_create(&world_def, error) : NULL;
    wick_view *view = world ? wick_view_create(&view_def, error) : NULL;
    bool done = view && wick_effect_set(trial, "tick_rate", wick_number(tick_rate), error) &&
                wick_spawn(world, trial, NULL, error);
    double now = 0;
    for (int look = 0; done && look < LOOKS; look++) {
        // Uneven, so that the looks do not keep in step with a cycle.
        double time = length * (look + fmod(0.618034 * (look + 1), 1)) / LOOKS;
        wick_world_advance(world, time - now);
        now = time;
        const wick_draw_list *list = wick_view_draw(view, world, NULL);
        done = list->status == WICK_OK || wick_fail_memory(error);
        add_look(seen, list, look);
    }
    wick_view_destroy(view);
    wick_world_destroy(world);
    wick_effect_destroy(trial);
    return done;
}

// How far each side must reach to leave out only the strays. It halves the intervals, which is quicker than sorting.
static void find_reaches(const sightings *seen, double high[SIDES])
{
    double total = 0, low[SIDES];
    for (int side = 0; side < SIDES; side++) {
        low[side] = INFINITY;
        high[side] = -INFINITY;
    }
    for (const sighting *item = seen->items; item < seen->items + seen->count; item++) {
        total += item->weight;
        for (int side = 0; side < SIDES; side++) {
            low[side] = WICK_MIN(low[side], item->reaches[side]);
            high[side] = WICK_MAX(high[side], item->reaches[side]);
        }
    }
    for (int halving = 0; halving < 10; halving++) {
        double middle[SIDES], beyond[SIDES] = {0};
        for (int side = 0; side < SIDES; side++) {
            middle[side] = (low[side] + high[side]) / 2;
        }
        for (const sighting *item = seen->items; item < seen->items + seen->count; item++) {
            for (int side = 0; side < SIDES; side++) {
                beyond[side] += wick_vf_where(WICK_MASK(item->reaches[side] > middle[side]), item->weight);
            }
        }
        for (int side = 0; side < SIDES; side++) {
            (beyond[side] > STRAYS * total ? low : high)[side] = middle[side];
        }
    }
}

// The mean of the first `count`.
static sighting typical(const sightings *seen, size_t count)
{
    double sums[SIDES] = {0}, sizes = 0, total = 0;
    for (const sighting *item = seen->items; item < seen->items + count; item++) {
        total += item->weight;
        sizes += (double)item->weight * item->size;
        for (int side = 0; side < SIDES; side++) {
            sums[side] += (double)item->weight * item->reaches[side];
        }
    }
    sighting mean = {.size = (float)(sizes / total)};
    for (int side = 0; side < SIDES; side++) {
        mean.reaches[side] = (float)(sums[side] / total);
    }
    return mean;
}

// Keeps those within `distance` of `source`. If there are none, it changes nothing.
static void keep_near(sightings *seen, sighting source, double distance)
{
    size_t kept = 0;
    for (size_t i = 0; i < seen->count; i++) {
        bool is_near = true;
        for (int side = 0; side < SIDES; side++) {
            is_near &= seen->items[i].reaches[side] - source.reaches[side] <= distance;
        }
        if (is_near) {
            seen->items[kept++] = seen->items[i];
        }
    }
    seen->count = kept > 0 ? kept : seen->count;
}

static double extent_of(const double reaches[SIDES])
{
    return fmax(reaches[LEFT] + reaches[RIGHT], reaches[BOTTOM] + reaches[TOP]);
}

// In the file's unit.
static void find_frame(sightings *seen, double unit, double reaches[SIDES])
{
    sighting source = typical(seen, seen->first_count);
    double widest = fmax(SCREEN, SPRITES_ACROSS * typical(seen, seen->count).size / unit);
    for (int quarters = 4; quarters > 0; quarters--) {
        find_reaches(seen, reaches);
        for (int side = 0; side < SIDES; side++) {
            reaches[side] /= unit;
        }
        if (extent_of(reaches) <= widest) {
            break;
        }
        keep_near(seen, source, unit * widest * quarters / 4);
    }
}

static bool set_camera(wick_effect *effect, const double reaches[SIDES], wick_error *error)
{
    // Well inside the range of the properties.
    const double largest = 500000, least = 0.01;
    double extent = MARGIN * extent_of(reaches);
    extent = WICK_CLAMP(extent, least, largest);

    // Whole steps, of which the height has from 20 to 200. A step is `whole` over `parts`, so that both are exact.
    double whole = 1, parts = 1;
    while (extent * parts / whole < 20 || extent * parts / whole > 200) {
        *(extent < 20 ? &parts : &whole) *= 10;
    }
    double center[2];
    for (int axis = 0; axis < 2; axis++) {
        double middle = (reaches[2 * axis + 1] - reaches[2 * axis]) / 2;
        center[axis] = round(WICK_CLAMP(middle, -largest, largest) * parts / whole) * whole / parts + 0.0;
    }
    double height = ceil(extent * parts / whole) * whole / parts;
    wick_setting members[] = {wick_member("position", wick_vector(center[0], center[1], height)),
                              wick_member("target", wick_vector(center[0], center[1], 0)),
                              wick_member("height", wick_number(height))};
    return wick_effect_set(effect, "camera", wick_object(members, 3), error);
}

bool wick_import_fit_camera(wick_effect *effect, double unit, wick_allocator allocator, wick_error *error)
{
    sightings *seen = malloc(sizeof *seen);
    if (!seen) {
        return wick_fail_memory(error);
    }
    seen->count = seen->first_count = 0;
    bool done = watch(effect, allocator, seen, error);
    double reaches[SIDES] = {SCREEN / 4, SCREEN / 4, SCREEN / 4, SCREEN / 4};
    if (seen->count > 0) {
        find_frame(seen, unit, reaches);
    }
    free(seen);
    return done && set_camera(effect, reaches, error);
}
