#include <math.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/output/movie.h"
#include "cli/output/sheet.h"
#include "cli/player.h"
#include "cli/progress.h"
#include "cli/say.h"
#include "cli/system/console.h"

typedef struct shoot {
    wick_player *player;
    const wick_options *options;
    wick_frames frames;
    wick_output_def output;
    wick_sheet_file sheet;
    wick_progress waiting;
} shoot;

// The run that the flags ask for. What they leave open follows from the output and the effect.
static wick_exit plan_sequence(const shoot *job, wick_sequence *run, wick_error *error)
{
    const wick_player *player = job->player;
    const wick_options *options = job->options;
    wick_timing asked = wick_timing_of(options, WICK_BAKE_FPS, 0);
    if (options->columns > 0 && !asked.frames && !(asked.duration > 0 && asked.fps > 0)) {
        asked.frames = options->columns * options->rows;
    }
    bool may_be_still = job->output.format == WICK_FORMAT_PNG || job->output.format == WICK_FORMAT_RAW;
    bool is_still = may_be_still && !asked.loop && !options->range_end && !options->atlas && !asked.frames;
    if (!is_still && !wick_timing_suit(&asked, player->source.effect, &player->def, error)) {
        return WICK_EXIT_FAILED;
    }
    return wick_sequence_plan(&asked, run, error) ? WICK_EXIT_DONE : WICK_EXIT_USAGE;
}

static wick_exit plan(shoot *job, wick_error *error)
{
    const wick_options *options = job->options;
    wick_output_def *output = &job->output;
    wick_sequence run;
    output->path = options->output;
    wick_exit status = wick_format_of(output->path, &output->format, error);
    status = status == WICK_EXIT_DONE ? plan_sequence(job, &run, error) : status;
    if (status != WICK_EXIT_DONE) {
        return status;
    }
    // Editors need the very rate that was asked for, so the duration gives way.
    if (wick_movie_is_video(output->path)) {
        run.seconds = run.frames.count * run.frames.interval;
    }
    double top_fps = wick_output_top_fps(output);
    if (run.frames.count > 1 && run.frames.count > run.seconds * top_fps * (1 + 1e-9)) {
        if (options->range_end) {
            return wick_fail_usage(error, "%s plays at most %g frames a second; with --range, lower --fps to that",
                                   output->path, top_fps);
        }
        run.frames.count = (int)fmax(run.seconds * top_fps * (1 + 1e-9), 1);
        run.frames.interval = run.seconds / run.frames.count;
    }
    if (options->range_end > run.frames.count) {
        return wick_fail_usage(error, "--range %d:%d goes past the run's %d frames; set --frames or --duration",
                               options->range_first, options->range_end, run.frames.count);
    }
    int size = wick_wants_sheet(options) ? WICK_CELL_SIZE : WICK_PICTURE_SIZE;
    output->surface = wick_player_surface(job->player, options, size, size);
    output->first = options->range_first;
    output->end = options->range_end ? options->range_end : run.frames.count;
    output->frame_seconds = run.seconds / run.frames.count;
    output->threads = options->threads;
    job->frames = wick_sequence_frames(run, options->loop && job->player->schedule.loops);
    return WICK_EXIT_DONE;
}

static bool check_paths(const shoot *job, wick_error *error)
{
    const wick_output_def *output = &job->output;
    const wick_source *source = &job->player->source;
    int end = output->format == WICK_FORMAT_NUMBERED_PNG ? output->end : output->first + 1;
    for (int frame = output->first; frame < end; frame++) {
        char path[WICK_PATH_SIZE];
        if (!wick_output_path(output, frame, path, error) || !wick_source_check_output(source, path, error)) {
            return false;
        }
    }
    return !job->options->atlas || wick_source_check_output(source, job->options->atlas, error);
}

static void show_wait(int64_t done, int64_t total, void *user)
{
    shoot *job = user;
    if (done == 1) {
        job->waiting = wick_progress_start(total, "seconds simulated");
    }
    wick_progress_show(&job->waiting, done);
    if (done == total) {
        wick_progress_end(&job->waiting);
    }
}

static bool draw_with_gl(const wick_draw_list *list, const wick_surface *surface, void *user, wick_error *error)
{
    const shoot *job = user;
    return wick_offscreen_draw(job->player->offscreen, list, surface, error);
}

static wick_baker_def baker_def_of(shoot *job)
{
    const wick_options *options = job->options;
    wick_baker_def def = wick_default_baker_def();
    def.surface = job->output.surface;
    def.frames = job->frames;
    def.time = options->time;
    def.loop = options->loop;
    def.seed = options->seed;
    def.hides_scenes = options->hides_scene || (wick_wants_cutout(options) && !options->shows_scene);
    def.fits_camera = options->fit;
    def.supersample = options->supersample ? options->supersample : def.supersample;
    def.shutter = (float)options->shutter;
    def.blur_samples = options->blur_samples ? options->blur_samples : def.blur_samples;
    def.edge_fade = (float)options->edge_fade;
    def.tasks = job->player->def.tasks;
    def.isa = options->isa;
    def.draw = options->gl ? draw_with_gl : NULL;
    def.on_wait = show_wait;
    def.user = job;
    return def;
}

