#include "effect/images.h"

#include <string.h>

#include "draw/texture.h"
#include "effect/check.h"

// A property that names an image. Start from all zeros, and call next_slot before each.
typedef struct slot {
    const char *name;
    wick_texture **texture;
    int layer;
    int passed; // How many of the layer's properties have been looked at: its own, then one for each source.
} slot;

static bool next_slot(const wick_description *description, slot *at)
{
    for (; at->layer < description->layer_count; at->layer++, at->passed = 0) {
        wick_layer_description *layer = &description->layers[at->layer];
        while (at->passed <= layer->grid.sources.count) {
            int source = at->passed++ - 1;
            if (source >= 0 || layer->type == WICK_LAYER_HEAT) {
                wick_named_image *image =
                    source >= 0 ? &layer->grid.sources.items[source].image : &layer->heat.cooling.file;
                at->name = image->name;
                at->texture = &image->texture;
            } else if (layer->type == WICK_LAYER_RIPPLE) {
                at->name = layer->ripple.background_name;
                at->texture = &layer->ripple.background;
            } else {
                at->name = layer->particles.texture_name;
                at->texture = &layer->particles.texture;
            }
            if (at->name[0]) {
                return true;
            }
        }
    }
    return false;
}

static bool is_drawn(const wick_description *description, const slot *at)
{
    return at->passed == 1 && description->layers[at->layer].type != WICK_LAYER_HEAT;
}

static void go_to_slot(wick_place *place, const wick_description *description, const slot *at)
{
    static const char *const keys[WICK_LAYER_TYPE_COUNT] = {"texture", "cooling", "background"};
    if (at->passed > 1) {
        wick_place_at_source(place, description, at->layer, at->passed - 2, "image");
    } else {
        wick_place_at_layer(place, description, at->layer, keys[description->layers[at->layer].type]);
    }
}

// Where the first texture of this name is kept, or NULL.
static wick_texture **find_texture(const wick_description *description, const char *name, bool drawn)
{
    for (slot at = {0}; next_slot(description, &at);) {
        if (*at.texture && strcmp(at.name, name) == 0 && (!drawn || is_drawn(description, &at))) {
            return at.texture;
        }
    }
    return NULL;
}

static wick_texture *create_texture(const char *name, bool drawn, const wick_assets *assets,
                                    const wick_allocator *allocator, wick_error *error)
{
    int stock = wick_word_index(wick_stock_texture_names, name);
    if (stock >= 0) {
        return wick_texture_create_stock(stock, allocator, error);
    }
    if (!assets) {
        wick_error_set(error, WICK_ERROR_INVALID, "a running instance gets a new image only through wick_replace");
        return NULL;
    }
    wick_texture_asset asset = {0};
    wick_error_set(error, WICK_ERROR_INVALID, "%s",
                   assets->texture ? "the asset callback did not find it" : "the effect has no asset callback");
    if (!assets->texture || !assets->texture(name, &asset, assets->user, error)) {
        return NULL;
    }
    if (!asset.image.pixels && asset.handle == 0) {
        wick_error_set(error, WICK_ERROR_INVALID, "the asset callback gave neither pixels nor a handle");
        return NULL;
    }
    return (drawn ? wick_texture_create : wick_texture_create_undrawn)(asset.image, asset.handle, allocator, error);
}

static bool resolve_slot(wick_description *draft, const slot *at, const wick_description *original,
                         const wick_assets *assets, wick_place *place)
{
    bool drawn = is_drawn(draft, at);
    wick_texture **twin = find_texture(original, at->name, drawn);
    twin = twin ? twin : find_texture(draft, at->name, drawn);
    wick_error cause = {0};
    *at->texture =
        twin ? wick_texture_retain(*twin) : create_texture(at->name, drawn, assets, &draft->allocator, &cause);

    go_to_slot(place, draft, at);
    wick_phrase shown = wick_phrase_excerpt(at->name, SIZE_MAX);
    if (*at->texture) {
        return draft->layers[at->layer].type == WICK_LAYER_PARTICLES || wick_texture_image(*at->texture).pixels ||
               wick_refuse(place, "cannot use \"%s\": a grid needs pixels, and the asset callback gave only a handle",
                           shown.text);
    }
    if (cause.status == WICK_ERROR_MEMORY || strpbrk(at->name, "./")) {
        wick_place_report(place, cause.status, "cannot use \"%s\": %s", shown.text, cause.message);
    } else {
        wick_place_report(place, cause.status, "\"%s\" is neither an image (%s) nor a stock texture; %s", shown.text,
                          cause.message, wick_phrase_suggest(at->name, wick_stock_texture_names).text);
    }
    return false;
}

bool wick_images_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                         wick_place *place)
{
    for (slot at = {0}; next_slot(draft, &at);) {
        if (!resolve_slot(draft, &at, original, assets, place)) {
            return false;
        }
    }
    return true;
}

const wick_texture *wick_images_get(const wick_description *description, int index, const char **name)
{
    for (slot at = {0}; index >= 0 && next_slot(description, &at);) {
        wick_texture **first = find_texture(description, at.name, false);
        if (first && first == at.texture && wick_word_index(wick_stock_texture_names, at.name) < 0 && index-- == 0) {
            *name = at.name;
            return *first;
        }
    }
    return NULL;
}
