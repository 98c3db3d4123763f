#include "raster/volume.h"

#include "base/lanes_pack.h"
#include "base/tasks.h"
#include "draw/volume_light.h"

// The side of the bricks of cells that are projected as one.
#define BRICK 4

// How wide a cell must be, in pixels, for every second and for every fourth ray to be enough.
#define WIDE_CELL 5.0f
#define VERY_WIDE_CELL 12.0f

static size_t count_beams(const wick_marched *marched)
{
    return (size_t)wick_width_of(marched->squares) * (size_t)wick_height_of(marched->squares);
}

static wick_marched plan(const wick_volume *volume, const wick_screen *screen)
{
    wick_marched marched = {.volume = volume};
    const wick_volume_rays *rays = &marched.rays;
    if (!wick_volume_rays_for(&marched.rays, volume, screen)) {
        return marched;
    }
    marched.pixels = (wick_rectangle){rays->left, rays->top, rays->right, rays->bottom};
    if (volume->depth > 1) {
        marched.gap = rays->cell_pixels >= VERY_WIDE_CELL ? 4 : rays->cell_pixels >= WIDE_CELL ? 2 : 1;
        marched.planes_per_bit = (rays->count + 63) / 64;
        marched.squares =
            (wick_rectangle){rays->left / WICK_BEAM_SIZE, rays->top / WICK_BEAM_SIZE,
                             (rays->right - 1) / WICK_BEAM_SIZE + 1, (rays->bottom - 1) / WICK_BEAM_SIZE + 1};
    }
    return marched;
}

typedef struct span {
    float low, high;
} span;

// Of row · (p, 1), for the places p in a box.
static span span_over(const float row[4], const float center[3], const float reach[3])
{
    float middle = row[3], spread = 0;
    for (int axis = 0; axis < 3; axis++) {
        middle += row[axis] * center[axis];
        spread += fabsf(row[axis]) * reach[axis];
    }
    return (span){middle - spread, middle + spread};
}

// Of the pixels (row · p) / (w · p), as beams. Measuring from the center's pixel keeps it tight.
static span beams_over(const wick_marched *marched, const float row[4], const float center[3], const float reach[3])
{
    const float *w = marched->rays.w;
    const span depths = span_over(w, center, reach);
    if (!(depths.low > 0)) {
        return (span){-INFINITY, INFINITY};
    }
    const span places = span_over(row, center, reach);
    const float middle = (places.low + places.high) / (depths.low + depths.high);
    float spread = 0;
    for (int axis = 0; axis < 3; axis++) {
        spread += fabsf(row[axis] - middle * w[axis]) * reach[axis];
    }
    spread = spread / depths.low + (float)marched->gap;
    return (span){(middle - spread) * (1.0f / WICK_BEAM_SIZE), (middle + spread) * (1.0f / WICK_BEAM_SIZE)};
}

// The whole numbers below `end` whose units the span meets run from `*first` up to the result.
static int units_of(span numbers, int start, int end, int *first)
{
    *first = (int)wick_vf_clamp(numbers.low, (float)start, (float)end);
    return (int)wick_vf_clamp(numbers.high + 1, (float)start, (float)end);
}

// Marks where the cells from `low` to `high`, inclusive, can be sampled.
static void mark(const wick_marched *marched, const int low[3], const int high[3])
{
    float center[3], reach[3];
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = 0.5f * (float)(low[axis] + high[axis] + 1);
        reach[axis] = 0.5f * (float)(high[axis] - low[axis]) + 1.01f + marched->volume->warp;
    }
    const span planes = span_over(marched->rays.plane, center, reach);
    const float per_bit = (float)marched->planes_per_bit;
    int first, left, top;
    const int end = units_of((span){ceilf(planes.low) / per_bit, planes.high / per_bit}, 0, 64, &first);
    if (first >= end) {
        return;
    }
    const uint64_t bits = UINT64_MAX >> (64 - (end - first)) << first;
    const wick_rectangle *all = &marched->squares;
    const int right = units_of(beams_over(marched, marched->rays.x, center, reach), all->left, all->right, &left);
    const int bottom = units_of(beams_over(marched, marched->rays.y, center, reach), all->top, all->bottom, &top);
    for (int y = top; y < bottom; y++) {
        uint64_t *beams = marched->beams + (size_t)(y - all->top) * (size_t)wick_width_of(*all);
        for (int x = left; x < right; x++) {
            beams[x - all->left] |= bits;
        }
    }
}

// The top bit of each half in a cell.
#define HALF_SIGNS 0x8000800080008000U

