// What --instances asks for: copies of the effect on a grid.
#ifndef WICK_CLI_INSTANCES_H
#define WICK_CLI_INSTANCES_H

#include "cli/player.h"

typedef struct wick_placement {
    wick_id id;
    wick_vec3 position;
} wick_placement;

// Replaces the instance `single`, which shows how much room and memory one takes, by a grid of about this width over
// its height, or by one column if that is 0. The player's clock returns to 0.
bool wick_instances_spawn(wick_player *player, wick_id single, const wick_options *options, float aspect,
                          wick_error *error);

// The same, and it fills in a placement for each, unless `placements` is NULL.
bool wick_instances_place(wick_player *player, wick_id single, const wick_options *options, float aspect,
                          wick_placement *placements, wick_error *error);

#endif
