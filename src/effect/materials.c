#include "effect/materials.h"

#include <string.h>

#include "draw/palette.h"
#include "draw/texture.h"
#include "effect/check.h"

const wick_particles_description *wick_materials_find_texture(const wick_description *description, const char *name)
{
    for (int i = 0; i < description->layer_count; i++) {
        const wick_particles_description *particles = &description->layers[i].particles;
        if (particles->texture && strcmp(particles->texture_name, name) == 0) {
            return particles;
        }
    }
    return NULL;
}

static wick_texture *create_texture(const char *name, const wick_assets *assets, const wick_allocator *allocator,
                                    wick_error *error)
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
    return wick_texture_create(asset.image, asset.handle, allocator, error);
}

static bool resolve_texture(wick_description *draft, int layer, const wick_description *original,
                            const wick_assets *assets, wick_place *place)
{
    wick_particles_description *particles = &draft->layers[layer].particles;
    const char *name = particles->texture_name;
    const wick_particles_description *twin = wick_materials_find_texture(original, name);
    twin = twin ? twin : wick_materials_find_texture(draft, name);
    if (twin) {
        particles->texture = wick_texture_retain(twin->texture);
        return true;
    }
    wick_error cause;
    particles->texture = create_texture(name, assets, &draft->allocator, &cause);
    if (particles->texture) {
        return true;
    }
    wick_place_at_layer(place, draft, layer, "texture");
    wick_phrase shown = wick_phrase_excerpt(name, SIZE_MAX);
    if (cause.status == WICK_ERROR_MEMORY || strpbrk(name, "./")) {
        wick_place_report(place, cause.status, "cannot use \"%s\": %s", shown.text, cause.message);
    } else {
        wick_place_report(place, cause.status, "\"%s\" is neither an image (%s) nor a stock texture; %s", shown.text,
                          cause.message, wick_phrase_suggest(name, wick_stock_texture_names).text);
    }
    return false;
}

static bool same_palette(const wick_palette_choice *a, const wick_palette_choice *b)
{
    bool same = a->stock == b->stock && a->gradient.count == b->gradient.count;
    for (int i = 0; same && i < a->gradient.count; i++) {
        same = a->gradient.keys[i].time == b->gradient.keys[i].time &&
               a->gradient.keys[i].code == b->gradient.keys[i].code;
    }
    return same;
}

static wick_palette *find_palette(const wick_description *description, const wick_palette_choice *choice)
{
    for (int i = 0; i < description->layer_count; i++) {
        const wick_particles_description *particles = &description->layers[i].particles;
        if (particles->palette && same_palette(&particles->palette_choice, choice)) {
            return particles->palette;
        }
    }
    return NULL;
}

static wick_palette *obtain_palette(const wick_description *draft, const wick_description *original,
                                    const wick_palette_choice *choice, wick_error *error)
{
    wick_palette *twin = find_palette(original, choice);
    twin = twin ? twin : find_palette(draft, choice);
    if (twin) {
        return wick_palette_retain(twin);
    }
    const wick_gradient *gradient = &choice->gradient;
    if (gradient->count == 0) {
        return wick_palette_create_stock(choice->stock, &draft->allocator, error);
    }
    float times[WICK_MAX_KEYS];
    wick_color colors[WICK_MAX_KEYS];
    for (int i = 0; i < gradient->count; i++) {
        times[i] = gradient->keys[i].time;
        colors[i] = gradient->keys[i].value;
    }
    return wick_palette_create(times, colors, gradient->count, &draft->allocator, error);
}

bool wick_materials_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                            wick_place *place)
{
    for (int i = 0; i < draft->layer_count; i++) {
        wick_particles_description *particles = &draft->layers[i].particles;
        if (!resolve_texture(draft, i, original, assets, place)) {
            return false;
        }
        if (particles->blend == WICK_BLEND_FLAME) {
            particles->palette = obtain_palette(draft, original, &particles->palette_choice, place->error);
            if (!particles->palette) {
                return false;
            }
        }
    }
    return true;
}
