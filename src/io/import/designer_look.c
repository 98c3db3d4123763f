// The size, color, texture and blending of a Particle Designer emitter's particles.
#include <math.h>
#include <stdio.h>

#include "io/import/designer.h"

#define KEEP_SIZE (-1)
#define STARLING_LEAST_SIZE 0.1

// A mean error in a channel, from 0 to 1, that can be seen.
#define VISIBLE 0.04

// OpenGL's blend factors.
enum {
    ZERO,
    ONE,
    SOURCE_COLOR = 768,
    ONE_MINUS_SOURCE_COLOR,
    SOURCE_ALPHA,
    ONE_MINUS_SOURCE_ALPHA,
    TARGET_ALPHA,
    ONE_MINUS_TARGET_ALPHA,
    TARGET_COLOR,
    ONE_MINUS_TARGET_COLOR,
};

enum {
    ALPHA = 3,
    CHANNELS
};

typedef struct tint {
    wick_designer_value channels[CHANNELS];
} tint;

// What a pair of factors comes to on an opaque target.
typedef struct blending {
    const char *blend;
    bool covers; // The target is dimmed by the texture's alpha times the particle's.
    bool is_black;
    int texture_alphas, particle_alphas; // How often each multiplies the color.
} blending;

static void translate_size(wick_designer *designer)
{
    bool is_starling = designer->engine == WICK_DESIGNER_STARLING;
    double least = is_starling ? STARLING_LEAST_SIZE : 0;
    wick_designer_value start = wick_designer_varied(designer, "startParticleSize", "startParticleSizeVariance");
    wick_designer_value end = wick_designer_varied(designer, "finishParticleSize", "finishParticleSizeVariance");
    bool stays = (!is_starling && end.mean == KEEP_SIZE) || (start.mean == end.mean && start.spread + end.spread == 0);
    start.mean = start.mean == 0 ? least : start.mean;
    wick_designer_set(designer, "size", wick_designer_within(start, least, INFINITY));
    if (!stays) {
        wick_import_set(designer->import, wick_import_object(designer->import, designer->layer, "size_change"), "to",
                        wick_designer_within(end, 0, INFINITY));
    }
}

static int read_factor(wick_designer *designer, const char *key)
{
    int factor = (int)wick_designer_number(designer, key);
    bool is_known = factor == ZERO || factor == ONE || (factor >= SOURCE_COLOR && factor <= ONE_MINUS_TARGET_COLOR);
    if (!is_known && designer->engine == WICK_DESIGNER_STARLING) {
        wick_import_refuse(designer->import, wick_designer_line(designer, key),
                           "%s: expected 0, 1, or 768 to 775, not %d", key, factor);
        designer->refused = true;
    }
    return factor == TARGET_ALPHA ? ONE : factor == ONE_MINUS_TARGET_ALPHA ? ZERO : factor;
}

static blending approximate_blending(wick_designer *designer, int source, int target)
{
    const char *blend = target == ONE_MINUS_SOURCE_COLOR || source == ONE_MINUS_TARGET_COLOR   ? "screen"
                        : target == ONE                                                        ? "add"
                        : source == TARGET_COLOR || (source == ZERO && target == SOURCE_COLOR) ? "multiply"
                                                                                               : "alpha";
    char reason[100];
    (void)snprintf(reason, sizeof reason, "Wick has no blend for the factors %.0f and %.0f, and uses \"%s\"",
                   wick_designer_number(designer, "blendFuncSource"),
                   wick_designer_number(designer, "blendFuncDestination"), blend);
    wick_import_note(designer->import, "blendFuncSource and blendFuncDestination", reason);
    return (blending){.blend = blend, .texture_alphas = 1, .particle_alphas = 1};
}

