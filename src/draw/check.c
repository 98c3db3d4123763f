#include "draw/check.h"

#include <math.h>

#include "base/error.h"
#include "draw/encoded.h"
#include "draw/texture.h"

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
                             index, batch->type == WICK_BATCH_GRID ? "grid" : "flame");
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
        } else if (!texture || (needs_pixels && wick_texture_get_type(texture) == WICK_TEXTURE_HOST)) {
            return wick_fail(error, WICK_ERROR_INVALID, "batch %zu has %s; the CPU renderer needs a texture's pixels",
                             index, texture ? "only the host's handle for its texture" : "no texture");
        } else if (!check_options(&list->batches[index], index, error)) {
            return false;
        }
    }
    return wick_list_is_encoded(list) ? check_encoded(list, error) : check_solids(list, error);
}
