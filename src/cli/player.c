#include "cli/player.h"

#include <math.h>
#include <string.h>

#include "cli/progress.h"
#include "cli/system/signals.h"
#include "effect/edit.h"
#include "effect/fluids.h"

static bool read_effect(wick_player *player, const wick_options *options, wick_error *error)
{
    if (!wick_source_open(&player->source, options->operands[1], options, error) ||
        !wick_bake_schedule(player->source.effect, &player->schedule, error)) {
        return false;
    }
    if (options->instances <= 1) {
        (void)wick_bake_grid_size(player->source.effect, &player->grid_width, &player->grid_height);
    }
    return true;
}

static bool build(wick_player *player, int threads, wick_isa isa, wick_error *error)
{
    wick_signals previous = wick_signals_hold();
    player->pool = wick_thread_pool_create(threads, NULL, error);
    wick_signals_release(&previous);
    if (!player->pool) {
        return false;
    }
    player->def = wick_default_world_def();
    wick_raster_def raster_def = wick_default_raster_def();
    wick_view_def view_def = wick_default_view_def();
    player->def.tasks = view_def.tasks = raster_def.tasks = wick_thread_pool_tasks(player->pool);
    player->def.isa = raster_def.isa = isa;

    player->world = wick_world_create(&player->def, error);
    player->view = player->world ? wick_view_create(&view_def, error) : NULL;
    player->raster = player->view ? wick_raster_create(&raster_def, error) : NULL;
    return player->raster != NULL;
}

wick_exit wick_with_player(const wick_options *options, int threads, wick_player_user *use, wick_error *error)
{
    wick_player player = {0};
    bool ready = read_effect(&player, options, error) &&
                 wick_effect_check_seek(player.source.effect, WICK_MAX(options->time, 0), error) &&
                 build(&player, options->threads ? options->threads : threads, options->isa, error);
    wick_exit status = ready ? use(&player, options, error) : WICK_EXIT_FAILED;
    wick_offscreen_destroy(player.offscreen);
    wick_raster_destroy(player.raster);
    wick_view_destroy(player.view);
    wick_world_destroy(player.world);
    wick_thread_pool_destroy(player.pool);
    wick_source_close(&player.source);
    return status;
}

wick_id wick_player_spawn(wick_player *player, const wick_options *options, double period, wick_error *error)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.seed = options->seed;
    def.period = period;
    return wick_spawn(player->world, player->source.effect, &def, error);
}

bool wick_player_advance(wick_player *player, int64_t time, wick_error *error)
{
    wick_world_advance(player->world, wick_clock_to_seconds(time - player->clock));
    player->clock = time;
    wick_world_stats stats = wick_world_get_stats(player->world);
    return stats.dropped_births + stats.failed_allocations == 0 || wick_fail_memory(error);
}

bool wick_player_seek(wick_player *player, int64_t time, wick_error *error)
{
    int64_t seconds = (time - player->clock) / WICK_CLOCK_RATE;
    wick_progress progress = wick_progress_start(seconds, "seconds simulated");
    bool done = true;
    for (int64_t second = 1; done && second <= seconds; second++) {
        done = wick_player_advance(player, player->clock + WICK_CLOCK_RATE, error);
        wick_progress_show(&progress, second);
    }
    wick_progress_end(&progress);
    return done && wick_player_advance(player, time, error);
}

bool wick_player_camera(const wick_player *player, wick_frames frames, const wick_surface *surface, wick_camera *camera,
                        wick_error *error)
{
    if (player->grid_width > 0) {
        *camera = (wick_camera){0};
        return true;
    }
    float aspect = (float)surface->width / (float)surface->height;
    return wick_effect_camera(player->source.effect, player->world, camera) ||
           wick_bake_camera(player->world, frames, aspect, &player->def, camera, error);
}

const wick_draw_list *wick_player_list(wick_player *player, const wick_camera *camera)
{
    return wick_view_draw(player->view, player->world, player->grid_width > 0 ? NULL : camera);
}

bool wick_player_choose_renderer(wick_player *player, const wick_options *options, wick_error *error)
{
    if (options->gl) {
        // The driver starts threads of its own.
        wick_signals previous = wick_signals_hold();
        player->offscreen = wick_offscreen_create(WICK_API_OPENGL, false, error);
        wick_signals_release(&previous);
    }
    return !options->gl || player->offscreen;
}

double wick_player_fluid_cells(const wick_player *player)
{
    wick_description *description = wick_effect_share(player->source.effect, NULL);
    double cells = description ? wick_description_fluid_cells(description) : 0;
    wick_description_release(description);
    return cells;
}

double wick_player_cells(wick_player *player)
{
    const wick_draw_list *list = wick_view_draw(player->view, player->world, NULL);
    double cells = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        const wick_grid *grid = list->batches[i].grid;
        cells += grid ? (double)grid->width * grid->height : 0;
    }
    return cells;
}

wick_surface wick_player_surface(const wick_player *player, const wick_options *options, int default_width,
                                 int default_height)
{
    if (player->grid_width == 0) {
        return wick_surface_of(options, default_width, default_height);
    }
    int factor = wick_grid_enlargement(player->grid_width, player->grid_height);
    return wick_surface_of(options, factor * player->grid_width, factor * player->grid_height);
}

wick_surface wick_surface_of(const wick_options *options, int default_width, int default_height)
{
    wick_surface surface = {.width = options->width ? options->width : default_width,
                            .height = options->height ? options->height : default_height,
                            .transparent = options->alpha ? options->alpha != WICK_ALPHA_BLACK : options->transparent,
                            .premultiplied = options->alpha == WICK_ALPHA_PREMULTIPLIED};
    memcpy(surface.background, options->background, sizeof surface.background);
    return surface;
}
