#include "cli/values.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output/ddp.h"
#include "cli/system/network.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// Reads digits, and the character `end` after them. Returns what follows, or NULL.
static const char *scan_whole(const char *text, char end, uint64_t low, uint64_t high, uint64_t *value)
{
    size_t length = strspn(text, DIGITS);
    errno = 0;
    *value = strtoull(text, NULL, 10);
    bool good = length > 0 && text[length] == end && errno == 0 && *value >= low && *value <= high;
    return good ? text + length + 1 : NULL;
}

static bool scan_pair(const char *text, char between, uint64_t low, uint64_t high, int *first, int *second)
{
    uint64_t values[2] = {0};
    text = scan_whole(text, between, low, high, &values[0]);
    if (!text || !scan_whole(text, '\0', low, high, &values[1])) {
        return false;
    }
    *first = (int)values[0];
    *second = (int)values[1];
    return true;
}

static bool read_count(const char *text, int most, int *count, wick_error *error)
{
    uint64_t value = 0;
    if (!scan_whole(text, '\0', 1, (uint64_t)most, &value)) {
        return wick_fail(error, WICK_ERROR_INVALID, "a whole number from 1 to %d", most);
    }
    *count = (int)value;
    return true;
}

static bool read_number(const char *text, double low, double high, double *value, wick_error *error)
{
    // strtod alone would also take spaces, hexadecimal, "inf" and "nan".
    char *end = NULL;
    *value = strtod(text, &end);
    bool decimal = end != text && *end == '\0' && text[strspn(text, DIGITS ".eE+-")] == '\0';
    return (decimal && *value >= low && *value <= high) ||
           wick_fail(error, WICK_ERROR_INVALID, "a number from %.9g to %.9g", low, high);
}

bool wick_read_output(wick_options *options, const char *text, wick_error *error)
{
    options->output = text;
    return *text || wick_fail(error, WICK_ERROR_INVALID, "a file name");
}

bool wick_read_time(wick_options *options, const char *text, wick_error *error)
{
    return read_number(text, 0, WICK_MAX_RUN_SECONDS, &options->time, error);
}

bool wick_read_duration(wick_options *options, const char *text, wick_error *error)
{
    return read_number(text, 1.0 / WICK_MAX_FPS, WICK_MAX_RUN_SECONDS, &options->duration, error);
}

bool wick_read_frames(wick_options *options, const char *text, wick_error *error)
{
    return read_count(text, WICK_MAX_FRAMES, &options->frames, error);
}

bool wick_read_fps(wick_options *options, const char *text, wick_error *error)
{
    return read_number(text, WICK_MIN_FPS, WICK_MAX_FPS, &options->fps, error);
}

bool wick_read_range(wick_options *options, const char *text, wick_error *error)
{
    return (scan_pair(text, ':', 0, WICK_MAX_FRAMES, &options->range_first, &options->range_end) &&
            options->range_first < options->range_end) ||
           wick_fail(error, WICK_ERROR_INVALID, "A:B, whole numbers up to %d with A less than B", WICK_MAX_FRAMES);
}

bool wick_read_size(wick_options *options, const char *text, wick_error *error)
{
    return (scan_pair(text, 'x', 1, WICK_MAX_SURFACE_SIZE, &options->width, &options->height) &&
            options->width * options->height <= WICK_MAX_BAKED_PIXELS) ||
           wick_fail(error, WICK_ERROR_INVALID, "WxH, from 1 to %d pixels a side and at most %d in all",
                     WICK_MAX_SURFACE_SIZE, WICK_MAX_BAKED_PIXELS);
}

bool wick_read_background(wick_options *options, const char *text, wick_error *error)
{
    options->transparent = strcmp(text, "transparent") == 0;
    memset(options->background, 0, sizeof options->background);
    if (options->transparent) {
        return true;
    }
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, DIGITS "abcdefABCDEF") != 6) {
        return wick_fail(error, WICK_ERROR_INVALID, "'#rrggbb' or transparent");
    }
    unsigned long color = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++) {
        options->background[i] = (uint8_t)(color >> (16 - 8 * i));
    }
    return true;
}

