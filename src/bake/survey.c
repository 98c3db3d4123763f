#include "bake/survey.h"

#include "base/error.h"
#include "base/lanes_pack.h"
#include "base/vec3.h"
#include "draw/builder_solids.h"
#include "draw/encoded.h"
#include "draw/volume_light.h"

// In linear light, about 3 of sRGB's 255 levels.
#define FAINTEST 0.001f
#define FAINTEST_ENCODED (3.0f / 255)

#define DARK_WEIGHT 0.02f

// An object of a scene is only a backdrop if it is wider than the effect's extent, or this many times as high.
#define TALLEST_FRAMED 3

bool wick_check_nothing_lost(const wick_world *world, wick_world_stats before, wick_error *error)
{
    const wick_world_stats now = wick_world_get_stats(world);
    return (now.dropped_births == before.dropped_births && now.failed_allocations == before.failed_allocations) ||
           wick_fail_memory(error);
}

wick_survey wick_empty_survey(const wick_world *world)
{
    return (wick_survey){.before = wick_world_get_stats(world),
                         .low = {INFINITY, INFINITY, INFINITY},
                         .high = {-INFINITY, -INFINITY, -INFINITY}};
}

// How many of a grid's cells, along each side, stand for all.
#define GRID_SAMPLES 64

static void add_extent(wick_survey *survey, int axis, float place, float reach)
{
    survey->low[axis] = WICK_MIN(survey->low[axis], place - reach);
    survey->high[axis] = WICK_MAX(survey->high[axis], place + reach);
}

// What this adds to the presence for its area. Glow catches the eye more than dark smoke does.
static float weigh(float light, float strength)
{
    return WICK_MIN(WICK_MAX(light, DARK_WEIGHT * strength), 1.0f);
}

static double mean_strength(const wick_grid *grid)
{
    int sum = 0;
    for (int j = 0; j < GRID_SAMPLES; j++) {
        const uint8_t *row = grid->cells + (2 * j + 1) * grid->height / (2 * GRID_SAMPLES) * grid->pitch;
        for (int i = 0; i < GRID_SAMPLES; i++) {
            int x = (2 * i + 1) * grid->width / (2 * GRID_SAMPLES);
            const uint8_t *color = grid->colors ? grid->colors[row[x]] : row + 4 * x;
            sum += WICK_MAX(WICK_MAX(color[0], color[1]), color[2]) * color[3];
        }
    }
    return sum / (255.0 * 255 * GRID_SAMPLES * GRID_SAMPLES);
}

// Every cell is looked at, since the last flame can be smaller than the gap between samples.
static bool is_cold(const wick_grid *grid)
{
    unsigned heat = !grid->colors;
    for (int y = 0; heat == 0 && y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            heat |= grid->cells[y * grid->pitch + x];
        }
    }
    return heat == 0;
}

static void add_grid(wick_survey *survey, const wick_grid *grid)
{
    const wick_vec3 *axes = survey->axes;
    wick_vec3 center = wick_vec3_step(grid->corner, wick_vec3_add(grid->across, grid->down), 0.5f);
    if (!wick_vec3_is_finite(center)) {
        return;
    }
    survey->count++;
    survey->cold_grids += is_cold(grid);
    survey->presence += mean_strength(grid) * wick_vec3_length(grid->across) * wick_vec3_length(grid->down);
    for (int axis = 0; axis < 3; axis++) {
        float extent = fabsf(wick_vec3_dot(grid->across, axes[axis])) + fabsf(wick_vec3_dot(grid->down, axes[axis]));
        add_extent(survey, axis, wick_vec3_dot(center, axes[axis]), 0.5f * extent);
    }
}

// What shows of the cells at one x and y of a volume.
typedef struct column {
    float light, coverage;
    int ends[2]; // The z of the first and the last cell with gas.
} column;

