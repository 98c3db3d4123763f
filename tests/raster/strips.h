// Ribbons, planes and perspective, for the scenes of scene.h.
#ifndef WICK_TESTS_RASTER_STRIPS_H
#define WICK_TESTS_RASTER_STRIPS_H

#include "raster/scene.h"

#define WHITE_LIGHT                                                                                                    \
    {                                                                                                                  \
        1, 1, 1, 0                                                                                                     \
    }

typedef struct ribbon_point {
    float x, y, z, side_x, side_y, along;
    wick_color color;
} ribbon_point;

static inline wick_batch *last_batch(scene *stage)
{
    return &stage->batches[stage->list.batch_count - 1];
}

// A stretched sprite has arrays enough to hold a point, under other names.
static inline wick_batch as_ribbon(wick_batch from)
{
    return (wick_batch){.type = WICK_BATCH_RIBBON,
                        .count = from.count,
                        .texture = from.texture,
                        .blend = from.blend,
                        .x = from.x,
                        .y = from.y,
                        .z = from.z,
                        .color = from.color,
                        .side_x = from.stretch_x,
                        .side_y = from.stretch_y,
                        .side_z = from.stretch_z,
                        .along = from.size};
}

static inline void scene_add_ribbon(scene *stage, wick_texture *texture, const ribbon_point *points, size_t count)
{
    sprite *sprites = calloc(count + 1, sizeof *sprites);
    assert_non_null(sprites);
    for (size_t i = 0; i < count; i++) {
        ribbon_point at = points[i];
        sprites[i] = (sprite){at.x, at.y, at.along, at.color, 0, at.side_x, at.side_y, at.z};
    }
    scene_add(stage, texture, STRETCHED, sprites, count);
    free(sprites);
    *last_batch(stage) = as_ribbon(*last_batch(stage));
}

// The sprites' `rotation` is taken as their frame.
static inline void scene_add_frames(scene *stage, wick_texture *texture, const sprite *sprites, size_t count)
{
    scene_add(stage, texture, ROTATED, sprites, count);
    last_batch(stage)->frame = last_batch(stage)->rotation;
    last_batch(stage)->rotation = NULL;
}

static inline void lay_last_batch(scene *stage, wick_vec3 right, wick_vec3 up)
{
    last_batch(stage)->oriented = true;
    last_batch(stage)->right = right;
    last_batch(stage)->up = up;
}

// Looks along +z from the origin, with y still down. A point is at the middle pixel plus `focal` × (x, y) / z.
static inline void scene_use_perspective(scene *stage, float focal, float near)
{
    stage->list.projection = (wick_projection){.clip_x = {2 * focal / (float)stage->width, 0, 0, 0},
                                               .clip_y = {0, -2 * focal / (float)stage->height, 0, 0},
                                               .clip_w = {0, 0, 1, 0},
                                               .near_w = near,
                                               .right = {1, 0, 0},
                                               .up = {0, -1, 0},
                                               .forward = {0, 0, 1}};
}

static inline double scene_total_red(const scene *stage)
{
    wick_color *light = scene_light(stage, WICK_ISA_SCALAR);
    double total = 0;
    for (int i = 0; i < stage->width * stage->height; i++) {
        total += light[i].r;
    }
    free(light);
    return total;
}

static inline wick_texture *named_texture(const char *name)
{
    int index = 0;
    while (strcmp(wick_stock_texture_names[index], name) != 0) {
        index++;
    }
    return stock_texture(index);
}

#endif
