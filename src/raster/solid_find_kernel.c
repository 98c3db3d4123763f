// Finds where the solids' triangles land, and which is nearest at each pixel of a tile.
#include "raster/solid_texture.h"

// Leaves no doubt that the pixels on an edge are within the box.
#define BOX_MARGIN 0x1p-6f

// Keeps the product of three coordinates finite, counted from any tile.
#define LARGEST_CORNER 0x1p41f

// Up to this many pixels, trying all of a box costs less than finding the outline in it.
#define SMALL_WINDOW 128

typedef struct projected {
    wick_vf3 corners[3];
    wick_vf distances[3];
} projected;

WICK_INLINE wick_vf apply_rows(const wick_vu row[4], wick_vf3 point)
{
    return (point.x * wick_vf_from_bits(row[0]) + point.y * wick_vf_from_bits(row[1])) +
           (point.z * wick_vf_from_bits(row[2]) + wick_vf_from_bits(row[3]));
}

// Lanes past `count` repeat the first.
WICK_INLINE void project_triangles(projected *triangles, const wick_solid_pass *pass, const uint32_t *numbers,
                                   int count)
{
    uint32_t positions[3][4 * WICK_LANES];
    int32_t places[WICK_LANES];
    for (int lane = 0; lane < WICK_LANES; lane++) {
        wick_triangle triangle = wick_find_triangle(pass, numbers[lane < count ? lane : 0]);
        places[lane] = (int32_t)((const uint32_t *)triangle.placed - (const uint32_t *)pass->parts.data);
        WICK_UNROLL
        for (int i = 0; i < 3; i++) {
            memcpy(positions[i] + 4 * lane, triangle.corners[i], 4 * sizeof(uint32_t));
        }
    }
    wick_vu rows[4][4];
    WICK_UNROLL
    for (int row = 0; row < 4; row++) {
        wick_vu_gather_quads((const uint32_t *)pass->parts.data + 4 * row, places, rows[row]);
    }
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        wick_vu words[4];
        wick_vu_load_quads(positions[i], words);
        wick_vf3 point = {wick_vf_from_bits(words[0]), wick_vf_from_bits(words[1]), wick_vf_from_bits(words[2])};
        triangles->corners[i] =
            (wick_vf3){apply_rows(rows[0], point), apply_rows(rows[1], point), apply_rows(rows[2], point)};
        triangles->distances[i] = apply_rows(rows[3], point);
    }
}

static void project(const wick_solid_pass *pass, const wick_slice *slice)
{
    for (int first = 0; first < slice->count; first += WICK_LANES) {
        uint32_t numbers[WICK_LANES];
        wick_vu_store(numbers, (wick_vu)wick_vi_index() + (uint32_t)(slice->first + first));
        projected triangles;
        project_triangles(&triangles, pass, numbers, slice->count - first);
        wick_mask tame = wick_vi_all(-1);
        WICK_UNROLL
        for (int i = 0; i < 3; i++) {
            wick_vf3 corner = triangles.corners[i];
            wick_vf size = (wick_vf_abs(corner.x) + wick_vf_abs(corner.y)) +
                           (wick_vf_abs(corner.z) * WICK_MAX_SURFACE_SIZE + wick_vf_abs(triangles.distances[i]));
            tame &= wick_vf_less(size, wick_vf_all(LARGEST_CORNER));
        }
        wick_store_boxes(slice, pass->screen, first, tame, triangles.corners, 3, BOX_MARGIN);
    }
}

// A vector of triangles in a tile.
typedef struct search {
    wick_facets facets;
    wick_varying distances;
    wick_vf least_w; // For each, over its volume. 0 if all of it is in front.
    uint32_t numbers[WICK_LANES];
    wick_visibility *seen;
} search;

