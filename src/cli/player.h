// A loaded effect, the world in which it runs, and what draws it.
#ifndef WICK_CLI_PLAYER_H
#define WICK_CLI_PLAYER_H

#include <wick/bake.h>

#include "base/clock.h"
#include "cli/source.h"
#include "headless/offscreen.h"

typedef struct wick_player {
    wick_source source;
    wick_schedule schedule;
    // Above 0, the picture is one grid of this size, which needs no camera. That is never so with --instances.
    int grid_width, grid_height;
    wick_thread_pool *pool;
    wick_world_def def;
    wick_world *world;
    wick_view *view;
    wick_raster *raster;
    wick_offscreen *offscreen; // NULL until wick_player_choose_renderer finds --renderer gl.
    int64_t clock;             // The world's time, in units of WICK_CLOCK_RATE.
} wick_player;

typedef wick_exit wick_player_user(wick_player *player, const wick_options *options, wick_error *error);

// Calls `use` with the command's effect and an empty world. `threads` applies without --threads; 0 means all.
wick_exit wick_with_player(const wick_options *options, int threads, wick_player_user *use, wick_error *error);

// Adds the instance that --seed names. Returns 0 on failure.
wick_id wick_player_spawn(wick_player *player, const wick_options *options, double period, wick_error *error);

// Both bring the world forward to `time`: in one update, or in as many as a progress bar needs.
// They fail if memory ran out, as the state is then not the effect's.
bool wick_player_advance(wick_player *player, int64_t time, wick_error *error);
bool wick_player_seek(wick_player *player, int64_t time, wick_error *error);

// The effect's own camera, or else one that fits these frames.
bool wick_player_camera(const wick_player *player, wick_frames frames, const wick_surface *surface, wick_camera *camera,
                        wick_error *error);

// The draw list of the world as it is now. A grid that is the whole picture ignores the camera.
const wick_draw_list *wick_player_list(wick_player *player, const wick_camera *camera);

// For drawing into memory.
bool wick_player_choose_renderer(wick_player *player, const wick_options *options, wick_error *error);

// How many cells the fluids of one instance have.
double wick_player_fluid_cells(const wick_player *player);

// How many cells the world's visible grids have.
double wick_player_cells(wick_player *player);

// Like wick_surface_of, but a grid that is the whole picture brings its own default size.
wick_surface wick_player_surface(const wick_player *player, const wick_options *options, int default_width,
                                 int default_height);

// What --size and --background ask for, with no pixels yet.
wick_surface wick_surface_of(const wick_options *options, int default_width, int default_height);

#endif
