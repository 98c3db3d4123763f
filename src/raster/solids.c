#include "raster/solids.h"

#include "base/error.h"
#include "base/tasks.h"
#include "draw/texture_mipmaps.h"

#define PARTS_IN_A_JOB 512

// A slice's cells are only as fine as its count allows, so a few large triangles are followed by empty boxes.
#define LEAST_SLICE_COUNT 4096

static bool is_finite(const wick_solid *solid)
{
    const wick_vec3 all[] = {solid->position, solid->axes[0], solid->axes[1], solid->axes[2],
                             solid->color,    solid->glow,    solid->ambient};
    bool finite = true;
    for (size_t i = 0; i < WICK_COUNT_OF(all); i++) {
        finite &= wick_vec3_is_finite(all[i]);
    }
    return finite;
}

// Sets `total` to the number of triangles.
static bool list_parts(wick_solid_pass *pass, const wick_allocator *allocator, size_t *total, wick_error *error)
{
    const wick_draw_list *list = pass->list;
    for (const wick_solid *solid = list->solids; solid < list->solids + list->solid_count; solid++) {
        const wick_part *part = is_finite(solid) ? wick_model_part(solid->model, 0) : NULL;
        for (int index = 0; part; part = wick_model_part(solid->model, ++index)) {
            if (part->triangle_count > WICK_MOST_SOLID_TRIANGLES - *total ||
                pass->part_count == WICK_MOST_SOLID_PARTS) {
                return wick_fail(error, WICK_ERROR_LIMIT, "the frame's solids have over %d triangles or %d parts",
                                 WICK_MOST_SOLID_TRIANGLES, WICK_MOST_SOLID_PARTS);
            }
            if (!wick_buffer_reserve_amply(&pass->parts, (size_t)pass->part_count + 1, sizeof(wick_placed_part),
                                           allocator)) {
                return wick_fail_memory(error);
            }
            wick_placed_part *placed = (wick_placed_part *)pass->parts.data + pass->part_count++;
            placed->first = (uint32_t)*total;
            placed->solid = solid;
            placed->part = part;
            *total += part->triangle_count;
        }
    }
    return true;
}

// At this level, one texel that is a hole still leaves a trace in the mean of those around it.
static bool may_have_holes(const wick_mipmaps *mipmaps)
{
    const wick_mipmap *level = &mipmaps->levels[WICK_MIN(mipmaps->count - 1, 6)];
    bool found = false;
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            uint32_t alpha = level->words[(y * (level->width + 1) + x + 1) * mipmaps->channels - 1] & 0xffffU;
            found |= alpha < WICK_TEXEL_ONE;
        }
    }
    return found;
}

static void place_part(wick_placed_part *placed, const wick_screen *screen)
{
    const wick_solid *solid = placed->solid;
    const float *rows[4] = {screen->x, screen->y, screen->w, screen->depth};
    for (int i = 0; i < 4; i++) {
        for (int axis = 0; axis < 3; axis++) {
            placed->rows[i][axis] = (float)wick_apply_row(rows[i], solid->axes[axis], 0);
        }
        placed->rows[i][3] = (float)wick_apply_row(rows[i], solid->position, 1);
    }
    // Stretching an axis shortens a normal's part along it. These are scaled so that no square of theirs overflows.
    double lengths[3];
    for (int axis = 0; axis < 3; axis++) {
        lengths[axis] = wick_vec3_length(solid->axes[axis]);
    }
    double shortest = WICK_MIN(lengths[0], WICK_MIN(lengths[1], lengths[2]));
    for (int axis = 0; axis < 3; axis++) {
        const wick_vec3 *axes = solid->axes;
        placed->normal_axes[axis] =
            lengths[axis] > 0 ? wick_vec3_scale(axes[axis], (float)(shortest / (lengths[axis] * lengths[axis])))
                              : wick_vec3_normalize(wick_vec3_cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]));
    }
    placed->mipmaps = placed->part->texture ? wick_texture_mipmaps(placed->part->texture) : NULL;
}

static void place_parts(void *context, int item, int worker)
{
    (void)worker;
    const wick_solid_pass *pass = context;
    const wick_mipmaps *known = NULL;
    bool holes = false;
    for (int i = item * PARTS_IN_A_JOB; i < WICK_MIN((item + 1) * PARTS_IN_A_JOB, pass->part_count); i++) {
        wick_placed_part *placed = (wick_placed_part *)pass->parts.data + i;
        place_part(placed, pass->screen);
        if (placed->mipmaps && placed->mipmaps != known) {
            known = placed->mipmaps;
            holes = may_have_holes(known);
        }
        placed->has_holes = placed->mipmaps && holes;
    }
}

