#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/output/frames.h"
#include "cli/player.h"
#include "cli/progress.h"
#include "cli/sequence.h"

#define DEFAULT_SIZE 512
#define DEFAULT_FPS 30
#define STEADY_SECONDS 3
#define LONGEST_ONE_SHOT 60

typedef struct shoot {
    wick_frames frames;
    double period;
    int64_t start; // The time of frame 0.
    wick_output_def output;
} shoot;

static double default_seconds(const wick_player *player, const wick_options *options, wick_format format)
{
    bool may_be_still = format == WICK_FORMAT_PNG || format == WICK_FORMAT_RAW;
    if (may_be_still && !options->loop && !options->range_end) {
        return 0;
    }
    double left = player->schedule.end - fmax(options->time, 0);
    return player->schedule.steady ? STEADY_SECONDS : fmin(left, LONGEST_ONE_SHOT);
}

static wick_exit plan(shoot *job, const wick_player *player, const wick_options *options, wick_error *error)
{
    wick_output_def *output = &job->output;
    wick_exit status = wick_format_of(options->output, &output->format, error);
    if (status != WICK_EXIT_DONE) {
        return status;
    }
    wick_sequence run;
    if (!wick_sequence_plan(options, DEFAULT_FPS, default_seconds(player, options, output->format), &run, error)) {
        return WICK_EXIT_USAGE;
    }
    if (options->range_end > run.frames.count) {
        return wick_fail_usage(error, "--range %d:%d goes past the run's %d frames; set --frames or --duration",
                               options->range_first, options->range_end, run.frames.count);
    }
    job->frames = run.frames;
    job->period = wick_player_period(player, options, run.seconds);
    if (job->period > 0) {
        // The period was rounded to ticks. Frames that divide it evenly leave no jump at the seam.
        job->frames.interval = job->period / run.frames.count;
    }
    output->path = options->output;
    output->surface = wick_player_surface(player, options, DEFAULT_SIZE, DEFAULT_SIZE);
    output->first = options->range_first;
    output->end = options->range_end ? options->range_end : run.frames.count;
    output->frame_seconds = run.seconds / run.frames.count;
    output->tasks = player->def.tasks;
    return wick_output_check(output, error) ? WICK_EXIT_DONE : WICK_EXIT_USAGE;
}

static bool check_paths(const wick_output_def *output, const wick_source *source, wick_error *error)
{
    int end = output->format == WICK_FORMAT_NUMBERED_PNG ? output->end : output->first + 1;
    for (int frame = output->first; frame < end; frame++) {
        char path[WICK_PATH_SIZE];
        if (!wick_output_path(output, frame, path, error) || !wick_source_check_output(source, path, error)) {
            return false;
        }
    }
    return true;
}

static bool find_start(shoot *job, const wick_player *player, const wick_options *options, wick_error *error)
{
    double start = fmax(options->time, 0);
    bool plays_from_start = !player->schedule.steady && job->frames.count > 1;
    if (options->time < 0 && !plays_from_start &&
        !wick_bake_moment(player->source.effect, options->seed, &player->def, &start, error)) {
        return false;
    }
    job->start = wick_clock_from_seconds(start);
    return true;
}

static bool draw_frames(const shoot *job, wick_player *player, const wick_camera *camera, wick_error *error)
{
    const wick_output_def *def = &job->output;
    wick_output *output = wick_output_open(def, error);
    wick_progress progress = wick_progress_start(def->end - def->first, "frames");
    bool done = output != NULL;
    for (int frame = def->first; done && frame < def->end; frame++) {
        wick_surface surface = wick_output_surface(output);
        done = wick_player_advance(player, job->start + wick_frame_time(job->frames, frame), error) &&
               wick_player_draw(player, camera, &surface, error) && wick_output_add(output, error);
        wick_progress_show(&progress, frame + 1 - def->first);
    }
    wick_progress_end(&progress);
    wick_output_close(output);
    return done;
}

static void print_summary(const shoot *job)
{
    const wick_output_def *output = &job->output;
    int count = output->end - output->first;
    double time = wick_clock_to_seconds(job->start + wick_frame_time(job->frames, output->first));
    (void)fprintf(stderr, "Wrote %s: %d frame%s of %dx%d, %s %.4g s\n", output->path, count, count == 1 ? "" : "s",
                  output->surface.width, output->surface.height, count == 1 ? "at" : "from", time);
}

static wick_exit render_player(wick_player *player, const wick_options *options, wick_error *error)
{
    shoot job = {0};
    wick_exit status = plan(&job, player, options, error);
    if (status != WICK_EXIT_DONE) {
        return status;
    }
    // The camera is fitted to the whole run, whatever the range.
    wick_camera camera;
    bool done = check_paths(&job.output, &player->source, error) &&
                wick_player_choose_renderer(player, options, error) && find_start(&job, player, options, error) &&
                wick_player_spawn(player, options, job.period, error) && wick_player_seek(player, job.start, error) &&
                wick_player_camera(player, job.frames, &job.output.surface, &camera, error) &&
                wick_player_seek(player, job.start + wick_frame_time(job.frames, job.output.first), error) &&
                draw_frames(&job, player, &camera, error);
    if (done && isatty(STDERR_FILENO) && !wick_file_is_stream(options->output)) {
        print_summary(&job);
    }
    return wick_exit_of(done);
}

static wick_exit render(const wick_options *options, wick_error *error)
{
    if (!options->output) {
        return wick_fail_usage(error, "render needs an output, as in: -o fire.png or -o fire.webp");
    }
    return wick_with_player(options, 0, render_player, error);
}

const wick_command wick_render_command = {
    .name = "render",
    .synopsis = "EFFECT -o OUT",
    .summary = "Draw an effect to an image or an animation",
    .details = "\nOUT is one of:\n"
               "  NAME.png       one frame\n"
               "  NAME_%04d.png  numbered frames, from 0\n"
               "  NAME.webp      an animation\n"
               "  -              raw RGBA frames on standard output; one, unless the run has a length\n\n"
               "Defaults: --size 512x512, --fps 30, all processors, and 3 seconds, or all of a one-shot effect.\n"
               "Without --time it picks a good moment. An effect with no camera is framed to fit;\n"
               "if it is one grid, that fills the frame, and gives the default size.\n",
    .examples = {"render campfire --loop -o campfire.webp",
                 "render campfire --size 1920x1080 --set flames.palette=gas -o blue.png",
                 "render campfire --frames 64 --loop --background transparent -o fire_%04d.png",
                 "render campfire --duration 5 -o - | ffmpeg -f rawvideo -pix_fmt rgba -s 512x512 -r 30 -i - fire.mp4"},
    .bit = WICK_IN_RENDER,
    .operands = WICK_ONE_EFFECT,
    .run = render,
};
