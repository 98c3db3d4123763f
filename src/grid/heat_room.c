// A heat layer's memory: its grids, its table of luck and its maps.
#include <string.h>

#include "base/hash.h"
#include "base/tasks.h"
#include "grid/heat.h"
#include "grid/recipe.h"

// A band lights two rows more than it works out, and waking a thread takes as long as this many cells.
#define LEAST_BAND_CELLS 200000

// The same for every seed, which only chooses where to read.
static void fill_luck(uint8_t *luck, size_t length)
{
    for (size_t i = 0; i < WICK_LUCK_COUNT; i++) {
        size_t other = (size_t)(wick_hash_add(0, i) % (i + 1));
        luck[i] = luck[other];
        luck[other] = (uint8_t)i;
    }
    for (size_t i = WICK_LUCK_COUNT; i < length; i++) {
        luck[i] = luck[i - WICK_LUCK_COUNT];
    }
}

static uint8_t *carve(uint8_t **next, size_t bytes)
{
    uint8_t *piece = *next;
    *next += bytes;
    return piece;
}

static void find_cells(wick_heat_room *room)
{
    room->cells = room->sheets[WICK_SHEET_CELLS]->levels + WICK_ALIGNMENT;
    room->previous = room->sheets[WICK_SHEET_PREVIOUS]->levels + WICK_ALIGNMENT;
}

void wick_heat_swap_sheets(wick_heat_room *room, wick_sheet first, wick_sheet second)
{
    wick_stencil *held = room->sheets[first];
    room->sheets[first] = room->sheets[second];
    room->sheets[second] = held;
    int cold_rows = room->cold_rows[first];
    room->cold_rows[first] = room->cold_rows[second];
    room->cold_rows[second] = cold_rows;
    find_cells(room);
}

void wick_heat_reclaim(wick_heat_room *room, wick_sheet sheet, bool keep)
{
    wick_stencil *lent = room->sheets[sheet];
    if (wick_stencil_is_shared(lent)) {
        if (keep) {
            memcpy(room->sheets[WICK_SHEET_SPARE]->levels, lent->levels, (size_t)lent->pitch * (size_t)lent->height);
            room->cold_rows[WICK_SHEET_SPARE] = room->cold_rows[sheet];
        }
        wick_heat_swap_sheets(room, sheet, WICK_SHEET_SPARE);
    }
}

// Draw lists and copies share a stencil, so it may outlive the world.
static wick_stencil *create_stencil(int width, int height, wick_services *services)
{
    wick_stencil *stencil = wick_stencil_create(width, height, &services->host_allocator, NULL);
    services->failed_allocations += !stencil;
    return stencil;
}

static void release_room(wick_heat_room *room, const wick_allocator *allocator)
{
    wick_release(allocator, room->memory);
    for (int i = 0; i < WICK_SHEET_COUNT; i++) {
        wick_stencil_release(room->sheets[i]);
    }
    *room = (wick_heat_room){0};
}

