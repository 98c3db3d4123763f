// The colors, sizes and textures of a PixiJS emitter's particles.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "effect/table.h"
#include "effect/text.h"
#include "io/import/pixi_curve.h"
#include "io/import/pixi_emitter.h"

// What a scale multiplies if the texture has no width of its own: that of the library's particle.png.
#define NOMINAL_WIDTH 44
#define DEFAULT_FRAME_RATE 60
#define HIGHEST_FRAME_RATE 1000
#define MOST_FRAMES 4096

// In any case, and with a space for an underscore.
static bool is_mode(const char *text, const char *mode)
{
    for (; *mode; text++, mode++) {
        int letter = *text == ' ' ? '_' : wick_fold_case(*text);
        if (letter != *mode) {
            return false;
        }
    }
    return !*text;
}

static const char *read_blend(wick_pixi_node node)
{
    static const char *const modes[][2] = {
        {"", "alpha"},      {"normal", "alpha"},      {"normal_npm", "alpha"}, {"src_over", "alpha"},    {"add", "add"},
        {"add_npm", "add"}, {"multiply", "multiply"}, {"screen", "screen"},    {"screen_npm", "screen"},
    };
    const char *text = wick_pixi_word(node, NULL, "");
    for (size_t i = 0; i < WICK_COUNT_OF(modes); i++) {
        if (is_mode(text, modes[i][0])) {
            return modes[i][1];
        }
    }
    wick_import_note(node.file->import, "blendMode", "it is none of normal, add, multiply and screen, so it is normal");
    return "alpha";
}

// An entry is a name, a data URL, or an object with one of those and a count.
static wick_found_texture find_texture(wick_pixi_node entry)
{
    bool is_object = json_object_is_type(entry.value, json_type_object);
    const char *text = wick_pixi_word(entry, is_object ? "texture" : NULL, "");
    const char *data = strncmp(text, "data:", 5) == 0 ? strstr(text, ";base64,") : NULL;
    char name[WICK_MAX_TEXTURE_NAME + 2]; // It is a URL, so it may have a query.
    (void)snprintf(name, sizeof name, "%.*s", data ? 0 : (int)strcspn(text, "?"), text);
    wick_import_texture wanted = {.name = name, .data = data ? data + strlen(";base64,") : NULL};
    if (wanted.data && !*wanted.data) {
        wick_pixi_refuse(entry, "the data URL holds no image");
    }
    wick_found_texture found;
    if (entry.file->refused || !wick_import_find_texture(entry.file->import, wanted, &found)) {
        wick_import_locate(entry.file->import, entry.file->refused || !entry.value ? 0 : wick_pixi_line(entry));
        entry.file->refused = true;
        return (wick_found_texture){.name = ""};
    }
    found.width = found.width > 0 ? found.width : NOMINAL_WIDTH;
    return found;
}

static double repeats_of(wick_pixi_node entry)
{
    double count = json_object_is_type(entry.value, json_type_object) ? wick_pixi_number(entry, "count", 1) : 1;
    return count > 0 ? ceil(count) : 1;
}

typedef struct texture_set {
    int count;
    double listed; // More than `count` if only an even sample of them fits.
    wick_found_texture textures[WICK_MAX_TEXTURE_SET];
} texture_set;

static void read_set(wick_pixi_node list, texture_set *set)
{
    int entries = wick_pixi_count_up_to(list, MOST_FRAMES);
    entries = WICK_MAX(entries, 1);
    for (int i = 0; i < entries; i++) {
        set->listed += repeats_of(wick_pixi_item(list, i));
    }
    double wanted = fmin(set->listed, WICK_MAX_TEXTURE_SET), reached = 0;
    for (int i = 0; i < entries; i++) {
        wick_pixi_node entry = wick_pixi_item(list, i);
        reached += repeats_of(entry);
        while ((set->count + 0.5) * set->listed < reached * wanted) {
            set->textures[set->count++] = find_texture(entry);
        }
    }
    if (set->listed > wanted) {
        wick_import_note(list.file->import, "textures", "there are more than a layer can hold, so some are skipped");
    }
}

static void write_flipbook(wick_pixi_node animation, const texture_set *set, json_object *keys)
{
    wick_import *import = animation.file->import;
    json_object *flipbook = wick_import_object(import, keys, "flipbook");
    double rate = wick_pixi_limit(animation, "framerate", 0);
    if (rate >= 0) {
        rate = (rate > 0 ? rate : DEFAULT_FRAME_RATE) * set->count / set->listed;
        wick_import_set(import, flipbook, "fps", wick_import_number(fmin(rate, HIGHEST_FRAME_RATE)));
        wick_import_set(import, flipbook, "loop", json_object_new_boolean(wick_pixi_flag(animation, "loop", false)));
    }
}

