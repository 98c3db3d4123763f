// The command line, parsed.
#ifndef WICK_CLI_OPTIONS_H
#define WICK_CLI_OPTIONS_H

#include <wick/heat.h>
#include <wick/wick.h>

#include "bake/sequence.h"
#include "base/error.h"

#define WICK_MAX_BENCH_INSTANCES 100000

typedef enum wick_exit {
    WICK_EXIT_DONE,
    WICK_EXIT_FAILED, // Bad input, failed output, or a feature that this build lacks.
    WICK_EXIT_USAGE,
} wick_exit;

static inline wick_exit wick_exit_of(bool done)
{
    return done ? WICK_EXIT_DONE : WICK_EXIT_FAILED;
}

// Like wick_fail, for a function that returns an exit status.
#define wick_fail_usage(error, ...) (wick_error_set(error, WICK_ERROR_INVALID, __VA_ARGS__), WICK_EXIT_USAGE)
#define wick_fail_missing(error, ...) (wick_error_set(error, WICK_ERROR_INVALID, __VA_ARGS__), WICK_EXIT_FAILED)

// The commands that take flags, as bits.
enum {
    WICK_IN_RENDER = 1,
    WICK_IN_CHECK = 2,
    WICK_IN_CONVERT = 4,
    WICK_IN_DUMP = 8,
    WICK_IN_BENCH = 16,
    WICK_IN_TERMINAL = 32, // The outputs of play.
    WICK_IN_DDP = 64,
    WICK_IN_WINDOW = 128,
    WICK_IN_PLAY = WICK_IN_TERMINAL | WICK_IN_DDP | WICK_IN_WINDOW,
    WICK_IN_ANY = 0xffff,
};

typedef enum wick_colors {
    WICK_COLORS_AUTOMATIC,
    WICK_COLORS_256,
    WICK_COLORS_TRUE,
} wick_colors;

typedef enum wick_alpha {
    WICK_ALPHA_UNSAID,
    WICK_ALPHA_STRAIGHT,
    WICK_ALPHA_PREMULTIPLIED,
    WICK_ALPHA_BLACK,
} wick_alpha;

// Unless a comment says otherwise, a member is 0 when its flag was left out.
typedef struct wick_options {
    const char **operands; // The command's name comes first.
    int operand_count;
    const char **changes; // The PATH=VALUE of each --set.
    int change_count;
    uint64_t given; // A bit for each row of wick_flags.

    const char *output, *atlas, *layer, *state, *texture;
    double time; // Negative when left out.
    double duration, fps;
    int frames;
    int range_first, range_end;
    int width, height;
    uint8_t background[3];
    bool transparent;
    wick_alpha alpha;
    bool shows_scene, hides_scene; // Which --scene was given.
    bool fit;
    int supersample, blur_samples;
    double shutter, edge_fade; // As shares.
    int columns, rows;         // Of --sheet.
    int padding;               // Negative when left out.
    uint64_t seed;
    int instances, threads;
    wick_isa isa;
    bool gl, cpu; // Which --renderer was given.
    bool loop, hash, json, help, version;

    bool fullscreen;
    bool terminal;
    wick_colors colors;
    char host[256]; // Of --ddp.
    int port;
    wick_led_def leds; // The defaults where flags were left out, and no size.
} wick_options;

// Whether the frames are meant to go over another picture.
static inline bool wick_wants_cutout(const wick_options *options)
{
    return options->transparent || options->alpha != WICK_ALPHA_UNSAID;
}

static inline wick_timing wick_timing_of(const wick_options *options, double default_fps, double default_seconds)
{
    return (wick_timing){.duration = options->duration,
                         .fps = options->fps,
                         .frames = options->frames,
                         .time = options->time,
                         .loop = options->loop,
                         .seed = options->seed,
                         .default_fps = default_fps,
                         .default_seconds = default_seconds};
}

// Release `options` afterwards, whatever the result. It points into `arguments`.
wick_exit wick_options_parse(wick_options *options, int count, char **arguments, wick_error *error);
void wick_options_release(wick_options *options);

// Refuses a flag that the command does not take, or an instruction set that this processor lacks.
wick_exit wick_options_check(const wick_options *options, unsigned command, wick_error *error);

// The name of a flag that was given though none of `commands` takes it, or NULL.
const char *wick_options_stray(const wick_options *options, unsigned commands);

#endif
