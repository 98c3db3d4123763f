#include "effect/scene.h"

#include <string.h>

#include "base/frame.h"
#include "draw/tint.h"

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

void wick_scene_derive(wick_description *description)
{
    wick_ambient *ambient = &description->ambient;
    float usual = description->lights.count > 0 ? AMBIENT_WITH_LIGHTS : AMBIENT_ALONE;
    ambient->light = wick_vec3_scale(wick_tint_of(ambient->code), ambient->level < 0 ? usual : ambient->level);
    for (int i = 0; i < description->scene.count; i++) {
        wick_prop *prop = &description->scene.items[i];
        wick_quat turn = wick_quat_from_angles(prop->rotation);
        prop->axes[0] = wick_vec3_turn(turn, (wick_vec3){prop->scale.x, 0, 0});
        prop->axes[1] = wick_vec3_turn(turn, (wick_vec3){0, prop->scale.y, 0});
        prop->axes[2] = wick_vec3_turn(turn, (wick_vec3){0, 0, prop->scale.z});
        prop->color = wick_tint_of(prop->color_code);
        prop->glow_color = wick_tint_of(prop->glow_color_code);
    }
}

bool wick_scene_is_struck(const wick_description *description, const char *path)
{
    return description->scene_given && description->scene.count == 0 && strncmp(path, "scene.", strlen("scene.")) == 0;
}