// Halves that are not negative rank as their bits do. With this added to a cell, a half that counts as gas carries into
// its top bit.
static uint64_t find_carries(const wick_volume *volume)
{
    const uint32_t least =
        wick_vf_to_halves(volume->flame > 0 ? 1.0f : WICK_HALF_MAX, WICK_MIN(volume->clearing, WICK_HALF_MAX));
    uint16_t halves[4] = {0};
    halves[WICK_VOLUME_FUEL] = (uint16_t)(0x8000U - (least & 0x7fffU));
    halves[WICK_VOLUME_DENSITY] = (uint16_t)(0x8000U - WICK_MAX(least >> 16 & 0x7fffU, 1U));
    uint64_t carries;
    memcpy(&carries, halves, sizeof carries);
    return carries;
}

WICK_INLINE uint64_t gas_in(const uint16_t *cell, uint64_t carries)
{
    uint64_t halves;
    memcpy(&halves, cell, sizeof halves);
    return ((halves & ~HALF_SIGNS) + carries) & HALF_SIGNS;
}

static void survey_brick(const wick_marched *marched, const int corner[3], uint64_t carries)
{
    const wick_volume *volume = marched->volume;
    const int width = WICK_MIN(BRICK, volume->width - corner[0]), height = WICK_MIN(BRICK, volume->height - corner[1]),
              depth = WICK_MIN(BRICK, volume->depth - corner[2]);
    unsigned filled[3] = {0}; // For each axis, a bit for each slice with gas.
    uint64_t columns[BRICK] = {0};
    for (int z = 0; z < depth; z++) {
        for (int y = 0; y < height; y++) {
            const uint16_t *cells =
                volume->cells +
                4 * (((size_t)(corner[2] + z) * volume->height + corner[1] + y) * volume->width + corner[0]);
            uint64_t row = 0;
            WICK_UNROLL
            for (int x = 0; x < BRICK; x++) {
                const uint64_t gas = gas_in(cells + 4 * WICK_MIN(x, width - 1), carries);
                columns[x] |= gas;
                row |= gas;
            }
            filled[1] |= (unsigned)(row != 0) << y;
            filled[2] |= (unsigned)(row != 0) << z;
        }
    }
    for (int x = 0; x < width; x++) {
        filled[0] |= (unsigned)(columns[x] != 0) << x;
    }
    if (!filled[0]) {
        return;
    }
    int low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        int first = 0, last = BRICK - 1;
        while (!(filled[axis] >> first & 1U)) {
            first++;
        }
        while (!(filled[axis] >> last)) {
            last--;
        }
        low[axis] = corner[axis] + first;
        high[axis] = corner[axis] + last;
    }
    mark(marched, low, high);
}

static void survey(void *context, int index, int worker)
{
    (void)worker;
    const wick_marched *marched = (const wick_marched *)context + index;
    const wick_volume *volume = marched->volume;
    if (count_beams(marched) == 0) {
        return;
    }
    memset(marched->beams, 0, count_beams(marched) * sizeof *marched->beams);
    const uint64_t carries = find_carries(volume);
    for (int z = 0; z < volume->depth; z += BRICK) {
        for (int y = 0; y < volume->height; y += BRICK) {
            for (int x = 0; x < volume->width; x += BRICK) {
                survey_brick(marched, (const int[3]){x, y, z}, carries);
            }
        }
    }
}

bool wick_volume_pass_prepare(wick_volume_pass *pass, const wick_draw_list *list, const wick_screen *screen,
                              const wick_raster_def *def)
{
    size_t count = 0;
    uint64_t beam_count = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        if (list->batches[i].type == WICK_BATCH_VOLUME) {
            if (!wick_buffer_reserve(&pass->volumes, count + 1, sizeof(wick_marched), &def->allocator)) {
                return false;
            }
            wick_marched *marched = (wick_marched *)pass->volumes.data + count++;
            *marched = plan(list->batches[i].volume, screen);
            beam_count += count_beams(marched);
        }
    }
    if (beam_count == 0) {
        return true;
    }
    // Room for one that fills the frame, so that a fire which swells and shrinks never has to grow it.
    const uint64_t frame =
        (uint64_t)(screen->width / WICK_BEAM_SIZE + 1) * (uint64_t)(screen->height / WICK_BEAM_SIZE + 1);
    if (beam_count > SIZE_MAX / 2 ||
        !wick_buffer_reserve(&pass->beams, (size_t)WICK_MAX(beam_count, frame), sizeof(uint64_t), &def->allocator)) {
        return false;
    }
    wick_marched *volumes = pass->volumes.data;
    uint64_t *beams = pass->beams.data;
    for (size_t i = 0; i < count; i++) {
        volumes[i].beams = beams;
        beams += count_beams(&volumes[i]);
    }
    wick_parallel_for(&def->tasks, (int)count, survey, volumes);
    return true;
}

void wick_volume_pass_release(wick_volume_pass *pass, const wick_allocator *allocator)
{
    wick_buffer_release(&pass->volumes, allocator);
    wick_buffer_release(&pass->beams, allocator);
}
