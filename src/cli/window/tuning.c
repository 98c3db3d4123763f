#include "cli/window/tuning.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "base/vec3.h"

#define MOST_STEPS 8
#define GRID_WIND_STEP 0.12
#define PATH_SIZE 64

static const char *const emissions[] = {"as written", "ring", "line", "sphere", "pulses", "off"};
static const char *const textures[] = {"as written", "tongue", "wisp", "billow", "ember", "soft", "star", "snowflake"};
static const double qualities[] = {1, 0.5, 0.25, 0.1};

void wick_tuning_turn(wick_tuning *tuning, wick_knob knob, int steps)
{
    const int choices[WICK_KNOB_COUNT] = {[WICK_KNOB_EMISSION] = WICK_COUNT_OF(emissions),
                                          [WICK_KNOB_TEXTURE] = WICK_COUNT_OF(textures),
                                          [WICK_KNOB_QUALITY] = WICK_COUNT_OF(qualities)};
    int turned = tuning->knobs[knob] + steps;
    tuning->knobs[knob] =
        choices[knob] ? (turned + choices[knob]) % choices[knob] : WICK_CLAMP(turned, -MOST_STEPS, MOST_STEPS);
}

double wick_tuning_factor(const wick_tuning *tuning, wick_knob knob)
{
    int steps = tuning->knobs[knob];
    return knob == WICK_KNOB_QUALITY ? qualities[steps] : exp2(steps / (knob == WICK_KNOB_SIZE ? 4.0 : 3.0));
}

void wick_tuning_describe(const wick_tuning *tuning, wick_knob knob, char *text, size_t size)
{
    int steps = tuning->knobs[knob];
    if (knob == WICK_KNOB_WIND) {
        (void)snprintf(text, size, steps ? "%+d" : "none", steps);
    } else if (knob == WICK_KNOB_EMISSION || knob == WICK_KNOB_TEXTURE) {
        (void)snprintf(text, size, "%s", knob == WICK_KNOB_EMISSION ? emissions[steps] : textures[steps]);
    } else {
        (void)snprintf(text, size, "%.0f%%", 100 * wick_tuning_factor(tuning, knob));
    }
}

static bool has_own_shape(const wick_tuning *tuning)
{
    int emission = tuning->knobs[WICK_KNOB_EMISSION];
    return emission >= WICK_EMISSION_RING && emission <= WICK_EMISSION_SPHERE;
}

bool wick_tuning_edits(const wick_tuning *tuning)
{
    const int *knobs = tuning->knobs;
    return knobs[WICK_KNOB_AMOUNT] || knobs[WICK_KNOB_SIZE] || knobs[WICK_KNOB_TEXTURE] || has_own_shape(tuning);
}

// The path of one of a layer's properties.
typedef struct property {
    char path[PATH_SIZE];
} property;

static property property_of(int layer, const char *key)
{
    property found;
    (void)snprintf(found.path, sizeof found.path, "layers.%d.%.40s", layer, key);
    return found;
}

static wick_setting get(const wick_effect *effect, const char *path)
{
    wick_setting setting;
    return wick_effect_get(effect, path, &setting, NULL) ? setting : wick_default();
}

static wick_setting get_own(const wick_effect *effect, int layer, const char *key)
{
    property own = property_of(layer, key);
    return get(effect, own.path);
}

static bool set_own(wick_effect *effect, int layer, const char *key, wick_setting setting, wick_error *error)
{
    property own = property_of(layer, key);
    return wick_effect_set(effect, own.path, setting, error);
}

static bool is_type(const wick_effect *effect, int layer, const char *type)
{
    wick_setting setting = get_own(effect, layer, "type");
    return setting.type == WICK_SETTING_TEXT && strcmp(setting.as.text, type) == 0;
}

