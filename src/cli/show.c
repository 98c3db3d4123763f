#include "cli/show.h"

#include <math.h>
#include <stdlib.h>

#include "cli/system/clock.h"

#define DEFAULT_FPS 30
#define STEADY_SECONDS 3    // That a camera is fitted to.
#define LONGEST_ONE_SHOT 60 // Likewise.

static int64_t frames_in(const wick_show *show, double seconds)
{
    return (int64_t)fmax(round(seconds * show->fps), 1);
}

static bool spawn(wick_show *show, float aspect, wick_error *error)
{
    wick_player *player = show->player;
    const wick_options *options = show->options;
    bool is_grid = options->instances > 1;
    double moment = 0;
    bool needs_moment = is_grid || (options->time < 0 && player->schedule.steady);
    if (needs_moment && !wick_bake_moment(player->source.effect, options->seed, &player->def, &moment, error)) {
        return false;
    }
    double usual_start = player->schedule.steady ? moment : 0;
    show->start = wick_clock_from_seconds(options->time < 0 ? usual_start : options->time);

    show->instance_count = is_grid ? options->instances : 1;
    show->instances = calloc((size_t)show->instance_count, sizeof *show->instances);
    if (!show->instances) {
        return wick_fail_memory(error);
    }
    wick_id id = show->instances[0].id = wick_player_spawn(player, options, 0, error);
    if (id && is_grid) {
        return wick_player_seek(player, wick_clock_from_seconds(moment), error) &&
               wick_instances_place(player, id, options, aspect, show->instances, error);
    }
    return id != 0;
}

bool wick_show_prepare(wick_show *show, wick_player *player, const wick_options *options, float aspect,
                       wick_error *error)
{
    *show = (wick_show){.player = player,
                        .options = options,
                        .surface = wick_surface_of(options, 0, 0),
                        .fps = options->fps > 0 ? options->fps : DEFAULT_FPS,
                        .frame = -1,
                        .drops_frames = true};
    show->frame_count = options->duration > 0 ? frames_in(show, options->duration) : INT64_MAX;
    if (!player->schedule.steady && options->time > player->schedule.end) {
        return wick_fail(error, WICK_ERROR_INVALID, "%s is over after %.9g seconds, before --time %.9g",
                         options->operands[1], player->schedule.end, options->time);
    }
    if (!spawn(show, aspect, error) || !wick_player_seek(player, show->start, error)) {
        return false;
    }
    if (player->schedule.steady) {
        return true;
    }
    show->repeat_steps = frames_in(show, player->schedule.end - wick_clock_to_seconds(show->start) + WICK_REPEAT_PAUSE);
    show->beginning = wick_world_create(&player->def, error);
    return show->beginning && wick_world_copy(show->beginning, player->world, error);
}

void wick_show_release(wick_show *show)
{
    wick_world_destroy(show->beginning);
    free(show->instances);
    free(show->surface.pixels);
}

bool wick_show_frame(wick_show *show, float aspect, wick_error *error)
{
    const wick_player *player = show->player;
    bool is_single = show->options->instances <= 1;
    if (player->grid_width > 0 ||
        (is_single && wick_effect_camera(player->source.effect, player->world, &show->camera))) {
        return true;
    }
    double left = player->schedule.end - wick_clock_to_seconds(show->start);
    double seconds = player->schedule.steady ? STEADY_SECONDS : fmin(left, LONGEST_ONE_SHOT);
    seconds = show->options->duration > 0 ? fmin(seconds, show->options->duration) : seconds;
    double fps = fmin(show->fps, DEFAULT_FPS);
    wick_frames frames = {(int)fmax(round(seconds * fps), 1), 1 / fps};
    const wick_world *world = show->beginning ? show->beginning : player->world;
    return wick_bake_camera(world, frames, aspect, &player->def, &show->camera, error);
}

bool wick_show_resize(wick_show *show, int width, int height, float aspect, wick_error *error)
{
    void *pixels = realloc(show->surface.pixels, (size_t)width * (size_t)height * 4);
    if (!pixels) {
        return wick_fail_memory(error);
    }
    show->surface.pixels = pixels;
    show->surface.width = width;
    show->surface.height = height;
    bool is_fitted = aspect == show->aspect;
    show->aspect = aspect;
    return is_fitted || show->player->grid_width > 0 || wick_show_frame(show, aspect, error);
}

static int64_t time_after(const wick_show *show, double seconds)
{
    return show->began + (int64_t)ceil(seconds * 1e9);
}

int64_t wick_show_next_time(const wick_show *show)
{
    bool is_last = show->frame + 1 == show->frame_count;
    return time_after(show, is_last ? show->options->duration : (double)(show->frame + 1) / show->fps);
}

bool wick_show_is_over(const wick_show *show)
{
    bool owes_frames = show->frame < 0 || (!show->drops_frames && show->frame + 1 < show->frame_count);
    return show->options->duration > 0 && !owes_frames &&
           wick_nanoseconds() >= time_after(show, show->options->duration);
}

static int64_t due_frame(const wick_show *show)
{
    if (show->frame < 0) {
        return 0;
    }
    int64_t due = (int64_t)((double)(wick_nanoseconds() - show->began) * 1e-9 * show->fps);
    int64_t last = show->drops_frames ? show->frame_count - 1 : WICK_MIN(show->frame + 1, show->frame_count - 1);
    return WICK_MIN(due, last);
}

bool wick_show_draw(wick_show *show, wick_error *error)
{
    wick_player *player = show->player;
    int64_t frame = due_frame(show);
    if (show->frame < 0) {
        show->began = wick_nanoseconds();
    } else {
        show->step += WICK_MIN(frame - show->frame, frames_in(show, WICK_LONGEST_LEAP));
    }
    show->frame = frame;
    if (show->beginning && show->step >= show->repeat_steps) {
        show->step = 0;
        player->clock = show->start;
        if (!wick_world_copy(player->world, show->beginning, error)) {
            return false;
        }
    }
    int64_t time = show->start + wick_frame_time((wick_frames){.interval = 1 / show->fps}, show->step);
    return wick_player_advance(player, time, error) &&
           wick_raster_draw(player->raster, wick_player_list(player, &show->camera), &show->surface, error);
}
