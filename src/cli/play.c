#include <stdlib.h>

#include "cli/command.h"
#include "cli/output/ddp.h"
#include "cli/output/terminal.h"
#include "cli/say.h"
#include "cli/show.h"
#include "cli/system/clock.h"
#include "cli/system/console.h"
#include "cli/window.h"

#define SECOND INT64_C(1000000000)
#define KEEP_ALIVE SECOND // WLED returns to its own effect after 2.5 seconds of silence.
#define STRIP_ASPECT 1000 // So wide that only the effect's height decides the framing.

enum {
    PLAIN_WIDTH = 80, // Pixels, where standard output has no size.
    PLAIN_HEIGHT = 48,
    // A strip shows the middle column of a picture this wide. The average of a whole wall of fire would stand still.
    STRIP_COLUMNS = 65,
};

static int side_of(int asked, int available, int plain)
{
    if (available == 0) {
        return asked ? asked : plain;
    }
    return asked ? WICK_MIN(asked, available) : available;
}

static bool fit_terminal(wick_show *show, wick_terminal_status status, wick_error *error)
{
    int width = side_of(show->options->width, status.width, PLAIN_WIDTH);
    int height = side_of(show->options->height, status.height, PLAIN_HEIGHT);
    return wick_show_resize(show, width, height, (float)width / (float)height, error);
}

static bool run_terminal(wick_show *show, wick_terminal *terminal, wick_error *error)
{
    bool done = true;
    for (wick_terminal_status status = wick_terminal_get_status(terminal);
         done && !status.quit && !wick_show_is_over(show); status = wick_terminal_get_status(terminal)) {
        if (status.ready && (status.blank || wick_nanoseconds() >= wick_show_next_time(show))) {
            done = (!status.blank || fit_terminal(show, status, error)) && wick_show_draw(show, error) &&
                   wick_terminal_show(terminal, &show->surface, error);
        }
        done = done && wick_terminal_wait(terminal, status.ready ? wick_show_next_time(show) : INT64_MAX, error);
    }
    return done;
}

static wick_exit play_in_terminal(wick_player *player, const wick_options *options, wick_error *error)
{
    bool true_color = options->colors ? options->colors == WICK_COLORS_TRUE : wick_console_has_true_color();
    wick_surface usual = wick_surface_of(options, PLAIN_WIDTH, PLAIN_HEIGHT);
    wick_show show;
    bool done = wick_show_prepare(&show, player, options, (float)usual.width / (float)usual.height, error);
    show.drops_frames = !wick_console_is_file();
    wick_terminal *terminal = done ? wick_terminal_open(true_color, error) : NULL;
    done = terminal && run_terminal(&show, terminal, error);
    if (terminal) {
        wick_terminal_close(terminal);
    }
    wick_show_release(&show);
    return wick_exit_of(done);
}

static bool is_strip(const wick_options *options)
{
    return (options->width == 1) != (options->height == 1);
}

static bool wire(wick_leds *leds, const wick_options *options, wick_error *error)
{
    wick_led_def def = options->leds;
    def.width = options->width;
    def.height = options->height;
    if (is_strip(options) && def.height == 1) {
        // The picture lies on its side, with its bottom at the left.
        bool from_left = def.first == WICK_LED_TOP_LEFT || def.first == WICK_LED_BOTTOM_LEFT;
        def.first = from_left ? WICK_LED_BOTTOM_LEFT : WICK_LED_TOP_LEFT;
        def.height = def.width;
        def.width = 1;
    }
    wick_heat_status status = wick_leds_init(leds, &def);
    return status == WICK_HEAT_OK || wick_fail(error, WICK_ERROR_INVALID, "%s", wick_heat_message(status));
}

static bool run_leds(wick_show *show, const wick_leds *leds, wick_ddp *ddp, wick_error *error)
{
    const wick_options *options = show->options;
    const uint8_t *pixels = (const uint8_t *)show->surface.pixels + (is_strip(options) ? 4 * (STRIP_COLUMNS / 2) : 0);
    size_t size = 3 * (size_t)options->width * (size_t)options->height;
    uint8_t *bytes = malloc(size);
    bool done = bytes || wick_fail_memory(error);
    bool warned = false;
    while (done && !wick_show_is_over(show) && (done = wick_show_draw(show, error))) {
        wick_leds_convert(leds, pixels, 4 * show->surface.width, WICK_HEAT_RGBA, bytes, size);
        const char *problem = wick_ddp_send(ddp, bytes, size);
        if (problem && !warned) {
            wick_say("wick: cannot send to %s: %s; still trying\n", options->host, problem);
            warned = true;
        }
        wick_sleep_until(WICK_MIN(wick_show_next_time(show), wick_nanoseconds() + KEEP_ALIVE));
    }
    free(bytes);
    return done;
}

