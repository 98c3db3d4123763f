// Flames and solids as patches. Their light is kept until the glow is known, so that all add up as light does.
#include <limits.h>

#include "bake/flat_parts.h"
#include "base/tasks.h"

// Each patch is this many items, which take its rows of tiles in turn, so that threads can share a large one.
#define ITEMS_IN_A_PATCH 4

// The plane after those of light.
#define DISTANCES 3

typedef void part_function(const wick_flat *flat, const wick_flat_patch *patch, wick_flat_bench *bench,
                           wick_rectangle part);

typedef struct pass {
    const wick_flat *flat;
    part_function *function;
    const wick_flat_patch *patches;
} pass;

static size_t area_of(wick_rectangle rectangle)
{
    return (size_t)wick_width_of(rectangle) * (size_t)wick_height_of(rectangle);
}

static float *light_at(const wick_flat_patch *patch, int channel, int x, int y)
{
    return patch->light + (size_t)channel * (area_of(patch->pixels) + WICK_MAX_LANES) +
           (ptrdiff_t)(y - patch->pixels.top) * wick_width_of(patch->pixels) + (x - patch->pixels.left);
}

// Notes the mean light of the cells in `part` of a tile.
static void shrink_tile(const wick_flat *flat, const wick_flat_patch *patch, const wick_tile *tile, wick_rectangle part)
{
    const wick_rectangle all = wick_flat_cells_of(flat, patch->pixels), cells = wick_flat_cells_of(flat, part);
    const int size = flat->cell_size;
    for (int row = cells.top; row < cells.bottom; row++) {
        float *to = patch->cells + 3 * (ptrdiff_t)(row - all.top) * wick_width_of(all);
        for (int channel = 0; channel < 3; channel++) {
            float sums[WICK_TILE_WIDTH];
            wick_flat_kernels_for(flat->def.isa)
                ->sum_rows(&tile->planes[channel][(row * size - tile->top) * WICK_TILE_WIDTH], size, sums);
            for (int column = cells.left; column < cells.right; column++) {
                float sum = 0.0f;
                for (int x = 0; x < size; x++) {
                    sum += sums[column * size - tile->left + x];
                }
                to[3 * (column - all.left) + channel] = sum / (float)(size * size);
            }
        }
    }
}

static const wick_flat_patch *solids_of(const wick_flat *flat)
{
    return flat->screen.has_solids ? flat->patches.data : NULL;
}

// The solids' patch is whole tiles, so a part of a tile is wholly in it or wholly outside.
static bool is_among_solids(const wick_flat *flat, int x, int y)
{
    const wick_flat_patch *solids = solids_of(flat);
    return solids && x >= solids->pixels.left && x < solids->pixels.right && y >= solids->pixels.top &&
           y < solids->pixels.bottom;
}

float wick_flat_distance_at(const wick_flat *flat, int x, int y)
{
    return is_among_solids(flat, x, y) ? *light_at(solids_of(flat), DISTANCES, x, y) : INFINITY;
}

static void keep_plane(const wick_flat_patch *patch, int plane, const wick_tile *tile, const float *from,
                       wick_rectangle part)
{
    for (int row = part.top; row < part.bottom; row++) {
        memcpy(light_at(patch, plane, part.left, row),
               from + (row - tile->top) * WICK_TILE_WIDTH + (part.left - tile->left),
               (size_t)wick_width_of(part) * sizeof(float));
    }
}

static void recall_distances(const wick_flat *flat, wick_flat_bench *bench, wick_rectangle part)
{
    wick_tile *tile = &bench->tile;
    for (int row = part.top; row < part.bottom; row++) {
        memcpy(bench->seen.distances + (row - tile->top) * WICK_TILE_WIDTH + (part.left - tile->left),
               light_at(solids_of(flat), DISTANCES, part.left, row), (size_t)wick_width_of(part) * sizeof(float));
    }
    tile->distances = bench->seen.distances;
}

static void clear_distances(wick_flat_bench *bench)
{
    for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at++) {
        bench->seen.distances[at] = INFINITY;
    }
}

static void shade_part(const wick_flat *flat, const wick_flat_patch *patch, wick_flat_bench *bench, wick_rectangle part)
{
    wick_tile *tile = &bench->tile;
    tile->lit = tile->covered = false;
    tile->distances = NULL;
    if (patch->type == WICK_PATCH_SOLIDS) {
        wick_solid_pass_draw(&flat->solids, tile, &bench->seen);
        if (!tile->distances) {
            clear_distances(bench);
        }
        keep_plane(patch, DISTANCES, tile, bench->seen.distances, part);
    }
    wick_tile_light(tile);
    if (patch->type == WICK_PATCH_FLAME) {
        if (is_among_solids(flat, part.left, part.top)) {
            clear_distances(bench);
            recall_distances(flat, bench, part);
        }
        wick_flame_pass_shade(flat->flames, patch->number, tile);
    }
    for (int channel = 0; channel < 3; channel++) {
        keep_plane(patch, channel, tile, tile->planes[channel], part);
    }
    shrink_tile(flat, patch, tile, part);
}

