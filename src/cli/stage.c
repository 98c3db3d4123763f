#include "cli/stage.h"

#include <math.h>
#include <string.h>

#include "cli/progress.h"

static bool build(wick_stage *stage, int threads, wick_isa isa, wick_error *error)
{
    sigset_t previous = wick_signals_hold();
    stage->pool = wick_thread_pool_create(threads, NULL, error);
    wick_signals_release(&previous);
    if (!stage->pool) {
        return false;
    }
    stage->def = wick_default_world_def();
    wick_raster_def raster_def = wick_default_raster_def();
    stage->def.tasks = raster_def.tasks = wick_thread_pool_tasks(stage->pool);
    stage->def.isa = raster_def.isa = isa;

    stage->world = wick_world_create(&stage->def, error);
    stage->view = stage->world ? wick_view_create(NULL, error) : NULL;
    stage->raster = stage->view ? wick_raster_create(&raster_def, error) : NULL;
    return stage->raster != NULL;
}

wick_exit wick_with_stage(const wick_options *options, int threads, wick_stage_user *use, wick_error *error)
{
    wick_stage stage = {0};
    bool ready = wick_source_open(&stage.source, options->operands[1], options, error) &&
                 wick_bake_schedule(stage.source.effect, &stage.schedule, error) &&
                 build(&stage, options->threads ? options->threads : threads, options->isa, error);
    wick_exit status = ready ? use(&stage, options, error) : WICK_EXIT_FAILED;
    wick_raster_destroy(stage.raster);
    wick_view_destroy(stage.view);
    wick_world_destroy(stage.world);
    wick_thread_pool_destroy(stage.pool);
    wick_source_close(&stage.source);
    return status;
}

int64_t wick_clock_of(double seconds)
{
    return llround(seconds * WICK_CLOCK_RATE);
}

double wick_stage_period(const wick_stage *stage, const wick_options *options, double seconds)
{
    double tick = stage->schedule.tick;
    return options->loop && stage->schedule.steady ? fmax(round(seconds / tick), 1) * tick : 0;
}

wick_id wick_stage_spawn(wick_stage *stage, const wick_options *options, double period, wick_error *error)
{
    wick_spawn_def def = wick_default_spawn_def();
    def.seed = options->seed;
    def.period = period;
    return wick_spawn(stage->world, stage->source.effect, &def, error);
}

bool wick_stage_advance(wick_stage *stage, int64_t time, wick_error *error)
{
    wick_world_advance(stage->world, (double)(time - stage->clock) / WICK_CLOCK_RATE);
    stage->clock = time;
    return wick_world_get_stats(stage->world).dropped_births == 0 || wick_fail_memory(error);
}

bool wick_stage_seek(wick_stage *stage, int64_t time, wick_error *error)
{
    int64_t seconds = (time - stage->clock) / WICK_CLOCK_RATE;
    wick_progress progress = wick_progress_start(seconds, "seconds simulated");
    bool done = true;
    for (int64_t second = 1; done && second <= seconds; second++) {
        done = wick_stage_advance(stage, stage->clock + WICK_CLOCK_RATE, error);
        wick_progress_show(&progress, second);
    }
    wick_progress_end(&progress);
    return done && wick_stage_advance(stage, time, error);
}

bool wick_stage_camera(const wick_stage *stage, wick_frames frames, const wick_surface *surface, wick_camera *camera,
                       wick_error *error)
{
    float aspect = (float)surface->width / (float)surface->height;
    return wick_effect_camera(stage->source.effect, stage->world, camera) ||
           wick_bake_camera(stage->world, frames, aspect, &stage->def, camera, error);
}

wick_surface wick_surface_of(const wick_options *options, int default_width, int default_height)
{
    wick_surface surface = {.width = options->width ? options->width : default_width,
                            .height = options->height ? options->height : default_height,
                            .transparent = options->transparent};
    memcpy(surface.background, options->background, sizeof surface.background);
    return surface;
}
