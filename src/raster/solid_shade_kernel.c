// Lights the triangles that show in a tile. One that is wholly hidden costs nothing here.
#include "base/lanes_vec3.h"
#include "raster/solid_triangles.h"

// The most that a half float holds, as for a sprite.
#define BRIGHTEST_SOLID 65504.0f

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

typedef struct surface {
    wick_varying position[3], normal[3], albedo[3];
} surface;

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

WICK_INLINE wick_vec3 along_axes(const wick_vec3 axes[3], wick_vec3 vector)
{
    return wick_vec3_step(wick_vec3_step(wick_vec3_scale(axes[0], vector.x), axes[1], vector.y), axes[2], vector.z);
}

WICK_INLINE void vary(wick_varying values[3], const wick_vec3 corners[3])
{
    values[0] = wick_varying_of(corners[0].x, corners[1].x, corners[2].x);
    values[1] = wick_varying_of(corners[0].y, corners[1].y, corners[2].y);
    values[2] = wick_varying_of(corners[0].z, corners[1].z, corners[2].z);
}

WICK_INLINE void set_up_surface(surface *made, const wick_solid_pass *pass, const wick_triangle *triangle,
                                const lighting *lights)
{
    const wick_placed_part *placed = triangle->placed;
    wick_vec3 positions[3], normals[3], colors[3];
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        const wick_vertex *vertex = triangle->corners[i];
        const uint8_t *color = vertex->color;
        positions[i] = along_axes(placed->solid->axes, vertex->position);
        normals[i] = along_axes(placed->normal_axes, vertex->normal);
        colors[i] = multiply(placed->part->color,
                             (wick_vec3){pass->linear[color[0]], pass->linear[color[1]], pass->linear[color[2]]});
    }
    // The normals are turned to the side of the triangle's plane that the camera is on.
    wick_vec3 plane =
        wick_vec3_cross(wick_vec3_subtract(positions[1], positions[0]), wick_vec3_subtract(positions[2], positions[0]));
    wick_vec3 ray = wick_vec3_step(lights->sight.offset, positions[0], lights->sight.spread);
    wick_vec3 mean = wick_vec3_add(wick_vec3_add(normals[0], normals[1]), normals[2]);
    float side = (wick_vec3_dot(plane, ray) > 0) == (wick_vec3_dot(plane, mean) < 0) ? 1.0f : -1.0f;
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        normals[i] = wick_vec3_scale(normals[i], side);
    }
    vary(made->position, positions);
    vary(made->normal, normals);
    vary(made->albedo, colors);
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

// Lights the pixels that the triangle holds, and takes its mark off them.
WICK_INLINE void paint(wick_tile *tile, wick_visibility *seen, uint32_t number, wick_rectangle window,
                       const lighting *lights, const surface *face, const wick_mapping *mapping)
{
    const wick_vi mark = (wick_vi)wick_vf_bits(wick_number_mark(number));
    for (int row = window.top; row < window.bottom; row += WICK_BLOCK_HEIGHT) {
        for (int column = window.left; column < window.right; column += WICK_BLOCK_WIDTH) {
            const int at = row * WICK_TILE_WIDTH + column;
            wick_mask own =
                wick_vi_equal((wick_vi)wick_vf_bits(wick_block_load(seen->numbers + at, WICK_TILE_WIDTH)), mark);
            if (!wick_mask_bits(own)) {
                continue;
            }
            wick_replace_block(seen->numbers + at, own, wick_vf_all(0.0f));
            const wick_vf shares[2] = {wick_block_load(seen->shares[0] + at, WICK_TILE_WIDTH),
                                       wick_block_load(seen->shares[1] + at, WICK_TILE_WIDTH)};
            wick_vf3 light = light_at(lights, face, shares), albedo = vector_at(face->albedo, shares);
            wick_vf color[3] = {light.x * albedo.x, light.y * albedo.y, light.z * albedo.z};
            if (mapping) {
                wick_vf texel[4];
                wick_sample_mapping(mapping, wick_block_columns(column), wick_block_y(row), shares, own, texel);
                wick_vf per_alpha = 1.0f / texel[WICK_COVERAGE];
                WICK_UNROLL
                for (int plane = 0; plane < WICK_COVERAGE; plane++) {
                    color[plane] *= texel[plane] * per_alpha;
                }
            }
            WICK_UNROLL
            for (int plane = 0; plane < WICK_COVERAGE; plane++) {
                wick_replace_block(tile->planes[plane] + at, own,
                                   wick_vf_clamp(color[plane], WICK_DARKEST_MATTER, BRIGHTEST_SOLID));
            }
        }
    }
}

WICK_NOINLINE static void paint_textured(wick_tile *tile, wick_visibility *seen, uint32_t number, wick_rectangle window,
                                         const lighting *lights, const surface *face, const wick_triangle *triangle)
{
    const float(*rows)[4] = triangle->placed->rows;
    wick_vf3 corners[3];
    WICK_UNROLL
    for (int i = 0; i < 3; i++) {
        wick_vf3 point = wick_vf3_all(triangle->corners[i]->position);
        corners[i] = wick_corner_in_tile((wick_vf3){wick_screen_row(rows[0], point), wick_screen_row(rows[1], point),
                                                    wick_screen_row(rows[2], point)},
                                         tile);
    }
    wick_facets facets;
    wick_set_up_triangles(&facets, corners[0], corners[1], corners[2]);
    wick_mapping mapping;
    wick_map_triangle(&mapping, triangle, &facets, 0);
    paint(tile, seen, number, window, lights, face, &mapping);
}

static void shade_triangle(const wick_solid_pass *pass, wick_tile *tile, wick_visibility *seen, uint32_t number,
                           lighting *lights)
{
    const wick_triangle triangle = wick_find_triangle(pass, number);
    if (lights->solid != triangle.placed->solid) {
        set_up_lighting(lights, pass, triangle.placed->solid);
    }
    surface face;
    set_up_surface(&face, pass, &triangle, lights);
    wick_rectangle window;
    (void)wick_find_window(((const wick_pixel_box *)pass->boxes.data)[number], tile, &window);
    if (triangle.placed->mipmaps) {
        paint_textured(tile, seen, number, window, lights, &face, &triangle);
    } else {
        paint(tile, seen, number, window, lights, &face, NULL);
    }
}

static void shade(const wick_solid_pass *pass, wick_tile *tile, wick_visibility *seen)
{
    wick_tile_light(tile);
    tile->covered = true;
    lighting lights = {0};
    for (int at = 0; at < WICK_TILE_WIDTH * WICK_TILE_HEIGHT; at += WICK_LANES) {
        wick_mask hidden = wick_vf_less(wick_vf_load(seen->distances + at), wick_vf_all(INFINITY));
        wick_vf_store(tile->planes[WICK_COVERAGE] + at, wick_vf_where(hidden, wick_vf_all(1.0f)));
        unsigned waiting = wick_mask_bits(wick_vf_less(wick_vf_all(0.0f), wick_vf_load(seen->numbers + at)));
        for (int lane = 0; waiting; waiting >>= 1, lane++) {
            uint32_t mark;
            memcpy(&mark, seen->numbers + at + lane, sizeof mark);
            if (mark) {
                shade_triangle(pass, tile, seen, mark - WICK_FIRST_MARK, &lights);
            }
        }
    }
}

const wick_solid_shade_kernels WICK_KERNEL(wick_solid_shade_kernels) = {shade};
