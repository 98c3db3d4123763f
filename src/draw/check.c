#include "draw/check.h"

#include <math.h>

#include "base/error.h"
#include "draw/encoded.h"
#include "draw/texture.h"

#define MOST_VOLUME_CELLS (1 << 27)
#define MOST_VOLUME_AMOUNT 1e9f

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
    return true;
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

static bool check_options(const wick_batch *batch, size_t index, wick_error *error)
{
    if ((unsigned)batch->blend > WICK_BATCH_SCREEN) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu has the unknown blend %d", index, (int)batch->blend);
    }
    if (batch->type == WICK_BATCH_RIBBON && batch->count > 0 &&
        !(batch->side_x && batch->side_y && batch->side_z && batch->along)) {
        return wick_fail(error, WICK_ERROR_INVALID, "batch %zu is a ribbon without its `side` or `along` arrays",
                         index);
    }
    return true;
}

static bool check_solids(const wick_draw_list *list, wick_error *error)
{
    for (size_t index = 0; index < list->solid_count; index++) {
        if (!list->solids || !list->solids[index].model) {
            return wick_fail(error, WICK_ERROR_INVALID, "solid %zu has no model", index);
        }
    }
    return true;
}

static bool check_encoded(const wick_draw_list *list, wick_error *error)
{
    if (list->solid_count > 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "the list blends sRGB values, so it cannot have solids");
    }
    for (size_t index = 0; index < list->batch_count; index++) {
        const wick_batch *batch = &list->batches[index];
        if (batch->type != WICK_BATCH_SPRITES && batch->type != WICK_BATCH_RIBBON) {
            return wick_fail(error, WICK_ERROR_INVALID,
                             "batch %zu is a %s; a list that blends sRGB values can have only sprites and ribbons",
                             index,
                             batch->type == WICK_BATCH_GRID     ? "grid"
                             : batch->type == WICK_BATCH_VOLUME ? "volume"
                                                                : "flame");
        }
        if (wick_texture_mipmaps(batch->texture) && !wick_texture_mipmaps_for(batch->texture, true)) {
            return wick_fail(error, WICK_ERROR_INVALID,
                             "the list blends sRGB values, but the texture of batch %zu is from an effect that does "
                             "not; set that effect's post.blending to \"srgb\"",
                             index);
        }
    }
    return true;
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
    wick_post post = list->post;
    if (!isfinite(post.exposure) || post.exposure < 0.0f || !isfinite(post.bloom) || post.bloom < 0.0f) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "exposure is %g and bloom is %g; both must be finite and not negative", post.exposure,
                         post.bloom);
    }
    if ((unsigned)post.blending > WICK_BLENDING_SRGB) {
        return wick_fail(error, WICK_ERROR_INVALID, "the list has the unknown blending %d", (int)post.blending);
    }
    for (size_t index = 0; index < list->batch_count; index++) {
        const wick_texture *texture = list->batches[index].texture;
        if (list->batches[index].type == WICK_BATCH_GRID) {
            if (!check_grid(list->batches[index].grid, index, error)) {
                return false;
            }
        } else if (list->batches[index].type == WICK_BATCH_VOLUME) {
            if (!check_volume(list->batches[index].volume, index, error)) {
                return false;
            }
        } else if (!texture || (needs_pixels && wick_texture_get_type(texture) == WICK_TEXTURE_HOST)) {
            return wick_fail(error, WICK_ERROR_INVALID, "batch %zu has %s; the CPU renderer needs a texture's pixels",
                             index, texture ? "only the host's handle for its texture" : "no texture");
        } else if (!check_options(&list->batches[index], index, error)) {
            return false;
        }
    }
    return wick_list_is_encoded(list) ? check_encoded(list, error) : check_solids(list, error);
}
