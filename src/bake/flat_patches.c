// What quads cannot show is drawn on the CPU, each thing in its own patch of one atlas.
#include <limits.h>

#include "bake/alone.h"
#include "bake/flat_parts.h"
#include "base/error.h"
#include "base/sort.h"
#include "draw/check.h"

// Each patch has a clear pixel around it, so that filtering reads no neighbor.
#define GUTTER 1

static bool is_empty(const wick_flat_patch *patch)
{
    return wick_width_of(patch->pixels) <= 0 || wick_height_of(patch->pixels) <= 0;
}

static wick_rectangle find_grid(const wick_flat *flat, const wick_grid *grid)
{
    const wick_screen *screen = &flat->screen;
    const wick_rectangle whole = {0, 0, screen->width, screen->height};
    wick_rectangle found = {screen->width, screen->height, 0, 0};
    for (int corner = 0; corner < 4; corner++) {
        wick_vec3 point = wick_vec3_step(grid->corner, grid->across, (float)(corner & 1));
        float x, y;
        if (wick_list_fills_target(flat->list) ||
            !wick_flat_project(screen, wick_vec3_step(point, grid->down, (float)(corner >> 1)), &x, &y)) {
            return whole;
        }
        found = wick_union_of(found, (wick_rectangle){(int)x - 1, (int)y - 1, (int)x + 2, (int)y + 2});
    }
    return wick_overlap_of(found, whole);
}

static bool has_veil(const wick_flat *flat, const wick_batch *batch)
{
    return flat->tone.daylight > 0.0f && (batch->type == WICK_BATCH_FLAME || batch->type == WICK_BATCH_VOLUME);
}

int wick_flat_count_patches(const wick_flat *flat, const wick_batch *batch)
{
    return has_veil(flat, batch) +
           (batch->type == WICK_BATCH_VOLUME ? 2 : batch->type == WICK_BATCH_FLAME || batch->type == WICK_BATCH_GRID);
}

static wick_flat_patch patch_for(const wick_batch *batch, wick_patch_type type, size_t number, wick_rectangle pixels)
{
    return (wick_flat_patch){
        .type = type, .number = number, .pixels = pixels, .order = batch->order, .user = batch->user};
}

static void list_patches(wick_flat *flat)
{
    const wick_draw_list *list = flat->list;
    wick_flat_patch *patch = flat->patches.data;
    flat->solid_count = wick_flat_list_solids(flat, patch);
    patch += flat->solid_count;
    size_t flames = 0, volumes = 0;
    bool shines = false;
    for (size_t i = 0; i < list->batch_count; i++) {
        const wick_batch *batch = &list->batches[i];
        shines |= batch->count > 0 || batch->type == WICK_BATCH_VOLUME;
        wick_flat_patch *veil = has_veil(flat, batch) ? patch++ : NULL;
        if (batch->type == WICK_BATCH_FLAME) {
            *patch++ = patch_for(batch, WICK_PATCH_FLAME, flames, wick_flame_pass_rectangle(flat->flames, flames));
            flames++;
        } else if (batch->type == WICK_BATCH_GRID) {
            *patch++ = patch_for(batch, WICK_PATCH_GRID, i, find_grid(flat, batch->grid));
        } else if (batch->type == WICK_BATCH_VOLUME) {
            const wick_rectangle pixels = wick_flat_volume_at(flat, volumes)->pixels;
            *patch++ = patch_for(batch, WICK_PATCH_SMOKE, volumes, pixels);
            *patch++ = patch_for(batch, WICK_PATCH_VOLUME, volumes++, pixels);
        }
        if (veil) {
            *veil = patch_for(batch, WICK_PATCH_VEIL, 0, veil[1].pixels);
        }
    }
    flat->glows = list->post.bloom > 0.0f && shines;
    if (flat->glows) {
        // A texel more on each side lets it be filtered right up to the screen's edge.
        int size = wick_plan_bloom(flat->rows).texel_size;
        *patch++ = (wick_flat_patch){
            .type = WICK_PATCH_GLOW,
            .order = INT32_MAX,
            .pixels = {-1, -1, (flat->columns + size - 1) / size + 1, (flat->rows + size - 1) / size + 1}};
    }
    flat->patch_count = (size_t)(patch - (wick_flat_patch *)flat->patches.data);
}