// Multiplies a number or a distribution, up to `most`. Anything else is left alone.
static bool multiply(wick_effect *effect, int layer, const char *key, double factor, double most, wick_error *error)
{
    wick_setting value = get_own(effect, layer, key), members[8];
    if (factor == 1) {
        return true;
    }
    if (value.type == WICK_SETTING_NUMBER && value.as.number != 0) {
        return set_own(effect, layer, key, wick_number(fmin(value.as.number * factor, most)), error);
    }
    if (value.type != WICK_SETTING_OBJECT) {
        return true;
    }
    int count = 0;
    for (int i = 0; i < value.count && count < (int)WICK_COUNT_OF(members); i++) {
        wick_setting member = wick_setting_item(value, i);
        if (member.type == WICK_SETTING_NUMBER && strcmp(member.key, "scale") != 0 &&
            strcmp(member.key, "speed") != 0) {
            member.as.number *= factor;
        }
        members[count++] = member;
    }
    return set_own(effect, layer, key, wick_object(members, count), error);
}

static bool multiply_births(wick_effect *effect, int layer, double factor, wick_error *error)
{
    bool done = multiply(effect, layer, "rate", factor, INFINITY, error);
    for (int i = 0, count = get_own(effect, layer, "bursts").count; done && factor != 1 && i < count; i++) {
        char key[PATH_SIZE];
        (void)snprintf(key, sizeof key, "bursts.%d.count", i);
        done = set_own(effect, layer, key, wick_number(ceil(get_own(effect, layer, key).as.number * factor)), error);
    }
    return done;
}

static bool reshape(wick_effect *effect, int layer, int emission, double reach, wick_error *error)
{
    wick_setting keys[4] = {wick_member("type", wick_text(emissions[emission])), wick_member("even", wick_flag(true))};
    if (emission == WICK_EMISSION_LINE) {
        keys[2] = wick_member("from", wick_vector(-1.5 * reach, 0, 0));
        keys[3] = wick_member("to", wick_vector(1.5 * reach, 0, 0));
    } else if (emission == WICK_EMISSION_RING) {
        keys[2] = wick_member("radius", wick_number(reach));
        keys[3] = wick_member("inner_radius", wick_number(0.85 * reach));
    } else {
        keys[2] = wick_member("radius", wick_number(0.6 * reach));
        keys[3] = wick_member("surface", wick_flag(true));
    }
    return set_own(effect, layer, "shape", wick_object(keys, 4), error);
}

// A layer that cannot take the texture, such as a flipbook, keeps its own.
static bool retexture(wick_effect *effect, int layer, const char *texture, wick_error *error)
{
    wick_effect *trial = wick_effect_copy(effect, error);
    if (!trial) {
        return false;
    }
    bool fits = set_own(trial, layer, "texture", wick_text(texture), NULL) && wick_effect_check(trial, NULL);
    wick_effect_destroy(trial);
    return !fits || set_own(effect, layer, "texture", wick_text(texture), error);
}

static bool tune_particles(const wick_tuning *tuning, wick_effect *effect, int layer, double reach, wick_error *error)
{
    // Children follow their parents' number and place.
    wick_setting parent = get_own(effect, layer, "on");
    bool is_child = parent.type == WICK_SETTING_TEXT && parent.as.text[0];
    int texture = tuning->knobs[WICK_KNOB_TEXTURE];
    return (is_child || multiply_births(effect, layer, wick_tuning_factor(tuning, WICK_KNOB_AMOUNT), error)) &&
           (is_child || !has_own_shape(tuning) ||
            reshape(effect, layer, tuning->knobs[WICK_KNOB_EMISSION], reach, error)) &&
           multiply(effect, layer, "size", wick_tuning_factor(tuning, WICK_KNOB_SIZE), INFINITY, error) &&
           (!texture || retexture(effect, layer, textures[texture], error));
}

static bool tune_heat(const wick_tuning *tuning, wick_effect *effect, int layer, wick_error *error)
{
    double amount = wick_tuning_factor(tuning, WICK_KNOB_AMOUNT);
    double wind = get_own(effect, layer, "wind").as.number + GRID_WIND_STEP * tuning->knobs[WICK_KNOB_WIND];
    bool cools_evenly = get_own(effect, layer, "cooling").type == WICK_SETTING_NUMBER;
    return (cools_evenly ? multiply(effect, layer, "cooling", 1 / amount, 255, error)
                         : multiply(effect, layer, "flame_height", amount, 1, error)) &&
           (!tuning->knobs[WICK_KNOB_WIND] ||
            set_own(effect, layer, "wind", wick_number(WICK_CLAMP(wind, -4, 4)), error));
}

