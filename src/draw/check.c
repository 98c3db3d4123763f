#include "draw/check.h"

#include <float.h>

#include "base/error.h"
#include "draw/encoded.h"
#include "draw/texture.h"

#define MOST_FLAME_SHEETS 8
#define MOST_VOLUME_CELLS (1 << 27)
#define MOST_VOLUME_AMOUNT 1e9f

static bool holds_row(ptrdiff_t pitch, int row_bytes)
{
    return pitch >= row_bytes || pitch <= -row_bytes;
}

static bool check_overlays(const wick_grid *grid, size_t index, wick_error *error)
{
    if (grid->overlay_count < 0 || (grid->overlay_count > 0 && !grid->overlays)) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu is a grid that lacks its %d overlays", index,
                         grid->overlay_count);
    }
    for (int i = 0; i < grid->overlay_count; i++) {
        const wick_overlay *overlay = &grid->overlays[i];
        if (overlay->width > 0 && overlay->height > 0 &&
            !(overlay->coverage && holds_row(overlay->pitch, overlay->width))) {
            return wick_fail(error, WICK_ERROR_INVALID,
                             "overlay %d of batch %zu has no coverage, or a pitch of less than its width", i, index);
        }
    }
    return true;
}

static bool check_grid(const wick_grid *grid, size_t index, wick_error *error)
{
    if (!grid || !grid->cells) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu is a grid with no cells", index);
    }
    bool empty = grid->width < 1 || grid->height < 1;
    if (empty || grid->width > WICK_MAX_DRAWN_GRID || grid->height > WICK_MAX_DRAWN_GRID) {
        return wick_fail(error, empty ? WICK_ERROR_INVALID : WICK_ERROR_LIMIT,
                         "batch %zu is a grid of %dx%d cells; each side must be from 1 to %d", index, grid->width,
                         grid->height, WICK_MAX_DRAWN_GRID);
    }
    const int row_bytes = grid->colors ? grid->width : 4 * grid->width;
    if (!holds_row(grid->pitch, row_bytes)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "batch %zu is a grid with a pitch of %lld bytes, but a row takes %d", index,
                         (long long)grid->pitch, row_bytes);
    }
    return check_overlays(grid, index, error);
}

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static bool has_sound_look(const wick_volume *volume)
{
    const float amounts[] = {volume->flame,    volume->core,     volume->embers,   volume->brightness,
                             volume->clearing, volume->shaded.x, volume->shaded.y, volume->shaded.z,
                             volume->sunlit.x, volume->sunlit.y, volume->sunlit.z};
    bool sound = is_within(volume->step, 0.25f, 2) && is_within(volume->warp, 0, 4) &&
                 is_within(volume->softness, 1e-6f, MOST_VOLUME_AMOUNT);
    for (size_t i = 0; i < WICK_COUNT_OF(amounts); i++) {
        sound &= is_within(amounts[i], 0, MOST_VOLUME_AMOUNT);
    }
    return sound;
}

static bool check_volume(const wick_volume *volume, size_t index, wick_error *error)
{
    if (!volume || !volume->cells || !volume->palette) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu is a volume with no cells or no palette", index);
    }
    bool empty = volume->width < 1 || volume->height < 1 || volume->depth < 1;
    if (empty || WICK_MAX(volume->width, WICK_MAX(volume->height, volume->depth)) > WICK_MAX_VOLUME_SIDE ||
        (int64_t)volume->width * volume->height * volume->depth > MOST_VOLUME_CELLS) {
        return wick_fail(error, empty ? WICK_ERROR_INVALID : WICK_ERROR_LIMIT,
                         "batch %zu is a volume of %dx%dx%d cells; each side must be from 1 to %d, with at most %d "
                         "cells in all",
                         index, volume->width, volume->height, volume->depth, WICK_MAX_VOLUME_SIDE, MOST_VOLUME_CELLS);
    }
    return has_sound_look(volume) ||
           wick_fail(error, WICK_ERROR_INVALID,
                     "batch %zu is a volume with a number out of range; `step` must be from 0.25 to 2, `warp` from 0 "
                     "to 4, `softness` above 0, and its amounts and colors from 0 to %g",
                     index, MOST_VOLUME_AMOUNT);
}

static bool check_flame(const wick_flame *flame, size_t index, wick_error *error)
{
    if (!flame || !flame->palette) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu is a flame with no `flame` or no palette", index);
    }
    return (flame->sheets >= 1 && flame->sheets <= MOST_FLAME_SHEETS) ||
           wick_fail(error, WICK_ERROR_INVALID, "batch %zu is a flame of %d sheets; it must have from 1 to %d", index,
                     flame->sheets, MOST_FLAME_SHEETS);
}

