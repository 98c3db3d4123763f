#include "effect/scene.h"

#include <string.h>

#include "base/frame.h"
#include "base/srgb.h"

// Where the effect gives no `ambient`: enough to make out the shaded side, or else to see the scene by.
#define AMBIENT_WITH_LIGHTS 0.03f
#define AMBIENT_ALONE 0.8f

wick_place *wick_place_at_prop(wick_place *place, const wick_description *description, int prop, const char *key)
{
    place->depth = 0;
    wick_place_enter(place, "scene");
    wick_place_enter_item(place, prop, description->scene.items[prop].name);
    wick_place_enter(place, key);
    return place;
}

bool wick_scene_link(const wick_description *description, wick_place *place)
{
    const wick_prop *props = description->scene.items;
    for (int i = 0; i < description->scene.count; i++) {
        for (int earlier = 0; props[i].name[0] && earlier < i; earlier++) {
            if (strcmp(props[earlier].name, props[i].name) == 0) {
                return wick_refuse(wick_place_at_prop(place, description, i, "name"),
                                   "an earlier object has this name");
            }
        }
    }
    return true;
}

static float linear_channel(uint32_t code, int shift)
{
    uint32_t level = code >> shift & 0xff;
    return level == 0xff ? 1 : wick_srgb_to_linear((float)level / 255);
}

// A solid is opaque, so an alpha dims the color, as it does a light's.
static wick_vec3 linear_color(uint32_t code)
{
    wick_vec3 color = {linear_channel(code, 24), linear_channel(code, 16), linear_channel(code, 8)};
    return wick_vec3_scale(color, (float)(code & 0xff) / 255);
}

void wick_scene_derive(wick_description *description)
{
    wick_ambient *ambient = &description->ambient;
    float usual = description->lights.count > 0 ? AMBIENT_WITH_LIGHTS : AMBIENT_ALONE;
    ambient->light = wick_vec3_scale(linear_color(ambient->code), ambient->level < 0 ? usual : ambient->level);
    for (int i = 0; i < description->scene.count; i++) {
        wick_prop *prop = &description->scene.items[i];
        wick_quat turn = wick_quat_from_angles(prop->rotation);
        prop->axes[0] = wick_vec3_turn(turn, (wick_vec3){prop->scale.x, 0, 0});
        prop->axes[1] = wick_vec3_turn(turn, (wick_vec3){0, prop->scale.y, 0});
        prop->axes[2] = wick_vec3_turn(turn, (wick_vec3){0, 0, prop->scale.z});
        prop->color = linear_color(prop->color_code);
        prop->glow_color = linear_color(prop->glow_color_code);
    }
}

bool wick_scene_is_struck(const wick_description *description, const char *path)
{
    return description->scene_given && description->scene.count == 0 && strncmp(path, "scene.", strlen("scene.")) == 0;
}
