#include "io/import/pixi_curve.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_ITEMS 256 // In a list of keys, or of an ease's pieces.
#define GRID 256       // Even samples, for the bends that lie between keys.
#define MOST_TIMES (GRID + 1 + MOST_ITEMS)
#define INSTANT 1e-12

// Errors, as shares of the curve's peak.
#define EXACT 1e-5
#define UNSEEN 0.004
#define VISIBLE 0.02

static const char *const kind_names[] = {"alpha", "color", "scale", "speed", "speed"};

typedef struct point {
    double time, value[3];
} point;

typedef struct easing {
    int count;
    struct {
        double start, control, end;
    } pieces[MOST_ITEMS];
} easing;

typedef struct source {
    wick_pixi_curve_kind kind;
    easing eases[2]; // The emitter's, then the curve's own.
    bool stepped;
    int count;
    point keys[MOST_ITEMS];
} source;

typedef struct samples {
    int count;
    point points[2 * MOST_TIMES];
    bool kept[2 * MOST_TIMES];
    double peak;
    bool dips_below_zero;
} samples;

static bool is_fraction(wick_pixi_curve_kind kind)
{
    return kind == WICK_PIXI_ALPHA || kind == WICK_PIXI_COLOR;
}

static void read_ease(wick_pixi_node list, easing *ease)
{
    ease->count = wick_pixi_count_up_to(list, MOST_ITEMS);
    for (int i = 0; i < ease->count; i++) {
        wick_pixi_node piece = wick_pixi_item(list, i);
        ease->pieces[i].start = wick_pixi_number(piece, "s", 0);
        ease->pieces[i].control = wick_pixi_number(piece, "cp", 0);
        ease->pieces[i].end = wick_pixi_number(piece, "e", 0);
    }
}

static void read_color(wick_pixi_node node, double rgb[3])
{
    const char *text = wick_pixi_word(node, NULL, "ffffff");
    const char *digits = text + (*text == '#' ? 1 : strncmp(text, "0x", 2) == 0 ? 2 : 0);
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8)) {
        wick_pixi_refuse(node, "\"%s\" is not a color such as \"ff8000\"", wick_phrase_excerpt(text, SIZE_MAX).text);
    }
    unsigned long bits = strtoul(digits, NULL, 16);
    for (int i = 0; i < 3; i++) {
        rgb[i] = (double)(bits >> (16 - 8 * i) & 255) / 255;
    }
}

static void add_key(source *curve, double time, wick_pixi_node value)
{
    point *key = &curve->keys[curve->count++];
    *key = (point){.time = time};
    if (curve->kind == WICK_PIXI_COLOR) {
        read_color(value, key->value);
    } else {
        key->value[0] = wick_pixi_number(value, NULL, 1);
    }
}

static void read_keys(wick_pixi_node node, source *curve)
{
    if (!json_object_is_type(node.value, json_type_object)) {
        add_key(curve, 0, node);
        return;
    }
    wick_pixi_node list = wick_pixi_member(node, "list");
    if (!list.value) {
        add_key(curve, 0, wick_pixi_required(node, "start"));
        add_key(curve, 1, wick_pixi_required(node, "end"));
        return;
    }
    int count = wick_pixi_count_up_to(list, MOST_ITEMS);
    for (int i = 0; i < WICK_MAX(count, 1); i++) {
        wick_pixi_node key = wick_pixi_item(list, i);
        add_key(curve, wick_pixi_number(key, "time", 0), wick_pixi_required(key, "value"));
    }
    read_ease(wick_pixi_member(node, "ease"), &curve->eases[1]);
    curve->stepped = wick_pixi_flag(node, "isStepped", false);
    // The runtime takes these for a plain start and end, whatever else the list says.
    if (count > 1 && curve->keys[1].time >= 1) {
        curve->keys[0].time = 0;
        curve->keys[1].time = 1;
        curve->count = 2;
        curve->stepped = false;
    }
}

// The runtime keeps the direction only in the velocity, so a particle that is once at rest never moves again.
static void stop_at_rest(source *curve)
{
    for (int i = 0; i + 1 < curve->count; i++) {
        if (curve->keys[i].value[0] == 0 && (i == 0 || curve->stepped || curve->keys[i + 1].value[0] == 0)) {
            curve->count = i + 1;
        }
    }
}

static double apply_ease(const easing *ease, double time)
{
    if (ease->count == 0) {
        return time;
    }
    double along = WICK_CLAMP(time, 0, 1) * ease->count;
    int index = WICK_MIN((int)along, ease->count - 1);
    double t = along - index, start = ease->pieces[index].start;
    return start + t * (2 * (1 - t) * (ease->pieces[index].control - start) + t * (ease->pieces[index].end - start));
}

static point between(const point *from, const point *to, double time)
{
    double span = to->time - from->time;
    double share = span > INSTANT ? (time - from->time) / span : 0;
    point result = {.time = time};
    for (int i = 0; i < 3; i++) {
        result.value[i] = from->value[i] + (to->value[i] - from->value[i]) * share;
    }
    return result;
}

