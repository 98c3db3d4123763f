// Turns each emitter of a libGDX 2D particle effect into a layer.
#include <math.h>
#include <string.h>

#include "io/import/libgdx_births.h"
#include "io/letters.h"

#define LONGEST_PATH 4095

typedef struct translation {
    wick_import *import;
    json_object *layer;
    wick_gdx_emitter emitter;
    wick_gdx_births births;
} translation;

// The keys that say how one thing goes over a particle's life.
typedef struct property {
    const char *key, *change_key;
    const char *factor_key; // NULL if there is none, or it would not do the same.
} property;

static void set(const translation *self, const char *key, json_object *value)
{
    wick_import_set(self->import, self->layer, key, value);
}

static void set_word(const translation *self, const char *key, const char *word)
{
    set(self, key, json_object_new_string(word));
}

static json_object *range_json(wick_gdx_range range)
{
    return wick_import_range(range.min, range.max);
}

static bool is_zero(wick_gdx_range range)
{
    return range.min == 0 && range.max == 0;
}

// From 0 at birth to 1 at death, in a straight line.
static bool is_even(const wick_gdx_curve *curve)
{
    const wick_gdx_key *keys = curve->keys;
    return curve->count == 2 && keys[0].value[0] == 0 && keys[1].time == 1 && keys[1].value[0] == 1;
}

// Whether it is one uniform draw that then stays as it is. The sum of two draws is not uniform.
static bool is_steady(const wick_gdx_value *value)
{
    double scale = value->curve.keys[0].value[0];
    bool low_draw = wick_gdx_is_random(value->low) && (value->relative || scale != 1);
    bool high_draw = wick_gdx_is_random(value->high) && scale != 0;
    return !wick_gdx_is_random(wick_gdx_extent(value)) ||
           (wick_gdx_is_level(&value->curve) && !(low_draw && high_draw));
}

// Whether it is one draw times a curve from 0 to 1.
static bool is_product(const wick_gdx_value *value)
{
    bool fixed = !wick_gdx_is_random(value->low) && !wick_gdx_is_random(value->high);
    return wick_gdx_extent(value).min >= 0 && (fixed || is_zero(value->low));
}

// Uses the plainest keys that say the same. Returns whether that took a change.
static bool set_value(const translation *self, json_object *object, property keys, const wick_gdx_value *value)
{
    wick_import *import = self->import;
    if (is_steady(value)) {
        wick_import_set(import, object, keys.key, range_json(wick_gdx_extent(value)));
        return false;
    }
    if (keys.factor_key && is_product(value)) {
        double peak;
        wick_gdx_curve factors = wick_gdx_factors(value, &peak);
        wick_import_set(import, object, keys.key, range_json(wick_gdx_range_at(value, peak)));
        wick_import_set(import, object, keys.factor_key, wick_gdx_curve_json(import, &factors));
        return false;
    }
    wick_import_set(import, object, keys.key, range_json(value->low));
    json_object *change = wick_import_object(import, object, keys.change_key);
    wick_import_set(import, change, value->relative ? "by" : "to", range_json(value->high));
    if (!is_even(&value->curve)) {
        wick_import_set(import, change, "curve", wick_gdx_curve_json(import, &value->curve));
    }
    return true;
}

static wick_gdx_range scaled(wick_gdx_range range, double factor)
{
    return (wick_gdx_range){range.min * factor, range.max * factor};
}

static wick_gdx_range clamped(wick_gdx_range range, double least, double most)
{
    return (wick_gdx_range){fmax(least, fmin(range.min, most)), fmax(least, fmin(range.max, most))};
}

// A particle with a life offset is born after one long step, at the velocity that it has at the end of that.
static wick_gdx_range first_step(const translation *self, const wick_gdx_value *velocity)
{
    if (!self->emitter.velocity.active || self->births.age == 0) {
        return (wick_gdx_range){0, 0};
    }
    wick_gdx_range speed = wick_gdx_range_at(velocity, velocity->curve.keys[0].value[0]);
    if (wick_gdx_is_random(speed)) {
        wick_import_note(self->import, "Life Offset", "a particle's head start does not depend on its own speed");
    }
    return scaled(speed, self->births.age);
}

static void skip_life_offset(translation *self)
{
    wick_gdx_emitter *emitter = &self->emitter;
    wick_gdx_curve *curves[] = {&emitter->x_scale.curve, &emitter->y_scale.curve,  &emitter->velocity.curve,
                                &emitter->angle.curve,   &emitter->rotation.curve, &emitter->wind.curve,
                                &emitter->gravity.curve, &emitter->tint,           &emitter->transparency.curve};
    for (size_t i = 0; i < WICK_COUNT_OF(curves); i++) {
        wick_gdx_crop(curves[i], self->births.skipped, 1);
    }
}

