// The keys of a Particle Designer emitter, and when its particles are born.
#include "io/import/designer.h"

#include <math.h>
#include <stdio.h>

#include <wick/io.h>

#include "effect/text.h"

#define KEY_SIZE 64
#define LARGEST 1e6

#define FRAME (1.0 / 60)
#define STARLING_MOST_PARTICLES 16383
#define STARLING_SHORTEST_LIFE 0.01

// In a longer time, one frame more or less makes no difference.
#define FEW_FRAMES 30

enum {
    ENTRY_TEXT,
    ENTRY_LABEL,
    ENTRY_LINE,
};

wick_designer wick_designer_create(wick_import *import, wick_designer_engine engine)
{
    return (wick_designer){.import = import, .engine = engine, .entries = json_object_new_object()};
}

void wick_designer_release(wick_designer *designer)
{
    json_object_put(designer->entries);
}

static const char *spell(const wick_designer *designer, const char *key, char spelled[KEY_SIZE])
{
    (void)snprintf(spelled, KEY_SIZE, "%s", key);
    for (char *at = spelled; designer->engine == WICK_DESIGNER_STARLING && *at; at++) {
        *at = wick_fold_case(*at);
    }
    return spelled;
}

bool wick_designer_add(wick_designer *designer, const char *key, const char *label, const char *text, int line)
{
    wick_import *import = designer->import;
    json_object *entry = json_object_new_array();
    wick_import_append(import, entry, json_object_new_string(text));
    wick_import_append(import, entry, json_object_new_string(label));
    wick_import_append(import, entry, json_object_new_int(line));
    wick_import_set(import, designer->entries, spell(designer, key, (char[KEY_SIZE]){0}), entry);
    return designer->entries &&
           (json_object_object_length(designer->entries) <= WICK_MAX_MEMBERS ||
            wick_import_refuse(import, line, "it has more keys than the limit of %d", WICK_MAX_MEMBERS));
}

static json_object *find(const wick_designer *designer, const char *key, size_t part)
{
    json_object *entry = json_object_object_get(designer->entries, spell(designer, key, (char[KEY_SIZE]){0}));
    return entry ? json_object_array_get_idx(entry, part) : NULL;
}

const char *wick_designer_text(const wick_designer *designer, const char *key)
{
    return json_object_get_string(find(designer, key, ENTRY_TEXT));
}

int wick_designer_line(const wick_designer *designer, const char *key)
{
    return json_object_get_int(find(designer, key, ENTRY_LINE));
}

static double read_number(wick_designer *designer, const char *key, double largest)
{
    const char *text = wick_designer_text(designer, key);
    double number = 0;
    bool is_number =
        !text || (!*text && designer->engine == WICK_DESIGNER_COCOS) || wick_import_parse_number(text, &number);
    if (is_number && fabs(number) <= largest) {
        return number;
    }
    const char *label = json_object_get_string(find(designer, key, ENTRY_LABEL));
    wick_import_refuse(designer->import, wick_designer_line(designer, key), "%s: expected a number%s, not \"%s\"",
                       label ? label : key, is_number ? " from -1000000 to 1000000" : "",
                       wick_phrase_excerpt(text, SIZE_MAX).text);
    designer->refused = true;
    return 0;
}

double wick_designer_number(wick_designer *designer, const char *key)
{
    return read_number(designer, key, LARGEST);
}

wick_designer_value wick_designer_varied(wick_designer *designer, const char *key, const char *variance_key)
{
    double mean = wick_designer_number(designer, key);
    return (wick_designer_value){mean, fabs(wick_designer_number(designer, variance_key))};
}

void wick_designer_set(wick_designer *designer, const char *key, json_object *value)
{
    wick_import_set(designer->import, designer->layer, key, value);
}

json_object *wick_designer_within(wick_designer_value value, double low, double high)
{
    return value.mean >= low && value.mean <= high
               ? wick_import_around(value.mean, fmin(value.spread, high - low))
               : wick_import_range(WICK_CLAMP(value.mean - value.spread, low, high),
                                   WICK_CLAMP(value.mean + value.spread, low, high));
}

// INFINITY if it never stops.
static double read_duration(wick_designer *designer)
{
    double duration = read_number(designer, "duration", INFINITY);
    if (duration > LARGEST || (designer->engine == WICK_DESIGNER_STARLING ? duration <= 0 : duration == -1)) {
        return INFINITY;
    }
    // cocos2d looks at the time only after a frame has emitted.
    bool counts_frames = designer->engine == WICK_DESIGNER_COCOS && duration < FEW_FRAMES * FRAME;
    return counts_frames ? (floor(fmax(duration, 0) / FRAME) + 1) * FRAME : duration;
}

static void note_unused_rate(wick_designer *designer, double rate)
{
    const char *text = wick_designer_text(designer, "emissionRate");
    double given;
    if (text && wick_import_parse_number(text, &given) && given > 0 && (given < 0.9 * rate || given > 1.1 * rate)) {
        wick_import_note(designer->import, "emissionRate",
                         "as in cocos2d-x, the rate is maxParticles / particleLifespan");
    }
}

static void translate_births(wick_designer *designer)
{
    bool is_starling = designer->engine == WICK_DESIGNER_STARLING;
    double most = trunc(wick_designer_number(designer, "maxParticles")), duration = read_duration(designer);
    wick_designer_value life = wick_designer_varied(designer, "particleLifespan", "particleLifespanVariance");
    if (is_starling) {
        most = fmin(most, STARLING_MOST_PARTICLES);
        life.mean = fmax(life.mean, STARLING_SHORTEST_LIFE);
    }
    double births_a_life = most - is_starling;
    if (births_a_life < 1 || life.mean < 0 || life.mean + life.spread < 1e-6) {
        wick_import_note(designer->import, births_a_life < 1 ? "maxParticles" : "particleLifespan",
                         "it is so low that no particle ever shows");
        wick_designer_set(designer, "rate", wick_import_number(0));
        return;
    }

    bool fills_each_frame = !is_starling && life.mean <= FRAME;
    wick_designer_set(designer, "life", wick_import_around(life.mean, life.spread));
    note_unused_rate(designer, life.mean > 0 ? births_a_life / life.mean : INFINITY);
    if (fills_each_frame && duration <= FRAME) {
        json_object *burst = json_object_new_object();
        wick_import_set(designer->import, burst, "count", json_object_new_int((int)most));
        wick_import_append(designer->import, wick_import_list(designer->import, designer->layer, "bursts"), burst);
        return;
    }
    if (isfinite(duration)) {
        wick_designer_set(designer, "duration", wick_import_number(duration));
    }
    wick_designer_set(designer, "rate", wick_import_number(fills_each_frame ? 0 : births_a_life / life.mean));
    wick_designer_set(designer, "max_count", json_object_new_int((int)most));
    if (fills_each_frame) {
        wick_designer_set(designer, "min_count", json_object_new_int((int)most));
    }
}

bool wick_designer_translate(wick_designer *designer)
{
    designer->layer = wick_import_add_layer(designer->import, "particles");
    if (!designer->layer) {
        return false;
    }
    translate_births(designer);
    wick_designer_translate_motion(designer);
    return wick_designer_translate_look(designer) && !designer->refused;
}