// Lays the patches on shelves, and returns the rows that they take, or INT_MAX if that is too many.
static int pack(const wick_flat *flat, int atlas_width)
{
    wick_flat_patch *patches = flat->patches.data;
    int x = 0, y = 0, shelf = 0;
    for (wick_flat_patch *patch = patches; patch < patches + flat->patch_count; patch++) {
        if (is_empty(patch)) {
            continue;
        }
        int width = wick_width_of(patch->pixels) + 2 * GUTTER;
        if (x + width > atlas_width) {
            y += shelf;
            x = shelf = 0;
        }
        patch->x = x + GUTTER;
        patch->y = y + GUTTER;
        x += width;
        shelf = WICK_MAX(shelf, wick_height_of(patch->pixels) + 2 * GUTTER);
        if (x > atlas_width || y + shelf > flat->def.max_image_size) {
            return INT_MAX;
        }
    }
    return y + shelf;
}

// Rows cost nothing until they are used, and a size that seldom changes spares the host new textures.
static bool make_atlas(wick_flat *flat, int width, int rows)
{
    wick_flat_image *atlas = wick_flat_image_at(flat, WICK_FLAT_ATLAS);
    int height =
        rows <= atlas->height ? atlas->height : WICK_MIN(WICK_ROUND_UP(2 * rows, 64), flat->def.max_image_size);
    if (!wick_buffer_renew(&flat->atlas, (size_t)width * (size_t)height, 4, &flat->def.allocator)) {
        return false;
    }
    *atlas = (wick_flat_image){width, height, flat->atlas.data, WICK_MAX(rows, 1), ++flat->last_version, 0};
    memset(flat->atlas.data, 0, 4 * (size_t)width * (size_t)atlas->used_rows);
    return true;
}

bool wick_flat_plan_patches(wick_flat *flat, const wick_flat_target *target, wick_error *error)
{
    const wick_draw_list *list = flat->list;
    if (!wick_buffer_reserve_amply(&flat->patches, 3 * list->batch_count + list->solid_count + 1,
                                   sizeof(wick_flat_patch), &flat->def.allocator) ||
        !wick_buffer_reserve_amply(&flat->solid_order, list->solid_count + 1, 2 * sizeof(wick_sort_item),
                                   &flat->def.allocator)) {
        return wick_fail_memory(error);
    }
    wick_projection projection = list->projection;
    for (int i = 0; projection.fit_width && i < 4; i++) {
        projection.clip_x[i] *= (float)target->height / (float)target->width;
    }
    projection.fit_width = false;

    // What does not fit is drawn more coarsely.
    int width = (int)ceilf((float)target->width * flat->def.resolution);
    int height = (int)ceilf((float)target->height * flat->def.resolution);
    for (;; width = (width + 1) / 2, height = (height + 1) / 2) {
        flat->screen = wick_screen_for(&projection, width, height);
        flat->to_target_x = (float)target->width / (float)width;
        flat->to_target_y = (float)target->height / (float)height;
        wick_flat_size_cells(flat);
        if (!wick_solid_pass_prepare(&flat->solids, list, &flat->screen, &flat->raster_def, error)) {
            return false;
        }
        flat->screen.has_solids = flat->solids.seen;
        if (!wick_flame_pass_prepare(flat->flames, list, &flat->screen, &flat->def.tasks, error)) {
            return false;
        }
        if (!wick_volume_pass_prepare(&flat->volumes, list, &flat->screen, &flat->raster_def)) {
            return wick_fail_memory(error);
        }
        list_patches(flat);
        int most = flat->def.max_image_size, atlas_width = wick_flat_image_at(flat, WICK_FLAT_ATLAS)->width;
        atlas_width = WICK_MIN(WICK_MAX(atlas_width, WICK_ROUND_UP(width + 8, 256)), most);
        int rows = pack(flat, atlas_width);
        if (rows == INT_MAX) {
            rows = pack(flat, atlas_width = most);
        }
        if (rows != INT_MAX) {
            return make_atlas(flat, atlas_width, rows) || wick_fail_memory(error);
        }
        if (width == 1 && height == 1) {
            return wick_fail(error, WICK_ERROR_LIMIT,
                             "%zu patches for flames, grids, volumes and solids need a max_image_size above %d",
                             flat->patch_count, most);
        }
    }
}