static wick_exit play_on_leds(wick_player *player, const wick_options *options, wick_error *error)
{
    wick_leds leds;
    wick_ddp *ddp = wire(&leds, options, error) ? wick_ddp_open(options->host, options->port, error) : NULL;
    if (!ddp) {
        return WICK_EXIT_FAILED;
    }
    int width = is_strip(options) ? STRIP_COLUMNS : options->width;
    int height = is_strip(options) ? options->width * options->height : options->height;
    float aspect = is_strip(options) ? STRIP_ASPECT : (float)width / (float)height;
    wick_show show;
    bool done = wick_show_prepare(&show, player, options, is_strip(options) ? 0 : aspect, error) &&
                wick_show_resize(&show, width, height, aspect, error) && run_leds(&show, &leds, ddp, error);
    wick_show_release(&show);
    wick_ddp_close(ddp);
    return wick_exit_of(done);
}

static wick_exit check_terminal(const wick_options *options, wick_error *error)
{
    if (WICK_MAX(options->width, options->height) > WICK_MAX_TERMINAL_SIDE) {
        return wick_fail_usage(error, "--terminal takes a --size of at most %d pixels a side", WICK_MAX_TERMINAL_SIDE);
    }
    if (wick_console_is_file() && options->duration == 0) {
        return wick_fail_usage(error, "standard output is a file, which would grow without end; give a --duration");
    }
    return WICK_EXIT_DONE;
}

static wick_exit check_leds(const wick_options *options, wick_error *error)
{
    if (!options->width) {
        return wick_fail_usage(error,
                               "--ddp needs the size of the matrix or strip, as in: --size 16x16 or --size 144x1");
    }
    if (WICK_MAX(options->width, options->height) > WICK_HEAT_MAX_SIDE ||
        options->width * options->height > WICK_MAX_LEDS) {
        return wick_fail_usage(error, "--ddp takes a --size of at most %d LEDs a side and %d in all",
                               WICK_HEAT_MAX_SIDE, WICK_MAX_LEDS);
    }
    return WICK_EXIT_DONE;
}

static wick_exit play(const wick_options *options, wick_error *error)
{
    unsigned output = options->terminal ? WICK_IN_TERMINAL : options->host[0] ? WICK_IN_DDP : WICK_IN_WINDOW;
    bool on_leds = output == WICK_IN_DDP;
    const char *name = options->terminal ? "--terminal" : on_leds ? "--ddp" : "a window";
    const char *stray = options->gl && output != WICK_IN_WINDOW ? "renderer gl" : wick_options_stray(options, output);
    if (stray) {
        return wick_fail_usage(error, "--%s does not go with %s", stray, name);
    }
    if (options->transparent) {
        return wick_fail_usage(error, "play has no transparency; give --background a color");
    }
    if (output == WICK_IN_WINDOW) {
        return wick_play_in_window(options, error);
    }
    wick_exit status = on_leds ? check_leds(options, error) : check_terminal(options, error);
    return status == WICK_EXIT_DONE ? wick_with_player(options, 1, on_leds ? play_on_leds : play_in_terminal, error)
                                    : status;
}

const wick_command wick_play_command = {
    .name = "play",
    .synopsis = "EFFECT",
    .summary = "Play an effect in a window, in the terminal or on LEDs",
    .details = "\nThe window lists its keys, and follows the effect's files as they are saved.\n\n"
               "  --terminal  fills the terminal, two pixels to a cell; q or Escape quits\n"
               "  --ddp       sends to UDP port 4048 by default; --size is the matrix, or Nx1 for a strip\n\n"
               "WLED knows its own wiring and color order, so it needs none of the flags for them.\n"
               "Defaults: in a window, the display's rate and every processor; otherwise --fps 30 and one thread.\n"
               "It has no end, and a one-shot effect repeats.\n",
    .examples = {"play campfire", "play campfire --renderer cpu --size 640x480",
                 "play wall --terminal --colors 256 --duration 10", "play wall --ddp wled.local --size 16x16",
                 "play wall --ddp 192.168.1.50 --size 144x1 --brightness 128",
                 "play campfire --ddp 192.168.1.50 --size 32x32 --serpentine --first bottom-left"},
    .bit = WICK_IN_PLAY,
    .operands = WICK_ONE_EFFECT,
    .run = play,
};