static void find_owners(const wick_solid_pass *pass, const wick_slice *slice)
{
    const wick_placed_part *parts = pass->parts.data;
    int owner = 0;
    for (int end = pass->part_count; end - owner > 1;) {
        int middle = (owner + end) / 2;
        *(parts[middle].first <= slice->first ? &owner : &end) = middle;
    }
    uint32_t *owners = pass->owners.data;
    for (size_t number = slice->first, end = number + (size_t)slice->count; number < end; owner++) {
        size_t stop = WICK_MIN(parts[owner].first + parts[owner].part->triangle_count, end);
        while (number < stop) {
            owners[number++] = (uint32_t)owner;
        }
    }
}

static void sort_slice(void *context, int item, int worker)
{
    const wick_solid_pass *pass = context;
    wick_slice *slice = (wick_slice *)pass->slices.data + item;
    find_owners(pass, slice);
    if (slice->count < LEAST_SLICE_COUNT) {
        memset(slice->boxes, 0, LEAST_SLICE_COUNT * sizeof *slice->boxes);
    }
    wick_solid_find_kernels_for(pass->isa)->project(pass, slice);
    slice->count = WICK_MAX(slice->count, LEAST_SLICE_COUNT);
    uint32_t *scratch = (uint32_t *)pass->scratch.data + wick_slice_scratch_words(WICK_SLICE_SPRITES) * worker;
    wick_bins_kernels_for(pass->isa)->sort(slice, pass->screen, scratch);
}

static bool cut_slices(wick_solid_pass *pass, size_t total, const wick_raster_def *def)
{
    const wick_allocator *allocator = &def->allocator;
    const size_t count = (total + WICK_SLICE_SPRITES - 1) / WICK_SLICE_SPRITES;
    const size_t copies = (size_t)wick_slice_capacity(WICK_SLICE_SPRITES), cells = copies + copies / 2 + 2;
    if (!wick_buffer_make_room(&pass->slices, count, sizeof(wick_slice), allocator) ||
        !wick_buffer_make_room(&pass->boxes, count, WICK_SLICE_SPRITES * sizeof(wick_pixel_box), allocator) ||
        !wick_buffer_make_room(&pass->owners, count, WICK_SLICE_SPRITES * sizeof(uint32_t), allocator) ||
        !wick_buffer_make_room(&pass->cells, count, cells * sizeof(uint16_t), allocator) ||
        !wick_buffer_renew(&pass->scratch, (size_t)wick_worker_count(&def->tasks),
                           wick_slice_scratch_words(WICK_SLICE_SPRITES) * sizeof(uint32_t), allocator)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t first = i * WICK_SLICE_SPRITES;
        uint16_t *numbers = (uint16_t *)pass->cells.data + i * cells;
        ((wick_slice *)pass->slices.data)[i] =
            (wick_slice){.first = first,
                         .count = (int)WICK_MIN(total - first, (size_t)WICK_SLICE_SPRITES),
                         .form = WICK_SLICE_PIECES,
                         .boxes = (wick_pixel_box *)pass->boxes.data + first,
                         .numbers = numbers,
                         .starts = numbers + copies};
    }
    pass->slice_count = (int)count;
    return true;
}

bool wick_solid_pass_prepare(wick_solid_pass *pass, const wick_draw_list *list, const wick_screen *screen,
                             const wick_raster_def *def, wick_error *error)
{
    pass->part_count = pass->slice_count = 0;
    pass->seen = false;
    if (list->solid_count == 0) {
        return true;
    }
    if (pass->linear[255] == 0.0f) {
        wick_list_levels(pass->linear, false);
    }
    pass->list = list;
    pass->screen = screen;
    pass->isa = def->isa;
    pass->sight = wick_projection_sight(&list->projection);
    size_t total = 0;
    if (!list_parts(pass, &def->allocator, &total, error)) {
        return false;
    }
    if (!cut_slices(pass, total, def)) {
        return wick_fail_memory(error);
    }
    wick_parallel_for(&def->tasks, (pass->part_count + PARTS_IN_A_JOB - 1) / PARTS_IN_A_JOB, place_parts, pass);
    wick_parallel_for(&def->tasks, pass->slice_count, sort_slice, pass);
    for (int i = 0; i < pass->slice_count; i++) {
        pass->seen |= ((const wick_slice *)pass->slices.data)[i].tiles.right > 0;
    }
    return true;
}

void wick_solid_pass_release(wick_solid_pass *pass, const wick_allocator *allocator)
{
    wick_buffer *buffers[] = {&pass->parts, &pass->slices, &pass->scratch, &pass->boxes, &pass->owners, &pass->cells};
    for (size_t i = 0; i < WICK_COUNT_OF(buffers); i++) {
        wick_buffer_release(buffers[i], allocator);
    }
}

void wick_solid_pass_draw(const wick_solid_pass *pass, wick_tile *tile, wick_visibility *seen)
{
    if (wick_solid_find_kernels_for(pass->isa)->find(pass, tile, seen)) {
        wick_solid_shade_kernels_for(pass->isa)->shade(pass, tile, seen);
    }
}
