#include "cli/output/movie_format.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "cli/output/file.h"
#include "cli/system/child.h"

enum {
    GIF_TOP_FPS = 50,        // Browsers stretch a delay of one centisecond to ten.
    MAX_RATE_TERM = 1000000, // ffmpeg would round a fraction with larger ones.
    MAX_THREADS = 16,        // The most that ffmpeg recommends.
};

// Adds arguments, which spaces separate.
static void add(wick_arguments *arguments, const char *format, ...) WICK_PRINTF(2, 3);

static void add(wick_arguments *arguments, const char *format, ...)
{
    char *text = arguments->text + arguments->used;
    va_list values;
    va_start(values, format);
    arguments->used += (size_t)vsnprintf(text, sizeof arguments->text - arguments->used, format, values) + 1;
    va_end(values);
    assert(arguments->used < sizeof arguments->text);
    char *rest = NULL;
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        assert(arguments->count + 1 < WICK_COUNT_OF(arguments->list));
        arguments->list[arguments->count++] = word;
    }
}

typedef struct frame_rate {
    long long frames, seconds;
} frame_rate;

// The simplest fraction that fits, by continued fractions: 30/1, 2997/100, 10/3.
static frame_rate rate_of(const wick_movie_def *def)
{
    double fps = 1 / def->frame_seconds;
    frame_rate before = {1, 0};
    frame_rate best = {(long long)fps, 1};
    double rest = fps - floor(fps);
    while (fabs((double)best.frames / (double)best.seconds - fps) > fps * 1e-9) {
        long long whole = (long long)(1 / rest);
        rest = 1 / rest - (double)whole;
        frame_rate next = {whole * best.frames + before.frames, whole * best.seconds + before.seconds};
        if (best.frames > 0 && WICK_MAX(next.frames, next.seconds) > MAX_RATE_TERM) {
            break;
        }
        before = best;
        best = next;
    }
    return best;
}

// When a frame starts, rounded as ffmpeg does it.
static long long centiseconds(frame_rate rate, int frame)
{
    return (100 * rate.seconds * frame + rate.frames / 2) / rate.frames;
}

static void add_gif_options(wick_arguments *arguments, const wick_movie_def *def)
{
    frame_rate rate = rate_of(def);
    int count = def->end - def->first;
    long long last_delay = centiseconds(rate, count) - centiseconds(rate, count - 1);
    add(arguments, "-f gif -loop 0 -final_delay %lld", WICK_MAX(last_delay, 100 / GIF_TOP_FPS));
    if (def->surface.transparent) {
        add(arguments, "-gifflags 0"); // Whole frames, so that clearing one clears everything.
    }
}

static void add_apng_options(wick_arguments *arguments, const wick_movie_def *def)
{
    add(arguments, "-f apng -plays 0 -pix_fmt %s -pred up -compression_level 1",
        def->surface.transparent ? "rgba" : "rgb24");
}

// Converts the colors and labels them: either alone shifts the hue. The curve stays sRGB's, IEC 61966-2-1.
static void add_video_colors(wick_arguments *arguments, const char *pixel_format)
{
    add(arguments, "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
                   "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1");
    add(arguments, "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -pix_fmt %s",
        pixel_format);
}

static void add_mp4_options(wick_arguments *arguments, const wick_movie_def *def)
{
    (void)def;
    add_video_colors(arguments, "yuv420p");
    add(arguments, "-f mp4 -preset faster -crf 16");
    if (WICK_CHILD_REOPENS_FILE) { // As ffmpeg must, to move the index to the front.
        add(arguments, "-movflags +faststart");
    }
}

static void add_webm_options(wick_arguments *arguments, const wick_movie_def *def)
{
    add_video_colors(arguments, def->surface.transparent ? "yuva420p" : "yuv420p");
    add(arguments, "-f webm -crf 20 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1");
}

