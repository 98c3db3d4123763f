#include "bake/glow.h"

#include <wick/raster.h>

#include "bake/survey.h"
#include "base/error.h"
#include "base/memory.h"

#define SIDE 96
#define MOST_FRAMES 64
#define MOST_LOOKS 16

// The most straight alpha that an edge may have, and how the view grows to that end.
#define FAINT_EDGE 3
#define WIDENING 1.1f
#define MOST_WIDENINGS 8

typedef struct viewer {
    wick_view *view;
    wick_raster *raster;
    wick_surface surface;
    int widenings;
} viewer;

static bool glows_at_edge(const wick_surface *surface)
{
    const uint8_t *pixels = surface->pixels;
    for (int y = 0; y < surface->height; y++) {
        int stride = y == 0 || y == surface->height - 1 ? 1 : surface->width - 1;
        for (int x = 0; x < surface->width; x += stride) {
            if (pixels[4 * (y * surface->width + x) + 3] > FAINT_EDGE) {
                return true;
            }
        }
    }
    return false;
}

static bool widen_for(viewer *eye, const wick_world *world, wick_camera *camera, wick_error *error)
{
    for (; eye->widenings < MOST_WIDENINGS; eye->widenings++, camera->height *= WIDENING) {
        if (!wick_raster_draw(eye->raster, wick_view_draw(eye->view, world, camera), &eye->surface, error)) {
            return false;
        }
        if (!glows_at_edge(&eye->surface)) {
            break;
        }
    }
    return true;
}

static bool widen_for_later(viewer *eye, const wick_world *world, wick_frames frames, const wick_world_def *def,
                            wick_camera *camera, wick_error *error)
{
    int count = WICK_MIN(frames.count, MOST_FRAMES), stride = (count + MOST_LOOKS - 1) / MOST_LOOKS;
    wick_world *future = wick_world_create(def, error);
    bool done = future && wick_world_copy(future, world, error);
    for (int i = 1; done && i < count; i++) {
        wick_survey_step(future, frames, i);
        done = i % stride != 0 || widen_for(eye, future, camera, error);
    }
    done = done && wick_check_nothing_lost(future, wick_world_get_stats(world), error);
    wick_world_destroy(future);
    return done;
}

bool wick_make_room_for_glow(const wick_world *world, wick_frames frames, float aspect, const wick_world_def *def,
                             wick_camera *camera, wick_error *error)
{
    wick_world_def settings = def ? *def : wick_default_world_def();
    viewer eye = {.surface = {.width = (int)(SIDE * WICK_MIN(aspect, 1)),
                              .height = (int)(SIDE / WICK_MAX(aspect, 1)),
                              .transparent = true}};
    // In a thinner strip, the sprites' own pixels reach the edge.
    if (WICK_MIN(eye.surface.width, eye.surface.height) < SIDE / 4) {
        return true;
    }
    eye.surface.pixels = wick_allocate(&settings.allocator, (size_t)SIDE * SIDE, 4);
    eye.view = eye.surface.pixels || wick_fail_memory(error) ? wick_survey_view_create(def, error) : NULL;
    eye.raster = eye.view
                     ? wick_raster_create(&(wick_raster_def){settings.allocator, settings.tasks, settings.isa}, error)
                     : NULL;
    bool done = eye.raster && widen_for(&eye, world, camera, error) &&
                (frames.count == 1 || widen_for_later(&eye, world, frames, def, camera, error));
    wick_raster_destroy(eye.raster);
    wick_view_destroy(eye.view);
    wick_release(&settings.allocator, eye.surface.pixels);
    return done;
}
