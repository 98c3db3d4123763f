#include "io/heat_limits.h"

#include <string.h>

#include <wick/heat.h>

#include "base/error.h"
#include "effect/text.h"
#include "heat/defaults.h"

// What is carried over, or makes no difference to a grid on its own. A property is refused until it is listed here.
static const char *const effect_keys[] = {"wick", "name", "tick_rate", "warmup", "layers", NULL};
static const char *const layer_keys[] = {"type",    "name",         "width", "height", "step_rate", "sources",
                                         "rise",    "flame_height", "wind",  "warp",   "wrap",      "smooth",
                                         "palette", "cooling",      "blend", NULL};
static const char *const source_keys[] = {"edge", "image",  "text", "heat",  "chance", "position", "size",
                                          "fit",  "invert", "font", "align", "color",  NULL};
static const char *const cooling_keys[] = {"density", "blur", "tallness", "fold", NULL};

// `owner` is empty, or a path that ends in a dot.
static void name_obstacle(wick_phrase *obstacles, const char *owner, const char *key, const char *reason)
{
    wick_phrase_add(obstacles, "%s%s%s%s", obstacles->text[0] ? ", " : "", owner, key, reason);
}

static void name_strangers(wick_phrase *obstacles, const char *owner, wick_setting object, const char *const *known)
{
    for (int i = 0; object.type == WICK_SETTING_OBJECT && i < object.count; i++) {
        wick_setting member = wick_setting_item(object, i);
        if (!member.is_default && wick_word_index(known, member.key) < 0) {
            name_obstacle(obstacles, owner, member.key, "");
        }
    }
}

static void name_if_lost(wick_phrase *obstacles, const char *owner, const char *key, float number)
{
    if (number != 0 && wick_in_256ths(number) == 0) {
        name_obstacle(obstacles, owner, key, " (it rounds to 0 in 256ths)");
    }
}

static void check_numbers(wick_phrase *obstacles, const char *owner, const wick_layer_description *layer)
{
    const wick_grid_description *grid = &layer->grid;
    const wick_heat_description *heat = &layer->heat;
    if (WICK_FIRE_EXTRA_BYTES(grid->width, grid->height) > WICK_FIRE_MAX_CELLS) {
        name_obstacle(obstacles, owner, "width", " (times the height, over 16777216 cells)");
    }
    if (grid->step_rate != floor(grid->step_rate)) {
        name_obstacle(obstacles, owner, "step_rate", " (not a whole number)");
    }
    if (heat->cooling.type == WICK_COOLING_CONSTANT && heat->cooling.amount != floorf(heat->cooling.amount)) {
        name_obstacle(obstacles, owner, "cooling", " (not a whole number)");
    }
    unsigned rows = (unsigned)WICK_MAX(heat->rise, 1);
    if ((unsigned)wick_in_256ths(fabsf(heat->wind)) * rows > WICK_HEAT_MOST_SWAY) {
        name_obstacle(obstacles, owner, "wind", " (times the rise, over 8 cells a step)");
    }
    if ((unsigned)wick_heat_warp_of(heat) * rows * 128U / WICK_HEAT_SWAY_DEVIATION > WICK_HEAT_MOST_SWAY) {
        name_obstacle(obstacles, owner, "warp", " (times the rise, over 2.5 cells a step)");
    }
    name_if_lost(obstacles, owner, "wind", heat->wind);
    name_if_lost(obstacles, owner, "warp", heat->warp);
}

static void check_layer(wick_phrase *obstacles, wick_setting settings, const wick_layer_description *layer)
{
    wick_phrase owner = {0}, cooling = {0};
    wick_phrase_add(&owner, "%s.", layer->name);
    wick_phrase_add(&cooling, "%s.cooling.", layer->name);
    name_strangers(obstacles, owner.text, settings, layer_keys);
    name_strangers(obstacles, cooling.text, wick_setting_find(settings, "cooling"), cooling_keys);
    check_numbers(obstacles, owner.text, layer);
    wick_setting sources = wick_setting_find(settings, "sources");
    for (int i = 0; i < layer->grid.sources.count; i++) {
        wick_phrase source = {0};
        wick_phrase_add(&source, "%s.sources.%d.", layer->name, i);
        name_strangers(obstacles, source.text, wick_setting_item(sources, i), source_keys);
        name_if_lost(obstacles, source.text, "chance", layer->grid.sources.items[i].chance);
    }
}

static bool check_alone(const wick_description *description, wick_error *error)
{
    if (description->layer_count == 0) {
        return wick_fail(error, WICK_ERROR_INVALID, "<wick/heat.h> burns one heat layer, and the effect has no layers");
    }
    for (int i = 0; i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        if (i > 0 || layer->type != WICK_LAYER_HEAT) {
            return wick_fail(error, WICK_ERROR_INVALID,
                             "<wick/heat.h> burns one heat layer and nothing else, so it cannot express the layer "
                             "\"%s\"; a .c file takes any effect",
                             layer->name);
        }
    }
    return true;
}

bool wick_heat_check_limits(const wick_effect *effect, const wick_description *description, wick_error *error)
{
    wick_setting whole;
    if (!check_alone(description, error) || !wick_effect_get(effect, "", &whole, error)) {
        return false;
    }
    wick_phrase obstacles = {0};
    name_strangers(&obstacles, "", whole, effect_keys);
    check_layer(&obstacles, wick_setting_item(wick_setting_find(whole, "layers"), 0), description->layers);
    if (strlen(obstacles.text) + 1 == sizeof obstacles.text) {
        // The last was cut short.
        *strrchr(obstacles.text, ',') = '\0';
    }
    return !obstacles.text[0] ||
           wick_fail(error, WICK_ERROR_INVALID,
                     "<wick/heat.h> cannot express %s; change each, or leave it out with --set PATH=null",
                     obstacles.text);
}
