#include "cli/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/values.h"

typedef struct flag {
    const char *name;
    const char *value; // What the help calls its value. NULL for a switch.
    unsigned commands;
    char letter;
    const char *help;
    wick_value_reader *read;
    size_t member; // A switch's bool.
} flag;

#define IN_ANY (~0U)
#define IN_DRAWING (WICK_IN_RENDER | WICK_IN_BENCH | WICK_IN_PLAY)
#define IN_RUNNING (IN_DRAWING | WICK_IN_DUMP)
#define IN_LOADING (IN_RUNNING | WICK_IN_CHECK | WICK_IN_CONVERT)
#define SWITCH(name) .member = offsetof(wick_options, name)

static const flag flags[] = {
    {"output", "OUT", WICK_IN_RENDER | WICK_IN_CONVERT, .help = "Where to write", .read = wick_read_output,
     .letter = 'o'},
    {"time", "T", IN_RUNNING, .help = "Seconds from the effect's start, after its warm-up", .read = wick_read_time},
    {"duration", "S", IN_RUNNING, .help = "The run's length in seconds", .read = wick_read_duration},
    {"frames", "N", WICK_IN_RENDER | WICK_IN_BENCH, .help = "The run's length in frames", .read = wick_read_frames},
    {"fps", "N", IN_RUNNING, .help = "Frames, or updates, a second", .read = wick_read_fps},
    {"range", "A:B", WICK_IN_RENDER, .help = "Write only frames A to B-1 of the run", .read = wick_read_range},
    {"loop", NULL, WICK_IN_RENDER | WICK_IN_DUMP, .help = "Make a steady effect repeat seamlessly after the run",
     SWITCH(loop)},
    {"size", "WxH", IN_DRAWING, .help = "The frame's size in pixels", .read = wick_read_size},
    {"background", "COLOR", IN_DRAWING, .help = "'#rrggbb' or transparent (default: black)",
     .read = wick_read_background},
    {"alpha", "FORM", WICK_IN_RENDER, .help = "Transparent as straight or premultiplied alpha, or on black",
     .read = wick_read_alpha},
    {"sheet", "CxR", WICK_IN_RENDER, .help = "Put the frames in one image, C across and R down",
     .read = wick_read_sheet},
    {"atlas", "FILE", WICK_IN_RENDER, .help = "Describe the frames in a .json or .tres; without --sheet, pack them",
     .read = wick_read_atlas},
    {"padding", "N", WICK_IN_RENDER, .help = "Pixels around each packed frame (default: 2)", .read = wick_read_padding},
    {"scene", "show|hide", WICK_IN_RENDER, .help = "The effect's solid objects (default: hide if transparent)",
     .read = wick_read_scene},
    {"fit", NULL, WICK_IN_RENDER, .help = "Frame all of the run, in place of the effect's camera", SWITCH(fit)},
    {"fade-edges", "PERCENT", WICK_IN_RENDER, .help = "Fade out a border this wide, such as 6",
     .read = wick_read_edge_fade},
    {"supersample", "N", WICK_IN_RENDER, .help = "Draw N times as wide and as high, and average",
     .read = wick_read_supersample},
    {"motion-blur", "SHARE", WICK_IN_RENDER, .help = "Open the shutter for this share of a frame, such as 0.5",
     .read = wick_read_shutter},
    {"blur-samples", "N", WICK_IN_RENDER, .help = "Instants in each blurred frame (default: 16)",
     .read = wick_read_blur_samples},
    {"seed", "N", IN_RUNNING, .help = "Picks another variation of the effect (default: 0)", .read = wick_read_seed},
    {"set", "PATH=VALUE", IN_LOADING, .help = "Change a property to JSON or a bare word; repeatable",
     .read = wick_read_change},
    {"state", "NAME", IN_LOADING, .help = "Keep the effect in this state, in place of its timeline",
     .read = wick_read_state},
    {"texture", "NAME", IN_LOADING, .help = "A stock texture or an image, for a foreign file that lacks its own",
     .read = wick_read_texture},
    {"layer", "NAME", WICK_IN_DUMP, .help = "Print only this layer", .read = wick_read_layer},
    {"hash", NULL, WICK_IN_DUMP, .help = "Print only a hash of the state", SWITCH(hash)},
    {"instances", "N", WICK_IN_BENCH | WICK_IN_PLAY, .help = "Run N copies on a grid, each with its own seed",
     .read = wick_read_instances},
    {"json", NULL, WICK_IN_BENCH, .help = "Print the timings as one JSON object", SWITCH(json)},
    {"fullscreen", NULL, WICK_IN_WINDOW, .help = "Fill the screen", SWITCH(fullscreen)},
    {"terminal", NULL, WICK_IN_TERMINAL, .help = "Play in this terminal", SWITCH(terminal)},
    {"colors", "256|true", WICK_IN_TERMINAL, .help = "The terminal's colors (default: true if COLORTERM says so)",
     .read = wick_read_colors},
    {"ddp", "HOST[:PORT]", WICK_IN_DDP, .help = "Play on an LED controller, such as WLED", .read = wick_read_ddp},
    {"serpentine", NULL, WICK_IN_DDP, .help = "Every other row of LEDs runs backwards", SWITCH(leds.serpentine)},
    {"columns", NULL, WICK_IN_DDP, .help = "The LEDs are wired in columns, not rows", SWITCH(leds.columns)},
    {"first", "CORNER", WICK_IN_DDP, .help = "Where the first LED is, such as bottom-left (default: top-left)",
     .read = wick_read_first},
    {"order", "RGB", WICK_IN_DDP, .help = "The order of each LED's bytes, such as GRB", .read = wick_read_order},
    {"gamma", "G", WICK_IN_DDP, .help = "The LEDs' gamma; 1 sends the pixels as they are (default: 2.2)",
     .read = wick_read_gamma},
    {"brightness", "N", WICK_IN_DDP, .help = "The LEDs' highest level, from 1 to 255 (default: 255)",
     .read = wick_read_brightness},
    {"renderer", "cpu|gl", IN_DRAWING, .help = "The renderer (default: gl in a window, otherwise cpu)",
     .read = wick_read_renderer},
    {"threads", "N", IN_RUNNING, .help = "How many threads to use", .read = wick_read_threads},
    {"isa", "NAME", IN_RUNNING, .help = "scalar, sse2, avx2, avx512 or neon (default: the best here)",
     .read = wick_read_isa},
    {"help", NULL, IN_ANY, .help = "Show this help", SWITCH(help), .letter = 'h'},
    {"version", NULL, IN_ANY, .help = "Show the version", SWITCH(version)},
};