static void add_prores_options(wick_arguments *arguments, const wick_movie_def *def)
{
    add_video_colors(arguments, def->surface.transparent ? "yuva444p10le" : "yuv444p10le");
    // A fixed quantizer is three times as fast as the search for one.
    add(arguments, "-f mov -profile:v 4444 -qscale:v 2 -alpha_bits %d", def->surface.transparent ? 16 : 0);
}

static const wick_movie_format formats[] = {
    {".gif", "GIF", "gif", GIF_TOP_FPS, 655, .has_alpha = true, .is_indexed = true, .add_options = add_gif_options},
    {".apng", "APNG", "apng", INFINITY, 65535, .has_alpha = true, .add_options = add_apng_options},
    {".mp4", "MP4", "libx264", INFINITY, 65535, .is_video = true, .needs_even_size = true,
     .add_options = add_mp4_options},
    // Its times are whole milliseconds.
    {".webm", "WebM", "libvpx-vp9", 1000, 65535, .is_video = true, .has_alpha = true, .add_options = add_webm_options},
    {".mov", "ProRes", "prores_ks", INFINITY, 65535, .is_video = true, .has_alpha = true,
     .add_options = add_prores_options},
};

const wick_movie_format *wick_movie_format_of(const char *path)
{
    for (size_t i = 0; i < WICK_COUNT_OF(formats); i++) {
        if (wick_file_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool wick_movie_is_named(const char *path)
{
    return wick_movie_format_of(path) != NULL;
}

bool wick_movie_is_video(const char *path)
{
    return wick_movie_is_named(path) && wick_movie_format_of(path)->is_video;
}

double wick_movie_top_fps(const char *path)
{
    return wick_file_has_extension(path, ".gif") ? GIF_TOP_FPS : INFINITY;
}

bool wick_movie_check(const wick_movie_def *def, wick_error *error)
{
    const wick_movie_format *format = wick_movie_format_of(def->path);
    int width = def->surface.width;
    int height = def->surface.height;
    if (def->surface.transparent && !format->has_alpha) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "%s cannot be transparent; write .webm or .mov, or give --background a color", format->name);
    }
    if (format->needs_even_size && (width % 2 || height % 2)) {
        return wick_fail(error, WICK_ERROR_INVALID,
                         "%s needs an even width and height, not %dx%d; use --size %dx%d, or write .webm", format->name,
                         width, height, width + width % 2, height + height % 2);
    }
    if (def->end - def->first > 1 && def->frame_seconds * format->top_fps < 1 - 1e-9) {
        return wick_fail(error, WICK_ERROR_LIMIT, "%s holds at most %g frames a second, not %g; lower --fps",
                         format->name, format->top_fps, 1 / def->frame_seconds);
    }
    return def->frame_seconds <= format->longest_frame_seconds ||
           wick_fail(error, WICK_ERROR_LIMIT, "a frame of %s lasts at most %g seconds, not %g; raise --fps",
                     format->name, format->longest_frame_seconds, def->frame_seconds);
}

void wick_movie_command(const wick_movie_def *def, wick_arguments *arguments)
{
    const wick_movie_format *format = wick_movie_format_of(def->path);
    frame_rate rate = rate_of(def);
    *arguments = (wick_arguments){0};
    add(arguments, "ffmpeg -nostdin -y -xerror -loglevel repeat+level+error");
    add(arguments, "-f rawvideo -pix_fmt %s -s %dx%d -framerate %lld/%lld -i pipe:0",
        format->is_indexed ? "pal8" : "rgba", def->surface.width, def->surface.height, rate.frames, rate.seconds);
    // Left to guess, ffmpeg prefers a common rate that is near.
    add(arguments, "-r %lld/%lld -c:v %s -fflags +bitexact", rate.frames, rate.seconds, format->encoder);
    if (def->threads > 0) {
        add(arguments, "-threads %d", WICK_MIN(def->threads, MAX_THREADS));
    }
    format->add_options(arguments, def);
    add(arguments, WICK_CHILD_FILE);
}
