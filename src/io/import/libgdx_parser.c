// libGDX reads these files by position alone. Headings and keys are checked here, so that damage is found at its line.
#include "io/import/libgdx_parser.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "effect/text.h"

#define LONGEST_TIME 1e9 // In milliseconds. A longer one is cut to this.
#define LARGEST_AMOUNT 1e6
#define LARGEST_SCALE 1e3
#define VISIBLE_ERROR 0.02f // Of a curve.

typedef enum value_trait {
    OPTIONAL = 1, // It starts by saying whether it is active.
    TIME = 2,
} value_trait;

typedef struct excerpt {
    char text[48];
} excerpt;

static wick_gdx_line trimmed(const char *from, const char *to, int number)
{
    while (from < to && (*from == ' ' || *from == '\t')) {
        from++;
    }
    while (to > from && (to[-1] == ' ' || to[-1] == '\t')) {
        to--;
    }
    return (wick_gdx_line){from, (size_t)(to - from), number};
}

static void advance(wick_gdx_parser *parser)
{
    if (parser->rest == parser->end) {
        parser->line = (wick_gdx_line){.number = parser->line.number};
        return;
    }
    const char *stop = parser->rest;
    while (stop < parser->end && *stop != '\n' && *stop != '\r') {
        stop++;
    }
    parser->line = trimmed(parser->rest, stop, parser->line.number + 1);
    stop += stop < parser->end && *stop == '\r';
    parser->rest = stop + (stop < parser->end && *stop == '\n');
}

static void skip_blank_lines(wick_gdx_parser *parser)
{
    while (parser->line.text && parser->line.length == 0) {
        advance(parser);
    }
}

wick_gdx_parser wick_gdx_parser_for(wick_import *import, const char *text, size_t size)
{
    wick_gdx_parser parser = {.import = import, .rest = text, .end = text + size};
    advance(&parser);
    skip_blank_lines(&parser);
    return parser;
}

static bool reads(wick_gdx_line line, const char *text)
{
    return line.text && line.length == strlen(text) && memcmp(line.text, text, line.length) == 0;
}

static bool is_heading(wick_gdx_line line, const char *section)
{
    char heading[32];
    (void)snprintf(heading, sizeof heading, "- %s -", section);
    return reads(line, heading);
}

bool wick_gdx_has_heading(const char *text, size_t size)
{
    wick_gdx_parser parser = wick_gdx_parser_for(NULL, text, size);
    for (int i = 0; i < 16; i++, advance(&parser)) {
        if (is_heading(parser.line, "Delay") || is_heading(parser.line, "Duration") ||
            is_heading(parser.line, "Emission")) {
            return true;
        }
    }
    return false;
}

static excerpt excerpt_of(wick_gdx_line line)
{
    excerpt shown = {{0}};
    for (size_t i = 0; i < WICK_MIN(line.length, sizeof shown.text - 1); i++) {
        shown.text[i] = (char)(line.text[i] >= ' ' && line.text[i] <= '~' ? line.text[i] : '?');
    }
    return shown;
}

static bool refuse_line(const wick_gdx_parser *parser, const char *expected)
{
    wick_gdx_parser later = *parser;
    advance(&later);
    skip_blank_lines(&later);
    if (!later.line.text) {
        return wick_import_refuse(parser->import, parser->line.number,
                                  "the file is cut short: it ends before %s of \"%s\"", expected, parser->section);
    }
    return wick_import_refuse(parser->import, parser->line.number, "expected %s of \"%s\", but found \"%s\"", expected,
                              parser->section, excerpt_of(parser->line).text);
}

static bool enter(wick_gdx_parser *parser, const char *section)
{
    parser->section = section;
    if (!is_heading(parser->line, section)) {
        return refuse_line(parser, "the heading");
    }
    advance(parser);
    return true;
}

// If the next line has this key, it is read.
static bool take(wick_gdx_parser *parser, const char *key, wick_gdx_line *value)
{
    wick_gdx_line line = parser->line;
    const char *colon = line.text ? memchr(line.text, ':', line.length) : NULL;
    if (!colon || !reads(trimmed(line.text, colon, 0), key)) {
        return false;
    }
    *value = trimmed(colon + 1, line.text + line.length, line.number);
    advance(parser);
    return true;
}

static bool comes_next(wick_gdx_parser parser, const char *key)
{
    wick_gdx_line value;
    return take(&parser, key, &value);
}