static void set_place(const translation *self)
{
    const wick_gdx_emitter *emitter = &self->emitter;
    wick_gdx_range x = first_step(self, &emitter->wind), y = first_step(self, &emitter->gravity);
    x = (wick_gdx_range){x.min + emitter->x_offset.min, x.max + emitter->x_offset.max};
    y = (wick_gdx_range){y.min + emitter->y_offset.min, y.max + emitter->y_offset.max};
    set(self, "position", wick_import_vector(wick_gdx_mean(x), wick_gdx_mean(y)));
    set(self, "scatter", wick_import_vector((x.max - x.min) / 2, (y.max - y.min) / 2));
    set(self, "distance", range_json(first_step(self, &emitter->velocity)));
    set_word(self, "space", emitter->attached ? "local" : "world");
}

// Wind and gravity are velocities. Returns whether there is either.
static bool set_slide(const translation *self)
{
    const wick_gdx_value *values[] = {&self->emitter.wind, &self->emitter.gravity};
    const property keys[] = {{"x", "x_change", NULL}, {"y", "y_change", NULL}};
    bool slides = false;
    for (int axis = 0; axis < 2; axis++) {
        if (!is_zero(wick_gdx_extent(values[axis]))) {
            set_value(self, wick_import_object(self->import, self->layer, "slide"), keys[axis], values[axis]);
            slides = true;
        }
    }
    return slides;
}

// libGDX adds the direction to a sprite's angle only on some of its paths.
static bool is_aligned(const wick_gdx_emitter *emitter)
{
    bool steered = emitter->angle.has_points, turns = emitter->rotation.has_points;
    return emitter->aligned &&
           (emitter->velocity.active ? !steered || turns : emitter->rotation.active && !steered && !turns);
}

static void set_motion(const translation *self)
{
    const wick_gdx_emitter *emitter = &self->emitter;
    bool moves = emitter->velocity.active, steers = false;
    if (moves && self->births.on_edge && !emitter->angle.has_points) {
        set_word(self, "launch", "normal");
    } else if (moves || is_aligned(emitter)) {
        steers = set_value(self, self->layer, (property){"angle", "angle_change", NULL}, &emitter->angle);
    }
    // Without a velocity, not even wind and gravity move it.
    bool slides = moves && set_slide(self);
    property speed = {"speed", "speed_change", slides || steers ? NULL : "speed_over_life"};
    set_value(self, self->layer, speed, &emitter->velocity);
    if (is_aligned(emitter)) {
        set_word(self, "rotation_from", steers ? "heading" : "launch");
    }
}

static void set_rotation(const translation *self)
{
    const wick_gdx_value *rotation = &self->emitter.rotation;
    double life = self->births.life;
    if (life > 0 && is_even(&rotation->curve) && (rotation->relative || is_zero(rotation->low))) {
        set(self, "rotation", range_json(rotation->low));
        set(self, "spin", range_json(scaled(rotation->high, 1 / life)));
    } else {
        set_value(self, self->layer, (property){"rotation", "rotation_change", NULL}, rotation);
    }
}

static void set_side(const translation *self, property keys, wick_gdx_value side, double factor)
{
    wick_gdx_range extent = wick_gdx_extent(&side);
    if (extent.min < 0) {
        wick_import_note(self->import, side.section, "a negative size does not mirror the sprite");
    }
    if (wick_gdx_mean(extent) < 0) {
        side.low = (wick_gdx_range){-side.low.max, -side.low.min};
        side.high = (wick_gdx_range){-side.high.max, -side.high.min};
    }
    side.low = clamped(scaled(side.low, factor), 0, INFINITY);
    side.high = clamped(scaled(side.high, factor), side.relative ? -INFINITY : 0, INFINITY);
    wick_gdx_range reach = wick_gdx_extent(&side);
    if (is_steady(&side) && reach.min < 0) {
        set(self, keys.key, range_json(clamped(reach, 0, INFINITY)));
    } else {
        set_value(self, self->layer, keys, &side);
    }
}

static void set_size(const translation *self, double width_factor)
{
    const wick_gdx_emitter *emitter = &self->emitter;
    property width = {"size", "size_change", emitter->y_scale.active ? NULL : "size_over_life"};
    set_side(self, width, emitter->x_scale, width_factor);
    if (emitter->y_scale.active) {
        set_side(self, (property){"height", "height_change", NULL}, emitter->y_scale, 1);
    }
}

static json_object *color_json(wick_gdx_key key)
{
    return wick_import_color(key.value[0], key.value[1], key.value[2]);
}