static blending read_blending(wick_designer *designer, wick_found_texture texture)
{
    bool is_starling = designer->engine == WICK_DESIGNER_STARLING;
    int source = read_factor(designer, "blendFuncSource"), target = read_factor(designer, "blendFuncDestination");
    bool covers = target == ONE_MINUS_SOURCE_ALPHA;
    // The one pair that cocos2d adapts to the texture.
    if (!is_starling && covers && wick_designer_number(designer, "blendFuncSource") == ONE) {
        return (blending){.blend = "alpha", .covers = true, .texture_alphas = 1, .particle_alphas = 1};
    }

    const char *blend = NULL;
    if ((source == ONE || source == SOURCE_ALPHA) && (target == ONE || covers)) {
        blend = covers ? "alpha" : "add";
    } else if ((source == ONE_MINUS_TARGET_COLOR && target == ONE) ||
               (source == ONE && target == ONE_MINUS_SOURCE_COLOR)) {
        blend = "screen";
    } else if (covers && (source == TARGET_COLOR || source == ZERO)) {
        blend = source == ZERO ? "alpha" : "multiply";
    } else {
        return approximate_blending(designer, source, target);
    }
    // Starling premultiplies everything. cocos2d-x does so to TIFFs and color PNGs, but not to a particle's color.
    bool is_premultiplied = is_starling || texture.is_tiff || (texture.is_png && !texture.is_gray);
    return (blending){.blend = blend,
                      .covers = covers,
                      .is_black = source == ZERO,
                      .texture_alphas = source == ZERO ? 1 : is_premultiplied + (source == SOURCE_ALPHA),
                      .particle_alphas = source == ZERO ? 1 : is_starling + (source == SOURCE_ALPHA)};
}

static tint read_tint(wick_designer *designer, const char *name)
{
    static const char *const channels[CHANNELS] = {"Red", "Green", "Blue", "Alpha"};
    tint read;
    for (int i = 0; i < CHANNELS; i++) {
        char key[32], variance_key[32];
        (void)snprintf(key, sizeof key, "%s%s", name, channels[i]);
        (void)snprintf(variance_key, sizeof variance_key, "%sVariance%s", name, channels[i]);
        read.channels[i] = wick_designer_varied(designer, key, variance_key);
    }
    return read;
}

static double clamped(double level)
{
    return WICK_CLAMP(level, 0, 1);
}

// How far off a channel is halfway through life, on average, for being clamped at both ends and not when it is drawn.
static double clamping_error(wick_designer_value start, wick_designer_value end)
{
    static const double draws[] = {-0.8, -0.4, 0, 0.4, 0.8};
    double sum = 0;
    for (int i = 0; i < 25; i++) {
        double from = start.mean + draws[i / 5] * start.spread, to = end.mean + draws[i % 5] * end.spread;
        sum += fabs(clamped((from + to) / 2) - (clamped(from) + clamped(to)) / 2);
    }
    return sum / 25;
}

static void note_overshoot(wick_designer *designer, const tint *start, const tint *end)
{
    for (int i = 0; i < CHANNELS; i++) {
        if (clamping_error(start->channels[i], end->channels[i]) > VISIBLE) {
            wick_import_note(designer->import, "startColorVariance and finishColorVariance",
                             "a color beyond 0 or 1 is clamped at birth, where Starling holds it at the limit a while");
        }
    }
}

static json_object *color_of(wick_import *import, const tint *from)
{
    double means[ALPHA], spreads[ALPHA];
    for (int i = 0; i < ALPHA; i++) {
        wick_designer_value channel = from->channels[i];
        means[i] = clamped(channel.mean);
        spreads[i] = channel.spread - fabs(channel.mean - means[i]);
    }
    json_object *mean = wick_import_color(means[0], means[1], means[2]);
    if (fmax(fmax(spreads[0], spreads[1]), spreads[2]) < 0.5 / 255) {
        return mean;
    }
    json_object *color = json_object_new_object();
    wick_import_set(import, color, "mean", mean);
    wick_import_set(import, color, "spread", wick_import_color(spreads[0], spreads[1], spreads[2]));
    return color;
}

static bool stays(const tint *start, const tint *end, int channel)
{
    wick_designer_value from = start->channels[channel], to = end->channels[channel];
    return clamped(from.mean) == clamped(to.mean) && from.spread + to.spread == 0;
}

