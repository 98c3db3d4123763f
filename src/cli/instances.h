// What --instances asks for: copies of the effect on a grid.
#ifndef WICK_CLI_INSTANCES_H
#define WICK_CLI_INSTANCES_H

#include "cli/player.h"

// Replaces the instance `single`, which shows how much room and memory one takes, by a grid of about this width over
// its height, or by one column if that is 0. The player's clock returns to 0.
bool wick_instances_spawn(wick_player *player, wick_id single, const wick_options *options, float aspect,
                          wick_error *error);

#endif
