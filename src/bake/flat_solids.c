// Solids are drawn together, so that they hide each other, and then each is cut out as a patch of its own.
#include <limits.h>

#include "bake/flat_parts.h"
#include "base/sort.h"
#include "base/tasks.h"

static wick_rectangle find_part(const wick_solid_pass *pass, const wick_placed_part *part, wick_rectangle found)
{
    const wick_pixel_box *boxes = (const wick_pixel_box *)pass->boxes.data + part->first;
    for (size_t i = 0; i < part->part->triangle_count; i++) {
        if (boxes[i].end) {
            found = wick_union_of(found, (wick_rectangle){(int)(boxes[i].first & 0xffff), (int)(boxes[i].first >> 16),
                                                          (int)(boxes[i].end & 0xffff), (int)(boxes[i].end >> 16)});
        }
    }
    return found;
}

size_t wick_flat_list_solids(const wick_flat *flat, wick_flat_patch *patches)
{
    const wick_placed_part *parts = flat->solids.parts.data;
    const wick_rectangle screen = {0, 0, flat->screen.width, flat->screen.height};
    const int count = flat->screen.has_solids ? flat->solids.part_count : 0;
    wick_sort_item *items = flat->solid_order.data;
    size_t solids = 0;
    for (int i = 0; i < count; i++) {
        if (i == 0 || parts[i].solid != parts[i - 1].solid) {
            items[solids++] = (wick_sort_item){(uint32_t)parts[i].solid->order ^ 0x80000000U, (size_t)i};
        }
    }
    const wick_sort_item *sorted = wick_sort(items, solids);
    for (size_t i = 0; i < solids; i++) {
        const wick_solid *solid = parts[sorted[i].index].solid;
        wick_rectangle pixels = {screen.right, screen.bottom, 0, 0};
        for (size_t part = sorted[i].index; part < (size_t)count && parts[part].solid == solid; part++) {
            pixels = find_part(&flat->solids, &parts[part], pixels);
        }
        patches[i] = (wick_flat_patch){.type = WICK_PATCH_SOLID,
                                       .number = (size_t)(solid - flat->list->solids),
                                       .pixels = wick_overlap_of(pixels, screen),
                                       .order = solid->order,
                                       .user = solid->user};
    }
    return solids;
}

static wick_flat_solid_tile *tile_at(const wick_flat *flat, int index)
{
    return (wick_flat_solid_tile *)flat->solid_tiles.data + index;
}

static void draw_tile(void *context, int index, int worker)
{
    const wick_flat *flat = context;
    const wick_rectangle tiles = flat->solid_area;
    wick_visibility *seen = &flat->benches[worker].seen;
    wick_flat_solid_tile *kept = tile_at(flat, index);
    wick_tile *tile = &kept->tile;
    tile->left = (tiles.left + index % wick_width_of(tiles)) * WICK_TILE_WIDTH;
    tile->top = (tiles.top + index / wick_width_of(tiles)) * WICK_TILE_HEIGHT;
    tile->lit = tile->covered = tile->tinted = false;
    tile->tint = NULL;
    tile->distances = NULL;
    // Shading uses up the triangles' numbers, so they are read before it.
    if (wick_solid_find_kernels_for(flat->def.isa)->find(&flat->solids, tile, seen)) {
        wick_flat_kernels_for(flat->def.isa)->find_owners(&flat->solids, seen, kept->owners);
        wick_solid_shade_kernels_for(flat->def.isa)->shade(&flat->solids, tile, seen);
        tile->distances = memcpy(kept->distances, seen->distances, sizeof kept->distances);
    }
}

bool wick_flat_draw_solids(wick_flat *flat)
{
    flat->solid_area = (wick_rectangle){0};
    if (!flat->screen.has_solids) {
        return true;
    }
    wick_rectangle tiles = {INT_MAX, INT_MAX, 0, 0};
    for (int i = 0; i < flat->solids.slice_count; i++) {
        wick_rectangle more = ((const wick_slice *)flat->solids.slices.data)[i].tiles;
        tiles = more.right > 0 ? wick_union_of(tiles, more) : tiles;
    }
    // Room for the whole screen, of which only what is used is ever touched.
    size_t most =
        (size_t)(flat->screen.width / WICK_TILE_WIDTH + 1) * (size_t)(flat->screen.height / WICK_TILE_HEIGHT + 1);
    if (!wick_buffer_renew(&flat->solid_tiles, most, sizeof(wick_flat_solid_tile), &flat->def.allocator)) {
        return false;
    }
    flat->solid_area = tiles;
    wick_parallel_for(&flat->def.tasks, wick_width_of(tiles) * wick_height_of(tiles), draw_tile, flat);
    return true;
}

const wick_flat_solid_tile *wick_flat_solids_at(const wick_flat *flat, int x, int y)
{
    const wick_rectangle tiles = flat->solid_area;
    const int column = x / WICK_TILE_WIDTH, row = y / WICK_TILE_HEIGHT;
    if (x < 0 || y < 0 || column < tiles.left || column >= tiles.right || row < tiles.top || row >= tiles.bottom) {
        return NULL;
    }
    const wick_flat_solid_tile *kept = tile_at(flat, (row - tiles.top) * wick_width_of(tiles) + column - tiles.left);
    return kept->tile.distances ? kept : NULL;
}

float wick_flat_distance_at(const wick_flat *flat, int x, int y)
{
    const wick_flat_solid_tile *kept = wick_flat_solids_at(flat, x, y);
    return kept ? kept->distances[y % WICK_TILE_HEIGHT * WICK_TILE_WIDTH + x % WICK_TILE_WIDTH] : INFINITY;
}