bool wick_read_alpha(wick_options *options, const char *text, wick_error *error)
{
    options->alpha = strcmp(text, "straight") == 0        ? WICK_ALPHA_STRAIGHT
                     : strcmp(text, "premultiplied") == 0 ? WICK_ALPHA_PREMULTIPLIED
                     : strcmp(text, "black") == 0         ? WICK_ALPHA_BLACK
                                                          : WICK_ALPHA_UNSAID;
    return options->alpha != WICK_ALPHA_UNSAID ||
           wick_fail(error, WICK_ERROR_INVALID, "straight, premultiplied or black");
}

bool wick_read_sheet(wick_options *options, const char *text, wick_error *error)
{
    return (scan_pair(text, 'x', 1, WICK_MAX_FLIPBOOK_SIZE, &options->columns, &options->rows) &&
            options->columns * options->rows <= WICK_MAX_FLIPBOOK_FRAMES) ||
           wick_fail(error, WICK_ERROR_INVALID, "columns and rows, such as 8x8, with at most %d cells in all",
                     WICK_MAX_FLIPBOOK_FRAMES);
}

bool wick_read_atlas(wick_options *options, const char *text, wick_error *error)
{
    options->atlas = text;
    return *text || wick_fail(error, WICK_ERROR_INVALID, "a file name");
}

bool wick_read_padding(wick_options *options, const char *text, wick_error *error)
{
    uint64_t value = 0;
    bool good = scan_whole(text, '\0', 0, WICK_MAX_PADDING, &value);
    options->padding = (int)value;
    return good || wick_fail(error, WICK_ERROR_INVALID, "a whole number from 0 to %d", WICK_MAX_PADDING);
}

bool wick_read_scene(wick_options *options, const char *text, wick_error *error)
{
    options->shows_scene = strcmp(text, "show") == 0;
    options->hides_scene = strcmp(text, "hide") == 0;
    return options->shows_scene || options->hides_scene || wick_fail(error, WICK_ERROR_INVALID, "show or hide");
}

bool wick_read_edge_fade(wick_options *options, const char *text, wick_error *error)
{
    bool good = read_number(text, 0, 50, &options->edge_fade, error);
    options->edge_fade /= 100;
    return good;
}

bool wick_read_supersample(wick_options *options, const char *text, wick_error *error)
{
    return read_count(text, WICK_MAX_SUPERSAMPLE, &options->supersample, error);
}

bool wick_read_shutter(wick_options *options, const char *text, wick_error *error)
{
    return read_number(text, 0, 1, &options->shutter, error);
}

bool wick_read_blur_samples(wick_options *options, const char *text, wick_error *error)
{
    return read_count(text, WICK_MAX_BLUR_SAMPLES, &options->blur_samples, error);
}

bool wick_read_seed(wick_options *options, const char *text, wick_error *error)
{
    return scan_whole(text, '\0', 0, WICK_SEED_AUTOMATIC - 1, &options->seed) ||
           wick_fail(error, WICK_ERROR_INVALID, "a whole number from 0 to %" PRIu64, WICK_SEED_AUTOMATIC - 1);
}

bool wick_read_change(wick_options *options, const char *text, wick_error *error)
{
    options->changes[options->change_count++] = text;
    return (text[0] != '=' && strchr(text, '=')) ||
           wick_fail(error, WICK_ERROR_INVALID, "PATH=VALUE, such as flames.rate=3000");
}

bool wick_read_layer(wick_options *options, const char *text, wick_error *error)
{
    options->layer = text;
    return *text || wick_fail(error, WICK_ERROR_INVALID, "a layer's name");
}

bool wick_read_state(wick_options *options, const char *text, wick_error *error)
{
    options->state = text;
    return *text || wick_fail(error, WICK_ERROR_INVALID, "a state's name");
}

bool wick_read_texture(wick_options *options, const char *text, wick_error *error)
{
    options->texture = text;
    return *text || wick_fail(error, WICK_ERROR_INVALID, "a texture's name");
}

bool wick_read_instances(wick_options *options, const char *text, wick_error *error)
{
    return read_count(text, WICK_MAX_BENCH_INSTANCES, &options->instances, error);
}

bool wick_read_threads(wick_options *options, const char *text, wick_error *error)
{
    return read_count(text, WICK_MAX_WORKERS, &options->threads, error);
}

