// A coarse picture of the light that is added. It tells each sprite how bright its surroundings are, so that a crowd
// of them follows the tone curve, and it is what the glow is made from.
#include <float.h>

#include "bake/flat_cells.h"
#include "base/error.h"
#include "base/srgb.h"

#define MOST_ROWS 128
#define MOST_COLUMNS 512

void wick_flat_size_cells(wick_flat *flat)
{
    const wick_screen *screen = &flat->screen;
    int size = 2;
    while (size < WICK_TILE_HEIGHT && (screen->height > MOST_ROWS * size || screen->width > MOST_COLUMNS * size)) {
        size *= 2;
    }
    flat->cell_size = size;
    flat->columns = (screen->width + size - 1) / size;
    flat->rows = (screen->height + size - 1) / size;
    wick_post post = flat->list->post;
    float sharp_share = wick_plan_bloom(flat->rows).sharp_share;
    flat->light_gain = WICK_MIN(post.exposure * (1.0f + post.bloom * sharp_share), FLT_MAX);
    flat->glow_gain = WICK_MIN(post.exposure * post.bloom, FLT_MAX);
}

// Marks only the corners, whatever the size. Running sums fill in the rest.
static bool mark_corners(wick_flat *flat, const wick_flat_quad *quad, const wick_flat_run *kind)
{
    smear spread = smear_of(flat, quad, wick_flat_sheet_at(flat, kind->image));
    for (int corner = 0; corner < 4; corner++) {
        double *cell = cell_at(flat, corner & 1 ? spread.cells.right : spread.cells.left,
                               corner & 2 ? spread.cells.bottom : spread.cells.top);
        float share = (corner == 0 || corner == 3 ? 0.5f : -0.5f) * spread.share;
        for (int channel = 0; channel < 3; channel++) {
            cell[channel] += share * (quad->colors[0][channel] + quad->colors[1][channel]);
        }
    }
    return true;
}

static void sum_marks(const wick_flat *flat)
{
    for (int row = 0; row < flat->rows; row++) {
        double *cells = cell_at(flat, 0, row), *above = cell_at(flat, 0, WICK_MAX(row - 1, 0)), sums[3] = {0};
        for (int at = 0; at < 3 * flat->columns; at += 3) {
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += cells[at + channel];
                cells[at + channel] = sums[channel] + (row > 0 ? above[at + channel] : 0);
            }
        }
    }
}

static void add_patch(const wick_flat *flat, const wick_flat_patch *patch)
{
    wick_rectangle cells = wick_flat_cells_of(flat, patch->pixels);
    const float *light = patch->cells;
    for (int row = cells.top; row < cells.bottom; row++) {
        double *to = cell_at(flat, cells.left, row);
        for (int at = 0; at < 3 * wick_width_of(cells); at++) {
            to[at] += *light++;
        }
    }
}

bool wick_flat_gather_light(wick_flat *flat, wick_error *error)
{
    if (wick_list_is_encoded(flat->list) && !flat->glows) {
        return true;
    }
    size_t count = 3 * (size_t)(flat->columns + 1) * (size_t)(flat->rows + 1);
    if (!wick_buffer_renew(&flat->cells, count, sizeof(double), &flat->def.allocator) ||
        (flat->glows && !wick_bloom_resize(&flat->bloom, flat->columns, flat->rows, 1, &flat->def.allocator))) {
        return wick_fail_memory(error);
    }
    memset(flat->cells.data, 0, count * sizeof(double));
    for (size_t i = 0; i < flat->list->batch_count; i++) {
        const wick_batch *batch = &flat->list->batches[i];
        if ((batch->type == WICK_BATCH_SPRITES || batch->type == WICK_BATCH_RIBBON) &&
            !wick_flat_visit(flat, batch, WICK_VISIT_ADDED, mark_corners, error)) {
            return false;
        }
    }
    sum_marks(flat);
    const wick_flat_patch *patches = flat->patches.data;
    for (size_t i = 0; i < flat->patch_count; i++) {
        if (patches[i].cells) {
            add_patch(flat, &patches[i]);
        }
    }
    return true;
}

static void read_cells(const wick_flat *flat, wick_tile *tile)
{
    tile->lit = false;
    wick_tile_light(tile);
    for (int y = 0; y < WICK_MIN(flat->rows - tile->top, WICK_TILE_HEIGHT); y++) {
        const double *cell = cell_at(flat, tile->left, tile->top + y);
        for (int x = 0; x < WICK_MIN(flat->columns - tile->left, WICK_TILE_WIDTH); x++) {
            for (int channel = 0; channel < 3; channel++) {
                float sum = (float)*cell++;
                tile->planes[channel][y * WICK_TILE_WIDTH + x] =
                    wick_list_is_encoded(flat->list) ? wick_srgb_to_linear(wick_vf_clamp(sum, 0.0f, 1.0f)) : sum;
            }
        }
    }
}

void wick_flat_draw_glow(wick_flat *flat, const wick_flat_patch *patch)
{
    wick_tile *tile = &flat->benches->tile;
    for (tile->top = 0; tile->top < flat->rows; tile->top += WICK_TILE_HEIGHT) {
        for (tile->left = 0; tile->left < flat->columns; tile->left += WICK_TILE_WIDTH) {
            read_cells(flat, tile);
            wick_bloom_kernels_for(flat->def.isa)->take_in(&flat->bloom, tile);
        }
    }
    wick_bloom_spread(&flat->bloom, flat->def.isa, &(wick_tasks){0});

    const wick_bloom_level *level = &flat->bloom.levels[0];
    const wick_rectangle texels = patch->pixels;
    for (int row = texels.top; row < texels.bottom; row++) {
        ptrdiff_t at = (ptrdiff_t)(row + WICK_BLOOM_MARGIN) * level->width + texels.left + WICK_BLOOM_MARGIN;
        wick_flat_row glow = {.light = {level->blurred[0] + at, level->blurred[1] + at, level->blurred[2] + at},
                              .gain = flat->glow_gain,
                              .width = wick_width_of(texels)};
        wick_flat_kernels_for(flat->def.isa)->encode(&flat->tone, &glow, wick_flat_patch_row(flat, patch, row));
    }
}