// Returns a bit for each triangle that may hold a pixel of the tile.
static unsigned set_up(search *job, const wick_solid_pass *pass, const wick_piece_queue *queue, const wick_tile *tile)
{
    wick_vu_store(job->numbers, ((wick_vu)wick_vi_load(queue->places) >> 2) + (uint32_t)queue->slice->first);
    projected triangles;
    project_triangles(&triangles, pass, job->numbers, queue->count);
    const wick_vf3 *corners = triangles.corners;
    wick_set_up_triangles(&job->facets, wick_corner_in_tile(corners[0], tile), wick_corner_in_tile(corners[1], tile),
                          wick_corner_in_tile(corners[2], tile));
    const wick_vf zero = wick_vf_all(0.0f), near = wick_vf_all(wick_nearest_w(pass->screen));
    wick_mask crosses = wick_vf_less(wick_vf_min(corners[0].z, wick_vf_min(corners[1].z, corners[2].z)), near);
    job->least_w = wick_vf_where(crosses, near / job->facets.volume);

    job->distances = wick_varying_of(triangles.distances[0], triangles.distances[1], triangles.distances[2]);

    wick_mask meets = wick_mask_first(queue->count) & wick_vf_less(zero, job->facets.volume);
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        wick_slopes edge = job->facets.weights[i];
        wick_vf x = wick_vf_where(wick_vf_less(zero, edge.per_x), wick_vf_all(WICK_TILE_WIDTH - 1));
        wick_vf y = wick_vf_where(wick_vf_less(zero, edge.per_y), wick_vf_all(WICK_TILE_HEIGHT - 1));
        meets &= wick_vf_less(job->facets.limits[i], wick_slopes_at(edge, x, y));
    }
    return wick_mask_bits(meets);
}

// The rows of the window where each strip, widened by half a pixel, is inside all three edges.
WICK_INLINE void find_strips(wick_strips *strips, const wick_slopes edges[3], wick_rectangle window)
{
    for (int first = 0; first < WICK_STRIP_COUNT; first += WICK_LANES) {
        wick_vf top = wick_vf_all((float)window.top - 0.5f), bottom = wick_vf_all((float)window.bottom - 0.5f);
        WICK_UNROLL
        for (int i = 0; i < 3; i++) {
            const wick_slopes edge = edges[i];
            wick_vf most =
                wick_strip_middles(first) * edge.per_x + edge.first + 0.5f * WICK_STRIP_WIDTH * wick_vf_abs(edge.per_x);
            wick_vf rows = most / wick_vf_abs(edge.per_y) + 0.25f;
            wick_mask rises = wick_vf_less(wick_vf_all(0.0f), edge.per_y);
            top = wick_vf_select(rises, wick_vf_max(-rows, top), top);
            bottom = wick_vf_select(rises, bottom, wick_vf_min(rows, bottom));
        }
        wick_set_strips(strips, first, top, bottom);
    }
}

// With `mipmaps` and their `mapping`, the triangle has holes.
WICK_INLINE void cover(const search *job, int lane, wick_rectangle window, const wick_mipmaps *mipmaps,
                       const wick_mapping *mapping)
{
    wick_visibility *seen = job->seen;
    const wick_varying distances = wick_varying_of_lane(&job->distances, lane);
    const wick_vi number = wick_vi_all((int32_t)job->numbers[lane]);
    const float least_w = wick_lane(&job->least_w, lane);
    wick_slopes edges[3];
    wick_vf limits[3];
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        edges[i] = wick_slopes_of(&job->facets.weights[i], lane);
        limits[i] = wick_vf_all(wick_lane(&job->facets.limits[i], lane));
    }
    // Whole blocks of the largest size are tried, so that the number of lanes changes nothing.
    window.right = WICK_ROUND_UP(window.right, WICK_MAX_BLOCK_WIDTH);
    window.bottom = WICK_ROUND_UP(window.bottom, WICK_MAX_BLOCK_HEIGHT);
    const bool large = (window.right - window.left) * (window.bottom - window.top) > SMALL_WINDOW;
    wick_strips strips;
    if (large) {
        find_strips(&strips, edges, window);
    }
    for (int column = window.left; column < window.right; column += WICK_BLOCK_WIDTH) {
        const wick_vf x = wick_block_columns(column);
        const int strip = column / WICK_STRIP_WIDTH, bottom = large ? strips.bottom[strip] : window.bottom;
        for (int row = large ? strips.top[strip] : window.top; row < bottom; row += WICK_BLOCK_HEIGHT) {
            const wick_vf y = wick_block_y(row);
            wick_vf a = wick_slopes_at(edges[0], x, y), b = wick_slopes_at(edges[1], x, y),
                    c = wick_slopes_at(edges[2], x, y);
            wick_mask shown = wick_vf_less(limits[0], a) & wick_vf_less(limits[1], b) & wick_vf_less(limits[2], c);
            float *nearest = seen->distances + row * WICK_TILE_WIDTH + column;
            const wick_vf sum = a + b + c, per_sum = 1.0f / sum, shares[2] = {b * per_sum, c * per_sum};
            const wick_vf distance = wick_varying_at(distances, shares);
            shown &= wick_vf_less(distance, wick_block_load(nearest, WICK_TILE_WIDTH)) &
                     wick_vf_at_most(sum * least_w, wick_vf_all(1.0f)) & wick_vf_less(wick_vf_all(0x1p-120f), sum);
            if (mipmaps) {
                wick_lookup lookup;
                wick_find_lookup(&lookup, mapping, mipmaps, x, y, shares, shown);
                wick_read_repeating(mipmaps, &lookup, 1);
                shown &= wick_vf_at_most(wick_vf_all(0.5f), lookup.texel[WICK_COVERAGE]);
            }
            wick_replace_block(nearest, shown, distance);
            const int at = wick_block_place(column, row);
            wick_vi_store(seen->numbers + at, wick_vi_select(shown, number, wick_vi_load(seen->numbers + at)));
            WICK_UNROLL
            for (int i = 0; i < 2; i++) {
                wick_vf_store(seen->shares[i] + at,
                              wick_vf_select(shown, shares[i], wick_vf_load(seen->shares[i] + at)));
            }
        }
    }
}