static point evaluate(const source *curve, double time)
{
    time = apply_ease(&curve->eases[1], apply_ease(&curve->eases[0], time));
    const point *key = curve->keys, *last = key + curve->count - 1;
    // An ease that overshoots carries a single line on past its end.
    if (curve->count == 2 && last->time == 1) {
        return between(key, last, time);
    }
    while (key < last && time > key[1].time) {
        key++;
    }
    return key == last || curve->stepped ? *key : between(key, key + 1, time);
}

static double distance(const point *a, const point *b)
{
    double most = 0;
    for (int i = 0; i < 3; i++) {
        most = fmax(most, fabs(a->value[i] - b->value[i]));
    }
    return most;
}

static void add_sample(samples *taken, const source *curve, double time, double nudge)
{
    point sample = evaluate(curve, time + nudge);
    sample.time = time;
    for (int i = 0; i < 3; i++) {
        double value = sample.value[i];
        taken->dips_below_zero |= value < -EXACT;
        value = curve->kind == WICK_PIXI_SCALE ? fabs(value) : fmax(value, 0);
        value = is_fraction(curve->kind) ? fmin(value, 1) : value;
        // The nudge must not leave a crumb where 0 was meant.
        sample.value[i] = round(value * 1e7) / 1e7;
        taken->peak = fmax(taken->peak, sample.value[i]);
    }
    taken->points[taken->count++] = sample;
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// Each time is sampled from both sides, to catch steps.
static void take_samples(const source *curve, samples *taken)
{
    double times[MOST_TIMES];
    int count = 0;
    for (int i = 0; i <= GRID; i++) {
        times[count++] = (double)i / GRID;
    }
    for (int i = 0; i < curve->count; i++) {
        times[count++] = WICK_CLAMP(curve->keys[i].time, 0, 1);
    }
    qsort(times, (size_t)count, sizeof *times, compare_times);
    for (int i = 0; i < count; i++) {
        if (times[i] > 0) {
            add_sample(taken, curve, times[i], 0);
        }
        if (times[i] < 1) {
            add_sample(taken, curve, times[i], INSTANT);
        }
    }
}

// Finds the sample that is farthest from the lines between those that are kept.
static double find_worst(const samples *taken, int *worst)
{
    double most = 0;
    for (int from = 0, to = 1; to < taken->count; to++) {
        if (!taken->kept[to]) {
            continue;
        }
        for (int i = from + 1; i < to; i++) {
            point on_line = between(&taken->points[from], &taken->points[to], taken->points[i].time);
            double error = distance(&on_line, &taken->points[i]);
            *worst = error > most ? i : *worst;
            most = fmax(most, error);
        }
        from = to;
    }
    return most;
}

// Every key costs time for each particle, so as few are kept as will do. Returns the error that is left.
static double choose_keys(samples *taken, double tolerance)
{
    taken->kept[0] = taken->kept[taken->count - 1] = true;
    for (int count = 2;; count++) {
        int worst = 0;
        double error = find_worst(taken, &worst);
        if (error <= tolerance || count == WICK_MAX_KEYS) {
            return error;
        }
        taken->kept[worst] = true;
    }
}

static bool is_constant(const samples *taken)
{
    for (int i = 1; i < taken->count; i++) {
        if (distance(&taken->points[0], &taken->points[i]) > 0) {
            return false;
        }
    }
    return true;
}

static json_object *write_keys(wick_import *import, const samples *taken, bool is_color, double unit)
{
    json_object *keys = json_object_new_array();
    for (int i = 0; i < taken->count; i++) {
        const double *value = taken->points[i].value;
        if (taken->kept[i]) {
            json_object *written =
                is_color ? wick_import_color(value[0], value[1], value[2]) : wick_import_number(value[0] / unit);
            wick_import_append(import, keys, wick_import_key(taken->points[i].time, written));
        }
    }
    return keys;
}

wick_pixi_curve wick_pixi_read_curve(wick_pixi_node node, wick_pixi_node ease, wick_pixi_curve_kind kind)
{
    wick_import *import = node.file->import;
    source curve = {.kind = kind};
    read_ease(ease, &curve.eases[0]);
    read_keys(node, &curve);
    if (kind == WICK_PIXI_SPEED) {
        stop_at_rest(&curve);
    }

    samples taken = {0};
    take_samples(&curve, &taken);
    if (taken.dips_below_zero && (kind == WICK_PIXI_SPEED || kind == WICK_PIXI_PATH_SPEED)) {
        wick_import_note(import, "speed",
                         "where the curve is below 0, particles rest, and do not tremble or turn back");
    }
    if (taken.dips_below_zero && kind == WICK_PIXI_SCALE) {
        wick_import_note(import, "scale", "below 0, sprites are not turned over");
    }
    if (is_constant(&taken)) {
        const double *value = taken.points[0].value;
        return (wick_pixi_curve){NULL, {value[0], value[1], value[2]}};
    }

    bool eased = curve.eases[0].count > 0 || curve.eases[1].count > 0;
    if (choose_keys(&taken, (eased ? UNSEEN : EXACT) * taken.peak) > VISIBLE * taken.peak) {
        wick_import_note(import, kind_names[kind], "the curve has more detail than an effect's can hold");
    }
    double unit = is_fraction(kind) ? 1 : taken.peak;
    return (wick_pixi_curve){write_keys(import, &taken, kind == WICK_PIXI_COLOR, unit), {unit, unit, unit}};
}