// The patch's first pixel in a row of the screen.
uint8_t *wick_flat_patch_row(const wick_flat *flat, const wick_flat_patch *patch, int row)
{
    ptrdiff_t width = wick_flat_image_at(flat, WICK_FLAT_ATLAS)->width;
    return (uint8_t *)flat->atlas.data + 4 * ((patch->y + row - patch->pixels.top) * width + patch->x);
}

static wick_flat_blend blend_of(const wick_flat *flat, const wick_flat_patch *patch)
{
    if (patch->type == WICK_PATCH_VEIL) {
        return WICK_FLAT_MULTIPLY;
    }
    if (patch->type != WICK_PATCH_GRID) {
        return patch->type == WICK_PATCH_SOLID || patch->type == WICK_PATCH_SMOKE ? WICK_FLAT_ALPHA : WICK_FLAT_ADD;
    }
    const wick_grid *grid = flat->list->batches[patch->number].grid;
    const bool covers = grid->covers || grid->overlay_count > 0 || wick_list_fills_target(flat->list);
    // Straight alpha stands in for a veil.
    return covers || flat->tone.daylight > 0.5f ? WICK_FLAT_ALPHA : WICK_FLAT_ADD;
}

// Has the CPU renderer draw one grid, with a camera that sees only its patch.
static bool render_grid(const wick_flat *flat, const wick_flat_patch *patch, wick_error *error)
{
    const wick_screen *screen = &flat->screen;
    const wick_rectangle pixels = patch->pixels;
    wick_draw_list list = wick_list_of_batch(flat->list, &flat->list->batches[patch->number]);
    for (int i = 0; i < 4; i++) {
        list.projection.clip_x[i] =
            (2.0f * screen->x[i] - (float)(pixels.left + pixels.right) * screen->w[i]) / (float)wick_width_of(pixels);
        list.projection.clip_y[i] =
            ((float)(pixels.top + pixels.bottom) * screen->w[i] - 2.0f * screen->y[i]) / (float)wick_height_of(pixels);
    }
    wick_surface surface = {.pixels = wick_flat_patch_row(flat, patch, pixels.top),
                            .width = wick_width_of(pixels),
                            .height = wick_height_of(pixels),
                            .pitch = 4 * (ptrdiff_t)wick_flat_image_at(flat, WICK_FLAT_ATLAS)->width,
                            .transparent = blend_of(flat, patch) == WICK_FLAT_ALPHA};
    return wick_raster_draw(flat->raster, &list, &surface, error);
}

bool wick_flat_draw_patches(wick_flat *flat, wick_error *error)
{
    wick_flat_patch *patches = flat->patches.data;
    for (const wick_flat_patch *patch = patches; patch < patches + flat->patch_count; patch++) {
        if (patch->type == WICK_PATCH_GRID && !is_empty(patch) && !render_grid(flat, patch, error)) {
            return false;
        }
    }
    return (wick_flat_draw_solids(flat) && wick_flat_shade_patches(flat)) || wick_fail_memory(error);
}

bool wick_flat_add_patch(wick_flat *flat, const wick_flat_patch *patch)
{
    if (is_empty(patch)) {
        return true;
    }
    wick_flat_run kind = {
        .image = WICK_FLAT_ATLAS, .blend = blend_of(flat, patch), .order = patch->order, .user = patch->user};
    wick_flat_vertex *vertices = wick_flat_add_quad(flat, &kind);
    const wick_flat_image *atlas = wick_flat_image_at(flat, WICK_FLAT_ATLAS);
    const wick_rectangle pixels = patch->pixels;
    const int inset = patch->type == WICK_PATCH_GLOW, size = inset ? flat->cell_size * flat->bloom.plan.texel_size : 1;
    for (int k = 0; vertices && k < 4; k++) {
        int x = k == 1 || k == 2 ? pixels.right - inset : pixels.left + inset;
        int y = k >= 2 ? pixels.bottom - inset : pixels.top + inset;
        vertices[k] = (wick_flat_vertex){.x = (float)(x * size) * flat->to_target_x,
                                         .y = (float)(y * size) * flat->to_target_y,
                                         .color = {255, 255, 255, 255},
                                         .u = (float)(patch->x + x - pixels.left) / (float)atlas->width,
                                         .v = (float)(patch->y + y - pixels.top) / (float)atlas->height};
    }
    return vertices != NULL;
}
