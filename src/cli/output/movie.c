#include "cli/output/movie.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/output/draft.h"
#include "cli/output/gif.h"
#include "cli/output/movie_format.h"
#include "cli/output/webp.h"
#include "cli/system/child.h"
#include "cli/system/signals.h"

typedef struct ffmpeg_run {
    const wick_movie_def *def;
    wick_gif *gif;     // NULL for the other formats.
    wick_child *child; // This and `draft` change only while signals are held.
    wick_draft *draft;
    char message[WICK_CHILD_LINE_SIZE]; // Its last.
    bool has_encoder, has_complained;
} ffmpeg_run;

// Keeps the line, less the source and level in front of it: "[mp4 @ 0x55d0] [error] ".
static void hear_message(const char *line, void *user)
{
    ffmpeg_run *run = user;
    static const char *const levels[] = {"[error] ", "[fatal] ", "[panic] "};
    for (size_t i = 0; i < WICK_COUNT_OF(levels); i++) {
        const char *level = strstr(line, levels[i]);
        if (level) {
            run->has_complained = true;
            line = level + strlen(levels[i]);
        }
    }
    const char *file = strstr(line, WICK_CHILD_FILE);
    if (file) {
        (void)snprintf(run->message, sizeof run->message, "%.*sthe output%s", (int)(file - line), line,
                       file + strlen(WICK_CHILD_FILE));
    } else {
        (void)snprintf(run->message, sizeof run->message, "%s", line);
    }
}

// The list has lines such as " V....D libx264   libx264 H.264 / AVC".
static void hear_encoder(const char *line, void *user)
{
    ffmpeg_run *run = user;
    char name[32];
    run->has_encoder |=
        sscanf(line, " V%*s %31s", name) == 1 && strcmp(name, wick_movie_format_of(run->def->path)->encoder) == 0;
    hear_message(line, user);
}

static const char *other_format(void)
{
    return wick_webp_is_built(NULL) ? ".webp" : "NAME_%04d.png";
}

static bool start(ffmpeg_run *run, const wick_child_def *def, wick_error *error)
{
    wick_signals previous = wick_signals_hold();
    run->child = wick_child_start(def);
    int cause = errno;
    wick_signals_release(&previous);
    if (run->child) {
        return true;
    }
    if (cause == ENOENT) {
        return wick_fail(error, WICK_ERROR_SYSTEM,
                         "writing %s needs the ffmpeg program, which is not in PATH; install it, or write %s",
                         wick_movie_format_of(run->def->path)->name, other_format());
    }
    return wick_fail(error, WICK_ERROR_SYSTEM, "cannot start ffmpeg: %s", strerror(cause));
}

static void stop(ffmpeg_run *run)
{
    wick_signals previous = wick_signals_hold();
    wick_child_destroy(run->child);
    run->child = NULL;
    wick_signals_release(&previous);
}

static bool fail_run(const ffmpeg_run *run, const char *outcome, wick_error *error)
{
    return wick_fail(error, WICK_ERROR_SYSTEM, "cannot write %.500s: ffmpeg %s%s%s", run->def->path, outcome,
                     run->message[0] ? ": " : "", run->message);
}

static bool finish(ffmpeg_run *run, wick_error *error)
{
    char outcome[WICK_CHILD_OUTCOME_SIZE] = "failed";
    // Its status can be 0 after a failed write.
    return (wick_child_finish(run->child, outcome) && !run->has_complained) || fail_run(run, outcome, error);
}

bool wick_movie_find_encoder(const wick_movie_def *def, wick_error *error)
{
    static const char *const arguments[] = {"ffmpeg", "-hide_banner", "-encoders", NULL};
    const wick_movie_format *format = wick_movie_format_of(def->path);
    ffmpeg_run run = {.def = def};
    bool done = start(&run, &(wick_child_def){arguments, -1, NULL, hear_encoder, &run}, error) && finish(&run, error);
    stop(&run);
    return done &&
           (run.has_encoder ||
            wick_fail(error, WICK_ERROR_SYSTEM,
                      "writing %s needs the encoder %s, which this ffmpeg lacks; install a full build, or write %s",
                      format->name, format->encoder, other_format()));
}

