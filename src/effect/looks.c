#include "effect/looks.h"

#include "effect/check.h"

bool wick_looks_link(wick_description *description, wick_place *place)
{
    for (int i = 0; i < description->lights.count; i++) {
        wick_light_description *light = &description->lights.items[i];
        place->depth = 0;
        wick_place_enter(place, "lights");
        wick_place_enter_item(place, i, light->name);
        wick_place_enter(place, "on");
        light->carrier = -1;
        if (light->on[0] && !wick_link_carrier(description, light->on, &light->carrier, place)) {
            return false;
        }
    }
    return true;
}

bool wick_looks_check(const wick_description *description, int index, wick_place *place)
{
    const wick_particles_description *particles = &description->layers[index].particles;
    return particles->flipbook.frames <= particles->flipbook.columns * particles->flipbook.rows ||
           wick_refuse(wick_place_at_layer(place, description, index, "flipbook"), "it has more frames than cells");
}