// The glow's texel before a pixel's center, counting the margin, and the share of the next.
static int find_texel(const wick_flat *flat, int pixel, float *share)
{
    float place =
        ((float)pixel + 0.5f) / (float)(flat->cell_size * flat->bloom.plan.texel_size) + (WICK_BLOOM_MARGIN - 0.5f);
    *share = place - (float)(int)place;
    return (int)place;
}

// Stretches a row of the glow's texels across `part`, with a plane's width for each channel.
static void stretch_glow(const wick_flat *flat, wick_rectangle part, int row, float stretched[3][WICK_TILE_WIDTH])
{
    const wick_bloom_level *level = &flat->bloom.levels[0];
    for (int x = part.left; x < part.right; x++) {
        float share;
        ptrdiff_t at = (ptrdiff_t)row * level->width + find_texel(flat, x, &share);
        for (int channel = 0; channel < 3; channel++) {
            stretched[channel][x - part.left] =
                wick_mix(level->blurred[channel][at], level->blurred[channel][at + 1], share) * flat->glow_gain;
        }
    }
}

static void encode_part(const wick_flat *flat, const wick_flat_patch *patch, wick_flat_bench *bench,
                        wick_rectangle part)
{
    (void)bench;
    const bool solid = patch->type == WICK_PATCH_SOLIDS,
               over_solids = !solid && is_among_solids(flat, part.left, part.top);
    wick_flat_glow glow = {0};
    for (int row = part.top, stretched = -1; row < part.bottom; row++) {
        int texel = flat->list->post.bloom > 0.0f ? find_texel(flat, row, &glow.share) : stretched;
        if (texel != stretched) {
            stretch_glow(flat, part, texel, glow.above);
            stretch_glow(flat, part, texel + 1, glow.below);
            stretched = texel;
        }
        wick_flat_row light = {.gain = flat->light_gain,
                               .glow = &glow,
                               .distances = solid ? light_at(patch, DISTANCES, part.left, row) : NULL,
                               .width = wick_width_of(part)};
        for (int channel = 0; channel < 3; channel++) {
            light.light[channel] = light_at(patch, channel, part.left, row);
            light.behind[channel] = over_solids ? light_at(solids_of(flat), channel, part.left, row) : NULL;
        }
        wick_flat_kernels_for(flat->def.isa)
            ->encode(&flat->tone, &light, wick_flat_patch_row(flat, patch, row) + 4 * (part.left - patch->pixels.left));
    }
}

static void run_item(void *context, int item, int worker)
{
    const pass *job = context;
    const wick_flat_patch *patch = job->patches + item / ITEMS_IN_A_PATCH;
    const wick_rectangle all = patch->pixels;
    wick_flat_bench *bench = &job->flat->benches[worker];
    wick_tile *tile = &bench->tile;
    for (tile->top = (all.top / WICK_TILE_HEIGHT + item % ITEMS_IN_A_PATCH) * WICK_TILE_HEIGHT;
         patch->light && tile->top < all.bottom; tile->top += ITEMS_IN_A_PATCH * WICK_TILE_HEIGHT) {
        for (tile->left = all.left / WICK_TILE_WIDTH * WICK_TILE_WIDTH; tile->left < all.right;
             tile->left += WICK_TILE_WIDTH) {
            wick_rectangle whole = {tile->left, tile->top, tile->left + WICK_TILE_WIDTH, tile->top + WICK_TILE_HEIGHT};
            job->function(job->flat, patch, bench, wick_overlap_of(all, whole));
        }
    }
}

static void run_pass(const wick_flat *flat, part_function *function, size_t first, size_t end)
{
    pass job = {flat, function, (const wick_flat_patch *)flat->patches.data + first};
    wick_parallel_for(&flat->def.tasks, (int)(end - first) * ITEMS_IN_A_PATCH, run_item, &job);
}

// Gives each patch its floats from `memory`, unless that is NULL, and returns how many they take.
static size_t share_out(const wick_flat *flat, float *memory)
{
    wick_flat_patch *patches = flat->patches.data;
    size_t count = 0;
    for (wick_flat_patch *patch = patches; patch < patches + flat->patch_count; patch++) {
        size_t planes = patch->type == WICK_PATCH_SOLIDS ? 4 : patch->type == WICK_PATCH_FLAME ? 3 : 0;
        if (planes > 0 && area_of(patch->pixels) > 0) {
            size_t cells = 3 * area_of(wick_flat_cells_of(flat, patch->pixels));
            if (memory) {
                patch->cells = memory + count;
                patch->light = patch->cells + cells;
            }
            count += cells + planes * (area_of(patch->pixels) + WICK_MAX_LANES);
        }
    }
    return count;
}

bool wick_flat_shade_patches(wick_flat *flat)
{
    if (flat->patch_count > INT_MAX / ITEMS_IN_A_PATCH ||
        !wick_buffer_reserve_amply(&flat->patch_light, share_out(flat, NULL), sizeof(float), &flat->def.allocator)) {
        return false;
    }
    share_out(flat, flat->patch_light.data);
    // Solids hide flames, so they are done first.
    run_pass(flat, shade_part, 0, flat->screen.has_solids);
    run_pass(flat, shade_part, flat->screen.has_solids, flat->patch_count);
    return true;
}

void wick_flat_encode_patches(const wick_flat *flat)
{
    run_pass(flat, encode_part, 0, flat->patch_count);
}
