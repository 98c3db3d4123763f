// Configs of the PixiJS particle emitter, in the old form and that of version 5: their waves, and their layers.
#include <math.h>
#include <stdlib.h>

#include "effect/table.h"
#include "io/document.h"
#include "io/import/pixi_emitter.h"
#include "io/import/pixi_text.h"
#include "io/import/state.h"

#define DEFAULT_MAX_PARTICLES 1000
#define SHORTEST_BURST_INTERVAL 0.001
#define MOST_FAN_DIRECTIONS 65536
#define MOST_WAVES_COUNTED 100000

typedef struct emission {
    double interval, wave_size, wave_count; // The count may be infinite.
    double chance, max_count;
} emission;

// The runtime subtracts the interval before each wave, and its rounding decides whether a last one fits.
static double count_waves(double duration, double interval)
{
    if (duration <= 0 || duration > WICK_LARGEST) {
        return INFINITY;
    }
    if (duration / interval > MOST_WAVES_COUNTED) {
        return ceil(duration / interval) - 1;
    }
    int count = 0;
    while ((duration -= interval) > 0) {
        count++;
    }
    return count;
}

static double positive_or(wick_pixi_node config, const char *key, double fallback)
{
    double number = wick_pixi_limit(config, key, 0);
    return number > 0 ? number : fallback;
}

static emission read_emission(wick_pixi_node config)
{
    emission waves = {.interval = fmin(fmax(positive_or(config, "frequency", 1), 1e-9), WICK_LARGEST),
                      .chance = fmin(positive_or(config, "spawnChance", 1), 1),
                      .max_count = ceil(positive_or(config, "maxParticles", DEFAULT_MAX_PARTICLES))};
    waves.max_count = fmin(waves.max_count, WICK_MAX_PARTICLES);
    waves.wave_size = fmin(ceil(positive_or(config, "particlesPerWave", 1)), waves.max_count);
    waves.wave_count = count_waves(wick_pixi_limit(config, "emitterLifetime", 0), waves.interval);
    return waves;
}

static bool is_stream(const emission *waves)
{
    return waves->wave_size == 1 || waves->interval < SHORTEST_BURST_INTERVAL;
}

// The layer gets `share` of the births. Layers take turns in a stream, and `turn`, from 0 up to 1, is this one's.
static void write_births(wick_import *import, const emission *waves, double share, double turn, json_object *layer)
{
    double chance = waves->chance;
    if (waves->wave_count == 0) {
        wick_import_note(import, "emitterLifetime", "it is not above the frequency, so no particle ever shows");
        wick_import_set(import, layer, "rate", wick_import_number(0));
        wick_import_set(import, layer, "duration", wick_import_number(0));
    } else if (is_stream(waves)) {
        double step = fmax(waves->interval / waves->wave_size, 1.0 / WICK_MAX_PARTICLES);
        double start = fmin(turn * step / share, WICK_LARGEST);
        wick_import_set(import, layer, "rate", wick_import_number(share / step));
        wick_import_set(import, layer, "start", wick_import_number(start));
        if (isfinite(waves->wave_count)) {
            // It ends between two births, where rounding cannot add or lose one.
            double end = waves->wave_count * waves->interval - step / 2;
            wick_import_set(import, layer, "duration", wick_import_number(fmax(end - start, 0)));
        }
    } else {
        json_object *burst = json_object_new_object();
        wick_import_set(import, burst, "count", json_object_new_int((int)waves->wave_size));
        if (waves->wave_count > 1) {
            wick_import_set(import, burst, "every", wick_import_number(waves->interval));
        }
        if (waves->wave_count > 1 && waves->wave_count <= WICK_LARGEST) {
            wick_import_set(import, burst, "times", json_object_new_int((int)waves->wave_count));
        } else if (waves->wave_count > 1 && isfinite(waves->wave_count)) {
            wick_import_set(import, layer, "duration", wick_import_number(waves->wave_count * waves->interval));
        }
        wick_import_append(import, wick_import_list(import, layer, "bursts"), burst);
        chance *= share;
    }
    wick_import_set(import, layer, "chance", wick_import_number(chance));
    // A wave needs room for all of its births, though only some will live.
    double spare = is_stream(waves) ? 0 : waves->wave_size * (1 - share);
    wick_import_set(import, layer, "max_count", json_object_new_int((int)ceil(waves->max_count * share + spare)));
}