static bool tune_ripple(const wick_tuning *tuning, wick_effect *effect, int layer, wick_error *error)
{
    return multiply(effect, layer, "rain", wick_tuning_factor(tuning, WICK_KNOB_AMOUNT), INFINITY, error) &&
           multiply(effect, layer, "drop_size", wick_tuning_factor(tuning, WICK_KNOB_SIZE), INFINITY, error);
}

// Fuel that burns more slowly is carried higher.
static bool tune_fluid(const wick_tuning *tuning, wick_effect *effect, int layer, wick_error *error)
{
    double pace = 1 / wick_tuning_factor(tuning, WICK_KNOB_AMOUNT);
    return multiply(effect, layer, "burn_rate", pace, INFINITY, error) &&
           multiply(effect, layer, "flare", pace, INFINITY, error);
}

bool wick_tuning_apply(const wick_tuning *tuning, wick_effect *effect, double reach, wick_error *error)
{
    reach /= get(effect, "unit").as.number;
    bool done = true;
    for (int layer = 0, count = get(effect, "layers").count; done && layer < count; layer++) {
        if (is_type(effect, layer, "particles") && get_own(effect, layer, "visible").as.flag) {
            done = tune_particles(tuning, effect, layer, reach, error);
        } else if (is_type(effect, layer, "heat")) {
            done = tune_heat(tuning, effect, layer, error);
        } else if (is_type(effect, layer, "ripple")) {
            done = tune_ripple(tuning, effect, layer, error);
        } else if (is_type(effect, layer, "fluid")) {
            done = tune_fluid(tuning, effect, layer, error);
        }
    }
    // A state may name part of a shape that is gone.
    if (done && has_own_shape(tuning) && !wick_effect_check(effect, NULL)) {
        done = wick_effect_set(effect, "timeline", wick_default(), error) &&
               wick_effect_set(effect, "states", wick_default(), error);
    }
    return done && wick_effect_check(effect, error);
}

const char *wick_visible_layer(const wick_effect *effect, bool grid, int index)
{
    for (int layer = 0, count = get(effect, "layers").count; layer < count; layer++) {
        bool is_grid = is_type(effect, layer, "heat") || is_type(effect, layer, "ripple");
        if ((grid ? is_grid : is_type(effect, layer, "particles")) && get_own(effect, layer, "visible").as.flag &&
            index-- == 0) {
            return get_own(effect, layer, "name").as.text;
        }
    }
    return NULL;
}

static wick_vec3 vector_of(wick_setting setting)
{
    return (wick_vec3){(float)wick_setting_item(setting, 0).as.number, (float)wick_setting_item(setting, 1).as.number,
                       (float)wick_setting_item(setting, 2).as.number};
}

const char *wick_flat_fluid(const wick_effect *effect, wick_grid *grid)
{
    for (int layer = 0, count = get(effect, "layers").count; layer < count; layer++) {
        wick_setting resolution = get_own(effect, layer, "resolution");
        if (!is_type(effect, layer, "fluid") || resolution.count != 2 || !get_own(effect, layer, "visible").as.flag) {
            continue;
        }
        int columns = (int)wick_setting_item(resolution, 0).as.number,
            rows = (int)wick_setting_item(resolution, 1).as.number;
        float unit = (float)get(effect, "unit").as.number,
              height = unit * (float)get_own(effect, layer, "size").as.number;
        float width = height * (float)columns / (float)rows;
        wick_vec3 foot = wick_vec3_scale(vector_of(get_own(effect, layer, "position")), unit);
        *grid = (wick_grid){.width = columns,
                            .height = rows,
                            .corner = {foot.x - width / 2, foot.y + height, foot.z},
                            .across = {width, 0, 0},
                            .down = {0, -height, 0}};
        return get_own(effect, layer, "name").as.text;
    }
    return NULL;
}