static bool read_text(wick_gdx_parser *parser, const char *key, wick_gdx_line *value)
{
    if (take(parser, key, value)) {
        return true;
    }
    char expected[48];
    (void)snprintf(expected, sizeof expected, "the key \"%s\"", key);
    refuse_line(parser, expected);
    return false;
}

static bool refuse_value(const wick_gdx_parser *parser, const char *key, wick_gdx_line value, const char *expected)
{
    return wick_import_refuse(parser->import, value.number, "\"%s\" of \"%s\" must be %s, but is \"%s\"%s", key,
                              parser->section, expected, excerpt_of(value).text,
                              parser->line.text ? "" : ", where the file is cut short");
}

static bool read_number(wick_gdx_parser *parser, const char *key, double limit, double *number)
{
    wick_gdx_line value;
    if (!read_text(parser, key, &value)) {
        return false;
    }
    excerpt digits = excerpt_of(value);
    if (value.length >= sizeof digits.text || !wick_import_parse_number(digits.text, number)) {
        return refuse_value(parser, key, value, "a number");
    }
    if (fabs(*number) > limit) {
        char expected[48];
        (void)snprintf(expected, sizeof expected, "from -%d to %d", (int)limit, (int)limit);
        return refuse_value(parser, key, value, expected);
    }
    return true;
}

static bool read_count(wick_gdx_parser *parser, const char *key, int least, int *count)
{
    int line = parser->line.number;
    double number = 0;
    if (!read_number(parser, key, INFINITY, &number)) {
        return false;
    }
    *count = (int)fmax(0, fmin(number, WICK_MAX_PARTICLES));
    return (number >= least && number == floor(number)) ||
           wick_import_refuse(parser->import, line, "\"%s\" of \"%s\" must be a whole number, and at least %d", key,
                              parser->section, least);
}

// `choices` reads as in "a, b or c". Their case does not matter.
static bool read_choice(wick_gdx_parser *parser, const char *key, const char *choices, int *choice)
{
    wick_gdx_line value;
    if (!read_text(parser, key, &value)) {
        return false;
    }
    excerpt word = excerpt_of(value);
    for (char *letter = word.text; *letter; letter++) {
        *letter = wick_fold_case(*letter);
    }
    *choice = 0;
    for (const char *next = choices; *next; ++*choice) {
        size_t length = strcspn(next, ", ");
        if (reads((wick_gdx_line){next, length, 0}, word.text)) {
            return true;
        }
        next += length;
        next += strncmp(next, " or ", 4) == 0 ? 4 : strspn(next, ", ");
    }
    return refuse_value(parser, key, value, choices);
}

static bool read_flag(wick_gdx_parser *parser, const char *key, bool *flag)
{
    int choice = 1;
    bool read = read_choice(parser, key, "true or false", &choice);
    *flag = choice == 0;
    return read;
}

// Later generations of the format added these.
static bool read_newer_flag(wick_gdx_parser *parser, const char *key, bool *flag)
{
    return !comes_next(*parser, key) || read_flag(parser, key, flag);
}

static bool read_range(wick_gdx_parser *parser, const char *min_key, const char *max_key, unsigned traits,
                       wick_gdx_range *range)
{
    double a = 0, b = 0, limit = traits & TIME ? INFINITY : LARGEST_AMOUNT;
    if (!read_number(parser, min_key, limit, &a) || !read_number(parser, max_key, limit, &b)) {
        return false;
    }
    a = fmax(-LONGEST_TIME, fmin(a, LONGEST_TIME));
    b = fmax(-LONGEST_TIME, fmin(b, LONGEST_TIME));
    *range = (wick_gdx_range){fmin(a, b), fmax(a, b)};
    return true;
}

static bool read_item(wick_gdx_parser *parser, const char *list, int index, float *item)
{
    char key[32];
    (void)snprintf(key, sizeof key, "%s%d", list, index);
    double number = 0;
    bool read = read_number(parser, key, LARGEST_SCALE, &number);
    *item = read ? (float)number : 0;
    return read;
}

// At each time libGDX follows the line to the first point that is later, from the one before it. That also says what
// happens before the first point, and among points that are out of order.
static void add_line(wick_gdx_curve *curve, wick_gdx_key from, wick_gdx_key to, float *reached)
{
    float end = fminf(to.time, 1);
    if (end > *reached) {
        wick_gdx_add_key(curve, wick_gdx_between(from, to, *reached));
        wick_gdx_add_key(curve, wick_gdx_between(from, to, end));
        *reached = end;
    }
}

