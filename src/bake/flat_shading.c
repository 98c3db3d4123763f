// Flames, volumes and solids as patches. Their light is kept until the glow is known, so that all add up as light does.
#include <limits.h>

#include "bake/flat_parts.h"
#include "base/tasks.h"

// Each patch is this many items, which take its rows of tiles in turn, so that threads can share a large one.
#define ITEMS_IN_A_PATCH 4

typedef void part_function(const wick_flat *flat, const wick_flat_patch *patch, wick_tile *tile, wick_rectangle part);

typedef struct pass {
    const wick_flat *flat;
    part_function *function;
    const wick_flat_patch *patches;
} pass;

static size_t area_of(wick_rectangle rectangle)
{
    return (size_t)wick_width_of(rectangle) * (size_t)wick_height_of(rectangle);
}

static int count_planes(const wick_flat_patch *patch)
{
    return patch->type == WICK_PATCH_VOLUME ? WICK_PLANE_COUNT : patch->type == WICK_PATCH_FLAME ? WICK_COVERAGE : 0;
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

static int place_in(const wick_tile *tile, int x, int y)
{
    return (y - tile->top) * WICK_TILE_WIDTH + (x - tile->left);
}

static void shade_part(const wick_flat *flat, const wick_flat_patch *patch, wick_tile *tile, wick_rectangle part)
{
    const wick_flat_solid_tile *solids = wick_flat_solids_at(flat, part.left, part.top);
    tile->lit = tile->covered = false;
    tile->distances = solids ? solids->distances : NULL;
    tile->nearest = solids ? solids->tile.nearest : INFINITY;
    tile->farthest = solids ? solids->tile.farthest : INFINITY;
    wick_tile_light(tile);
    if (patch->type == WICK_PATCH_VOLUME) {
        wick_tile_cover(tile);
        wick_volume_kernels_for(flat->def.isa)->draw(wick_flat_volume_at(flat, patch->number), tile, false);
    } else {
        wick_flame_pass_shade(flat->flames, patch->number, tile);
    }
    for (int channel = 0; channel < count_planes(patch); channel++) {
        for (int row = part.top; row < part.bottom; row++) {
            memcpy(light_at(patch, channel, part.left, row), &tile->planes[channel][place_in(tile, part.left, row)],
                   (size_t)wick_width_of(part) * sizeof(float));
        }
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

static uint8_t *pixel_at(const wick_flat *flat, const wick_flat_patch *patch, int x, int y)
{
    return wick_flat_patch_row(flat, patch, y) + 4 * (x - patch->pixels.left);
}

static void encode_part(const wick_flat *flat, const wick_flat_patch *patch, wick_tile *tile, wick_rectangle part)
{
    const wick_flat_solid_tile *solids = wick_flat_solids_at(flat, part.left, part.top);
    const bool solid = patch->type == WICK_PATCH_SOLID;
    if (solid && !solids) {
        return;
    }
    const wick_flat_kernels *kernels = wick_flat_kernels_for(flat->def.isa);
    wick_flat_glow glow = {0};
    for (int row = part.top, stretched = -1; row < part.bottom; row++) {
        int texel = flat->glows ? find_texel(flat, row, &glow.share) : stretched;
        if (texel != stretched) {
            stretch_glow(flat, part, texel, glow.above);
            stretch_glow(flat, part, texel + 1, glow.below);
            stretched = texel;
        }
        const int at = place_in(tile, part.left, row);
        wick_flat_row light = {.gain = flat->light_gain,
                               .glow = &glow,
                               .owners = solids ? solids->owners + at : NULL,
                               .width = wick_width_of(part)};
        for (int channel = 0; channel < 3; channel++) {
            light.light[channel] = solid ? NULL : light_at(patch, channel, part.left, row);
            light.behind[channel] = solids ? &solids->tile.planes[channel][at] : NULL;
        }
        uint8_t *pixels = pixel_at(flat, patch, part.left, row);
        if (solid) {
            kernels->encode_solid(&flat->tone, &light, (int32_t)patch->number, pixels);
            continue;
        }
        const wick_flat_patch *earlier = patch;
        if (patch->type == WICK_PATCH_VOLUME) {
            light.coverage = light_at(patch, WICK_COVERAGE, part.left, row);
            light.smoke = pixel_at(flat, --earlier, part.left, row);
        }
        light.veil = flat->tone.daylight > 0.0f ? pixel_at(flat, earlier - 1, part.left, row) : NULL;
        kernels->encode(&flat->tone, &light, pixels);
    }
}

static void run_item(void *context, int item, int worker)
{
    const pass *job = context;
    const wick_flat_patch *patch = job->patches + item / ITEMS_IN_A_PATCH;
    const wick_rectangle all = patch->pixels;
    wick_tile *tile = &job->flat->benches[worker].tile;
    const bool drawn = patch->light || (patch->type == WICK_PATCH_SOLID && all.left < all.right);
    for (tile->top = (all.top / WICK_TILE_HEIGHT + item % ITEMS_IN_A_PATCH) * WICK_TILE_HEIGHT;
         drawn && tile->top < all.bottom; tile->top += ITEMS_IN_A_PATCH * WICK_TILE_HEIGHT) {
        for (tile->left = all.left / WICK_TILE_WIDTH * WICK_TILE_WIDTH; tile->left < all.right;
             tile->left += WICK_TILE_WIDTH) {
            wick_rectangle whole = {tile->left, tile->top, tile->left + WICK_TILE_WIDTH, tile->top + WICK_TILE_HEIGHT};
            job->function(job->flat, patch, tile, wick_overlap_of(all, whole));
        }
    }
}

static void run_pass(const wick_flat *flat, part_function *function, size_t first, size_t end)
{
    pass job = {flat, function, (const wick_flat_patch *)flat->patches.data + first};
    wick_parallel_for(&flat->def.tasks, (int)(end - first) * ITEMS_IN_A_PATCH, run_item, &job);
}

// Gives each flame and volume its floats from `memory`, unless that is NULL, and returns how many they take.
static size_t share_out(const wick_flat *flat, float *memory)
{
    wick_flat_patch *patches = flat->patches.data;
    size_t count = 0;
    for (wick_flat_patch *patch = patches; patch < patches + flat->patch_count; patch++) {
        if (count_planes(patch) > 0 && area_of(patch->pixels) > 0) {
            size_t cells = 3 * area_of(wick_flat_cells_of(flat, patch->pixels));
            if (memory) {
                patch->cells = memory + count;
                patch->light = patch->cells + cells;
            }
            count += cells + (size_t)count_planes(patch) * (area_of(patch->pixels) + WICK_MAX_LANES);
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
    run_pass(flat, shade_part, flat->solid_count, flat->patch_count);
    return true;
}

void wick_flat_encode_patches(const wick_flat *flat)
{
    run_pass(flat, encode_part, 0, flat->patch_count);
}
