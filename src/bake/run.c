#include "bake/run.h"

#include "bake/framing.h"
#include "bake/seam.h"
#include "bake/survey.h"
#include "base/clock.h"
#include "base/error.h"
#include "draw/screen.h"
#include "effect/edit.h"
#include "effect/fluids.h"

#define CROWD 3000

#define BYTES_A_PIXEL 20.0
#define BYTES_A_DRAWN_PIXEL 32.0
#define BYTES_A_PARTICLE 200.0
#define PIXELS_A_CELL_STEP 4 // A fluid is worth sharing once this many times its steps outnumber the pixels.
#define BYTES_A_CELL 20.0

static wick_world_def world_def_of(const wick_bake_run *run)
{
    wick_world_def world_def = wick_default_world_def();
    world_def.allocator = run->def.allocator;
    world_def.tasks = run->def.tasks;
    world_def.isa = run->def.isa;
    return world_def;
}

static bool clear_track(const wick_bake_run *run, wick_track *track, wick_error *error)
{
    wick_world_def def = world_def_of(run);
    wick_world_destroy(track->world);
    *track = (wick_track){wick_world_create(&def, error), 0};
    return track->world != NULL;
}

static bool copy_track(const wick_bake_run *run, wick_track *to, const wick_track *from, wick_error *error)
{
    if (!from->world) {
        return true;
    }
    if (!clear_track(run, to, error) || !wick_world_copy(to->world, from->world, error)) {
        return false;
    }
    to->clock = from->clock;
    return true;
}

static void advance(wick_track *track, int64_t time)
{
    wick_world_advance(track->world, wick_clock_to_seconds(time - track->clock));
    track->clock = time;
}

static bool reach(const wick_bake_run *run, wick_track *track, int64_t time, wick_error *error)
{
    bool done = true;
    if (!track->world || time < track->clock) {
        wick_spawn_def spawn = wick_default_spawn_def();
        spawn.seed = run->def.seed;
        spawn.period = run->plan.period;
        done = clear_track(run, track, error) && wick_spawn(track->world, run->effect, &spawn, error);
    }
    int64_t seconds = (time - track->clock) / WICK_CLOCK_RATE;
    for (int64_t second = 1; done && second <= seconds; second++) {
        advance(track, track->clock + WICK_CLOCK_RATE);
        if (run->def.on_wait) {
            run->def.on_wait(second, seconds, run->def.user);
        }
    }
    if (done) {
        advance(track, time);
    }
    if (!done || !wick_check_nothing_lost(track->world, (wick_world_stats){0}, error)) {
        wick_world_destroy(track->world);
        track->world = NULL;
    }
    return track->world != NULL;
}

const wick_world *wick_bake_run_reach(wick_bake_run *run, int frame, double share, wick_error *error)
{
    wick_frames frames = run->plan.shown.frames;
    wick_track *track = frame < 0 ? &run->lead_in : &run->main;
    int64_t time = run->plan.start + wick_frame_time(frames, frame) + wick_clock_from_seconds(share * frames.interval);
    return reach(run, track, time, error) ? track->world : NULL;
}

const wick_draw_list *wick_bake_run_list(wick_bake_run *run, wick_view *view, int frame, double share,
                                         wick_error *error)
{
    const wick_bake_plan *shown = &run->plan.shown;
    const wick_world *world = wick_bake_run_reach(run, frame, share, error);
    return world ? wick_view_draw(view, world, shown->fills ? NULL : &shown->camera) : NULL;
}

bool wick_bake_run_equip(const wick_bake_run *run, wick_view **view, wick_raster **raster, wick_error *error)
{
    const wick_baker_def *def = &run->def;
    wick_view_def view_def = wick_default_view_def();
    view_def.allocator = def->allocator;
    view_def.hides_scenes = def->hides_scenes;
    view_def.tasks = def->tasks;
    *view = wick_view_create(&view_def, error);
    *raster = *view ? wick_raster_create(&(wick_raster_def){def->allocator, def->tasks, def->isa}, error) : NULL;
    return *raster != NULL;
}