static void set_color(const translation *self)
{
    const wick_gdx_curve *tint = &self->emitter.tint;
    if (wick_gdx_is_level(tint)) {
        set(self, "color", color_json(tint->keys[0]));
    } else {
        json_object *gradient = wick_import_list(self->import, self->layer, "color_over_life");
        for (int i = 0; i < tint->count; i++) {
            wick_import_append(self->import, gradient, wick_import_key(tint->keys[i].time, color_json(tint->keys[i])));
        }
    }
    wick_gdx_value alpha = self->emitter.transparency;
    alpha.relative = false;
    alpha.low = clamped(alpha.low, 0, 1);
    alpha.high = clamped(alpha.high, 0, 1);
    for (int i = 0; i < alpha.curve.count; i++) {
        alpha.curve.keys[i].value[0] = fmaxf(0, fminf(alpha.curve.keys[i].value[0], 1));
    }
    set_value(self, self->layer, (property){"alpha", "alpha_change", "alpha_over_life"}, &alpha);
    set_word(self, "blend", self->emitter.additive ? "add" : "alpha");
}

static bool find_image(const translation *self, int index, wick_found_texture *found)
{
    const wick_gdx_emitter *emitter = &self->emitter;
    wick_gdx_line line = emitter->images[index];
    char path[LONGEST_PATH + 1] = "";
    if (line.length > LONGEST_PATH || (line.text && memchr(line.text, 0, line.length))) {
        wick_import_refuse(self->import, line.number, "this is not the path of an image");
        return false;
    }
    wick_import_texture wanted = {.name = path, .line = line.number};
    if (line.text) {
        memcpy(path, line.text, line.length);
        if (emitter->premultiplied) {
            wanted.change = emitter->additive ? WICK_TEXTURE_OPAQUE : WICK_TEXTURE_OVER_ALPHA;
        }
    }
    return wick_import_find_texture(self->import, wanted, found);
}

// `width_factor` gets what `size` must be multiplied by: in an animation libGDX's is that of the first frame.
static bool set_images(const translation *self, double *width_factor)
{
    const wick_gdx_emitter *emitter = &self->emitter;
    bool animated = emitter->sprite_mode == WICK_GDX_ANIMATED && emitter->image_count > 1;
    wick_found_texture first, image;
    if (!find_image(self, 0, &first)) {
        return false;
    }
    bool square = true, same_height = true;
    int widest = 0, from = animated ? (int)(self->births.skipped * emitter->image_count) : 0;
    for (int i = from; i < WICK_MAX(emitter->image_count, 1); i++) {
        if (!find_image(self, i, &image)) {
            return false;
        }
        square = square && image.width == image.height && (!animated || image.width == first.width);
        same_height = same_height && image.height == first.height;
        widest = WICK_MAX(widest, image.width);
        if (emitter->image_count > 1) {
            json_object *textures = wick_import_list(self->import, self->layer, "textures");
            wick_import_append(self->import, textures, json_object_new_string(image.name));
        } else {
            set_word(self, "texture", image.name);
        }
    }
    if (!square) {
        set_word(self, "texture_fit", animated ? "widest" : "width");
    }
    if (animated) {
        wick_import_object(self->import, self->layer, "flipbook");
    }
    if (animated && emitter->y_scale.active && !same_height) {
        wick_import_note(self->import, emitter->y_scale.section, "every frame is drawn as high as the first");
    }
    *width_factor = animated && first.width > 0 && widest > 0 ? (double)widest / first.width : 1;
    return true;
}

static bool add_layer(translation *self)
{
    self->layer = wick_import_add_layer(self->import, self->emitter.name);
    if (!self->layer) {
        return false;
    }
    self->births = wick_gdx_set_births(self->import, self->layer, &self->emitter);
    skip_life_offset(self);
    set_place(self);
    set_motion(self);
    set_rotation(self);
    set_color(self);
    double width_factor;
    if (!set_images(self, &width_factor)) {
        return false;
    }
    set_size(self, width_factor);
    return true;
}

// These are JSON, often without quotes, that names the Java class of each part.
static bool is_3d_effect(const char *text)
{
    return text[strspn(text, WICK_SPACES)] == '{' && strstr(text, "com.badlogic.gdx.graphics.g3d.particles.") &&
           !strstr(text, "\"wick\"");
}

static bool claims(const char *text, size_t size)
{
    return wick_gdx_has_heading(text, size) || is_3d_effect(text);
}

static bool read_effect(wick_import *import, const char *text, size_t size)
{
    if (is_3d_effect(text)) {
        return wick_import_refuse(import, 1,
                                  "this is a libGDX 3D effect; only those of its 2D particle editor are read");
    }
    wick_gdx_parser parser = wick_gdx_parser_for(import, text, size);
    translation self = {.import = import};
    do {
        if (!wick_gdx_read_emitter(&parser, &self.emitter) || !add_layer(&self)) {
            return false;
        }
    } while (parser.line.text);
    return true;
}

const wick_importer wick_libgdx_importer = {claims, read_effect};
