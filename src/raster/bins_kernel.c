// Sorts one slice: projects its sprites, picks the size of its cells, and copies the sprites by a counting sort.
#include "raster/bins.h"

#include "base/lanes_gather.h"
#include "base/lanes_pack.h"

// In place of a sprite's first tile, if it touches none.
#define NOWHERE (-1)

#define FETCHED_AHEAD 256

// A slice's sprites, in the list's order.
typedef struct projected {
    int count;
    uint32_t *places;
    float *shapes;
    int32_t *first_tiles, *last_tiles; // The column in the low half, and the row in the high half.
    uint32_t *copies;                  // The cell in the low half, and the sprite in the high half.
} projected;

// A vector of sprites among the cells.
typedef struct cell_ranges {
    wick_mask shown;
    wick_vi first;       // The column and the row, as halves.
    wick_vi right, down; // How many more cells each covers.
} cell_ranges;

WICK_INLINE wick_vf tile_at(wick_vf pixel, int pixels, int tile_size)
{
    return wick_vf_clamp(pixel, 0.0f, (float)(pixels - 1)) * (1.0f / (float)tile_size);
}

static int least_lane(wick_vf values)
{
    float least = WICK_LANE(values, 0);
    for (int lane = 1; lane < WICK_LANES; lane++) {
        least = WICK_MIN(least, WICK_LANE(values, lane));
    }
    return (int)least;
}

// The tiles that the sprites so far touch, in each lane.
typedef struct extent {
    wick_vf left, top, right, bottom;
} extent;

#define FAR_TILE 0x1p20f

WICK_INLINE extent no_extent(void)
{
    return (extent){wick_vf_all(FAR_TILE), wick_vf_all(FAR_TILE), wick_vf_all(0.0f), wick_vf_all(0.0f)};
}

// Notes the tiles of a vector of sprites, from places within their first and last `pixels`.
WICK_INLINE void place_sprites(const projected *sprites, int i, wick_mask shown, extent pixels,
                               const wick_screen *screen, extent *all)
{
    const wick_vf far = wick_vf_all(FAR_TILE);
    wick_vf left = tile_at(pixels.left, screen->width, WICK_TILE_WIDTH);
    wick_vf right = tile_at(pixels.right, screen->width, WICK_TILE_WIDTH);
    wick_vf top = tile_at(pixels.top, screen->height, WICK_TILE_HEIGHT);
    wick_vf bottom = tile_at(pixels.bottom, screen->height, WICK_TILE_HEIGHT);
    wick_vi_store(sprites->first_tiles + i, wick_vf_to_int(left) | wick_vf_to_int(top) << 16 | (~shown & NOWHERE));
    wick_vi_store(sprites->last_tiles + i, wick_vf_to_int(right) | wick_vf_to_int(bottom) << 16);

    all->left = wick_vf_min(all->left, wick_vf_select(shown, left, far));
    all->top = wick_vf_min(all->top, wick_vf_select(shown, top, far));
    all->right = wick_vf_max(all->right, wick_vf_where(shown, right));
    all->bottom = wick_vf_max(all->bottom, wick_vf_where(shown, bottom));
}

WICK_INLINE wick_rectangle join_lanes(extent all)
{
    wick_rectangle tiles = {least_lane(all.left), least_lane(all.top), 1 - least_lane(-all.right),
                            1 - least_lane(-all.bottom)};
    return tiles.left < tiles.right ? tiles : (wick_rectangle){0};
}

// Returns the tiles that the pieces touch.
static wick_rectangle place_pieces(const wick_slice *slice, const wick_screen *screen, projected pieces)
{
    extent all = no_extent();
    for (int i = 0; i < pieces.count; i += WICK_LANES) {
        wick_vu first_words, end_words;
        wick_vu_load_pairs(slice->boxes + i, &first_words, &end_words);
        wick_vi first = (wick_vi)first_words, end = (wick_vi)end_words;
        extent pixels = {wick_vi_to_float(first & 0xffff), wick_vi_to_float(first >> 16),
                         wick_vi_to_float((end & 0xffff) - 1), wick_vi_to_float((end >> 16) - 1)};
        place_sprites(&pieces, i, wick_vi_less(wick_vi_all(0), end), pixels, screen, &all);
    }
    return join_lanes(all);
}

// A large list comes from far out in memory, and the processor's own fetching stops at the end of each page.
WICK_INLINE void fetch_sprites(const wick_batch *batch, size_t first)
{
    WICK_PREFETCH(batch->x + first);
    WICK_PREFETCH(batch->y + first);
    WICK_PREFETCH(batch->z + first);
    WICK_PREFETCH(batch->size + first);
    WICK_PREFETCH(batch->color + 4 * first);
    WICK_PREFETCH(batch->color + 4 * (first + WICK_MAX_LANES / 2));
}

