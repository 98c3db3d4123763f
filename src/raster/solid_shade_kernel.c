// Lights the triangles that show in a tile. One that is wholly hidden costs nothing here.
#include "base/lanes_vec3.h"
#include "raster/pixels.h"
#include "raster/solid_texture.h"

// The most that a half float holds, as for a sprite.
#define BRIGHTEST_SOLID 65504.0f

// From this many pixels in its box, a triangle is set up once. Smaller ones are set up for each pixel, many at a time.
#define LARGE_WINDOW (6 * WICK_LANES)

typedef struct lamp {
    wick_vec3 position; // From the solid's.
    wick_vec3 color;
    float per_squared_radius;
} lamp;

// What all the triangles of a solid share. Its color is already in the lamps and in `unlit`.
typedef struct lighting {
    const wick_solid *solid;
    wick_vec3 unlit;
    wick_sight sight; // For points that count from the solid's position.
    int count;
    lamp lamps[WICK_MAX_SOLID_LIGHTS];
} lighting;

// A triangle in each lane.
typedef struct surface {
    wick_varying position[3], normal[3], albedo[3];
    wick_mapping mapping;
} surface;

// A block that is lit, but whose texels are not yet read. Doing the two apart lets the processor overlap blocks.
typedef struct lit_block {
    wick_vf color[3];
    wick_mask own;
    int at;
} lit_block;

typedef struct painting {
    surface face;
    lit_block pending[WICK_MOST_LOOKUPS]; // All have the texture of `placed`.
    wick_lookup lookups[WICK_MOST_LOOKUPS];
    int pending_count;
    const wick_solid_pass *pass;
    const wick_placed_part *placed;
    wick_tile *tile;
    wick_visibility *seen;
    lighting lights;
} painting;

