#include "gl/records.h"

#include <string.h>

#include "draw/texture.h"

#define OVERLAY_WORDS 5

uint32_t *wick_gl_add_block(wick_gl_device *gl, wick_gl_table *words, size_t count, float *block)
{
    size_t index = words->count / WICK_GL_BLOCK_WORDS;
    *block = (float)index;
    return wick_gl_table_add(gl, words, WICK_ROUND_UP(count, WICK_GL_BLOCK_WORDS));
}

static void set_vector(float to[3], wick_vec3 from)
{
    to[0] = from.x;
    to[1] = from.y;
    to[2] = from.z;
}

// Returns whether any has alpha, which costs nothing to find out while they pass.
static bool copy_colors(uint32_t *restrict to, const uint16_t *restrict from, size_t count)
{
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t color;
        memcpy(&color, from + 4 * i, sizeof color);
        memcpy(to + 2 * i, &color, sizeof color);
        any |= color;
    }
    uint16_t channels[4];
    memcpy(channels, &any, sizeof channels);
    return channels[3] != 0;
}

bool wick_gl_pack_sprites(wick_gl_device *gl, wick_gl_table *words, const wick_batch *batch, wick_gl_record *record,
                          bool *has_alpha)
{
    const bool ribbon = batch->type == WICK_BATCH_RIBBON;
    const float *arrays[9] = {batch->x, batch->y, batch->z, ribbon ? batch->along : batch->size};
    size_t array_count = 4;
    if (ribbon || (batch->stretch_x && !batch->oriented)) {
        arrays[array_count++] = ribbon ? batch->side_x : batch->stretch_x;
        arrays[array_count++] = ribbon ? batch->side_y : batch->stretch_y;
        arrays[array_count++] = ribbon ? batch->side_z : batch->stretch_z;
    } else if (batch->rotation) {
        arrays[array_count++] = batch->rotation;
    }
    record->sprites.turning_arrays = (float)(array_count - 4);
    int extras = 0, size_count = 0;
    const wick_mipmaps *frames = NULL;
    if (batch->frame && !ribbon) {
        arrays[array_count++] = batch->frame;
        frames = wick_texture_mipmaps(batch->texture);
        size_count = frames && frames->uneven ? wick_texture_frames(batch->texture).count : 0;
        extras = WICK_GL_HAS_FRAMES | (size_count ? WICK_GL_HAS_FRAME_SIZES : 0);
    }
    if (batch->height && !ribbon && wick_texture_get_type(batch->texture) != WICK_TEXTURE_POINT) {
        arrays[array_count++] = batch->height;
        extras |= WICK_GL_HAS_HEIGHTS;
    }
    record->sprites.extras = (float)extras;
    record->count = (float)batch->count;
    set_vector(record->sprites.right, batch->right);
    set_vector(record->sprites.up, batch->up);

    uint32_t *to = wick_gl_add_block(gl, words, (2 + array_count) * batch->count + size_count, &record->block);
    if (!to) {
        return false;
    }
    *has_alpha = copy_colors(to, batch->color, batch->count);
    for (size_t i = 0; i < array_count; i++) {
        memcpy(to + (2 + i) * batch->count, arrays[i], batch->count * sizeof *to);
    }
    for (int i = 0; i < size_count; i++) {
        const wick_mipmap *level = frames[i].levels;
        to[(2 + array_count) * batch->count + i] = (uint32_t)level->width | (uint32_t)level->height << 16;
    }
    return true;
}

// The part that lies on the grid.
static wick_overlay trim(wick_overlay overlay, const wick_grid *grid)
{
    int left = WICK_MAX(overlay.left, 0), top = WICK_MAX(overlay.top, 0);
    int64_t width = WICK_MIN((int64_t)overlay.left + overlay.width, grid->width) - left;
    int64_t height = WICK_MIN((int64_t)overlay.top + overlay.height, grid->height) - top;
    if (width <= 0 || height <= 0) {
        return (wick_overlay){0};
    }
    overlay.coverage += (top - overlay.top) * overlay.pitch + (left - overlay.left);
    overlay.left = left;
    overlay.top = top;
    overlay.width = (int)width;
    overlay.height = (int)height;
    return overlay;
}

static size_t words_for(int row_bytes, int rows)
{
    return ((size_t)row_bytes * (size_t)rows + 3) / 4;
}

// Returns the end of their words.
static uint32_t *copy_rows(uint32_t *to, const uint8_t *from, ptrdiff_t pitch, int row_bytes, int rows)
{
    for (int y = 0; y < rows; y++) {
        memcpy((uint8_t *)to + (size_t)y * row_bytes, from + y * pitch, (size_t)row_bytes);
    }
    return to + words_for(row_bytes, rows);
}

bool wick_gl_pack_grid(wick_gl_device *gl, wick_gl_table *words, const wick_grid *grid, wick_gl_record *record)
{
    record->grid.width = (float)grid->width;
    record->grid.height = (float)grid->height;
    record->grid.has_colors = grid->colors != NULL;
    record->grid.covers = grid->covers;
    record->grid.overlay_count = (float)grid->overlay_count;
    set_vector(record->grid.corner, grid->corner);
    set_vector(record->grid.across, grid->across);
    set_vector(record->grid.down, grid->down);

    const int row_bytes = grid->colors ? grid->width : 4 * grid->width, color_rows = grid->colors ? 1 : 0;
    size_t count = words_for(4 * 256, color_rows) + words_for(row_bytes, grid->height);
    for (int i = 0; i < grid->overlay_count; i++) {
        wick_overlay overlay = trim(grid->overlays[i], grid);
        count += OVERLAY_WORDS + words_for(overlay.width, overlay.height);
    }
    uint32_t *heads = wick_gl_add_block(gl, words, count, &record->block);
    if (!heads) {
        return false;
    }
    uint32_t *to = heads + OVERLAY_WORDS * (ptrdiff_t)WICK_MAX(grid->overlay_count, 0);
    to = copy_rows(to, (const uint8_t *)grid->colors, 0, 4 * 256, color_rows);
    to = copy_rows(to, grid->cells, grid->pitch, row_bytes, grid->height);
    for (int i = 0; i < grid->overlay_count; i++, heads += OVERLAY_WORDS) {
        wick_overlay overlay = trim(grid->overlays[i], grid);
        memcpy(heads, (const int32_t[4]){overlay.left, overlay.top, overlay.width, overlay.height}, 4 * sizeof *heads);
        memcpy(heads + 4, overlay.color, sizeof overlay.color);
        to = copy_rows(to, overlay.coverage, overlay.pitch, overlay.width, overlay.height);
    }
    return true;
}
