// Makes each frame of a run from one picture or, for a blur or a fade, from several.
#include <math.h>

#include "bake/bleed.h"
#include "bake/develop.h"
#include "bake/run.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "draw/texture_mipmaps.h"

struct wick_baker {
    wick_bake_run run;
    wick_view *view;
    wick_raster *raster;
    wick_film film;
    wick_buffer picture, sums, claims;
};

// The work on the film's rows: adding a picture, or if that is NULL, giving the pixels.
typedef struct film_job {
    const wick_develop_kernels *kernels;
    const wick_film *film;
    const uint8_t *picture;
    float weight;
    bool first;
    uint8_t *pixels;
} film_job;

wick_baker_def wick_default_baker_def(void)
{
    return (wick_baker_def){.surface = {.width = 256, .height = 256},
                            .frames = {64, 1.0 / 30},
                            .time = -1,
                            .supersample = 1,
                            .blur_samples = 16};
}

static bool check_range(const char *name, double value, double low, double high, wick_error *error)
{
    return (value >= low && value <= high) ||
           wick_fail(error, WICK_ERROR_INVALID, "cannot bake: %s is %g; it must be from %g to %g", name, value, low,
                     high);
}

static bool check_def(wick_baker_def *def, wick_error *error)
{
    if (!wick_allocator_check(&def->allocator, error) || !wick_tasks_check(&def->tasks, error) ||
        !wick_isa_resolve(&def->isa, error) ||
        !check_range("the width", def->surface.width, 1, WICK_MAX_SURFACE_SIZE, error) ||
        !check_range("the height", def->surface.height, 1, WICK_MAX_SURFACE_SIZE, error) ||
        !check_range("the count of frames", def->frames.count, 1, 1e9, error) ||
        !check_range("the length in seconds", def->frames.count * def->frames.interval, 0, WICK_MAX_SECONDS, error) ||
        !check_range("time", def->time, -INFINITY, WICK_MAX_SECONDS, error) ||
        !check_range("supersample", def->supersample, 1, WICK_MAX_SUPERSAMPLE, error) ||
        !check_range("shutter", def->shutter, 0, 1, error) ||
        !check_range("blur_samples", def->blur_samples, 1, WICK_MAX_BLUR_SAMPLES, error) ||
        !check_range("edge_fade", def->edge_fade, 0, 0.5, error)) {
        return false;
    }
    def->surface.pitch = 0;
    def->surface.format = WICK_PIXELS_RGBA;
    int width = def->surface.width * def->supersample, height = def->surface.height * def->supersample;
    return (WICK_MAX(width, height) <= WICK_MAX_SURFACE_SIZE && width * height <= WICK_MAX_BAKED_PIXELS) ||
           wick_fail(error, WICK_ERROR_LIMIT,
                     "each frame would be drawn at %dx%d pixels; the limits are %d a side and %d in all", width, height,
                     WICK_MAX_SURFACE_SIZE, WICK_MAX_BAKED_PIXELS);
}

static bool equip(wick_baker *baker, wick_error *error)
{
    const wick_baker_def *def = &baker->run.def;
    wick_film *film = &baker->film;
    film->surface = def->surface;
    film->supersample = def->supersample;
    film->edge_fade = def->edge_fade * (float)WICK_MIN(def->surface.width, def->surface.height);
    wick_list_levels(film->linear, false);
    return wick_bake_run_equip(&baker->run, &baker->view, &baker->raster, error);
}

// From `effect`, or else as a copy of `original`.
static WICK_NOINLINE wick_baker *make(const wick_effect *effect, const wick_baker *original, wick_baker_def def,
                                      wick_error *error)
{
    if (!check_def(&def, error)) {
        return NULL;
    }
    wick_baker *baker = wick_allocate_zeroed(&def.allocator, 1, sizeof *baker);
    if (!baker) {
        (void)wick_fail_memory(error);
        return NULL;
    }
    bool planned = original ? wick_bake_run_copy(&baker->run, &original->run, &def, error)
                            : wick_bake_run_plan(&baker->run, effect, &def, error);
    if (!planned || !equip(baker, error)) {
        wick_baker_destroy(baker);
        return NULL;
    }
    return baker;
}

wick_baker *wick_baker_create(const wick_effect *effect, const wick_baker_def *def, wick_error *error)
{
    wick_float_mode host = wick_float_mode_enter();
    wick_baker *baker = make(effect, NULL, def ? *def : wick_default_baker_def(), error);
    wick_float_mode_leave(host);
    return baker;
}

wick_baker *wick_baker_copy(const wick_baker *baker, wick_tasks tasks, wick_error *error)
{
    if (!baker) {
        (void)wick_fail(error, WICK_ERROR_INVALID, "the baker is NULL");
        return NULL;
    }
    wick_baker_def def = baker->run.def;
    def.tasks = tasks;
    def.on_wait = NULL;
    wick_float_mode host = wick_float_mode_enter();
    wick_baker *copy = make(NULL, baker, def, error);
    wick_float_mode_leave(host);
    return copy;
}