static column look_down(const wick_volume *volume, int x, int y, bool backward)
{
    column seen = {.ends = {-1, -1}};
    wick_gathered ray = {.clear = 1};
    for (int i = 0; i < volume->depth; i++) {
        const int z = backward ? volume->depth - 1 - i : i;
        const uint16_t *cell = volume->cells + 4 * (((size_t)z * volume->height + y) * volume->width + x);
        if (wick_vf_from_half(cell[WICK_VOLUME_FUEL]) > 1 ||
            wick_vf_from_half(cell[WICK_VOLUME_DENSITY]) > wick_volume_thinnest(volume)) {
            float gas[4];
            for (int channel = 0; channel < 4; channel++) {
                gas[channel] = wick_vf_from_half(cell[channel]);
            }
            wick_volume_gather(volume, gas, 1, volume->depth == 1, &ray);
            seen.ends[0] = seen.ends[0] < 0 ? z : seen.ends[0];
            seen.ends[1] = z;
        }
    }
    if (seen.ends[0] >= 0) {
        float color[4];
        wick_volume_matter(volume, ray, color);
        wick_volume_add_fire(volume, ray.glow, color);
        seen.light = WICK_MAX(WICK_MAX(color[0], color[1]), color[2]);
        seen.coverage = color[3];
    }
    return seen;
}

// `reach` is in the host's units.
static void add_cell(wick_survey *survey, const wick_volume *volume, const int cell[3], float reach)
{
    const wick_vec3 *axes = survey->axes;
    wick_vec3 center = volume->corner;
    for (int axis = 0; axis < 3; axis++) {
        center = wick_vec3_step(center, volume->axes[axis], (float)cell[axis] + 0.5f);
    }
    for (int axis = 0; axis < 3; axis++) {
        add_extent(survey, axis, wick_vec3_dot(center, axes[axis]), reach);
    }
}

// Gas that is too thin to see in one cell may show in many, so whole columns are judged.
static void add_volume(wick_survey *survey, const wick_volume *volume)
{
    const float side = (float)wick_vec3_length(volume->axes[0]);
    if (!wick_vec3_is_finite(volume->corner) || !isfinite(side)) {
        return;
    }
    const bool backward = wick_vec3_dot(volume->axes[2], survey->projection.forward) < 0;
    bool shows = false;
    for (int y = 0; y < volume->height; y++) {
        for (int x = 0; x < volume->width; x++) {
            const column seen = look_down(volume, x, y, backward);
            if (seen.light >= FAINTEST || seen.coverage >= FAINTEST_ENCODED) {
                shows = true;
                survey->presence += (double)weigh(seen.light, seen.coverage) * side * side;
                for (int end = 0; end < 2; end++) {
                    add_cell(survey, volume, (const int[3]){x, y, seen.ends[end]}, (1 + volume->warp) * side);
                }
            }
        }
    }
    survey->count += shows;
}

static float strength_of(const wick_batch *batch, size_t index)
{
    if (batch->type == WICK_BATCH_FLAME) {
        return batch->heat[index];
    }
    // Half floats that are not negative have the order of their bits.
    const uint16_t *color = batch->color + 4 * index;
    return wick_vf_from_half(WICK_MAX(WICK_MAX(color[0], color[1]), WICK_MAX(color[2], color[3])));
}

static float weight_of(const wick_batch *batch, size_t index, float strength)
{
    const uint16_t *color = batch->color ? batch->color + 4 * index : NULL;
    float light = color ? wick_vf_from_half(WICK_MAX(WICK_MAX(color[0], color[1]), color[2])) : strength;
    return weigh(light, strength);
}

// How far along `axis` an oriented sprite of size 1 reaches, if it reaches `radius` in its own plane.
static float reach_in_plane(const wick_batch *batch, wick_vec3 axis, float radius)
{
    float right = fabsf(wick_vec3_dot(batch->right, axis)), up = fabsf(wick_vec3_dot(batch->up, axis));
    bool is_round = batch->rotation || wick_texture_get_type(batch->texture) == WICK_TEXTURE_SOFT;
    return radius * (is_round ? sqrtf(right * right + up * up) : right + up);
}