static json_object *pair_of_keys(wick_import *import, json_object *first, json_object *last)
{
    json_object *keys = json_object_new_array();
    wick_import_append(import, keys, wick_import_key(0, first));
    wick_import_append(import, keys, wick_import_key(1, last));
    return keys;
}

static void translate_alpha(wick_designer *designer, const tint *start, const tint *end, blending blend)
{
    wick_import *import = designer->import;
    wick_designer_value from = start->channels[ALPHA], to = end->channels[ALPHA];
    double first = clamped(from.mean), last = clamped(to.mean);
    bool is_opaque = from.mean - from.spread > 1 - VISIBLE && to.mean - to.spread > 1 - VISIBLE;
    if (blend.particle_alphas == 0 && !blend.covers) {
        return;
    }
    if (from.spread + to.spread == 0 && first != last) {
        wick_designer_set(designer, "alpha_over_life",
                          pair_of_keys(import, wick_import_number(first), wick_import_number(last)));
    } else {
        wick_designer_set(designer, "alpha", wick_designer_within(from, 0, 1));
        if (!stays(start, end, ALPHA)) {
            wick_import_set(import, wick_import_object(import, designer->layer, "alpha_change"), "to",
                            wick_designer_within(to, 0, 1));
        }
    }

    if (blend.particle_alphas == 1 || is_opaque) {
        return;
    }
    if (blend.particle_alphas == 0) {
        wick_import_note(import, "blendFuncSource", "a particle's alpha dims its color, as well as uncovering");
    } else if (!blend.covers) {
        wick_designer_set(designer, "alpha_power", wick_import_number(2));
    } else {
        // The second alpha darkens the color, and does not change how much it covers.
        wick_designer_set(
            designer, "color_over_life",
            pair_of_keys(import, wick_import_color(first, first, first), wick_import_color(last, last, last)));
        if (from.spread + to.spread > 4 * VISIBLE) {
            wick_import_note(import, "blendFuncSource", "the mean alpha darkens each particle, and not its own");
        }
    }
}

static void translate_colors(wick_designer *designer, blending blend)
{
    tint start = read_tint(designer, "startColor"), end = read_tint(designer, "finishColor");
    if (designer->engine == WICK_DESIGNER_STARLING) {
        note_overshoot(designer, &start, &end);
    }
    wick_designer_set(designer, "color",
                      blend.is_black ? wick_import_color(0, 0, 0) : color_of(designer->import, &start));
    if (!blend.is_black && !(stays(&start, &end, 0) && stays(&start, &end, 1) && stays(&start, &end, 2))) {
        wick_designer_set(designer, "end_color", color_of(designer->import, &end));
    }
    translate_alpha(designer, &start, &end, blend);
}

bool wick_designer_translate_look(wick_designer *designer)
{
    wick_import_texture wanted = {.name = wick_designer_text(designer, "textureFileName"),
                                  .data = wick_designer_text(designer, "textureImageData")};
    wanted.line = wick_designer_line(designer, wanted.data && *wanted.data ? "textureImageData" : "textureFileName");
    wick_found_texture texture;
    if (!wick_import_find_texture(designer->import, wanted, &texture)) {
        return false;
    }
    blending blend = read_blending(designer, texture);
    wanted.change = blend.texture_alphas == 2   ? WICK_TEXTURE_TIMES_ALPHA
                    : blend.texture_alphas == 1 ? WICK_TEXTURE_AS_IT_IS
                    : blend.covers              ? WICK_TEXTURE_OVER_ALPHA
                                                : WICK_TEXTURE_OPAQUE;
    if (!wick_import_find_texture(designer->import, wanted, &texture)) {
        return false;
    }
    wick_designer_set(designer, "texture", json_object_new_string(texture.name));
    wick_designer_set(designer, "blend", json_object_new_string(blend.blend));
    if (designer->engine == WICK_DESIGNER_STARLING && texture.width != texture.height) {
        wick_designer_set(designer, "texture_fit", json_object_new_string("width"));
    }
    translate_size(designer);
    translate_colors(designer, blend);
    return true;
}