static bool choose_start(wick_bake_run *run, wick_schedule schedule, wick_error *error)
{
    const wick_baker_def *def = &run->def;
    wick_world_def world_def = world_def_of(run);
    double start = fmax(def->time, 0);
    bool is_settled = run->plan.period > 0 && schedule.developed <= WICK_LONGEST_SETTLING;
    bool plays_from_start = !schedule.steady && def->frames.count > 1 && run->plan.period == 0;
    if (def->time < 0 && !is_settled && !plays_from_start &&
        !wick_bake_moment(run->effect, def->seed, &world_def, &start, error)) {
        return false;
    }
    run->plan.start = wick_clock_from_seconds(start);
    return wick_effect_check_seek(run->effect, start, error);
}

// Whether an effect repeats depends on more than its properties, such as whether a cap is reached. So this tries it.
static bool choose_seam(wick_bake_run *run, wick_error *error)
{
    wick_run_plan *plan = &run->plan;
    wick_track later = {0};
    bool done = copy_track(run, &later, &run->main, error) &&
                reach(run, &later, plan->start + wick_clock_from_seconds(plan->period), error);
    bool repeats = done && wick_world_hash(later.world) == wick_world_hash(run->main.world);
    wick_world_destroy(later.world);
    plan->shown.seam = repeats ? WICK_SEAM_EXACT : WICK_SEAM_FADED;
    if (done && !repeats) {
        plan->fade_frames = (plan->shown.frames.count + 2) / 4;
        int64_t lead = wick_frame_time(plan->shown.frames, plan->fade_frames);
        plan->start = run->def.time < 0 ? plan->start + lead : WICK_MAX(plan->start, lead);
        done = reach(run, &run->main, plan->start - lead, error) && copy_track(run, &run->lead_in, &run->main, error);
    }
    return done;
}

// The main track is at the earliest frame that is drawn.
static bool choose_camera(wick_bake_run *run, wick_error *error)
{
    const wick_baker_def *def = &run->def;
    wick_bake_plan *shown = &run->plan.shown;
    wick_world_def world_def = world_def_of(run);
    wick_frames seen = {shown->frames.count + run->plan.fade_frames + (def->shutter > 0), shown->frames.interval};
    float aspect = (float)def->surface.width / (float)def->surface.height;
    shown->fitted = def->fits_camera || !wick_effect_camera(run->effect, run->main.world, &shown->camera);
    return !shown->fitted ||
           wick_fit_camera(run->main.world, seen, aspect, !def->hides_scenes, &world_def, &shown->camera, error);
}

static bool find_anchor(wick_bake_run *run, wick_error *error)
{
    wick_bake_plan *shown = &run->plan.shown;
    wick_view_def blind = {.mask = 0, .allocator = run->def.allocator};
    wick_view *view = wick_view_create(&blind, error);
    if (!view) {
        return false;
    }
    const wick_draw_list *list = wick_view_draw(view, run->main.world, &shown->camera);
    wick_screen screen = wick_screen_for(&list->projection, run->def.surface.width, run->def.surface.height);
    const bool lacked_memory = list->status == WICK_ERROR_MEMORY;
    wick_view_destroy(view);
    float x = screen.x[3] / screen.w[3] / (float)screen.width, y = screen.y[3] / screen.w[3] / (float)screen.height;
    bool is_in_front = screen.w[3] > 0 && isfinite(x) && isfinite(y);
    shown->anchor_x = is_in_front ? x : 0.5f;
    shown->anchor_y = is_in_front ? y : 0.5f;
    return !lacked_memory || wick_fail_memory(error);
}

// Bursts flash, and sorted sprites swap places. Otherwise a crowd of particles changes at an even pace.
static bool may_jolt(const wick_description *description)
{
    bool jolts = false;
    double particles = 0;
    for (int i = 0; i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        if (layer->type == WICK_LAYER_PARTICLES) {
            jolts |= layer->particles.bursts.count > 0 || layer->particles.sort == WICK_SORT_DEPTH;
            particles += layer->peak_count;
        }
    }
    return jolts || particles < CROWD;
}