static bool index_frame(wick_reel_frame *frame, void *user)
{
    const ffmpeg_run *run = user;
    return wick_gif_index(run->gif, frame->image, &frame->encoded);
}

static bool feed_frame(const wick_reel_frame *frame, void *user, wick_error *error)
{
    ffmpeg_run *run = user;
    const wick_image *image = &frame->image;
    bool fed = run->gif ? wick_child_feed(run->child, frame->encoded.data, frame->encoded.size)
                        : wick_child_feed(run->child, image->pixels, (size_t)image->width * image->height * 4);
    return fed || (finish(run, error) && fail_run(run, "stopped reading frames", error));
}

static bool encode(ffmpeg_run *run, wick_reel *reel, int file, wick_error *error)
{
    const wick_movie_def *def = run->def;
    wick_arguments arguments;
    wick_movie_command(def, &arguments);
    wick_reel_pass pass = {def->first, def->end, 1, "frames", run->gif ? index_frame : NULL, feed_frame, run};
    const char *file_path = run->draft ? run->draft->path : NULL;
    bool done = start(run, &(wick_child_def){arguments.list, file, file_path, hear_message, run}, error) &&
                wick_reel_play(reel, &pass, error) && finish(run, error);
    stop(run);
    return done && (lseek(file, 0, SEEK_END) != 0 || fail_run(run, "wrote nothing", error));
}

// ffmpeg goes back over what it wrote, which a pipe does not allow. So it writes a file with no name.
static bool write_stream(ffmpeg_run *run, wick_reel *reel, wick_error *error)
{
    const char *path = run->def->path;
    int file = wick_system_open_nameless(error);
    if (file < 0) {
        return false;
    }
    int stream = wick_stream_open(path, error);
    bool done = stream >= 0 && encode(run, reel, file, error);
    lseek(file, 0, SEEK_SET);
    char bytes[1 << 16];
    for (ssize_t count; done && (count = read(file, bytes, sizeof bytes)) != 0;) {
        done = count < 0 ? wick_fail_write(path, errno, error)
                         : wick_stream_write(stream, path, bytes, (size_t)count, error);
    }
    if (stream >= 0) {
        close(stream);
    }
    close(file);
    return done;
}

// One frame can take minutes, so a signal cannot wait for the next.
static void abandon(void *user)
{
    const ffmpeg_run *run = user;
    if (run->child) {
        wick_child_kill(run->child);
    }
    wick_draft_close(run->draft);
}

// Called with signals held. It lets them through while it works.
static bool fill_draft(ffmpeg_run *run, wick_reel *reel, wick_draft *draft, const wick_signals *previous,
                       wick_error *error)
{
    // Opened again, because the draft's own descriptor would give ffmpeg a share in its lock.
    int file = wick_system_open(draft->path, WICK_OPEN_EXISTING);
    if (file < 0) {
        return wick_fail_write(run->def->path, errno, error);
    }
    run->draft = draft;
    wick_signals_clean_up_with(abandon, run);
    wick_signals_release(previous);
    bool done = encode(run, reel, file, error);
    wick_signals_hold();
    wick_signals_clean_up_with(NULL, NULL);
    run->draft = NULL;
    close(file);
    return done;
}

static bool write_file(ffmpeg_run *run, wick_reel *reel, wick_error *error)
{
    const char *path = run->def->path;
    wick_signals previous = wick_signals_hold();
    wick_draft draft;
    bool done = wick_draft_open(&draft, path) || wick_fail_write(path, errno, error);
    if (done) {
        int failed = 0;
        done = fill_draft(run, reel, &draft, &previous, error) &&
               (wick_drafts_publish(&draft, 1, &failed) || wick_fail_write(path, errno, error));
        wick_draft_close(&draft);
    }
    wick_signals_release(&previous);
    return done;
}

bool wick_movie_write(const wick_movie_def *def, wick_reel *reel, wick_error *error)
{
    wick_gif *gif = NULL;
    if (wick_movie_format_of(def->path)->is_indexed) {
        gif = wick_gif_create(def, reel, error);
        if (!gif) {
            return false;
        }
    }
    ffmpeg_run run = {.def = def, .gif = gif};
    bool done = (wick_file_is_stream(def->path) ? write_stream : write_file)(&run, reel, error);
    wick_gif_destroy(gif);
    return done;
}
