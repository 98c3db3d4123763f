#include "cli/instances.h"

#include <math.h>
#include <stdlib.h>

#define MOST_CELLS (8192 * 8192)

bool wick_instances_spawn(wick_player *player, wick_id single, const wick_options *options, float aspect,
                          wick_error *error)
{
    return wick_instances_place(player, single, options, aspect, NULL, error);
}

bool wick_instances_place(wick_player *player, wick_id single, const wick_options *options, float aspect,
                          wick_placement *placements, wick_error *error)
{
    double particles = (double)wick_world_particle_count(player->world) * options->instances;
    if (particles > WICK_MAX_PARTICLES) {
        return wick_fail(error, WICK_ERROR_LIMIT, "%d instances would hold %.0f particles; the most is %d",
                         options->instances, particles, WICK_MAX_PARTICLES);
    }
    double cells = wick_player_cells(player) * options->instances;
    if (cells > MOST_CELLS) {
        return wick_fail(error, WICK_ERROR_LIMIT, "%d instances would hold %.0f grid cells; the most is %d",
                         options->instances, cells, MOST_CELLS);
    }
    double fluid_cells = wick_player_fluid_cells(player) * options->instances;
    if (fluid_cells > WICK_MAX_FLUID_CELLS) {
        return wick_fail(error, WICK_ERROR_LIMIT, "%d instances would hold %.0f fluid cells; the most is %d",
                         options->instances, fluid_cells, WICK_MAX_FLUID_CELLS);
    }
    wick_camera cell;
    if (!wick_bake_camera(player->world, (wick_frames){.count = 1}, 1, &player->def, &cell, error)) {
        return false;
    }
    wick_remove(player->world, single);
    player->clock = 0;

    int columns = (int)fmax(ceil(sqrt(options->instances * (double)aspect)), 1);
    wick_spawn_def def = wick_default_spawn_def();
    for (int i = 0; i < options->instances; i++) {
        div_t place = div(i, columns);
        def.position = (wick_vec3){(float)place.rem * cell.height, (float)place.quot * cell.height, 0};
        def.seed = options->seed + (uint64_t)i;
        wick_id id = wick_spawn(player->world, player->source.effect, &def, error);
        if (!id) {
            return false;
        }
        if (placements) {
            placements[i] = (wick_placement){id, def.position};
        }
    }
    return true;
}