// The file lists all the values, `channels` for each point, and then all the times.
static bool read_curve(wick_gdx_parser *parser, const char *count_key, const char *list, int channels,
                       wick_gdx_curve *curve, int *points)
{
    int value_count;
    if (!read_count(parser, count_key, channels, &value_count)) {
        return false;
    }
    wick_gdx_parser values = *parser;
    for (int i = 0; i < value_count; i++) {
        if (!read_item(parser, list, i, &(float){0})) {
            return false;
        }
    }
    int line = parser->line.number;
    if (!read_count(parser, "timelineCount", 1, points)) {
        return false;
    }
    if (*points > value_count / channels) {
        return wick_import_refuse(parser->import, line, "\"timelineCount\" of \"%s\" is %d, but \"%s\" is only %d",
                                  parser->section, *points, count_key, value_count);
    }
    *curve = (wick_gdx_curve){0};
    wick_gdx_key key = {0};
    float reached = 0;
    for (int i = 0; i < *points; i++) {
        wick_gdx_key before = key;
        if (!read_item(parser, "timeline", i, &key.time)) {
            return false;
        }
        for (int channel = 0; channel < channels; channel++) {
            read_item(&values, list, i * channels + channel, &key.value[channel]);
        }
        if (i > 0) {
            add_line(curve, before, key, &reached);
        }
    }
    if (reached < 1) {
        key.time = reached;
        wick_gdx_add_key(curve, key);
    }
    if (curve->error > VISIBLE_ERROR) {
        wick_import_note(parser->import, parser->section, "its curve has too many points, and is simplified");
    }
    return true;
}

static bool read_low(wick_gdx_parser *parser, const char *section, unsigned traits, bool *active, wick_gdx_range *low)
{
    *active = true;
    return enter(parser, section) && (!(traits & OPTIONAL) || read_flag(parser, "active", active)) &&
           (!*active || read_range(parser, "lowMin", "lowMax", traits, low));
}

static bool read_value(wick_gdx_parser *parser, const char *section, unsigned traits, wick_gdx_value *value)
{
    *value = (wick_gdx_value){.section = section, .curve.count = 1};
    int points = 1;
    if (!read_low(parser, section, traits, &value->active, &value->low)) {
        return false;
    }
    if (value->active && !(read_range(parser, "highMin", "highMax", traits, &value->high) &&
                           read_flag(parser, "relative", &value->relative) &&
                           read_curve(parser, "scalingCount", "scaling", 1, &value->curve, &points))) {
        return false;
    }
    value->has_points = points > 1;
    return read_newer_flag(parser, "independent", &value->independent);
}

// It is written as a whole value, of which only the low range is used.
static bool read_offset(wick_gdx_parser *parser, const char *section, wick_gdx_range *offset)
{
    wick_gdx_value value;
    bool read = read_value(parser, section, OPTIONAL, &value);
    *offset = value.low;
    return read;
}

static bool read_births(wick_gdx_parser *parser, wick_gdx_emitter *emitter)
{
    bool active;
    return read_low(parser, "Delay", OPTIONAL | TIME, &active, &emitter->delay) &&
           read_low(parser, "Duration", TIME, &active, &emitter->duration) && enter(parser, "Count") &&
           read_count(parser, "min", 0, &emitter->min_count) && read_count(parser, "max", 0, &emitter->max_count) &&
           read_value(parser, "Emission", 0, &emitter->emission) && read_value(parser, "Life", TIME, &emitter->life) &&
           read_value(parser, "Life Offset", OPTIONAL | TIME, &emitter->life_offset);
}

static bool read_place(wick_gdx_parser *parser, wick_gdx_emitter *emitter)
{
    int shape = WICK_GDX_POINT, side = WICK_GDX_BOTH;
    if (!read_offset(parser, "X Offset", &emitter->x_offset) || !read_offset(parser, "Y Offset", &emitter->y_offset) ||
        !enter(parser, "Spawn Shape") || !read_choice(parser, "shape", "point, line, square or ellipse", &shape)) {
        return false;
    }
    if (shape == WICK_GDX_ELLIPSE &&
        !(read_flag(parser, "edges", &emitter->edges) && read_choice(parser, "side", "both, top or bottom", &side))) {
        return false;
    }
    emitter->shape = (wick_gdx_shape)shape;
    emitter->side = (wick_gdx_side)side;
    return read_value(parser, "Spawn Width", 0, &emitter->spawn_width) &&
           read_value(parser, "Spawn Height", 0, &emitter->spawn_height);
}