// Returns the tiles that the sprites touch.
WICK_INLINE wick_rectangle project(const wick_slice *slice, wick_screen screen, projected sprites, bool round)
{
    const wick_batch batch = *slice->batch;
    const size_t first = slice->first;
    const bool points = wick_texture_get_type(batch.texture) == WICK_TEXTURE_POINT;
    extent all = no_extent();

    for (int i = 0; i < sprites.count; i += WICK_LANES) {
        if (i % WICK_MAX_LANES == 0 && first + i + FETCHED_AHEAD + WICK_MAX_LANES < batch.count) {
            fetch_sprites(&batch, first + i + FETCHED_AHEAD);
        }
        wick_ellipses sprite;
        wick_vf reach_x, reach_y;
        if (round) {
            wick_vf nearness;
            sprite = wick_project_upright(&screen, &batch, first + i, &nearness);
            wick_vf radius = points ? wick_vf_all(0.5f) : wick_vf_abs(sprite.along_y);
            wick_vf_store(sprites.shapes + i, radius);
            reach_x = reach_y = wick_round_reach(radius);
        } else {
            sprite = wick_project_sprites(&screen, &batch, first + i);
            wick_vu_store_quads(sprites.shapes + 4 * i, wick_vf_bits(sprite.across_x), wick_vf_bits(sprite.across_y),
                                wick_vf_bits(sprite.along_x), wick_vf_bits(sprite.along_y));
            reach_x = wick_oriented_reach(sprite.across_x, sprite.along_x);
            reach_y = wick_oriented_reach(sprite.across_y, sprite.along_y);
        }
        wick_vu red_green, blue_alpha;
        wick_vu_load_pairs(batch.color + 4 * (first + i), &red_green, &blue_alpha);
        wick_vu_store_quads(sprites.places + 4 * i, wick_vf_bits(sprite.x), wick_vf_bits(sprite.y), red_green,
                            blue_alpha);

        // These lie in the first and the last pixel whose center is within reach.
        reach_x -= 0.5f;
        reach_y -= 0.5f;
        wick_vf left = sprite.x - reach_x, right = sprite.x + reach_x;
        wick_vf top = sprite.y - reach_y, bottom = sprite.y + reach_y;
        wick_mask shown = sprite.visible & wick_vf_less(wick_vf_all(0.0f), wick_vf_min(right, bottom)) &
                          wick_vf_less(left, wick_vf_all((float)screen.width)) &
                          wick_vf_less(top, wick_vf_all((float)screen.height));
        place_sprites(&sprites, i, shown, (extent){left, top, right, bottom}, &screen, &all);
    }
    return join_lanes(all);
}

WICK_INLINE cell_ranges find_cells(const projected *sprites, int i, wick_rectangle tiles, int shift)
{
    wick_vi first = wick_vi_load(sprites->first_tiles + i), last = wick_vi_load(sprites->last_tiles + i);
    int32_t corner = tiles.left | tiles.top << 16, both_halves = (0x7fff >> shift) * 0x10001;
    cell_ranges cells = {.shown = wick_vi_less(wick_vi_all(NOWHERE), first)};
    cells.first = ((first - corner) & cells.shown) >> shift & both_halves;
    wick_vi more = (((last - corner) & cells.shown) >> shift & both_halves) - cells.first;
    cells.right = more & 0xffff;
    cells.down = more >> 16;
    return cells;
}

static uint64_t count_copies(const projected *sprites, wick_rectangle tiles, int shift)
{
    wick_vu sums = wick_vu_all(0);
    for (int i = 0; i < sprites->count; i += WICK_LANES) {
        cell_ranges cells = find_cells(sprites, i, tiles, shift);
        sums += (wick_vu)(wick_vu_dot_halves((wick_vu)cells.right + 1, (wick_vu)cells.down + 1) & cells.shown);
    }
    uint64_t total = 0;
    for (int lane = 0; lane < WICK_LANES; lane++) {
        total += WICK_LANE(sums, lane);
    }
    return total;
}

// Returns the number of cells.
static int choose_cells(wick_slice *slice, const projected *sprites)
{
    wick_rectangle tiles = slice->tiles;
    int capacity = wick_slice_capacity(slice->count);
    for (int shift = 0;; shift++) {
        int columns = ((tiles.right - tiles.left - 1) >> shift) + 1,
            rows = ((tiles.bottom - tiles.top - 1) >> shift) + 1;
        if (columns * rows <= capacity / 2 && count_copies(sprites, tiles, shift) <= (uint64_t)capacity) {
            slice->cell_shift = shift;
            slice->cell_columns = columns;
            return columns * rows;
        }
    }
}