static bool avoid_jolt(wick_bake_run *run, const wick_description *description, wick_error *error)
{
    int frame = 0;
    bool is_free = run->plan.shown.seam == WICK_SEAM_EXACT && run->def.time < 0 && description->timeline.count == 0;
    if (is_free && may_jolt(description) && !wick_find_plain_frame(run, &frame, error)) {
        return false;
    }
    run->plan.start += wick_frame_time(run->plan.shown.frames, frame);
    return true;
}

static double estimate_bytes(const wick_baker_def *def, const wick_description *description)
{
    double pixels = (double)def->surface.width * def->surface.height;
    double bytes = pixels * (BYTES_A_PIXEL + BYTES_A_DRAWN_PIXEL * def->supersample * def->supersample);
    for (int i = 0; i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        bytes += layer->type == WICK_LAYER_PARTICLES ? BYTES_A_PARTICLE * layer->peak_count
                 : layer->type == WICK_LAYER_FLUID   ? WICK_FLUID_CELL_BYTES * wick_fluid_cells(&layer->fluid)
                                                     : BYTES_A_CELL * layer->grid.width * layer->grid.height;
    }
    return bytes;
}

static bool shares_badly(const wick_baker_def *def, const wick_description *description)
{
    double pixels = (double)def->surface.width * def->surface.height * def->supersample * def->supersample;
    double steps = wick_description_fluid_cells(description) * description->tick_rate * def->frames.interval;
    return steps * PIXELS_A_CELL_STEP > pixels * (def->shutter > 0 ? def->blur_samples : 1);
}

static bool take_effect(wick_bake_run *run, const wick_effect *effect, const wick_baker_def *def, wick_error *error)
{
    *run = (wick_bake_run){.def = *def, .effect = wick_effect_copy(effect, error)};
    return run->effect != NULL;
}

bool wick_bake_run_plan(wick_bake_run *run, const wick_effect *effect, const wick_baker_def *def, wick_error *error)
{
    wick_schedule schedule;
    if (!take_effect(run, effect, def, error) || !wick_bake_schedule(effect, &schedule, error)) {
        return false;
    }
    wick_run_plan *plan = &run->plan;
    plan->shown = (wick_bake_plan){
        .frames = def->frames, .fills = wick_bake_grid_size(effect, NULL, NULL), .anchor_x = 0.5f, .anchor_y = 1};
    if (def->loop && schedule.loops) {
        plan->period = wick_bake_period(schedule, def->frames.count * def->frames.interval);
        plan->shown.frames.interval = plan->period / def->frames.count;
    }
    wick_description *description = wick_effect_share(effect, error);
    bool done = description && choose_start(run, schedule, error) && reach(run, &run->main, plan->start, error) &&
                (plan->period == 0 || choose_seam(run, error)) &&
                (plan->shown.fills || (choose_camera(run, error) && find_anchor(run, error))) &&
                avoid_jolt(run, description, error);
    plan->shown.bytes = done ? estimate_bytes(def, description) : 0;
    plan->shown.shares_badly = done && shares_badly(def, description);
    plan->shown.time = wick_clock_to_seconds(plan->start);
    wick_description_release(description);
    return done;
}

bool wick_bake_run_copy(wick_bake_run *run, const wick_bake_run *from, const wick_baker_def *def, wick_error *error)
{
    if (!take_effect(run, from->effect, def, error)) {
        return false;
    }
    run->plan = from->plan;
    return copy_track(run, &run->main, &from->main, error) && copy_track(run, &run->lead_in, &from->lead_in, error);
}

void wick_bake_run_release(wick_bake_run *run)
{
    wick_world_destroy(run->lead_in.world);
    wick_world_destroy(run->main.world);
    wick_effect_destroy(run->effect);
}
