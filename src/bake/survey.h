// Measures what a draw list shows, along the right, up and forward of its projection.
#ifndef WICK_BAKE_SURVEY_H
#define WICK_BAKE_SURVEY_H

#include "bake/eye.h"
#include "bake/sequence.h"
#include "base/clock.h"

typedef struct wick_survey {
    // Of the grids, and the sprites and volumes that are bright or opaque enough to see. The rest describes those.
    size_t count;
    size_t cold_grids; // Those of the count that have no heat in them.
    float low[3], high[3];
    double presence; // The sum of each one's area times its weight, which is 1 at most.
    wick_projection projection;
    wick_vec3 axes[3]; // Its right, up and forward.
    bool blooms;
    wick_world_stats before; // As the survey began.
    wick_eye *eye;           // With one, a flame reaches as far as its light. Otherwise, as far as its sprites.
} wick_survey;

// A world that lacks memory carries on without a birth, a field or a collider, and is then no longer the effect's.
// Fails if that has happened since it had the stats `before`.
bool wick_check_nothing_lost(const wick_world *world, wick_world_stats before, wick_error *error);

wick_survey wick_empty_survey(const wick_world *world);

// Adds the world as it is now.
bool wick_survey_add(wick_survey *survey, wick_view *view, const wick_world *world, wick_error *error);

wick_view *wick_survey_view_create(const wick_world_def *def, wick_error *error);

// Advances the world from frame `index - 1` to frame `index`.
void wick_survey_step(wick_world *world, wick_frames frames, int index);

// The survey's own view hides scenes. This adds them last, but for a ground or a wall that would dwarf the rest.
bool wick_survey_add_scenes(wick_survey *survey, const wick_world *world, const wick_world_def *def, wick_error *error);

#endif