static bool read_scale(wick_gdx_parser *parser, wick_gdx_emitter *emitter)
{
    if (is_heading(parser->line, "Scale")) {
        emitter->y_scale.curve.count = 1;
        return read_value(parser, "Scale", 0, &emitter->x_scale);
    }
    return read_value(parser, "X Scale", 0, &emitter->x_scale) &&
           read_value(parser, "Y Scale", OPTIONAL, &emitter->y_scale);
}

static bool read_motion(wick_gdx_parser *parser, wick_gdx_emitter *emitter)
{
    return read_value(parser, "Velocity", OPTIONAL, &emitter->velocity) &&
           read_value(parser, "Angle", OPTIONAL, &emitter->angle) &&
           read_value(parser, "Rotation", OPTIONAL, &emitter->rotation) &&
           read_value(parser, "Wind", OPTIONAL, &emitter->wind) &&
           read_value(parser, "Gravity", OPTIONAL, &emitter->gravity);
}

static bool read_color(wick_gdx_parser *parser, wick_gdx_emitter *emitter)
{
    int points;
    return enter(parser, "Tint") && read_curve(parser, "colorsCount", "colors", 3, &emitter->tint, &points) &&
           read_value(parser, "Transparency", 0, &emitter->transparency);
}

static bool read_options(wick_gdx_parser *parser, wick_gdx_emitter *emitter)
{
    bool behind; // Only a hint to the game.
    int mode = WICK_GDX_SINGLE;
    bool read =
        enter(parser, "Options") && read_flag(parser, "attached", &emitter->attached) &&
        read_flag(parser, "continuous", &emitter->continuous) && read_flag(parser, "aligned", &emitter->aligned) &&
        read_flag(parser, "additive", &emitter->additive) && read_flag(parser, "behind", &behind) &&
        read_newer_flag(parser, "premultipliedAlpha", &emitter->premultiplied) &&
        (!comes_next(*parser, "spriteMode") || read_choice(parser, "spriteMode", "single, random or animated", &mode));
    emitter->sprite_mode = (wick_gdx_sprite_mode)mode;
    return read;
}

static bool is_at_image(wick_gdx_parser parser)
{
    bool blank = parser.line.length == 0;
    advance(&parser);
    return !blank && !is_heading(parser.line, "Delay");
}

static bool read_images(wick_gdx_parser *parser, wick_gdx_emitter *emitter)
{
    if (!enter(parser, is_heading(parser->line, "Image Path") ? "Image Path" : "Image Paths")) {
        return false;
    }
    if (!parser->line.text) {
        wick_import_note(parser->import, parser->section, "the file ends before it names one, and may be cut short");
    }
    wick_gdx_parser images = *parser;
    int64_t count = 0;
    for (; is_at_image(*parser); advance(parser)) {
        count++;
    }
    // Early editors wrote this for an emitter with no image.
    count = count == 1 && reads(images.line, "null") ? 0 : count;
    count = emitter->sprite_mode == WICK_GDX_SINGLE ? WICK_MIN(count, 1) : count;
    int64_t kept = WICK_MIN(count, WICK_MAX_TEXTURE_SET);
    if (kept < count) {
        wick_import_note(parser->import, parser->section, "it has too many images; some are left out, evenly");
    }
    for (int64_t i = 0; emitter->image_count < kept; i++, advance(&images)) {
        if (i * kept >= emitter->image_count * count) {
            emitter->images[emitter->image_count++] = images.line;
        }
    }
    skip_blank_lines(parser);
    return true;
}

bool wick_gdx_read_emitter(wick_gdx_parser *parser, wick_gdx_emitter *emitter)
{
    *emitter = (wick_gdx_emitter){0};
    if (parser->line.text && !is_heading(parser->line, "Delay")) {
        memcpy(emitter->name, parser->line.text, WICK_MIN(parser->line.length, sizeof emitter->name - 1));
        advance(parser);
    }
    return read_births(parser, emitter) && read_place(parser, emitter) && read_scale(parser, emitter) &&
           read_motion(parser, emitter) && read_color(parser, emitter) && read_options(parser, emitter) &&
           read_images(parser, emitter);
}