WICK_NOINLINE static void cover_with_holes(const search *job, const wick_solid_pass *pass, int lane,
                                           wick_rectangle window)
{
    wick_triangle triangle = wick_find_triangle(pass, job->numbers[lane]);
    wick_uv corners[3];
    wick_slopes weights[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = (wick_uv){wick_vf_all(triangle.corners[i]->u), wick_vf_all(triangle.corners[i]->v)};
        weights[i] = wick_slopes_of(&job->facets.weights[i], lane);
    }
    wick_mapping mapping;
    wick_map_triangles(&mapping, corners, weights);
    cover(job, lane, window, triangle.placed->mipmaps, &mapping);
}

static void clear(wick_visibility *seen)
{
    for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at += WICK_LANES) {
        wick_vf_store(seen->distances + at, wick_vf_all(INFINITY));
    }
    memset(seen->shares, 0, sizeof seen->shares);
    memset(seen->numbers, 0xff, sizeof seen->numbers);
}

// Returns whether any solid shows.
static bool give_distances(wick_tile *tile, const wick_visibility *seen)
{
    wick_vf nearest = wick_vf_all(INFINITY), farthest = -nearest;
    for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at += WICK_LANES) {
        nearest = wick_vf_min(wick_vf_load(seen->distances + at), nearest);
        farthest = wick_vf_max(wick_vf_load(seen->distances + at), farthest);
    }
    tile->nearest = INFINITY;
    tile->farthest = -INFINITY;
    for (int lane = 0; lane < WICK_LANES; lane++) {
        tile->nearest = WICK_MIN(tile->nearest, wick_lane(&nearest, lane));
        tile->farthest = WICK_MAX(tile->farthest, wick_lane(&farthest, lane));
    }
    tile->distances = tile->nearest < INFINITY ? seen->distances : NULL;
    return tile->distances;
}

static bool find(const wick_solid_pass *pass, wick_tile *tile, wick_visibility *seen)
{
    search job;
    job.seen = seen;
    bool cleared = false;
    for (int i = 0; i < pass->slice_count; i++) {
        wick_piece_queue queue;
        for (wick_start_pieces(&queue, (const wick_slice *)pass->slices.data + i, tile);
             wick_take_pieces(&queue, tile);) {
            unsigned lanes = set_up(&job, pass, &queue, tile);
            if (lanes && !cleared) {
                clear(seen);
                cleared = true;
            }
            for (int lane = 0; lanes; lanes >>= 1, lane++) {
                if (!(lanes & 1)) {
                    continue;
                }
                wick_rectangle window = wick_solid_window(queue.slice->boxes[queue.places[lane] / 4], tile);
                if (wick_find_owner(pass, job.numbers[lane])->has_holes) {
                    cover_with_holes(&job, pass, lane, window);
                } else {
                    cover(&job, lane, window, NULL, NULL);
                }
            }
        }
    }
    return cleared && give_distances(tile, seen);
}

const wick_solid_find_kernels WICK_KERNEL(wick_solid_find_kernels) = {project, find};
