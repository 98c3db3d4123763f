// A coarse picture of the light that is added. It tells each sprite how bright its surroundings are, so that a crowd
// of them follows the tone curve, and it is what the glow is made from.
#include <float.h>

#include "bake/flat_parts.h"
#include "base/error.h"
#include "base/srgb.h"

#define MOST_ROWS 128
#define MOST_COLUMNS 512

static double *cell_at(const wick_flat *flat, int column, int row)
{
    return (double *)flat->cells.data + 3 * ((ptrdiff_t)row * (flat->columns + 1) + column);
}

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

// A quad's light, spread evenly over the cells where most of it falls.
typedef struct smear {
    wick_rectangle cells;
    float share; // What each of them gets, as a share of the quad's color.
} smear;

static void find_span(const float places[4], float size, int count, int *first, int *end, float *whole)
{
    float low = WICK_MIN(WICK_MIN(places[0], places[1]), WICK_MIN(places[2], places[3])) / size;
    float high = WICK_MAX(WICK_MAX(places[0], places[1]), WICK_MAX(places[2], places[3])) / size;
    float from = floorf(wick_mix(low, high, 0.25f)), to = floorf(wick_mix(low, high, 0.75f)) + 1.0f;
    *whole = to - from;
    *first = (int)wick_vf_clamp(from, 0.0f, (float)count);
    *end = (int)wick_vf_clamp(to, 0.0f, (float)count);
}

static smear smear_of(const wick_flat *flat, const wick_flat_quad *quad, const wick_flat_sheet *sheet)
{
    smear made;
    float size = (float)flat->cell_size, columns, rows;
    find_span(quad->x, size, flat->columns, &made.cells.left, &made.cells.right, &columns);
    find_span(quad->y, size, flat->rows, &made.cells.top, &made.cells.bottom, &rows);
    made.share = sheet->mean * quad->area / (columns * rows * size * size);
    return made;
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
            !wick_flat_visit(flat, batch, true, mark_corners, error)) {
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

// What a value of the list shows on black, from 0 to 1, as the list would hold it.
static float toned(const wick_flat *flat, float value)
{
    if (!wick_list_is_encoded(flat->list)) {
        return wick_tone(flat->tone.tonemap, value * flat->light_gain);
    }
    value = wick_vf_clamp(value, 0.0f, 1.0f);
    if (wick_post_is_plain(flat->list->post)) {
        return value;
    }
    float light = wick_tone(flat->tone.tonemap, wick_srgb_to_linear(value) * flat->light_gain);
    return WICK_MIN(wick_srgb_level(light) / 255.0f, 1.0f);
}

// A sprite alone gets the color that its light shows. In a crowd it gets its share of the color that all show.
static void share_levels(const wick_flat *flat, const wick_flat_quad *quad, const wick_flat_sheet *sheet,
                         const float color[4], float levels[3])
{
    smear spread = smear_of(flat, quad, sheet);
    const double *cell = cell_at(flat, WICK_MIN((spread.cells.left + spread.cells.right) / 2, flat->columns - 1),
                                 WICK_MIN((spread.cells.top + spread.cells.bottom) / 2, flat->rows - 1));
    for (int channel = 0; channel < 3; channel++) {
        float own = color[channel] * (quad->level ? quad->level->peak : 1.0f);
        float all = own + WICK_MAX((float)cell[channel] - color[channel] * spread.share, 0.0f);
        float share = own > 0.0f ? own / all : 0.0f;
        levels[channel] = wick_flat_added_level(&flat->tone, channel, all * flat->light_gain) * share *
                          wick_mix(sheet->crowded, 1.0f, share);
    }
}

static void color_added(const wick_flat *flat, const wick_flat_quad *quad, const wick_flat_sheet *sheet,
                        const float color[4], uint8_t shown[4])
{
    float levels[3];
    if (sheet->encoded) {
        for (int channel = 0; channel < 3; channel++) {
            levels[channel] = 255.0f * toned(flat, color[channel] * (quad->level ? quad->level->peak : 1.0f));
        }
    } else {
        share_levels(flat, quad, sheet, color, levels);
    }
    // Alpha carries the strength, which leaves a faint sprite all the levels of its color for its hue.
    float brightest = WICK_MAX(WICK_MAX(WICK_MAX(0.0f, levels[0]), levels[1]), levels[2]);
    float alpha = ceilf(brightest), gain = 255.0f / WICK_MAX(alpha, 1.0f);
    for (int channel = 0; channel < 3; channel++) {
        shown[channel] = (uint8_t)(levels[channel] * gain + 0.5f);
    }
    shown[3] = (uint8_t)alpha;
}

static void color_covering(const wick_flat *flat, wick_flat_blend blend, const float color[4], uint8_t shown[4])
{
    float light[3], alpha = WICK_MIN(color[3], 1.0f);
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = blend == WICK_FLAT_ALPHA ? toned(flat, color[channel]) : WICK_MIN(color[channel], 1.0f);
        // More light than its alpha can carry needs more alpha.
        alpha = WICK_MAX(alpha, light[channel]);
    }
    for (int channel = 0; channel < 3; channel++) {
        float level =
            alpha > 0.0f ? wick_flat_level_of(light[channel] / alpha, wick_list_is_encoded(flat->list)) : 0.0f;
        shown[channel] = (uint8_t)(level * (blend == WICK_FLAT_MULTIPLY ? alpha : 1.0f) + 0.5f);
    }
    shown[3] = (uint8_t)(alpha * 255.0f + 0.5f);
}

bool wick_flat_add_colored(wick_flat *flat, const wick_flat_quad *quad, const wick_flat_run *kind)
{
    uint8_t shown[2][4];
    for (int end = 0; end < 2; end++) {
        const float *color = quad->colors[end], *first = quad->colors[0];
        if (end && color[0] == first[0] && color[1] == first[1] && color[2] == first[2] && color[3] == first[3]) {
            memcpy(shown[1], shown[0], sizeof shown[0]);
        } else if (kind->blend == WICK_FLAT_ADD) {
            color_added(flat, quad, wick_flat_sheet_at(flat, kind->image), color, shown[end]);
        } else {
            color_covering(flat, kind->blend, color, shown[end]);
        }
    }
    if (!shown[0][3] && !shown[1][3]) {
        return true;
    }
    wick_flat_vertex *vertices = wick_flat_add_quad(flat, kind);
    for (int k = 0; vertices && k < 4; k++) {
        vertices[k] = (wick_flat_vertex){.x = quad->x[k] * flat->to_target_x,
                                         .y = quad->y[k] * flat->to_target_y,
                                         .u = quad->u[k == 1 || k == 2],
                                         .v = quad->v[k / 2]};
        memcpy(vertices[k].color, shown[k / 2], sizeof shown[0]);
    }
    return vertices != NULL;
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
