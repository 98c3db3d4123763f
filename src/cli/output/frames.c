// Encoding costs more than drawing, so frames are gathered in batches, and each worker encodes one at a time.
#include "cli/output/frames.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/output/pattern.h"
#include "cli/output/png.h"
#include "cli/output/webp.h"

enum {
    BATCH_BYTES = 256 << 20,
    FRAMES_PER_WORKER = 2,
};

struct wick_output {
    wick_output_def def;
    int stream;
    wick_webp *webp;
    int written; // The number of the first frame in the batch.
    int count, capacity;
    size_t frame_size;
    uint8_t *pixels;
    wick_bytes *encoded;
    atomic_int claimed;
    atomic_bool failed;
};

wick_exit wick_format_of(const char *path, wick_format *format, wick_error *error)
{
    static const char *const missing[] = {".gif", ".apng", ".mp4", ".webm", ".mov"};
    for (size_t i = 0; i < WICK_COUNT_OF(missing); i++) {
        if (wick_file_has_extension(path, missing[i])) {
            return wick_fail_missing(error, "%s: writing %s is not in this version; use .webp, or pipe -o - to ffmpeg",
                                     path, missing[i]);
        }
    }
    int places = wick_pattern_count(path);
    bool is_png = wick_file_has_extension(path, ".png");
    if (places > is_png) {
        return wick_fail_usage(error, "%s: only a .png can be numbered, and in only one place", path);
    }
    if (is_png) {
        *format = places ? WICK_FORMAT_NUMBERED_PNG : WICK_FORMAT_PNG;
    } else if (wick_file_has_extension(path, ".webp")) {
        *format = WICK_FORMAT_WEBP;
    } else if (wick_file_is_stream(path)) {
        *format = WICK_FORMAT_RAW;
    } else {
        return wick_fail_usage(error, "%s: the output must end in .png or .webp, or be - for raw frames", path);
    }
    return WICK_EXIT_DONE;
}

bool wick_output_check(const wick_output_def *def, wick_error *error)
{
    int count = def->end - def->first;
    if (def->format == WICK_FORMAT_PNG && count > 1) {
        return wick_fail(error, WICK_ERROR_INVALID, "%s holds one frame, not %d; use name_%%04d.png or name.webp",
                         def->path, count);
    }
    if (strcmp(def->path, WICK_STANDARD_OUTPUT) == 0 && isatty(STDOUT_FILENO)) {
        return wick_fail(error, WICK_ERROR_INVALID, "raw frames are not written to a terminal; use a pipe or a file");
    }
    return def->format != WICK_FORMAT_WEBP || wick_webp_check(&def->surface, count, def->frame_seconds, error);
}

bool wick_output_path(const wick_output_def *def, int frame, char path[WICK_PATH_SIZE], wick_error *error)
{
    bool fits = def->format == WICK_FORMAT_NUMBERED_PNG ? wick_pattern_fill(def->path, frame, path)
                                                        : wick_path_beside(path, "", def->path);
    return fits || wick_fail_write(def->path, ENAMETOOLONG, error);
}

// The encoders allocate megabytes for each frame. Left alone, glibc hands them back to the system every time.
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, BATCH_BYTES);
#endif
}

static bool open_target(wick_output *output, wick_error *error)
{
    const wick_output_def *def = &output->def;
    if (def->format == WICK_FORMAT_WEBP) {
        output->webp = wick_webp_create(&def->surface, error);
        return output->webp != NULL;
    }
    if (def->format == WICK_FORMAT_RAW) {
        output->stream = wick_stream_open(def->path, error);
        return output->stream >= 0 &&
               (!isatty(output->stream) ||
                wick_fail(error, WICK_ERROR_INVALID, "%s is a terminal, and raw frames are not text", def->path));
    }
    return true;
}

wick_output *wick_output_open(const wick_output_def *def, wick_error *error)
{
    wick_output *output = calloc(1, sizeof *output);
    if (!output) {
        wick_fail_memory(error);
        return NULL;
    }
    keep_freed_memory();
    output->def = *def;
    output->stream = -1;
    output->written = def->first;
    output->frame_size = (size_t)def->surface.width * def->surface.height * 4;
    int useful =
        def->format == WICK_FORMAT_RAW ? 1 : WICK_MIN(def->tasks.workers * FRAMES_PER_WORKER, def->end - def->first);
    output->capacity = WICK_CLAMP((int)(BATCH_BYTES / output->frame_size), 1, useful);
    output->pixels = malloc((size_t)output->capacity * output->frame_size);
    output->encoded = calloc((size_t)output->capacity, sizeof *output->encoded);
    if (!((output->pixels && output->encoded) || wick_fail_memory(error)) || !open_target(output, error)) {
        wick_output_close(output);
        return NULL;
    }
    return output;
}

void wick_output_close(wick_output *output)
{
    if (!output) {
        return;
    }
    if (output->stream >= 0) {
        close(output->stream);
    }
    wick_webp_destroy(output->webp);
    free(output->encoded);
    free(output->pixels);
    free(output);
}

wick_surface wick_output_surface(const wick_output *output)
{
    wick_surface surface = output->def.surface;
    surface.pixels = output->pixels + (size_t)output->count * output->frame_size;
    return surface;
}

static void encode_frames(void *context, int worker)
{
    (void)worker;
    wick_output *output = context;
    const wick_surface *surface = &output->def.surface;
    for (int i = output->claimed++; i < output->count; i = output->claimed++) {
        wick_image image = {surface->width, surface->height, output->pixels + (size_t)i * output->frame_size};
        if (!(output->webp ? wick_webp_encode : wick_png_encode)(image, surface->transparent, &output->encoded[i])) {
            output->failed = true;
        }
    }
}

static bool store(wick_output *output, int frame, wick_bytes bytes, wick_error *error)
{
    if (output->webp) {
        return wick_webp_add(output->webp, bytes, frame, output->def.frame_seconds, error);
    }
    char path[WICK_PATH_SIZE];
    return wick_output_path(&output->def, frame, path, error) && wick_file_write(path, bytes.data, bytes.size, error);
}

static bool write_batch(wick_output *output, wick_error *error)
{
    const wick_tasks *tasks = &output->def.tasks;
    output->claimed = 0;
    tasks->run(encode_frames, output, WICK_MIN(tasks->workers, output->count), tasks->user);
    bool done = !output->failed || wick_fail_memory(error);
    for (int i = 0; i < output->count; i++) {
        done = done && store(output, output->written + i, output->encoded[i], error);
        free(output->encoded[i].data);
        output->encoded[i] = (wick_bytes){0};
    }
    output->written += output->count;
    output->count = 0;
    return done;
}

bool wick_output_add(wick_output *output, wick_error *error)
{
    const wick_output_def *def = &output->def;
    if (def->format == WICK_FORMAT_RAW) {
        return wick_stream_write(output->stream, def->path, output->pixels, output->frame_size, error);
    }
    output->count++;
    bool is_last = output->written + output->count == def->end;
    if (output->count < output->capacity && !is_last) {
        return true;
    }
    return write_batch(output, error) && (!is_last || !output->webp || wick_webp_write(output->webp, def->path, error));
}