static void print_summary(const shoot *job, wick_bake_plan plan)
{
    static const char *const seams[] = {
        [WICK_SEAM_NONE] = "", [WICK_SEAM_EXACT] = ", as an exact loop", [WICK_SEAM_FADED] = ", as a cross-faded loop"};
    const wick_output_def *output = &job->output;
    int count = output->end - output->first;
    wick_say("Wrote %s: %d frame%s of %dx%d", output->path, count, count == 1 ? "" : "s", output->surface.width,
             output->surface.height);
    if (count > 1) {
        wick_say(" at %.4g a second", 1 / output->frame_seconds);
    }
    wick_say(", %s %.4g s%s\n", count == 1 ? "at" : "from",
             plan.time + wick_clock_to_seconds(wick_frame_time(plan.frames, output->first)), seams[plan.seam]);
}

static wick_exit bake(shoot *job, wick_error *error)
{
    const wick_options *options = job->options;
    if (!wick_player_choose_renderer(job->player, options, error)) {
        return WICK_EXIT_FAILED;
    }
    wick_baker_def def = baker_def_of(job);
    wick_reel reel = {wick_baker_create(job->player->source.effect, &def, error), def.surface, def.tasks, options->gl};
    bool done = reel.baker && (wick_wants_sheet(options) ? wick_sheet_write(&job->sheet, &reel, error)
                                                         : wick_output_write(&job->output, &reel, error));
    if (done && wick_is_terminal(STDERR_FILENO) && !wick_file_is_stream(options->output)) {
        print_summary(job, wick_baker_plan(reel.baker));
    }
    wick_baker_destroy(reel.baker);
    return !reel.baker && error->status == WICK_ERROR_LIMIT ? WICK_EXIT_USAGE : wick_exit_of(done);
}

static wick_exit render_player(wick_player *player, const wick_options *options, wick_error *error)
{
    shoot job = {.player = player, .options = options};
    wick_exit status = plan(&job, error);
    if (status == WICK_EXIT_DONE) {
        status = wick_wants_sheet(options)
                     ? wick_sheet_open(&job.sheet, &job.output, options, wick_effect_name(player->source.effect), error)
                     : wick_output_check(&job.output, error);
    }
    if (status == WICK_EXIT_DONE) {
        status = check_paths(&job, error) ? bake(&job, error) : WICK_EXIT_FAILED;
    }
    wick_sheet_close(&job.sheet);
    return status;
}

static wick_exit render(const wick_options *options, wick_error *error)
{
    const uint8_t *background = options->background;
    if (!options->output) {
        return wick_fail_usage(error, "render needs an output, as in: -o fire.png or -o fire.webp");
    }
    if (options->alpha && (background[0] | background[1] | background[2])) {
        return wick_fail_usage(error, "--alpha leaves out the background, so it does not go with a --background color");
    }
    if (options->alpha == WICK_ALPHA_PREMULTIPLIED && wick_file_has_extension(options->output, ".gif")) {
        return wick_fail_usage(error, "a GIF cannot hold premultiplied alpha; use --alpha straight or --alpha black");
    }
    if (options->padding >= 0 && (!options->atlas || options->columns > 0)) {
        return wick_fail_usage(error, "--padding is for an --atlas without --sheet; a plain grid has no gaps");
    }
    if (options->blur_samples && options->shutter == 0) {
        return wick_fail_usage(error, "--blur-samples needs --motion-blur, as in: --motion-blur 0.5");
    }
    return wick_with_player(options, 0, render_player, error);
}

const wick_command wick_render_command = {
    .name = "render",
    .synopsis = "EFFECT -o OUT",
    .summary = "Draw an effect to an image or an animation",
    .details = "\nOUT is one of:\n"
               "  NAME.png       one frame; or all of them, with --sheet or --atlas\n"
               "  NAME_%04d.png  numbered frames, from 0\n"
               "  NAME.webp      an animation\n"
               "  NAME.gif, .apng, .mp4, .webm or .mov  an animation, through the ffmpeg program\n"
               "  -              raw RGBA frames on standard output; one, unless the run has a length\n\n"
               "Defaults: --size 512x512 (256x256 in a sheet), --fps 30, all processors, and 3 seconds, or all of a\n"
               "one-shot effect. Without --time it picks a good moment. An effect with no camera is framed to fit;\n"
               "if it is one grid, that fills the frame, and gives the default size.\n",
    .examples = {"render campfire --loop -o campfire.webp",
                 "render campfire --size 1920x1080 --set flames.palette=gas -o blue.png",
                 "render campfire --loop --sheet 8x8 --background transparent -o fire.png --atlas fire.json",
                 "render explosion --background transparent -o boom.png --atlas boom.tres",
                 "render fireworks --duration 10 --size 1920x1080 --motion-blur 0.5 -o fireworks.mp4"},
    .bit = WICK_IN_RENDER,
    .operands = WICK_ONE_EFFECT,
    .run = render,
};