WICK_INLINE wick_vec3 multiply(wick_vec3 a, wick_vec3 b)
{
    return (wick_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static void set_up_lighting(lighting *lights, const wick_solid_pass *pass, const wick_solid *solid)
{
    lights->solid = solid;
    lights->unlit = wick_vec3_add(solid->glow, multiply(solid->color, solid->ambient));
    lights->sight =
        (wick_sight){pass->sight.spread, wick_vec3_step(pass->sight.offset, solid->position, pass->sight.spread)};
    lights->count = 0;
    const size_t listed = pass->list->light_count - WICK_MIN(solid->first_light, pass->list->light_count);
    for (size_t i = 0; i < WICK_MIN(WICK_MIN(solid->light_count, listed), WICK_MAX_SOLID_LIGHTS); i++) {
        const wick_light *light = &pass->list->lights[solid->first_light + i];
        lamp made = {wick_vec3_subtract(light->position, solid->position), multiply(light->color, solid->color),
                     1.0f / (light->radius * light->radius)};
        if (light->radius > 0 && wick_vec3_is_finite(made.color)) {
            lights->lamps[lights->count++] = made;
        }
    }
}

WICK_INLINE wick_vf3 along_axes(const wick_vec3 axes[3], wick_vf3 vector)
{
    return wick_vf3_step(
        wick_vf3_step(wick_vf3_scale(wick_vf3_all(axes[0]), vector.x), wick_vf3_all(axes[1]), vector.y),
        wick_vf3_all(axes[2]), vector.z);
}

WICK_INLINE void vary(wick_varying values[3], const wick_vf3 corners[3])
{
    values[0] = wick_varying_of(corners[0].x, corners[1].x, corners[2].x);
    values[1] = wick_varying_of(corners[0].y, corners[1].y, corners[2].y);
    values[2] = wick_varying_of(corners[0].z, corners[1].z, corners[2].z);
}

// A vertex in each lane, with its color made linear.
typedef struct vertices {
    wick_vf3 position, normal, color;
    wick_uv place;
} vertices;

WICK_INLINE vertices spread_vertex(const wick_vertex *vertex, const float linear[256])
{
    return (vertices){
        wick_vf3_all(vertex->position),
        wick_vf3_all(vertex->normal),
        wick_vf3_all((wick_vec3){linear[vertex->color[0]], linear[vertex->color[1]], linear[vertex->color[2]]}),
        {wick_vf_all(vertex->u), wick_vf_all(vertex->v)}};
}

// Of the part's triangles with these numbers.
WICK_INLINE vertices gather_vertices(const wick_part *part, const int32_t *triangles, int corner,
                                     const float linear[256])
{
    int32_t places[WICK_LANES];
    uint32_t colors[WICK_LANES];
    for (int lane = 0; lane < WICK_LANES; lane++) {
        uint32_t index = part->indices[3 * triangles[lane] + corner];
        places[lane] = (int32_t)(index * (sizeof(wick_vertex) / sizeof(uint32_t)));
        memcpy(&colors[lane], part->vertices[index].color, sizeof colors[lane]);
    }
    wick_vu words[8], color = wick_vu_load(colors);
    wick_vu_gather_quads((const uint32_t *)part->vertices, places, words);
    wick_vu_gather_quads((const uint32_t *)part->vertices + 4, places, words + 4);
    return (vertices){{wick_vf_from_bits(words[0]), wick_vf_from_bits(words[1]), wick_vf_from_bits(words[2])},
                      {wick_vf_from_bits(words[3]), wick_vf_from_bits(words[4]), wick_vf_from_bits(words[5])},
                      {wick_vf_gather(linear, wick_pixel_channel(color, 0)),
                       wick_vf_gather(linear, wick_pixel_channel(color, 1)),
                       wick_vf_gather(linear, wick_pixel_channel(color, 2))},
                      {wick_vf_from_bits(words[6]), wick_vf_from_bits(words[7])}};
}

WICK_INLINE void map_texture(wick_mapping *mapping, const painting *job, const vertices corners[3])
{
    const float(*rows)[4] = job->placed->rows;
    wick_vf3 seen[3];
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        wick_vf3 point = corners[i].position;
        seen[i] = wick_corner_in_tile((wick_vf3){wick_screen_row(rows[0], point), wick_screen_row(rows[1], point),
                                                 wick_screen_row(rows[2], point)},
                                      job->tile);
    }
    wick_facets facets;
    wick_set_up_triangles(&facets, seen[0], seen[1], seen[2]);
    wick_map_triangles(mapping, (wick_uv[]){corners[0].place, corners[1].place, corners[2].place}, facets.weights);
}

WICK_INLINE void set_up_surface(painting *job, const vertices corners[3])
{
    surface *made = &job->face;
    const wick_placed_part *placed = job->placed;
    const wick_vec3 tint = placed->part->color;
    wick_vf3 positions[3], normals[3], colors[3];
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        positions[i] = along_axes(placed->solid->axes, corners[i].position);
        normals[i] = along_axes(placed->normal_axes, corners[i].normal);
        colors[i] = (wick_vf3){corners[i].color.x * tint.x, corners[i].color.y * tint.y, corners[i].color.z * tint.z};
    }
    // The normals are turned to the side of the triangle's plane that the camera is on.
    const wick_sight sight = job->lights.sight;
    wick_vf3 plane =
        wick_vf3_cross(wick_vf3_subtract(positions[1], positions[0]), wick_vf3_subtract(positions[2], positions[0]));
    wick_vf3 ray = wick_vf3_step(wick_vf3_all(sight.offset), positions[0], wick_vf_all(sight.spread));
    wick_vf3 mean = wick_vf3_add(wick_vf3_add(normals[0], normals[1]), normals[2]);
    wick_mask turned = wick_vf_less(wick_vf_all(0.0f), wick_vf3_dot(plane, ray)) ^
                       wick_vf_less(wick_vf3_dot(plane, mean), wick_vf_all(0.0f));
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        normals[i] = wick_vf3_scale(normals[i], wick_vf_select(turned, wick_vf_all(-1.0f), wick_vf_all(1.0f)));
    }
    vary(made->position, positions);
    vary(made->normal, normals);
    vary(made->albedo, colors);
    if (placed->mipmaps) {
        map_texture(&made->mapping, job, corners);
    }
}

