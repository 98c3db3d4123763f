// Fits a camera around what a run shows.
#include "bake/framing.h"

#include <wick/raster.h>

#include "bake/glow.h"
#include "bake/survey.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/vec3.h"
#include "effect/description.h"

// Enough for the bloom of all but the brightest.
#define MARGIN 1.1f

static wick_camera camera_around(const wick_survey *survey, float aspect)
{
    const wick_projection *front = &survey->projection;
    wick_vec3 target = {0};
    float extents[3] = {0};
    for (int axis = 0; axis < 3 && survey->count > 0; axis++) {
        target = wick_vec3_step(target, survey->axes[axis], 0.5f * (survey->low[axis] + survey->high[axis]));
        extents[axis] = survey->high[axis] - survey->low[axis];
    }
    float height = MARGIN * WICK_MAX(extents[1], extents[0] / aspect);
    if (!(height > 0)) {
        // Nothing has a size, so show as much as the list does without a camera.
        height = 2 / (float)wick_vec3_length((wick_vec3){front->clip_y[0], front->clip_y[1], front->clip_y[2]});
    }
    // Far from the origin, a short step back would be lost to rounding.
    float distance = extents[2] + height + fabsf(wick_vec3_dot(target, front->forward));
    return wick_camera_orthographic(wick_vec3_step(target, front->forward, -distance), target, height);
}

WICK_NOINLINE bool wick_fit_camera(const wick_world *world, wick_frames frames, float aspect, bool with_scenes,
                                   const wick_world_def *def, wick_camera *camera, wick_error *error)
{
    if (!(frames.count >= 1 && frames.interval >= 0 && frames.interval * frames.count <= WICK_MAX_SECONDS)) {
        return wick_fail(error, WICK_ERROR_INVALID, "cannot fit a camera to %d frames that are %g seconds apart",
                         frames.count, frames.interval);
    }
    if (!(aspect >= 1.0f / WICK_MAX_SURFACE_SIZE && aspect <= WICK_MAX_SURFACE_SIZE)) {
        return wick_fail(error, WICK_ERROR_INVALID, "aspect is %g; it must be from 1/%d to %d", aspect,
                         WICK_MAX_SURFACE_SIZE, WICK_MAX_SURFACE_SIZE);
    }
    wick_eye eye = {.def = def ? *def : wick_default_world_def()};
    wick_survey survey = wick_empty_survey(world);
    survey.eye = &eye;
    wick_view *view = wick_survey_view_create(def, error);
    bool done = view && wick_survey_add(&survey, view, world, error);
    if (done && frames.count > 1) {
        wick_world *future = wick_world_create(def, error);
        done = future && wick_world_copy(future, world, error);
        for (int i = 1; done && i < frames.count; i++) {
            wick_survey_step(future, frames, i);
            done = wick_survey_add(&survey, view, future, error);
        }
        wick_world_destroy(future);
    }
    wick_view_destroy(view);
    done = done && (!with_scenes || wick_survey_add_scenes(&survey, world, def, error));
    if (done) {
        wick_camera fitted = camera_around(&survey, aspect);
        done = !survey.blooms || wick_make_room_for_glow(world, frames, aspect, &eye, &fitted, error);
        if (done) {
            *camera = fitted;
        }
    }
    wick_eye_release(&eye);
    return done;
}

bool wick_bake_grid_size(const wick_effect *effect, int *width, int *height)
{
    wick_description *description = wick_effect_share(effect, NULL);
    if (!description) {
        return false;
    }
    const wick_layer_description *only = NULL;
    int visible = 0;
    for (int i = 0; i < description->layer_count; i++) {
        if (description->layers[i].visible) {
            only = &description->layers[i];
            visible++;
        }
    }
    bool fills =
        visible == 1 && wick_layer_is_grid(only) && !description->camera.given && description->scene.count == 0;
    if (fills && width && height) {
        *width = only->grid.width;
        *height = only->grid.height;
    }
    wick_description_release(description);
    return fills;
}

bool wick_bake_camera(const wick_world *world, wick_frames frames, float aspect, const wick_world_def *def,
                      wick_camera *camera, wick_error *error)
{
    if (!world || !camera) {
        return wick_fail(error, WICK_ERROR_INVALID, "the %s is NULL", world ? "camera" : "world");
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done = wick_fit_camera(world, frames, aspect, true, def, camera, error);
    wick_float_mode_leave(host);
    return done;
}
