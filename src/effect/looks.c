#include "effect/looks.h"

#include <string.h>

#include "base/compiler.h"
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

// A property that is in use where it cannot work.
typedef struct conflict {
    bool arises;
    const char *key, *reason;
} conflict;

bool wick_looks_check(const wick_description *description, int index, wick_place *place)
{
    const wick_particles_description *look = &description->layers[index].particles;
    bool flame = look->blend == WICK_BLEND_FLAME, ribbon = look->form == WICK_FORM_RIBBON;
    bool in_plane = look->facing == WICK_FACING_UPRIGHT || look->facing == WICK_FACING_FIXED;
    bool follows = look->facing == WICK_FACING_VELOCITY, set = look->textures.count > 0;
    bool point = !set && strcmp(look->texture_name, "point") == 0, framed = set || look->flipbook.given;
    bool spins = !wick_value_is_zero(&look->spin);
    bool turns = spins || !wick_value_is_zero(&look->rotation) || look->traits & WICK_TRAIT_TURNED;
    const char *frames_key = set ? "textures" : "flipbook", *turn_key = spins ? "spin" : "rotation";
    bool mesh = look->form == WICK_FORM_MESH;
    const conflict conflicts[] = {
        {!mesh && strcmp(look->mesh.name, WICK_DEFAULT_DEBRIS) != 0, "mesh", "it needs \"draw\": \"mesh\""},
        {!mesh && look->glow > 0, "glow", "it needs \"draw\": \"mesh\"; a sprite glows by its \"intensity\""},
        {mesh && look->blend != WICK_BLEND_ADD, "blend", "a mesh is solid, and is not blended; leave this out"},
        {mesh && (framed || strcmp(look->texture_name, "soft") != 0), framed ? frames_key : "texture",
         "a mesh brings its own textures"},
        {mesh && look->facing != WICK_FACING_CAMERA, "facing", "a mesh tumbles by its \"rotation\" and \"spin\""},
        {mesh && look->sort != WICK_SORT_BIRTH, "sort", "meshes hide each other by depth, in any order"},
        {mesh && look->stretch > 0, "stretch", "a mesh keeps its shape"},
        {mesh && look->lit > 0, "lit", "a mesh is always lit; leave this out"},
        {(mesh || ribbon || flame || point) && (look->height_given || look->texture_fit != WICK_FIT_SQUARE),
         look->height_given ? "height" : "texture_fit", "a mesh, a ribbon, a flame or a point has only its \"size\""},
        {look->flipbook.frames > look->flipbook.columns * look->flipbook.rows, "flipbook",
         "it has more frames than cells"},
        {set && look->flipbook.columns * look->flipbook.rows > 1, "flipbook",
         "with \"textures\" it plays those, and has no columns or rows"},
        {point && framed, "flipbook", "the texture \"point\" has no frames"},
        {point && ribbon, "texture", "a ribbon cannot be made of points; try \"soft\""},
        {point && look->facing != WICK_FACING_CAMERA, "facing", "a point looks the same from every side"},
        {flame && ribbon, "draw", "the flame blend needs sprites; try \"blend\": \"add\""},
        {flame && in_plane, "facing", "a flame's sprites face the camera, or follow their velocity"},
        {flame && framed, frames_key, "a flame has one texture, with no frames"},
        {flame && look->sort != WICK_SORT_BIRTH, "sort", "a flame adds up heat, so its sprites have no order"},
        {flame && look->lit > 0, "lit", "a flame gives light, and cannot be lit"},
        {flame && look->inherit_color, "inherit_color", "a flame's colors come from its palette"},
        {ribbon && framed, frames_key, "a ribbon has one texture, with no frames"},
        {ribbon && follows, "facing", "a ribbon already follows its path; use \"camera\", \"upright\" or \"fixed\""},
        {ribbon && look->sort != WICK_SORT_BIRTH, "sort", "ribbons are drawn in order of birth"},
        {ribbon && look->stretch > 0, "stretch", "a ribbon is as long as its path; change its \"life\" instead"},
        {ribbon && turns, turn_key, "a ribbon follows its path, and cannot be turned"},
        {follows && turns, turn_key, "a sprite that faces its velocity cannot be turned"},
        {in_plane && look->stretch > 0, "stretch", "it needs the facing \"camera\" or \"velocity\""},
        {look->lit > 0 && description->lights.count == 0, "lit", "the effect has no \"lights\""},
    };
    for (size_t i = 0; i < WICK_COUNT_OF(conflicts); i++) {
        if (conflicts[i].arises) {
            return wick_refuse(wick_place_at_layer(place, description, index, conflicts[i].key), "%s",
                               conflicts[i].reason);
        }
    }
    return true;
}