// `art` is a texture, a list of them, or an animation. `scale` is the range of a particle's greatest scale.
static void write_art(wick_pixi_node art, wick_pixi_art kind, wick_pixi_range scale, json_object *keys)
{
    wick_import *import = art.file->import;
    texture_set set = {0};
    if (kind == WICK_PIXI_TEXTURE) {
        set.textures[set.count++] = find_texture(art);
    } else {
        read_set(kind == WICK_PIXI_ANIMATION ? wick_pixi_member(art, "textures") : art, &set);
    }
    int width = 0;
    bool all_alike = true;
    for (int i = 0; i < set.count; i++) {
        width = WICK_MAX(width, set.textures[i].width);
        all_alike = all_alike && strcmp(set.textures[i].name, set.textures[0].name) == 0;
    }
    if (all_alike) {
        wick_import_set(import, keys, "texture", json_object_new_string(set.textures[0].name));
    } else {
        json_object *names = wick_import_list(import, keys, "textures");
        for (int i = 0; i < set.count; i++) {
            wick_import_append(import, names, json_object_new_string(set.textures[i].name));
        }
        if (kind == WICK_PIXI_ANIMATION) {
            write_flipbook(art, &set, keys);
        }
    }
    if (!all_alike || set.textures[0].width != set.textures[0].height) {
        wick_import_set(import, keys, "texture_fit", json_object_new_string(all_alike ? "width" : "widest"));
    }
    if (fmax(scale.from, scale.to) * width > WICK_LARGEST) {
        wick_pixi_refuse((wick_pixi_node){.file = art.file}, "scale: it makes sprites over %d pixels wide",
                         (int)WICK_LARGEST);
    }
    wick_import_set(import, keys, "size", wick_import_range(scale.from * width, scale.to * width));
}

static wick_pixi_range write_scale(const wick_pixi_emitter *emitter, wick_pixi_node ease, json_object *common)
{
    wick_import *import = emitter->config.file->import;
    wick_pixi_curve curve = wick_pixi_read_curve(emitter->scale.curve, ease, WICK_PIXI_SCALE);
    if (curve.keys) {
        wick_import_set(import, common, "size_over_life", curve.keys);
    }
    wick_pixi_range factor = emitter->scale.factor;
    if (factor.from < 0 || factor.to < 0) {
        wick_import_note(import, "scale", "below 0, sprites are not turned over");
    }
    if (factor.from * factor.to < 0) {
        factor = (wick_pixi_range){0, fmax(fabs(factor.from), fabs(factor.to))};
    }
    return (wick_pixi_range){fabs(factor.from) * curve.value[0], fabs(factor.to) * curve.value[0]};
}

void wick_pixi_write_look(const wick_pixi_emitter *emitter, json_object *common, wick_pixi_parts *looks)
{
    wick_import *import = emitter->config.file->import;
    wick_pixi_node ease = wick_pixi_member(emitter->config, "ease");
    wick_pixi_curve alpha = wick_pixi_read_curve(emitter->alpha, ease, WICK_PIXI_ALPHA);
    wick_import_set(import, common, alpha.keys ? "alpha_over_life" : "alpha",
                    alpha.keys ? alpha.keys : wick_import_number(alpha.value[0]));
    wick_pixi_curve color = wick_pixi_read_curve(emitter->color, ease, WICK_PIXI_COLOR);
    wick_import_set(import, common, color.keys ? "color_over_life" : "color",
                    color.keys ? color.keys : wick_import_color(color.value[0], color.value[1], color.value[2]));
    wick_import_set(import, common, "blend", json_object_new_string(read_blend(emitter->blend_mode)));
    if (wick_pixi_flag(emitter->config, "addAtBack", false)) {
        wick_import_set(import, common, "sort", json_object_new_string("reverse"));
    }

    wick_pixi_range scale = write_scale(emitter, ease, common);
    if (emitter->art != WICK_PIXI_ANIMATIONS) {
        write_art(emitter->art_data, emitter->art, scale, wick_pixi_add_part(looks, 1));
        return;
    }
    int count = wick_pixi_count_up_to(emitter->art_data, WICK_PIXI_MOST_PARTS);
    count = WICK_MAX(count, 1);
    for (int i = 0; i < count; i++) {
        write_art(wick_pixi_item(emitter->art_data, i), WICK_PIXI_ANIMATION, scale,
                  wick_pixi_add_part(looks, 1.0 / count));
    }
}
