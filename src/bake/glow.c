#include "bake/glow.h"

#include "bake/survey.h"
#include "base/compiler.h"

#define MOST_FRAMES 64
#define MOST_LOOKS 16

// The most straight alpha that an edge may have, and how the view grows to that end.
#define FAINT_EDGE 3
#define WIDENING 1.1f
#define MOST_WIDENINGS 8

typedef struct viewer {
    wick_view *view;
    wick_eye *eye;
    wick_surface surface;
    int widenings;
} viewer;

static bool glows_at_edge(const wick_surface *surface, const uint8_t *pixels)
{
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

static bool widen_for(viewer *self, const wick_world *world, wick_camera *camera, wick_error *error)
{
    for (; self->widenings < MOST_WIDENINGS; self->widenings++, camera->height *= WIDENING) {
        if (!wick_eye_draw(self->eye, wick_view_draw(self->view, world, camera), self->surface, error)) {
            return false;
        }
        if (!glows_at_edge(&self->surface, self->eye->pixels)) {
            break;
        }
    }
    return true;
}

static bool widen_for_later(viewer *self, const wick_world *world, wick_frames frames, wick_camera *camera,
                            wick_error *error)
{
    int count = WICK_MIN(frames.count, MOST_FRAMES), stride = (count + MOST_LOOKS - 1) / MOST_LOOKS;
    wick_world *future = wick_world_create(&self->eye->def, error);
    bool done = future && wick_world_copy(future, world, error);
    for (int i = 1; done && i < count; i++) {
        wick_survey_step(future, frames, i);
        done = i % stride != 0 || widen_for(self, future, camera, error);
    }
    done = done && wick_check_nothing_lost(future, wick_world_get_stats(world), error);
    wick_world_destroy(future);
    return done;
}

bool wick_make_room_for_glow(const wick_world *world, wick_frames frames, float aspect, wick_eye *eye,
                             wick_camera *camera, wick_error *error)
{
    viewer self = {.eye = eye,
                   .surface = {.width = (int)(WICK_EYE_SIDE * WICK_MIN(aspect, 1)),
                               .height = (int)(WICK_EYE_SIDE / WICK_MAX(aspect, 1)),
                               .transparent = true}};
    // In a thinner strip, the sprites' own pixels reach the edge.
    if (WICK_MIN(self.surface.width, self.surface.height) < WICK_EYE_SIDE / 4) {
        return true;
    }
    self.view = wick_survey_view_create(&eye->def, error);
    bool done = self.view && widen_for(&self, world, camera, error) &&
                (frames.count == 1 || widen_for_later(&self, world, frames, camera, error));
    wick_view_destroy(self.view);
    return done;
}
