// What a baker shows: which instants, from where, and the worlds that are on their way to them.
#ifndef WICK_BAKE_RUN_H
#define WICK_BAKE_RUN_H

#include <wick/baker.h>

typedef struct wick_track {
    wick_world *world; // NULL until it is first needed.
    int64_t clock;
} wick_track;

typedef struct wick_run_plan {
    wick_bake_plan shown;
    double period;   // 0 unless it loops.
    int64_t start;   // The time of frame 0.
    int fade_frames; // How many of the last frames fade into those before frame 0.
} wick_run_plan;

typedef struct wick_bake_run {
    wick_baker_def def;
    wick_effect *effect;
    wick_run_plan plan;
    wick_track main, lead_in; // The second is for the frames before frame 0.
} wick_bake_run;

// Release the run afterwards, whatever the result. `def` is valid.
bool wick_bake_run_plan(wick_bake_run *run, const wick_effect *effect, const wick_baker_def *def, wick_error *error);
bool wick_bake_run_copy(wick_bake_run *run, const wick_bake_run *from, const wick_baker_def *def, wick_error *error);
void wick_bake_run_release(wick_bake_run *run);

// Makes a view and a renderer as the run's definition says. The caller destroys both, whatever the result.
bool wick_bake_run_equip(const wick_bake_run *run, wick_view **view, wick_raster **raster, wick_error *error);

// The world at `share` of the way from `frame`, which may be negative, to the next. NULL on failure.
const wick_world *wick_bake_run_reach(wick_bake_run *run, int frame, double share, wick_error *error);

// The same as the camera sees it.
const wick_draw_list *wick_bake_run_list(wick_bake_run *run, wick_view *view, int frame, double share,
                                         wick_error *error);

#endif