static void add_ribbons(wick_survey *survey, const wick_batch *batch, float faintest)
{
    const wick_vec3 *axes = survey->axes;
    for (size_t i = 0; i + 1 < batch->count; i++) {
        float strength = 0.5f * (strength_of(batch, i) + strength_of(batch, i + 1));
        wick_vec3 ends[2], sides[2];
        for (size_t end = 0; end < 2; end++) {
            ends[end] = (wick_vec3){batch->x[i + end], batch->y[i + end], batch->z[i + end]};
            sides[end] = (wick_vec3){batch->side_x[i + end], batch->side_y[i + end], batch->side_z[i + end]};
        }
        double area = wick_vec3_length(wick_vec3_subtract(ends[1], ends[0])) *
                      (wick_vec3_length(sides[0]) + wick_vec3_length(sides[1]));
        if (!(batch->along[i + 1] > batch->along[i] && strength >= faintest && isfinite(area))) {
            continue;
        }
        survey->count++;
        survey->presence += weight_of(batch, i, strength) * area;
        for (int axis = 0; axis < 3; axis++) {
            for (int end = 0; end < 2; end++) {
                add_extent(survey, axis, wick_vec3_dot(ends[end], axes[axis]),
                           fabsf(wick_vec3_dot(sides[end], axes[axis])));
            }
        }
    }
}

// The side of a square sprite that reaches as far along one of the projection's axes.
static float side_toward(const wick_batch *batch, int axis, float width, float height)
{
    bool turns = batch->rotation || batch->stretch_x;
    if (turns && wick_texture_get_type(batch->texture) != WICK_TEXTURE_SOFT) {
        return sqrtf(0.5f * (width * width + height * height));
    }
    return turns || batch->oriented || axis == 2 ? WICK_MAX(width, height) : axis == 0 ? width : height;
}

static void add_sprites(wick_survey *survey, const wick_batch *batch, float faintest)
{
    const wick_vec3 *axes = survey->axes;
    wick_texture_type type = wick_texture_get_type(batch->texture);
    bool turns_corners = type != WICK_TEXTURE_SOFT && (batch->rotation || batch->stretch_x);
    float reach_per_size = type == WICK_TEXTURE_POINT ? 0 : turns_corners ? 0.7072f : 0.5f;

    float reaches[3];
    for (int axis = 0; axis < 3; axis++) {
        reaches[axis] = batch->oriented ? reach_in_plane(batch, axes[axis], reach_per_size) : reach_per_size;
    }

    for (size_t i = 0; i < batch->count; i++) {
        float strength = strength_of(batch, i);
        float size = batch->size[i], height = batch->height ? batch->height[i] : size;
        wick_vec3 center = {batch->x[i], batch->y[i], batch->z[i]};
        wick_vec3 stretch = {0};
        if (batch->stretch_x) {
            stretch = (wick_vec3){batch->stretch_x[i], batch->stretch_y[i], batch->stretch_z[i]};
        }
        if (!(strength >= faintest) || !wick_vec3_is_finite(center) || !wick_vec3_is_finite(stretch)) {
            continue;
        }
        survey->count++;
        survey->presence += (double)weight_of(batch, i, strength) * size * height;
        for (int axis = 0; axis < 3; axis++) {
            float reach = (batch->height ? side_toward(batch, axis, size, height) : size) * reaches[axis] +
                          0.5f * fabsf(wick_vec3_dot(stretch, axes[axis]));
            add_extent(survey, axis, wick_vec3_dot(center, axes[axis]), reach);
        }
    }
}

static bool add_flame(wick_survey *survey, const wick_draw_list *list, const wick_batch *batch, wick_error *error)
{
    wick_survey own = *survey;
    for (int axis = 0; axis < 3; axis++) {
        own.low[axis] = INFINITY;
        own.high[axis] = -INFINITY;
    }
    add_sprites(&own, batch, FAINTEST);
    if (!wick_eye_narrow_to_flame(survey->eye, list, batch, own.low, own.high, error)) {
        return false;
    }
    if (own.low[0] <= own.high[0]) {
        for (int axis = 0; axis < 3; axis++) {
            own.low[axis] = WICK_MIN(own.low[axis], survey->low[axis]);
            own.high[axis] = WICK_MAX(own.high[axis], survey->high[axis]);
        }
        *survey = own;
    }
    return true;
}

