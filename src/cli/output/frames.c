#include "cli/output/frames.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/output/movie.h"
#include "cli/output/pattern.h"
#include "cli/output/png.h"
#include "cli/output/webp.h"
#include "cli/system/console.h"

typedef struct writing {
    const wick_output_def *def;
    int stream;
    wick_webp *webp;
} writing;

wick_exit wick_format_of(const char *path, wick_format *format, wick_error *error)
{
    int places = wick_pattern_count(path);
    bool is_png = wick_file_has_extension(path, ".png");
    if (places > is_png) {
        return wick_fail_usage(error, "%s: only a .png can be numbered, and in only one place", path);
    }
    if (is_png) {
        *format = places ? WICK_FORMAT_NUMBERED_PNG : WICK_FORMAT_PNG;
    } else if (wick_file_has_extension(path, ".webp")) {
        *format = WICK_FORMAT_WEBP;
        return wick_exit_of(wick_webp_is_built(error));
    } else if (wick_movie_is_named(path)) {
        *format = WICK_FORMAT_MOVIE;
    } else if (wick_file_is_stream(path)) {
        *format = WICK_FORMAT_RAW;
    } else {
        return wick_fail_usage(
            error, "%s: the output must end in .png, .webp, .gif, .apng, .mp4, .webm or .mov, or be - for raw frames",
            path);
    }
    return WICK_EXIT_DONE;
}

double wick_output_top_fps(const wick_output_def *def)
{
    return wick_movie_top_fps(def->path);
}

static wick_movie_def movie_of(const wick_output_def *def)
{
    return (wick_movie_def){.path = def->path,
                            .surface = def->surface,
                            .first = def->first,
                            .end = def->end,
                            .frame_seconds = def->frame_seconds,
                            .threads = def->threads};
}

static bool can_hold(const wick_output_def *def, wick_error *error)
{
    int count = def->end - def->first;
    if (def->format == WICK_FORMAT_PNG && count > 1) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "%s holds one frame, not %d; use --sheet, name_%%04d.png or name.webp", def->path, count);
    }
    if (strcmp(def->path, WICK_STANDARD_OUTPUT) == 0 && wick_is_terminal(STDOUT_FILENO)) {
        return wick_fail(error, WICK_ERROR_INVALID, "raw frames are not written to a terminal; use a pipe or a file");
    }
    return def->format != WICK_FORMAT_WEBP || wick_webp_check(&def->surface, count, def->frame_seconds, error);
}

wick_exit wick_output_check(const wick_output_def *def, wick_error *error)
{
    if (def->format == WICK_FORMAT_MOVIE) {
        wick_movie_def movie = movie_of(def);
        return wick_movie_check(&movie, error) ? wick_exit_of(wick_movie_find_encoder(&movie, error)) : WICK_EXIT_USAGE;
    }
    return can_hold(def, error) ? WICK_EXIT_DONE : WICK_EXIT_USAGE;
}

bool wick_output_path(const wick_output_def *def, int frame, char path[WICK_PATH_SIZE], wick_error *error)
{
    bool fits = def->format == WICK_FORMAT_NUMBERED_PNG ? wick_pattern_fill(def->path, frame, path)
                                                        : wick_path_beside(path, "", def->path);
    return fits || wick_fail_write(def->path, ENAMETOOLONG, error);
}

static bool play(writing *job, wick_reel *reel, wick_reel_pass pass, wick_error *error)
{
    pass.first = job->def->first;
    pass.end = job->def->end;
    pass.step = 1;
    pass.unit = "frames";
    pass.user = job;
    return wick_reel_play(reel, &pass, error);
}

static bool encode_png(wick_reel_frame *frame, void *user)
{
    const writing *job = user;
    return wick_png_encode_with(frame->tasks, frame->image, job->def->surface.transparent, &frame->encoded);
}

static bool store_png(const wick_reel_frame *frame, void *user, wick_error *error)
{
    const writing *job = user;
    char path[WICK_PATH_SIZE];
    return wick_output_path(job->def, frame->number, path, error) &&
           wick_file_write(path, frame->encoded.data, frame->encoded.size, error);
}

static bool encode_webp(wick_reel_frame *frame, void *user)
{
    const writing *job = user;
    return wick_webp_encode(frame->image, job->def->surface.transparent, &frame->encoded);
}

static bool store_webp(const wick_reel_frame *frame, void *user, wick_error *error)
{
    const writing *job = user;
    return wick_webp_add(job->webp, frame->encoded, frame->number, job->def->frame_seconds, error);
}

static bool write_webp(const wick_output_def *def, wick_reel *reel, wick_error *error)
{
    writing job = {def, .webp = wick_webp_create(&def->surface, error)};
    bool done = job.webp && play(&job, reel, (wick_reel_pass){.prepare = encode_webp, .take = store_webp}, error) &&
                wick_webp_write(job.webp, def->path, error);
    wick_webp_destroy(job.webp);
    return done;
}

static bool store_raw(const wick_reel_frame *frame, void *user, wick_error *error)
{
    const writing *job = user;
    size_t size = 4 * (size_t)frame->image.width * (size_t)frame->image.height;
    return wick_stream_write(job->stream, job->def->path, frame->image.pixels, size, error);
}

static bool write_raw(const wick_output_def *def, wick_reel *reel, wick_error *error)
{
    writing job = {def, .stream = wick_stream_open(def->path, error)};
    if (job.stream < 0) {
        return false;
    }
    bool done = (!wick_is_terminal(job.stream) ||
                 wick_fail(error, WICK_ERROR_INVALID, "%s is a terminal, and raw frames are not text", def->path)) &&
                play(&job, reel, (wick_reel_pass){.take = store_raw}, error);
    close(job.stream);
    return done;
}

bool wick_output_write(const wick_output_def *def, wick_reel *reel, wick_error *error)
{
    wick_movie_def movie = movie_of(def);
    switch (def->format) {
    case WICK_FORMAT_MOVIE:
        return wick_movie_write(&movie, reel, error);
    case WICK_FORMAT_WEBP:
        return write_webp(def, reel, error);
    case WICK_FORMAT_RAW:
        return write_raw(def, reel, error);
    default:
        return play(&(writing){.def = def}, reel, (wick_reel_pass){.prepare = encode_png, .take = store_png}, error);
    }
}