WICK_INLINE wick_vf3 vector_at(const wick_varying values[3], const wick_vf shares[2])
{
    return (wick_vf3){wick_varying_at(values[0], shares), wick_varying_at(values[1], shares),
                      wick_varying_at(values[2], shares)};
}

WICK_INLINE wick_vf3 light_at(const lighting *lights, const surface *face, const wick_vf shares[2])
{
    const wick_vf zero = wick_vf_all(0.0f);
    const wick_vf3 position = vector_at(face->position, shares), normal = vector_at(face->normal, shares);
    const wick_vf squared_normal = wick_vf3_dot(normal, normal);
    wick_vf3 sum = wick_vf3_all(lights->unlit);
    for (const lamp *light = lights->lamps; light < lights->lamps + lights->count; light++) {
        wick_vf3 toward = wick_vf3_subtract(wick_vf3_all(light->position), position);
        wick_vf squared = wick_vf3_dot(toward, toward), left = 1.0f - squared * light->per_squared_radius;
        wick_vf facing = wick_vf3_dot(normal, toward);
        wick_mask reached = wick_vf_less(zero, left) & wick_vf_less(zero, facing);
        if (wick_mask_bits(reached)) {
            wick_vf share = facing / wick_vf_sqrt(squared * squared_normal + 0x1p-100f) * (left * left);
            sum = wick_vf3_step(sum, wick_vf3_all(light->color), wick_vf_where(reached, share));
        }
    }
    return sum;
}

WICK_INLINE void store_light(wick_tile *tile, int at, wick_mask own, const wick_vf color[3])
{
    WICK_UNROLL
    for (int plane = 0; plane < WICK_COVERAGE; plane++) {
        wick_replace_block(tile->planes[plane] + at, own,
                           wick_vf_clamp(color[plane], WICK_DARKEST_MATTER, BRIGHTEST_SOLID));
    }
}

static void add_textures(painting *job)
{
    wick_read_repeating(job->placed->mipmaps, job->lookups, job->pending_count);
    for (int i = 0; i < job->pending_count; i++) {
        const lit_block *block = &job->pending[i];
        const wick_vf *texel = job->lookups[i].texel;
        wick_vf color[3];
        wick_vf per_alpha = job->placed->has_holes ? 1.0f / texel[WICK_COVERAGE] : wick_vf_all(1.0f);
        WICK_UNROLL
        for (int plane = 0; plane < WICK_COVERAGE; plane++) {
            color[plane] = block->color[plane] * (texel[plane] * per_alpha);
        }
        store_light(job->tile, block->at, block->own, color);
    }
    job->pending_count = 0;
}

// Lights its `own` pixels of a block, and takes their numbers off them.
WICK_INLINE void paint_block(painting *job, int column, int row, wick_mask own)
{
    const surface *face = &job->face;
    wick_visibility *seen = job->seen;
    const int place = wick_block_place(column, row), at = row * WICK_TILE_WIDTH + column;
    wick_vi_store(seen->numbers + place, wick_vi_load(seen->numbers + place) | own);
    const wick_vf shares[2] = {wick_vf_load(seen->shares[0] + place), wick_vf_load(seen->shares[1] + place)};
    const wick_vf3 light = light_at(&job->lights, face, shares), albedo = vector_at(face->albedo, shares);
    const wick_vf color[3] = {light.x * albedo.x, light.y * albedo.y, light.z * albedo.z};
    if (!job->placed->mipmaps) {
        store_light(job->tile, at, own, color);
        return;
    }
    wick_find_lookup(&job->lookups[job->pending_count], &face->mapping, job->placed->mipmaps,
                     wick_block_columns(column), wick_block_y(row), shares, own);
    lit_block *block = &job->pending[job->pending_count++];
    WICK_UNROLL
    for (int plane = 0; plane < WICK_COVERAGE; plane++) {
        block->color[plane] = color[plane];
    }
    block->own = own;
    block->at = at;
    if (job->pending_count == WICK_MOST_LOOKUPS) {
        add_textures(job);
    }
}

