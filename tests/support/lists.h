// Reading draw lists.
#ifndef WICK_TESTS_SUPPORT_LISTS_H
#define WICK_TESTS_SUPPORT_LISTS_H

#include "base/lanes_pack.h"
#include "support/scene.h"

static inline const wick_draw_list *scene_draw(scene *s, const wick_camera *camera)
{
    const wick_draw_list *list = wick_view_draw(s->view, s->world, camera);
    assert_int_equal(list->status, WICK_OK);
    return list;
}

// Draws a square picture on black. With no bloom or tone curve, an opaque sprite has its own color.
static inline void scene_render(scene *s, const wick_camera *camera, int side, void *pixels)
{
    wick_raster *raster = wick_raster_create(NULL, NULL);
    wick_surface surface = {.pixels = pixels, .width = side, .height = side};
    wick_draw_list list = *scene_draw(s, camera);
    list.post = (wick_post){.exposure = 1, .tonemap = WICK_TONEMAP_NONE};
    assert_true(wick_raster_draw(raster, &list, &surface, NULL));
    wick_raster_destroy(raster);
}

// Spawns another effect, and starts it.
static inline wick_id scene_add(scene *s, const char *text, wick_vec3 position, int32_t order)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.position = position;
    def.order = order;
    wick_effect *effect = effect_from(text);
    wick_id id = wick_spawn(s->world, effect, &def, NULL);
    wick_effect_destroy(effect);
    wick_world_update(s->world, 0);
    return id;
}

static inline wick_vec3 place_in(const wick_batch *batch, size_t index)
{
    return (wick_vec3){batch->x[index], batch->y[index], batch->z[index]};
}

static inline float channel_in(const wick_batch *batch, size_t index, int channel)
{
    return wick_vf_from_half(batch->color[4 * index + channel]);
}

#endif