enum {
    FLAG_COUNT = WICK_COUNT_OF(flags),
    OPERAND = 1,      // What getopt_long returns for a word that is no flag.
    FIRST_CODE = 256, // Past every letter.
};
_Static_assert(FLAG_COUNT <= 64, "wick_options.given has a bit for each flag");

static int code_of(int row)
{
    return flags[row].letter ? flags[row].letter : FIRST_CODE + row;
}

static const flag *flag_of(int code)
{
    for (int row = 0; row < FLAG_COUNT; row++) {
        if (code_of(row) == code) {
            return &flags[row];
        }
    }
    return NULL;
}

// Says why getopt_long refused `word`.
static wick_exit explain(const char *word, wick_error *error)
{
    const flag *known = flag_of(optopt);
    if (known && known->value) {
        return wick_fail_usage(error, "--%s needs a value: --%s %s", known->name, known->name, known->value);
    }
    if (known) {
        return wick_fail_usage(error, "--%s takes no value", known->name);
    }
    return wick_fail_usage(error, "unknown flag %s; see wick --help", word);
}

static wick_exit take(wick_options *options, const flag *taken, const char *text, wick_error *error)
{
    options->given |= UINT64_C(1) << (taken - flags);
    if (taken->read && !taken->read(options, text, error)) {
        return wick_fail_usage(error, "--%s takes %s, not \"%s\"", taken->name, error->message, text);
    }
    if (taken->member) {
        *(bool *)((char *)options + taken->member) = true;
    }
    return WICK_EXIT_DONE;
}

wick_exit wick_options_parse(wick_options *options, int count, char **arguments, wick_error *error)
{
    *options = (wick_options){.time = -1, .padding = -1, .leds = wick_default_led_def(0, 0)};
    options->operands = calloc((size_t)count + 1, sizeof(char *));
    options->changes = calloc((size_t)count + 1, sizeof(char *));
    if (!options->operands || !options->changes) {
        wick_fail_memory(error);
        return WICK_EXIT_FAILED;
    }

    struct option names[FLAG_COUNT + 1] = {0};
    char letters[2 * FLAG_COUNT + 3] = "-:"; // Operands come back in order, and getopt_long prints nothing.
    for (int row = 0; row < FLAG_COUNT; row++) {
        names[row] = (struct option){flags[row].name, flags[row].value != NULL, NULL, code_of(row)};
        if (flags[row].letter) {
            size_t end = strlen(letters);
            letters[end] = flags[row].letter;
            letters[end + 1] = flags[row].value ? ':' : '\0';
        }
    }

    wick_exit status = WICK_EXIT_DONE;
    while (status == WICK_EXIT_DONE && optind < count) {
        const char *word = arguments[optind];
        int code = getopt_long(count, arguments, letters, names, NULL);
        if (code == -1) {
            break;
        }
        const flag *found = flag_of(code);
        if (code == OPERAND) {
            options->operands[options->operand_count++] = optarg;
        } else {
            status = found ? take(options, found, optarg, error) : explain(word, error);
        }
    }
    for (int i = optind; i < count; i++) { // Those after "--".
        options->operands[options->operand_count++] = arguments[i];
    }
    return status;
}

void wick_options_release(wick_options *options)
{
    free(options->operands);
    free(options->changes);
}

static const flag *find_stray(const wick_options *options, unsigned commands)
{
    for (int row = 0; row < FLAG_COUNT; row++) {
        if ((options->given >> row & 1) && !(flags[row].commands & commands)) {
            return &flags[row];
        }
    }
    return NULL;
}

const char *wick_options_stray(const wick_options *options, unsigned commands)
{
    const flag *stray = find_stray(options, commands);
    return stray ? stray->name : NULL;
}

wick_exit wick_options_check(const wick_options *options, unsigned command, wick_error *error)
{
    const flag *stray = find_stray(options, command);
    if (stray) {
        const char *name = options->operands[0];
        return wick_fail_usage(error, "%s does not take --%s; see wick %s --help", name, stray->name, name);
    }
    if (!wick_isa_supported(options->isa)) {
        return wick_fail_missing(error, "this processor cannot run --isa %s; its best is %s",
                                 wick_isa_name(options->isa), wick_isa_name(wick_isa_best()));
    }
    return WICK_EXIT_DONE;
}

void wick_options_print(unsigned commands)
{
    for (const flag *row = flags; row < flags + FLAG_COUNT; row++) {
        if (row->commands == IN_ANY || (row->commands & commands)) {
            char letter[] = {'-', row->letter, ',', '\0'};
            printf("  %3s --%s %-*s %s\n", row->letter ? letter : "", row->name, 18 - (int)strlen(row->name),
                   row->value ? row->value : "", row->help);
        }
    }
}