// All that one triangle holds.
WICK_NOINLINE static void paint_large(painting *job, int32_t number, wick_rectangle window)
{
    const wick_triangle triangle = wick_find_triangle(job->pass, (uint32_t)number);
    vertices corners[3];
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        corners[i] = spread_vertex(triangle.corners[i], job->pass->linear);
    }
    set_up_surface(job, corners);
    for (int row = window.top; row < window.bottom; row += WICK_BLOCK_HEIGHT) {
        for (int column = window.left; column < window.right; column += WICK_BLOCK_WIDTH) {
            wick_mask own =
                wick_vi_equal(wick_vi_load(job->seen->numbers + wick_block_place(column, row)), wick_vi_all(number));
            if (wick_mask_bits(own)) {
                paint_block(job, column, row, own);
            }
        }
    }
}

// All that the part holds of one block. Each pixel gets the bits that paint_large would give it.
WICK_NOINLINE static void paint_small(painting *job, int column, int row)
{
    const wick_part *part = job->placed->part;
    wick_vi numbers = wick_vi_load(job->seen->numbers + wick_block_place(column, row)) - (int32_t)job->placed->first;
    wick_mask own =
        wick_vi_less(wick_vi_all(-1), numbers) & wick_vi_less(numbers, wick_vi_all((int32_t)part->triangle_count));
    int32_t triangles[WICK_LANES];
    wick_vi_store(triangles, numbers & own);
    vertices corners[3];
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        corners[i] = gather_vertices(part, triangles, i, job->pass->linear);
    }
    set_up_surface(job, corners);
    paint_block(job, column, row, own);
}

// Paints at least the pixels of the block that this triangle holds.
static void paint_from(painting *job, int32_t number, int column, int row)
{
    const wick_solid_pass *pass = job->pass;
    const wick_placed_part *placed = wick_find_owner(pass, (uint32_t)number);
    if (job->pending_count > 0 && placed->mipmaps != job->placed->mipmaps) {
        add_textures(job);
    }
    job->placed = placed;
    if (job->lights.solid != placed->solid) {
        set_up_lighting(&job->lights, pass, placed->solid);
    }
    wick_rectangle window = wick_solid_window(((const wick_pixel_box *)pass->boxes.data)[number], job->tile);
    // Rounding can give a triangle a pixel that is just outside its box.
    bool within = column < window.right && row < window.bottom;
    if (within && (window.right - window.left) * (window.bottom - window.top) >= LARGE_WINDOW) {
        paint_large(job, number, window);
    } else {
        paint_small(job, column, row);
    }
}

static void shade(const wick_solid_pass *pass, wick_tile *tile, wick_visibility *seen)
{
    wick_tile_light(tile);
    tile->covered = true;
    for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at += WICK_LANES) {
        wick_mask hidden = wick_vf_less(wick_vf_load(seen->distances + at), wick_vf_all(INFINITY));
        wick_vf_store(tile->planes[WICK_COVERAGE] + at, wick_vf_where(hidden, wick_vf_all(1.0f)));
    }
    painting job;
    job.pass = pass;
    job.tile = tile;
    job.seen = seen;
    job.placed = pass->parts.data;
    job.lights.solid = NULL;
    job.pending_count = 0;
    for (int row = 0; row < WICK_TILE_HEIGHT; row += WICK_BLOCK_HEIGHT) {
        for (int column = 0; column < WICK_TILE_WIDTH; column += WICK_BLOCK_WIDTH) {
            const int32_t *numbers = seen->numbers + wick_block_place(column, row);
            for (unsigned waiting; (waiting = wick_mask_bits(wick_vi_less(wick_vi_all(-1), wick_vi_load(numbers))));) {
                int first_lane = wick_count_lanes(~waiting & (waiting - 1));
                paint_from(&job, numbers[first_lane], column, row);
            }
        }
    }
    if (job.pending_count > 0) {
        add_textures(&job);
    }
}

const wick_solid_shade_kernels WICK_KERNEL(wick_solid_shade_kernels) = {shade};
