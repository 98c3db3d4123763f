#include "cli/output/movie.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/output/child.h"
#include "cli/output/draft.h"
#include "cli/output/gif.h"
#include "cli/output/movie_format.h"

typedef struct ffmpeg_run {
    const wick_movie_def *def;
    wick_gif *gif; // NULL for the other formats.
    wick_child child;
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

static bool start(ffmpeg_run *run, const wick_child_def *def, wick_error *error)
{
    if (wick_child_start(&run->child, def)) {
        return true;
    }
    if (errno == ENOENT) {
        return wick_fail(error, WICK_ERROR_SYSTEM,
                         "writing %s needs the ffmpeg program, which is not in PATH; install it, or write .webp",
                         wick_movie_format_of(run->def->path)->name);
    }
    return wick_fail(error, WICK_ERROR_SYSTEM, "cannot start ffmpeg: %s", strerror(errno));
}

static bool fail_run(const ffmpeg_run *run, const char *outcome, wick_error *error)
{
    return wick_fail(error, WICK_ERROR_SYSTEM, "cannot write %.500s: ffmpeg %s%s%s", run->def->path, outcome,
                     run->message[0] ? ": " : "", run->message);
}

static bool finish(ffmpeg_run *run, wick_error *error)
{
    wick_child_finish(&run->child);
    int status = run->child.status;
    char outcome[64] = "failed";
    if (WIFSIGNALED(status)) {
        (void)snprintf(outcome, sizeof outcome, "died (%s)", strsignal(WTERMSIG(status)));
    } else if (WEXITSTATUS(status) != 0) {
        (void)snprintf(outcome, sizeof outcome, "failed with status %d", WEXITSTATUS(status));
    }
    // Its status can be 0 after a failed write.
    return (status == 0 && !run->has_complained) || fail_run(run, outcome, error);
}

bool wick_movie_find_encoder(const wick_movie_def *def, wick_error *error)
{
    static const char *const arguments[] = {"ffmpeg", "-hide_banner", "-encoders", NULL};
    const wick_movie_format *format = wick_movie_format_of(def->path);
    ffmpeg_run run = {.def = def};
    return start(&run, &(wick_child_def){arguments, -1, hear_encoder, &run}, error) && finish(&run, error) &&
           (run.has_encoder ||
            wick_fail(error, WICK_ERROR_SYSTEM,
                      "writing %s needs the encoder %s, which this ffmpeg lacks; install a full build, or write .webp",
                      format->name, format->encoder));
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
    bool fed = run->gif ? wick_child_feed(&run->child, frame->encoded.data, frame->encoded.size)
                        : wick_child_feed(&run->child, image->pixels, (size_t)image->width * image->height * 4);
    return fed || (finish(run, error) && fail_run(run, "stopped reading frames", error));
}

static bool encode(ffmpeg_run *run, wick_reel *reel, int file, wick_error *error)
{
    const wick_movie_def *def = run->def;
    wick_arguments arguments;
    wick_movie_command(def, &arguments);
    wick_reel_pass pass = {def->first, def->end, 1, "frames", run->gif ? index_frame : NULL, feed_frame, run};
    bool done = start(run, &(wick_child_def){arguments.list, file, hear_message, run}, error) &&
                wick_reel_play(reel, &pass, error) && finish(run, error);
    wick_child_kill(&run->child);
    struct stat status;
    return done && ((fstat(file, &status) == 0 && status.st_size > 0) || fail_run(run, "wrote nothing", error));
}

// As tmpfile, which may ignore TMPDIR. A movie can be far larger than /tmp.
static FILE *open_nameless_file(wick_error *error)
{
    const char *folder = getenv("TMPDIR");
    folder = folder && folder[0] ? folder : "/tmp";
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/wick-XXXXXX", folder);
    int descriptor = mkstemp(path);
    FILE *file = descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "w+b") : NULL;
    if (!file) {
        wick_fail(error, WICK_ERROR_SYSTEM, "cannot write a temporary file in %.500s: %s; set TMPDIR to another folder",
                  folder, strerror(errno));
    }
    if (!file && descriptor >= 0) {
        close(descriptor);
    }
    return file;
}

// ffmpeg goes back over what it wrote, which a pipe does not allow. So it writes a file with no name.
static bool write_stream(ffmpeg_run *run, wick_reel *reel, wick_error *error)
{
    const char *path = run->def->path;
    FILE *file = open_nameless_file(error);
    if (!file) {
        return false;
    }
    int stream = wick_stream_open(path, error);
    bool done = stream >= 0 && encode(run, reel, fileno(file), error);
    rewind(file);
    while (done && !feof(file)) {
        char bytes[1 << 16];
        size_t count = fread(bytes, 1, sizeof bytes, file);
        done =
            ferror(file) ? wick_fail_write(path, errno, error) : wick_stream_write(stream, path, bytes, count, error);
    }
    if (stream >= 0) {
        close(stream);
    }
    (void)fclose(file);
    return done;
}

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// For the signal handler. They change only while signals are held.
static wick_child *volatile running_child;
static wick_draft *volatile open_draft;

// One frame can take minutes, so this cannot wait for the next.
static void abandon(int number)
{
    wick_child_kill(running_child);
    wick_draft_close(open_draft);
    (void)signal(number, SIG_DFL);
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, number);
    wick_signals_release(&others);
    (void)raise(number);
}

// Leaves alone those that are ignored, as under nohup.
static void replace_handlers(void (*old)(int), void (*new)(int))
{
    for (size_t i = 0; i < WICK_COUNT_OF(ending_signals); i++) {
        struct sigaction action;
        if (sigaction(ending_signals[i], NULL, &action) == 0 && action.sa_handler == old) {
            action.sa_handler = new;
            sigfillset(&action.sa_mask);
            sigaction(ending_signals[i], &action, NULL);
        }
    }
}

// Called with signals held. It lets them through while it works.
static bool fill_draft(ffmpeg_run *run, wick_reel *reel, wick_draft *draft, const sigset_t *previous, wick_error *error)
{
    // Opened again, because the draft's own descriptor would give ffmpeg a share in its lock.
    int file = open(draft->path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) {
        return wick_fail_write(run->def->path, errno, error);
    }
    running_child = &run->child;
    open_draft = draft;
    replace_handlers(SIG_DFL, abandon);
    wick_signals_release(previous);
    bool done = encode(run, reel, file, error);
    wick_signals_hold();
    replace_handlers(abandon, SIG_DFL);
    running_child = NULL;
    open_draft = NULL;
    close(file);
    return done;
}

static bool write_file(ffmpeg_run *run, wick_reel *reel, wick_error *error)
{
    const char *path = run->def->path;
    sigset_t previous = wick_signals_hold();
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