void wick_baker_destroy(wick_baker *baker)
{
    if (!baker) {
        return;
    }
    wick_allocator allocator = baker->run.def.allocator;
    wick_buffer_release(&baker->claims, &allocator);
    wick_buffer_release(&baker->sums, &allocator);
    wick_buffer_release(&baker->picture, &allocator);
    wick_raster_destroy(baker->raster);
    wick_view_destroy(baker->view);
    wick_bake_run_release(&baker->run);
    wick_release(&allocator, baker);
}

wick_bake_plan wick_baker_plan(const wick_baker *baker)
{
    return baker ? baker->run.plan.shown : (wick_bake_plan){0};
}

static bool shoot(wick_baker *baker, int frame, double share, const wick_surface *surface, wick_error *error)
{
    const wick_baker_def *def = &baker->run.def;
    const wick_draw_list *list = wick_bake_run_list(&baker->run, baker->view, frame, share, error);
    if (!list) {
        return false;
    }
    return def->draw ? def->draw(list, surface, def->user, error)
                     : wick_raster_draw(baker->raster, list, surface, error);
}

static void work_on_row(void *context, int y, int worker)
{
    (void)worker;
    const film_job *job = context;
    if (job->picture) {
        job->kernels->expose(job->film, job->picture, job->weight, job->first, y);
    } else {
        job->kernels->develop(job->film, job->pixels, y);
    }
}

static void work_on_film(const wick_baker *baker, film_job job)
{
    job.kernels = wick_develop_kernels_for(baker->run.def.isa);
    job.film = &baker->film;
    wick_parallel_for(&baker->run.def.tasks, baker->film.surface.height, work_on_row, &job);
}

// Adds a frame to the film, for as long as the shutter is open.
static bool expose(wick_baker *baker, int frame, float weight, bool first, wick_error *error)
{
    const wick_baker_def *def = &baker->run.def;
    wick_surface large = def->surface;
    large.width *= def->supersample;
    large.height *= def->supersample;
    if (!wick_buffer_renew(&baker->picture, (size_t)large.height, 4 * (size_t)large.width, &def->allocator) ||
        !wick_buffer_renew(&baker->sums, 4 * (size_t)def->surface.height,
                           wick_film_pitch(def->surface.width) * sizeof(float), &def->allocator)) {
        return wick_fail_memory(error);
    }
    large.pixels = baker->picture.data;
    baker->film.sums = baker->sums.data;
    int samples = def->shutter > 0 ? def->blur_samples : 1;
    for (int sample = 0; sample < samples; sample++) {
        if (!shoot(baker, frame, (double)def->shutter * sample / samples, &large, error)) {
            return false;
        }
        work_on_film(
            baker,
            (film_job){.picture = large.pixels, .weight = weight / (float)samples, .first = first && sample == 0});
    }
    return true;
}

static bool bleed(wick_baker *baker, uint8_t *pixels, wick_error *error)
{
    const wick_baker_def *def = &baker->run.def;
    int width = def->surface.width, height = def->surface.height;
    if (!def->surface.transparent || def->surface.premultiplied) {
        return true;
    }
    if (!wick_buffer_renew(&baker->claims, (size_t)height, wick_bleed_pitch(width) * sizeof(int32_t),
                           &def->allocator)) {
        return wick_fail_memory(error);
    }
    wick_bleed_kernels_for(def->isa)->bleed(pixels, width, height, baker->claims.data);
    return true;
}

// Without `pixels`, it only gets there.
static WICK_NOINLINE bool draw(wick_baker *baker, int frame, uint8_t *pixels, wick_error *error)
{
    const wick_baker_def *def = &baker->run.def;
    const wick_run_plan *plan = &baker->run.plan;
    if (!pixels) {
        return wick_bake_run_reach(&baker->run, frame, 0, error);
    }
    int before_start = frame - def->frames.count;
    float fade = (float)WICK_MAX(before_start + plan->fade_frames + 1, 0) / (float)(plan->fade_frames + 1);
    if (fade == 0 && def->supersample == 1 && def->shutter == 0 && def->edge_fade == 0) {
        wick_surface surface = def->surface;
        surface.pixels = pixels;
        return shoot(baker, frame, 0, &surface, error) && bleed(baker, pixels, error);
    }
    if (!expose(baker, frame, 1 - fade, true, error) ||
        (fade > 0 && !expose(baker, before_start, fade, false, error))) {
        return false;
    }
    work_on_film(baker, (film_job){.pixels = pixels});
    return bleed(baker, pixels, error);
}

static bool go_to_frame(wick_baker *baker, int frame, uint8_t *pixels, wick_error *error)
{
    if (!baker) {
        return wick_fail(error, WICK_ERROR_INVALID, "the baker is NULL");
    }
    wick_float_mode host = wick_float_mode_enter();
    bool done =
        check_range("the frame", frame, 0, baker->run.def.frames.count - 1, error) && draw(baker, frame, pixels, error);
    wick_float_mode_leave(host);
    return done;
}

bool wick_baker_seek(wick_baker *baker, int frame, wick_error *error)
{
    return go_to_frame(baker, frame, NULL, error);
}

bool wick_baker_draw(wick_baker *baker, int frame, uint8_t *pixels, wick_error *error)
{
    return pixels ? go_to_frame(baker, frame, pixels, error)
                  : wick_fail(error, WICK_ERROR_INVALID, "the frame has no pixels");
}