bool wick_read_isa(wick_options *options, const char *text, wick_error *error)
{
    for (int isa = 0; isa < WICK_ISA_COUNT; isa++) {
        if (strcmp(text, wick_isa_name((wick_isa)isa)) == 0) {
            options->isa = (wick_isa)isa;
            return true;
        }
    }
    return wick_fail(error, WICK_ERROR_INVALID, "scalar, sse2, avx2, avx512, neon or best");
}

bool wick_read_renderer(wick_options *options, const char *text, wick_error *error)
{
    options->gl = strcmp(text, "gl") == 0;
    options->cpu = strcmp(text, "cpu") == 0;
    return options->gl || options->cpu || wick_fail(error, WICK_ERROR_INVALID, "cpu or gl");
}

bool wick_read_colors(wick_options *options, const char *text, wick_error *error)
{
    options->colors = strcmp(text, "true") == 0 ? WICK_COLORS_TRUE : WICK_COLORS_256;
    return options->colors == WICK_COLORS_TRUE || strcmp(text, "256") == 0 ||
           wick_fail(error, WICK_ERROR_INVALID, "256 or true");
}

// The resolver would take a slip such as 10.0.5 for another machine's address, or ask the network about it.
static bool is_host(const char *host)
{
    struct in6_addr address;
    if (strchr(host, ':')) {
        char without_zone[INET6_ADDRSTRLEN + 1];
        (void)snprintf(without_zone, sizeof without_zone, "%.*s", (int)strcspn(host, "%"), host);
        return inet_pton(AF_INET6, without_zone, &address) == 1;
    }
    if (host[strspn(host, DIGITS ".")] == '\0') {
        return inet_pton(AF_INET, host, &address) == 1;
    }
    return host[strspn(host, LETTERS DIGITS ".-_")] == '\0' && host[0] != '-';
}

bool wick_read_ddp(wick_options *options, const char *text, wick_error *error)
{
    bool bracketed = text[0] == '[' && strchr(text, ']');
    bool bare_ipv6 = strchr(text, ':') != strrchr(text, ':');
    const char *host = text + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : bare_ipv6 ? "" : ":");
    const char *rest = host + length + bracketed;
    (void)snprintf(options->host, sizeof options->host, "%.*s", (int)length, host);

    uint64_t port = WICK_DDP_PORT;
    bool has_port = *rest == '\0' || (*rest == ':' && scan_whole(rest + 1, '\0', 1, UINT16_MAX, &port));
    options->port = (int)port;
    return (has_port && length < sizeof options->host && is_host(options->host)) ||
           wick_fail(error, WICK_ERROR_INVALID,
                     "a name or an address, and perhaps a port up to 65535, as in wled.local, 192.168.1.50:4048 or "
                     "[::1]:4048");
}

bool wick_read_first(wick_options *options, const char *text, wick_error *error)
{
    static const char *const corners[] = {
        [WICK_LED_TOP_LEFT] = "top-left",
        [WICK_LED_TOP_RIGHT] = "top-right",
        [WICK_LED_BOTTOM_LEFT] = "bottom-left",
        [WICK_LED_BOTTOM_RIGHT] = "bottom-right",
    };
    for (size_t corner = 0; corner < WICK_COUNT_OF(corners); corner++) {
        if (strcmp(text, corners[corner]) == 0) {
            options->leds.first = (wick_led_corner)corner;
            return true;
        }
    }
    return wick_fail(error, WICK_ERROR_INVALID, "top-left, top-right, bottom-left or bottom-right");
}

bool wick_read_order(wick_options *options, const char *text, wick_error *error)
{
    wick_leds trial;
    wick_led_def def = wick_default_led_def(1, 1);
    options->leds.order = def.order = text;
    return wick_leds_init(&trial, &def) == WICK_HEAT_OK ||
           wick_fail(error, WICK_ERROR_INVALID, "the letters R, G and B in any order");
}

bool wick_read_gamma(wick_options *options, const char *text, wick_error *error)
{
    double gamma = 0;
    if (!read_number(text, 0.1, 5, &gamma, error)) {
        return false;
    }
    options->leds.gamma = (int)round(100 * gamma);
    return true;
}

bool wick_read_brightness(wick_options *options, const char *text, wick_error *error)
{
    int level = 0;
    bool good = read_count(text, UINT8_MAX, &level, error);
    options->leds.brightness = (uint8_t)level;
    return good;
}