// Of sprites, a flame or a ribbon. NULL if it has all that it needs.
static const char *find_missing_arrays(const wick_batch *batch)
{
    if (!batch->x || !batch->y || !batch->z) {
        return "`x`, `y` or `z`";
    }
    if (batch->type == WICK_BATCH_RIBBON) {
        bool whole = batch->side_x && batch->side_y && batch->side_z && batch->along;
        return !whole ? "`side` or `along`" : !batch->color ? "`color`" : NULL;
    }
    if (!batch->size) {
        return "`size`";
    }
    if (batch->stretch_x && !(batch->stretch_y && batch->stretch_z)) {
        return "`stretch_y` or `stretch_z`";
    }
    if (batch->type == WICK_BATCH_FLAME) {
        bool whole = batch->heat && batch->age && batch->source_x && batch->source_z;
        return whole ? NULL : "`heat`, `age` or `source`";
    }
    return batch->color ? NULL : "`color`";
}

static bool check_encoded(const wick_batch *batch, size_t index, wick_error *error)
{
    if (batch->type == WICK_BATCH_FLAME || batch->type == WICK_BATCH_GRID || batch->type == WICK_BATCH_VOLUME) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "batch %zu is a %s; a list that blends sRGB values can have only sprites and ribbons", index,
                         batch->type == WICK_BATCH_GRID     ? "grid"
                         : batch->type == WICK_BATCH_VOLUME ? "volume"
                                                            : "flame");
    }
    if (batch->texture && wick_texture_mipmaps(batch->texture) && !wick_texture_mipmaps_for(batch->texture, true)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "the list blends sRGB values, but the texture of batch %zu is from an effect that does "
                         "not; set that effect's post.blending to \"srgb\"",
                         index);
    }
    return true;
}

static bool check_batch(const wick_batch *batch, size_t index, bool needs_pixels, wick_error *error)
{
    if (batch->type == WICK_BATCH_GRID) {
        return check_grid(batch->grid, index, error);
    }
    if (batch->type == WICK_BATCH_VOLUME) {
        return check_volume(batch->volume, index, error);
    }
    if ((unsigned)batch->type > WICK_BATCH_VOLUME) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu has the unknown type %d", index, (int)batch->type);
    }
    if ((unsigned)batch->blend > WICK_BATCH_SCREEN) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu has the unknown blend %d", index, (int)batch->blend);
    }
    if (!batch->texture) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu has no texture", index);
    }
    if (needs_pixels && wick_texture_get_type(batch->texture) == WICK_TEXTURE_HOST) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "batch %zu has only the host's handle for its texture; the CPU renderer needs the pixels",
                         index);
    }
    const char *missing = batch->count > 0 ? find_missing_arrays(batch) : NULL;
    if (missing) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu lacks the array %s", index, missing);
    }
    return batch->type != WICK_BATCH_FLAME || check_flame(batch->flame, index, error);
}

static bool check_array(const void *items, size_t count, const char *name, wick_error *error)
{
    return items || count == 0 ||
           wick_fail(error, WICK_ERROR_INVALID, "the list counts %zu %s, but `%s` is NULL", count, name, name);
}

static bool check_solids(const wick_draw_list *list, wick_error *error)
{
    if (list->solid_count > 0 && wick_list_is_encoded(list)) {
        return wick_fail(error, WICK_ERROR_INVALID, "the list blends sRGB values, so it cannot have solids");
    }
    if (!check_array(list->solids, list->solid_count, "solids", error)) {
        return false;
    }
    for (size_t index = 0; index < list->solid_count; index++) {
        if (!list->solids[index].model) {
            return wick_fail(error, WICK_ERROR_INVALID, "solid %zu has no model", index);
        }
    }
    return true;
}

static bool check_post(wick_post post, wick_error *error)
{
    if (!is_within(post.exposure, 0, FLT_MAX) || !is_within(post.bloom, 0, FLT_MAX)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "exposure is %g and bloom is %g; both must be finite and not negative", post.exposure,
                         post.bloom);
    }
    if ((unsigned)post.tonemap > WICK_TONEMAP_NONE) {
        return wick_fail(error, WICK_ERROR_INVALID, "the list has the unknown tonemap %d", (int)post.tonemap);
    }
    return (unsigned)post.blending <= WICK_BLENDING_SRGB ||
           wick_fail(error, WICK_ERROR_INVALID, "the list has the unknown blending %d", (int)post.blending);
}

bool wick_draw_list_check(const wick_draw_list *list, bool needs_pixels, wick_error *error)
{
    if (!list) {
        return wick_fail(error, WICK_ERROR_INVALID, "the draw list is NULL");
    }
    if (list->status != WICK_OK) {
        return wick_fail(error, list->status, "the draw list could not be built: %s",
                         list->status == WICK_ERROR_MEMORY
                             ? "out of memory"
                             : "its camera is degenerate or not finite, or its view or world is NULL");
    }
    if (!check_post(list->post, error) || !check_array(list->batches, list->batch_count, "batches", error) ||
        !check_array(list->lights, list->light_count, "lights", error) || !check_solids(list, error)) {
        return false;
    }
    for (size_t index = 0; index < list->batch_count; index++) {
        const wick_batch *batch = &list->batches[index];
        if ((wick_list_is_encoded(list) && !check_encoded(batch, index, error)) ||
            !check_batch(batch, index, needs_pixels, error)) {
            return false;
        }
    }
    return true;
}
