// Cameras, views and the CPU renderer.
#include <stdlib.h>

#include "web.h"

_Static_assert(offsetof(wick_camera, position) == 4 && offsetof(wick_camera, target) == 16 &&
                   offsetof(wick_camera, fov) == 28 && offsetof(wick_camera, height) == 32 &&
                   offsetof(wick_camera, aspect) == 36 && offsetof(wick_camera, near_distance) == 168 &&
                   offsetof(wick_camera, far_distance) == 172 && sizeof(wick_camera) == 176,
               "web/src/camera.ts has these places");

typedef struct web_raster {
    wick_raster *raster;
    void *pixels;
    size_t capacity;
} web_raster;

bool web_unpack_background(int32_t packed, uint8_t background[3])
{
    for (int i = 0; i < 3; i++) {
        background[i] = packed < 0 ? 0 : (uint8_t)(packed >> (16 - 8 * i));
    }
    return packed >= 0;
}

WEB_EXPORT bool web_fit_camera(const wick_world *world, int count, double interval, float aspect, wick_camera *camera,
                               wick_error *error)
{
    return wick_bake_camera(world, (wick_frames){count, interval}, aspect, NULL, camera, error);
}

WEB_EXPORT wick_view *web_view_create(uint32_t mask, bool hides_scenes, wick_error *error)
{
    return wick_view_create(&(wick_view_def){.mask = mask, .hides_scenes = hides_scenes}, error);
}

WEB_EXPORT web_raster *web_raster_create(wick_error *error)
{
    web_raster *self = calloc(1, sizeof *self);
    if (!self) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    self->raster = wick_raster_create(NULL, error);
    if (!self->raster) {
        free(self);
        return NULL;
    }
    return self;
}

WEB_EXPORT void web_raster_destroy(web_raster *self)
{
    wick_raster_destroy(self->raster);
    free(self->pixels);
    free(self);
}

// The pixels last until the next frame.
WEB_EXPORT void *web_raster_draw(web_raster *self, const wick_draw_list *list, int width, int height,
                                 int32_t background, wick_error *error)
{
    // A size that is out of range gets its message from the renderer.
    size_t size =
        4 * (size_t)WICK_CLAMP(width, 1, WICK_MAX_SURFACE_SIZE) * (size_t)WICK_CLAMP(height, 1, WICK_MAX_SURFACE_SIZE);
    if (size > self->capacity) {
        free(self->pixels);
        self->pixels = malloc(size);
        self->capacity = self->pixels ? size : 0;
    }
    if (!self->pixels) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    wick_surface surface = {.pixels = self->pixels, .width = width, .height = height};
    surface.transparent = !web_unpack_background(background, surface.background);
    return wick_raster_draw(self->raster, list, &surface, error) ? self->pixels : NULL;
}
