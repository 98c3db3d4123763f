#include "bake/seam.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"

// The first frames stand for all, and small pictures for them.
#define MOST_LOOKS 64
#define SIDE 96
#define PICTURE_BYTES (4 * SIDE * SIDE)

// A frame is as good as any if its step and its light are within this share of the means.
#define CLOSE_ENOUGH 0.15

typedef struct look {
    double light, step; // The step is from the frame before.
} look;

typedef struct viewer {
    wick_view *view;
    wick_raster *raster;
    uint8_t (*pictures)[PICTURE_BYTES]; // The last two.
} viewer;

static bool take_looks(wick_bake_run *run, const viewer *eye, look *looks, int count, wick_error *error)
{
    wick_surface surface = run->def.surface;
    int longer = WICK_MAX(surface.width, surface.height);
    surface.width = WICK_MAX(surface.width * SIDE / longer, 1);
    surface.height = WICK_MAX(surface.height * SIDE / longer, 1);
    surface.premultiplied = true;
    for (int frame = 0; frame <= count; frame++) {
        const uint8_t *before = eye->pictures[~frame & 1], *now = surface.pixels = eye->pictures[frame & 1];
        const wick_draw_list *list = wick_bake_run_list(run, eye->view, frame, 0, error);
        if (!list || !wick_raster_draw(eye->raster, list, &surface, error)) {
            return false;
        }
        int light = 0, step = 0;
        for (int i = 0; i < 4 * surface.width * surface.height; i++) {
            light += surface.transparent ? now[i] : i % 4 < 3 ? abs(now[i] - surface.background[i % 4]) : 0;
            step += abs(now[i] - before[i]);
        }
        looks[frame] = (look){light, step};
    }
    return true;
}

static int plainest(const look *looks, int count)
{
    look mean = {1e-9, 1e-9};
    for (int frame = 1; frame <= count; frame++) {
        mean.light += looks[frame].light / count;
        mean.step += looks[frame].step / count;
    }
    int best = 1;
    double least = INFINITY;
    for (int frame = 1; frame <= count && least > CLOSE_ENOUGH; frame++) {
        double oddness = fmax(fabs(looks[frame].step / mean.step - 1), 1 - looks[frame].light / mean.light);
        best = oddness < least ? frame : best;
        least = fmin(oddness, least);
    }
    return best;
}

bool wick_find_plain_frame(wick_bake_run *run, int *frame, wick_error *error)
{
    const wick_baker_def *def = &run->def;
    viewer eye = {.pictures = wick_allocate_zeroed(&def->allocator, 2, PICTURE_BYTES)};
    look looks[MOST_LOOKS + 1];
    int count = WICK_MIN(def->frames.count, MOST_LOOKS);
    bool done = (eye.pictures || wick_fail_memory(error)) && wick_bake_run_equip(run, &eye.view, &eye.raster, error) &&
                take_looks(run, &eye, looks, count, error);
    *frame = done ? plainest(looks, count) : 0;
    wick_raster_destroy(eye.raster);
    wick_view_destroy(eye.view);
    wick_release(&def->allocator, eye.pictures);
    return done;
}