static void write_fan(const wick_pixi_emitter *emitter, const emission *waves, int layer_count, json_object *common)
{
    wick_import *import = emitter->config.file->import;
    if (emitter->burst_spacing == 0 || waves->wave_size == 1) {
        return;
    }
    json_object *fan = wick_import_object(import, common, "fan");
    wick_import_set(import, fan, "count", json_object_new_int((int)fmin(waves->wave_size, MOST_FAN_DIRECTIONS)));
    wick_import_set(import, fan, "step", wick_import_number(0 - fmod(emitter->burst_spacing, 360)));
    if (waves->chance < 1) {
        wick_import_note(import, "spawnChance", "a burst has gaps where births fail, and does not close up");
    }
    if (layer_count > 1) {
        wick_import_note(import, "spawnBurst", "with several animations or lines, its directions are filled at random");
    }
}

static void write_life(wick_pixi_node config, json_object *common)
{
    wick_pixi_node lifetime = wick_pixi_required(config, "lifetime");
    double from = wick_pixi_number(wick_pixi_required(lifetime, "min"), NULL, 1);
    double to = wick_pixi_number(wick_pixi_required(lifetime, "max"), NULL, 1);
    if (fmax(from, to) < WICK_SMALLEST) {
        wick_pixi_refuse(lifetime, "no particle would live: its min or max must be above 0");
    }
    wick_import_set(config.file->import, common, "life",
                    fmin(from, to) < 0 ? wick_import_around((from + to) / 2, (to - from) / 2)
                                       : wick_import_range(from, to));
}

static void share_keys(wick_import *import, json_object *keys, json_object *layer)
{
    if (!keys) {
        return;
    }
    struct json_object_iterator end = json_object_iter_end(keys);
    for (struct json_object_iterator at = json_object_iter_begin(keys); !json_object_iter_equal(&at, &end);
         json_object_iter_next(&at)) {
        wick_import_set(import, layer, json_object_iter_peek_name(&at),
                        json_object_get(json_object_iter_peek_value(&at)));
    }
}

static void release_parts(wick_pixi_parts *parts)
{
    for (int i = 0; i < parts->count; i++) {
        json_object_put(parts->keys[i]);
    }
}

static void write_layers(wick_pixi_node config)
{
    wick_import *import = config.file->import;
    json_object *common = json_object_new_object();
    write_life(config, common);
    emission waves = read_emission(config);
    wick_pixi_emitter emitter;
    wick_pixi_read_emitter(config, &emitter);
    wick_pixi_parts places = {0}, looks = {0};
    wick_pixi_write_motion(&emitter, common, &places);
    wick_pixi_write_look(&emitter, common, &looks);

    int count = places.count * looks.count;
    write_fan(&emitter, &waves, count, common);
    if (count > WICK_PIXI_MOST_PARTS) {
        wick_pixi_refuse(emitter.art_data, "with each line of the shape, these need %d layers, over the limit of %d",
                         count, WICK_PIXI_MOST_PARTS);
    }
    for (int i = 0; i < count && !config.file->refused; i++) {
        int place = i / looks.count, look = i % looks.count;
        json_object *layer = wick_import_add_layer(import, "particles");
        write_births(import, &waves, places.shares[place] * looks.shares[look], (double)i / count, layer);
        share_keys(import, common, layer);
        share_keys(import, places.keys[place], layer);
        share_keys(import, looks.keys[look], layer);
    }
    release_parts(&places);
    release_parts(&looks);
    json_object_put(common);
}

static bool read_config(wick_import *import, const char *text, size_t size)
{
    wick_error error;
    wick_document document = {0};
    size_t json_size = wick_pixi_to_json(text, size, NULL);
    char *json = malloc(json_size + 1);
    bool parsed = json ? wick_document_parse(&document, json, wick_pixi_to_json(text, size, json), &error)
                       : wick_fail_memory(&error);
    free(json);

    wick_pixi_file file = {import, document.text, .refused = !parsed};
    if (parsed) {
        write_layers((wick_pixi_node){.file = &file, .value = document.root});
    } else {
        wick_import_fail(import, document.error_line, &error);
    }
    wick_document_release(&document);
    return !file.refused;
}

const wick_importer wick_pixi_importer = {wick_pixi_claims, read_config};