bool wick_heat_fit_room(wick_heat_layer *layer, int width, int height)
{
    if (layer->room.width == width && layer->room.height == height) {
        return true;
    }
    wick_services *services = layer->base.stage->services;
    int workers = wick_worker_count(&services->jobs.tasks);
    int band_count = WICK_CLAMP(width * height / LEAST_BAND_CELLS, 1, workers > 1 ? 2 * workers : 1);
    size_t pitch = WICK_ROUND_UP((size_t)width, WICK_MAX_BYTE_LANES) + WICK_MAX_BYTE_LANES;
    size_t row_bytes = pitch + WICK_ALIGNMENT;
    size_t band_bytes = WICK_ROUND_UP((size_t)band_count * sizeof(wick_heat_band), WICK_ALIGNMENT);
    size_t row_count = 3 + WICK_BAND_ROWS * (size_t)band_count;
    uint8_t *next = wick_allocate_zeroed(&services->allocator, 1,
                                         band_bytes + WICK_LUCK_COUNT + row_count * row_bytes + pitch * (size_t)height);
    wick_heat_room made = {
        .memory = next, .width = width, .height = height, .pitch = (ptrdiff_t)pitch, .band_count = band_count};
    bool whole = next != NULL;
    for (int i = 0; whole && i < WICK_SHEET_COUNT; i++) {
        // The extra row makes room for the cell before the first.
        made.sheets[i] = create_stencil((int)pitch - WICK_STENCIL_PADDING, height + 1, services);
        made.cold_rows[i] = height;
        whole = made.sheets[i] != NULL;
    }
    if (!whole) {
        release_room(&made, &services->allocator);
        return false;
    }
    wick_heat_release(layer);
    wick_heat_room *room = &layer->room;
    *room = made;
    room->bands = (wick_heat_band *)carve(&next, band_bytes);
    room->luck = carve(&next, WICK_LUCK_COUNT + row_bytes);
    room->solid = memset(carve(&next, row_bytes), 255, (size_t)width);
    room->zeros = carve(&next, row_bytes);
    fill_luck(room->luck, WICK_LUCK_COUNT + row_bytes);
    for (int i = 0; i < band_count; i++) {
        for (int k = 0; k < WICK_BAND_ROWS; k++) {
            room->bands[i].rows[k] = carve(&next, row_bytes) + WICK_ALIGNMENT;
        }
    }
    room->losses = next;
    find_cells(room);
    return true;
}

bool wick_heat_allow_painting(wick_heat_layer *layer)
{
    if (!layer->painted) {
        layer->painted = wick_allocate_zeroed(&layer->base.stage->services->allocator, (size_t)layer->room.height,
                                              (size_t)layer->room.pitch);
    }
    return layer->painted;
}

static void empty_slot(wick_heat_map_slot *slot)
{
    wick_stencil_release(slot->stencil);
    *slot = (wick_heat_map_slot){0};
}

void wick_heat_release(wick_heat_layer *layer)
{
    const wick_allocator *allocator = &layer->base.stage->services->allocator;
    release_room(&layer->room, allocator);
    wick_release(allocator, layer->painted);
    layer->painted = NULL;
    layer->window = (wick_heat_window){0};
    empty_slot(&layer->cooling_map);
    empty_slot(&layer->sway_map);
}

static void tile_sideways(wick_stencil *map, const wick_stencil *tile)
{
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x += tile->width) {
            memcpy(map->levels + y * map->pitch + x, tile->levels + y * tile->pitch,
                   (size_t)WICK_MIN(tile->width, map->width - x));
        }
    }
}

// From `tile`, or generated if that is NULL.
static bool fit_map(wick_heat_layer *layer, wick_heat_map_slot *slot, const wick_stencil *tile)
{
    const wick_layer_description *description = layer->base.description;
    bool sway = slot == &layer->sway_map;
    int rows = tile ? tile->height : wick_heat_loop_rows(description, sway, wick_steps_in_loop(&layer->base));
    uint32_t seed = (uint32_t)wick_hash_add(wick_grid_seed(&layer->base), sway);
    // A copy can give the layer another seed.
    uint64_t identity = tile
                            ? tile->identity
                            : wick_hash_add(wick_heat_map_identity(description), (uint64_t)seed << 32 | (uint32_t)rows);
    if (slot->stencil && slot->identity == identity) {
        return true;
    }
    wick_stencil *map = create_stencil(layer->room.width, rows, layer->base.stage->services);
    if (!map) {
        return false;
    }
    if (tile) {
        tile_sideways(map, tile);
    } else {
        wick_heat_make_map(description, sway, seed, map->levels, map->pitch, rows);
    }
    empty_slot(slot);
    *slot = (wick_heat_map_slot){map, identity};
    return true;
}

// A map that is no longer used is kept, since a live change may want it back.
bool wick_heat_fit_maps(wick_heat_layer *layer)
{
    const wick_heat_description *heat = &layer->base.description->heat;
    const wick_stencil *tile = heat->cooling.type == WICK_COOLING_IMAGE ? heat->cooling.image : NULL;
    return (heat->cooling.type == WICK_COOLING_CONSTANT || fit_map(layer, &layer->cooling_map, tile)) &&
           (heat->warp == 0 || fit_map(layer, &layer->sway_map, NULL));
}