// Leaves out the backdrops of an effect of this extent.
static void add_solids(wick_survey *survey, const wick_draw_list *list, float extent)
{
    const wick_vec3 *axes = survey->axes;
    for (size_t i = 0; i < list->solid_count; i++) {
        wick_box box = wick_solid_bounds(&list->solids[i]);
        wick_vec3 sides = wick_vec3_subtract(box.high, box.low);
        if (!wick_vec3_is_finite(sides) || fabsf(wick_vec3_dot(sides, axes[0])) > extent ||
            fabsf(wick_vec3_dot(sides, axes[1])) > TALLEST_FRAMED * extent) {
            continue;
        }
        survey->count++;
        survey->presence += DARK_WEIGHT * wick_vec3_dot(sides, sides) / 3;
        // With no camera, each of the projection's axes is one of the host's.
        for (int axis = 0; axis < 3; axis++) {
            add_extent(survey, axis, wick_vec3_dot(box.low, axes[axis]), 0);
            add_extent(survey, axis, wick_vec3_dot(box.high, axes[axis]), 0);
        }
    }
}

bool wick_survey_add(wick_survey *survey, wick_view *view, const wick_world *world, wick_error *error)
{
    const wick_draw_list *list = wick_view_draw(view, world, NULL);
    if (list->status != WICK_OK) {
        return wick_fail_memory(error);
    }
    if (!wick_check_nothing_lost(world, survey->before, error)) {
        return false;
    }
    survey->projection = list->projection;
    survey->axes[0] = list->projection.right;
    survey->axes[1] = list->projection.up;
    survey->axes[2] = list->projection.forward;
    survey->blooms |= list->post.bloom > 0;
    const float faintest = wick_list_is_encoded(list) ? FAINTEST_ENCODED : FAINTEST;
    for (size_t i = 0; i < list->batch_count; i++) {
        if (list->batches[i].type == WICK_BATCH_GRID) {
            add_grid(survey, list->batches[i].grid);
        } else if (list->batches[i].type == WICK_BATCH_VOLUME) {
            add_volume(survey, list->batches[i].volume);
        } else if (list->batches[i].type == WICK_BATCH_RIBBON) {
            add_ribbons(survey, &list->batches[i], faintest);
        } else if (list->batches[i].type != WICK_BATCH_FLAME || !survey->eye) {
            add_sprites(survey, &list->batches[i], faintest);
        } else if (!add_flame(survey, list, &list->batches[i], error)) {
            return false;
        }
    }
    add_solids(survey, list, INFINITY);
    return true;
}

static wick_view *create_view(const wick_world_def *def, bool hides_scenes, wick_error *error)
{
    wick_view_def view_def = wick_default_view_def();
    view_def.hides_scenes = hides_scenes;
    if (def) {
        view_def.allocator = def->allocator;
    }
    return wick_view_create(&view_def, error);
}

bool wick_survey_add_scenes(wick_survey *survey, const wick_world *world, const wick_world_def *def, wick_error *error)
{
    wick_view *view = create_view(def, false, error);
    const wick_draw_list *list = wick_view_draw(view, world, NULL);
    bool done = view && (list->status == WICK_OK || wick_fail_memory(error));
    if (done) {
        float extent = WICK_MAX(survey->high[0] - survey->low[0], survey->high[1] - survey->low[1]);
        add_solids(survey, list, survey->count > 0 && extent > 0 ? extent : INFINITY);
    }
    wick_view_destroy(view);
    return done;
}

wick_view *wick_survey_view_create(const wick_world_def *def, wick_error *error)
{
    return create_view(def, true, error);
}

void wick_survey_step(wick_world *world, wick_frames frames, int index)
{
    int64_t units = wick_frame_time(frames, index) - wick_frame_time(frames, index - 1);
    wick_world_advance(world, wick_clock_to_seconds(units));
}