// Lists every pair of a sprite and a cell that it covers, in the sprites' order, and returns how many there are.
static int list_copies(const wick_slice *slice, projected sprites)
{
    const wick_rectangle tiles = slice->tiles;
    const int shift = slice->cell_shift, columns = slice->cell_columns;
    uint32_t *next = sprites.copies;
    for (int i = 0; i < sprites.count; i += WICK_LANES) {
        // The copies will land all over the slice's memory, so it is fetched now, while memory has nothing else to do.
        ptrdiff_t listed = next - sprites.copies;
        for (int ahead = 0; slice->places && ahead <= WICK_LANES; ahead += 4) {
            WICK_PREFETCH(slice->places + 4 * (listed + ahead));
        }
        if (slice->shapes) {
            WICK_PREFETCH(slice->shapes + (slice->form == WICK_SLICE_ROUND ? 1 : 4) * listed);
        }

        cell_ranges cells = find_cells(&sprites, i, tiles, shift);
        wick_vi first = wick_vu_dot_halves((wick_vu)cells.first, wick_vu_all((uint32_t)columns << 16 | 1)) |
                        (wick_vi_index() + i) << 16 | ~cells.shown;

        if (WICK_LANES > 4 && !wick_mask_bits(wick_vi_less(wick_vi_all(1), cells.right | cells.down))) {
            // None covers more than two cells each way. Those that it does not cover become negative.
            wick_vi no_right = cells.right - 1, no_down = cells.down - 1;
            wick_vu corners[4] = {(wick_vu)first, (wick_vu)((first + 1) | no_right),
                                  (wick_vu)((first + columns) | no_down),
                                  (wick_vu)((first + columns + 1) | no_right | no_down)};
            wick_vu_interleave(corners);
            WICK_UNROLL
            for (int part = 0; part < 4; part++) {
                wick_squeeze squeeze = wick_squeeze_for(wick_vi_less(wick_vi_all(-1), (wick_vi)corners[part]));
                wick_vu_store(next, wick_vu_squeeze(squeeze, corners[part]));
                next += squeeze.count;
            }
            continue;
        }
        for (int lane = 0; lane < WICK_LANES; lane++) {
            int32_t copy = WICK_LANE(first, lane);
            for (int row = 0; copy >= 0 && row <= WICK_LANE(cells.down, lane); row++) {
                int column = 0;
                do {
                    *next++ = (uint32_t)(copy + row * columns + column);
                } while (column++ < WICK_LANE(cells.right, lane));
            }
        }
    }
    return (int)(next - sprites.copies);
}

WICK_INLINE void copy_to_cells(const wick_slice *slice, projected sprites, int copy_count, int cell_count,
                               wick_slice_form form, bool numbered)
{
    // Whole words are the quickest to count in. The sprites' tiles are no longer needed, and leave room for them.
    uint32_t *ends = (uint32_t *)sprites.first_tiles;
    memset(ends, 0, (size_t)cell_count * sizeof *ends);
    WICK_UNROLL
    for (int i = 0; i < copy_count; i++) {
        ends[sprites.copies[i] & 0xffffU]++;
    }
    for (uint32_t cell = 0, start = 0; cell < (uint32_t)cell_count; cell++) {
        uint32_t count = ends[cell];
        slice->starts[cell] = (uint16_t)(ends[cell] = start);
        start += count;
    }
    slice->starts[cell_count] = (uint16_t)copy_count;

    const size_t shape_words = form == WICK_SLICE_ROUND ? 1 : 4;
    uint32_t *places = slice->places;
    float *shapes = slice->shapes;
    WICK_UNROLL
    for (int i = 0; i < copy_count; i++) {
        size_t from = sprites.copies[i] >> 16, to = ends[sprites.copies[i] & 0xffffU]++;
        if (numbered) {
            slice->numbers[to] = (uint16_t)from;
        }
        if (form == WICK_SLICE_PIECES) {
            continue;
        }
        if (form == WICK_SLICE_FRAMED) {
            slice->frames[to] = slice->batch->frame[slice->first + from];
        }
        memcpy(places + 4 * to, sprites.places + 4 * from, 4 * sizeof *places);
        memcpy(shapes + shape_words * to, sprites.shapes + shape_words * from, shape_words * sizeof *shapes);
    }
}

static void sort(wick_slice *slice, const wick_screen *screen, uint32_t *scratch)
{
    size_t room = WICK_ROUND_UP(slice->count, WICK_MAX_LANES);
    projected sprites = {.count = slice->count,
                         .places = scratch,
                         .shapes = (float *)(scratch + 4 * room),
                         .first_tiles = (int32_t *)(scratch + 8 * room),
                         .last_tiles = (int32_t *)(scratch + 9 * room),
                         .copies = scratch + 10 * room};
    slice->tiles = slice->form == WICK_SLICE_PIECES  ? place_pieces(slice, screen, sprites)
                   : slice->form == WICK_SLICE_ROUND ? project(slice, *screen, sprites, true)
                                                     : project(slice, *screen, sprites, false);
    if (slice->tiles.right == 0) {
        return;
    }
    int cell_count = choose_cells(slice, &sprites);
    int copy_count = list_copies(slice, sprites);
    if (slice->form == WICK_SLICE_ROUND && slice->numbered) {
        copy_to_cells(slice, sprites, copy_count, cell_count, WICK_SLICE_ROUND, true);
    } else if (slice->form == WICK_SLICE_ROUND) {
        copy_to_cells(slice, sprites, copy_count, cell_count, WICK_SLICE_ROUND, false);
    } else if (slice->form == WICK_SLICE_ELLIPSES) {
        copy_to_cells(slice, sprites, copy_count, cell_count, WICK_SLICE_ELLIPSES, slice->numbered);
    } else {
        copy_to_cells(slice, sprites, copy_count, cell_count, slice->form, slice->numbers);
    }
}

const wick_bins_kernels WICK_KERNEL(wick_bins_kernels) = {sort};
