#include "effect/images.h"

#include <string.h>

#include "draw/texture.h"
#include "draw/texture_set.h"
#include "effect/check.h"
#include "effect/shapes.h"

typedef enum slot_kind {
    SLOT_OWN, // A layer's texture, cooling map or background.
    SLOT_SHAPE,
    SLOT_MEMBER, // Of `textures`.
    SLOT_SOURCE,
} slot_kind;

// A property that names an image. Start from all zeros, and call next_slot before each.
typedef struct slot {
    const char *name;
    wick_texture **texture;
    slot_kind kind;
    int layer, item;
    int passed; // How many of the layer's properties have been looked at.
} slot;

// What a slot needs beyond the pixels: nothing if it has no frames, and otherwise mipmaps.
static const wick_texture_use undrawn = {0};

static void point_at(slot *at, slot_kind kind, int item, const char *name, wick_texture **texture)
{
    *at = (slot){name, texture, kind, at->layer, item, at->passed};
}

// Goes to the layer's next property, which may name nothing. False if it has no more.
static bool step_in_layer(wick_layer_description *layer, slot *at)
{
    int item = at->passed++ - 1;
    wick_particles_description *particles = &layer->particles;
    if (layer->type == WICK_LAYER_PARTICLES) {
        if (item < 0) {
            point_at(at, SLOT_OWN, 0, particles->textures.count ? "" : particles->texture_name, &particles->texture);
        } else if (item < particles->textures.count) {
            wick_named_image *image = &particles->textures.items[item];
            point_at(at, SLOT_MEMBER, item, image->name, &image->texture);
        } else {
            point_at(at, SLOT_SHAPE, 0, particles->shape.image.name, &particles->shape.image.texture);
        }
        return item <= particles->textures.count;
    }
    if (layer->type == WICK_LAYER_FLUID) {
        if (++item < layer->fluid.sources.count) {
            wick_named_image *image = &wick_shape_of(layer, item)->image;
            point_at(at, SLOT_SHAPE, item, image->name, &image->texture);
        }
        return item < layer->fluid.sources.count;
    }
    if (item < 0 && layer->type == WICK_LAYER_HEAT) {
        point_at(at, SLOT_OWN, 0, layer->heat.cooling.file.name, &layer->heat.cooling.file.texture);
    } else if (item < 0) {
        point_at(at, SLOT_OWN, 0, layer->ripple.background_name, &layer->ripple.background);
    } else if (item < layer->grid.sources.count) {
        wick_named_image *image = &layer->grid.sources.items[item].image;
        point_at(at, SLOT_SOURCE, item, image->name, &image->texture);
    }
    return item < layer->grid.sources.count;
}

static bool next_slot(const wick_description *description, slot *at)
{
    for (; at->layer < description->layer_count; at->layer++, at->passed = 0) {
        while (step_in_layer(&description->layers[at->layer], at)) {
            if (at->name[0]) {
                return true;
            }
        }
    }
    return false;
}

static bool is_encoded(const wick_description *description)
{
    return description->post.blending == WICK_BLENDING_SRGB;
}

static wick_texture_use find_need(const wick_description *description, const slot *at)
{
    const wick_layer_description *layer = &description->layers[at->layer];
    if (at->kind != SLOT_OWN || layer->type == WICK_LAYER_HEAT) {
        return undrawn;
    }
    const wick_frame_playing *book = &layer->particles.flipbook;
    int cells = layer->type == WICK_LAYER_PARTICLES && book->given ? book->columns * book->rows : 1;
    wick_texture_use need = {.frames = {1, 1, 1}, .encoded = is_encoded(description)};
    if (cells > 1) {
        // An effect that is still being edited may ask for more frames than there are cells.
        need.frames =
            (wick_frame_grid){book->columns, book->rows, book->frames ? WICK_MIN(book->frames, cells) : cells};
    }
    return need;
}

static bool serves(const wick_texture *texture, wick_texture_use need)
{
    wick_frame_grid has = wick_texture_frames(texture);
    bool drawable =
        wick_texture_mipmaps_for(texture, need.encoded) || wick_texture_get_type(texture) == WICK_TEXTURE_HOST;
    return need.frames.count == 0 || (drawable && has.columns == need.frames.columns && has.rows == need.frames.rows &&
                                      has.count == need.frames.count);
}

static void go_to_slot(wick_place *place, const wick_description *description, const slot *at)
{
    static const char *const keys[WICK_LAYER_TYPE_COUNT] = {"texture", "cooling", "background"};
    if (at->kind == SLOT_SOURCE) {
        wick_place_at_source(place, description, at->layer, at->item, "image");
    } else if (at->kind == SLOT_MEMBER) {
        wick_place_enter_item(wick_place_at_layer(place, description, at->layer, "textures"), at->item, NULL);
    } else if (at->kind == SLOT_SHAPE) {
        wick_place_at_shape(place, description, at->layer, at->item, "file");
    } else {
        wick_place_at_layer(place, description, at->layer, keys[description->layers[at->layer].type]);
    }
}

// Where the first texture of this name that serves the need is kept, or NULL.
static wick_texture **find_texture(const wick_description *description, const char *name, wick_texture_use need)
{
    for (slot at = {0}; next_slot(description, &at);) {
        if (*at.texture && strcmp(at.name, name) == 0 && serves(*at.texture, need)) {
            return at.texture;
        }
    }
    return NULL;
}

static wick_texture *find_in_either(const wick_description *original, const wick_description *draft, const char *name,
                                    wick_texture_use need)
{
    wick_texture **found = find_texture(original, name, need);
    found = found ? found : find_texture(draft, name, need);
    return found ? *found : NULL;
}

static wick_texture *remake(const wick_texture *texture, wick_texture_use need, const wick_allocator *allocator,
                            wick_error *error)
{
    return wick_texture_create_for(wick_texture_image(texture), wick_texture_handle(texture), need, allocator, error);
}

static wick_texture *create_texture(const char *name, wick_texture_use need, const wick_assets *assets,
                                    const wick_allocator *allocator, wick_error *error)
{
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
    return need.frames.count ? wick_texture_create_for(asset.image, asset.handle, need, allocator, error)
                             : wick_texture_create_undrawn(asset.image, asset.handle, allocator, error);
}

static wick_texture *obtain_texture(wick_description *draft, const slot *at, const wick_description *original,
                                    const wick_assets *assets, wick_error *error)
{
    wick_texture_use need = find_need(draft, at);
    wick_texture *twin = find_in_either(original, draft, at->name, need);
    if (twin) {
        return wick_texture_retain(twin);
    }
    int stock = wick_word_index(wick_stock_texture_names, at->name);
    if (stock >= 0) {
        return need.frames.count ? wick_texture_create_stock_for(stock, need, &draft->allocator, error)
                                 : wick_texture_create_stock(stock, &draft->allocator, error);
    }
    const wick_texture *same_pixels = find_in_either(original, draft, at->name, undrawn);
    return same_pixels ? remake(same_pixels, need, &draft->allocator, error)
                       : create_texture(at->name, need, assets, &draft->allocator, error);
}

static bool check_use(const wick_description *draft, const slot *at, const char *shown, wick_place *place)
{
    bool of_particles = draft->layers[at->layer].type == WICK_LAYER_PARTICLES;
    wick_texture_type type = wick_texture_get_type(*at->texture);
    if (type == WICK_TEXTURE_HOST && !(of_particles && at->kind == SLOT_OWN)) {
        return wick_refuse(place, "cannot use \"%s\": a %s needs pixels, and the asset callback gave only a handle",
                           shown,
                           at->kind == SLOT_MEMBER ? "set"
                           : of_particles          ? "shape"
                                                   : "grid");
    }
    return at->kind != SLOT_MEMBER || strcmp(at->name, "point") != 0 ||
           wick_refuse(place, "\"point\" is one pixel at any size, so it cannot be in a set");
}

static bool resolve_slot(wick_description *draft, const slot *at, const wick_description *original,
                         const wick_assets *assets, wick_place *place)
{
    wick_error cause = {0};
    *at->texture = obtain_texture(draft, at, original, assets, &cause);

    go_to_slot(place, draft, at);
    wick_phrase shown = wick_phrase_excerpt(at->name, SIZE_MAX);
    if (*at->texture) {
        return check_use(draft, at, shown.text, place);
    }
    if (cause.status == WICK_ERROR_MEMORY || strpbrk(at->name, "./")) {
        wick_place_report(place, cause.status, "cannot use \"%s\": %s", shown.text, cause.message);
    } else {
        wick_place_report(place, cause.status, "\"%s\" is neither an image (%s) nor a stock texture; %s", shown.text,
                          cause.message, wick_phrase_suggest(at->name, wick_stock_texture_names).text);
    }
    return false;
}

// Square sprites of light are drawn from the set's even cells, and so are frames that fade into each other.
static bool needs_own_sizes(const wick_description *description, const wick_particles_description *particles)
{
    const wick_image first = wick_texture_image(particles->textures.items[0].texture);
    bool differ = false;
    for (int i = 1; i < particles->textures.count; i++) {
        const wick_image image = wick_texture_image(particles->textures.items[i].texture);
        differ |= image.width != first.width || image.height != first.height;
    }
    return differ && !(particles->flipbook.given && particles->flipbook.blend) &&
           (is_encoded(description) || particles->texture_fit != WICK_FIT_SQUARE || particles->height_given);
}

// The sheet that some layer has made of the same names in this way, or NULL.
static wick_texture *find_set(const wick_description *description, const wick_image_list *set, wick_set_options options)
{
    for (int i = 0; i < description->layer_count; i++) {
        const wick_particles_description *other = &description->layers[i].particles;
        bool same = other->texture && other->textures.count == set->count;
        for (int j = 0; same && j < set->count; j++) {
            same = strcmp(other->textures.items[j].name, set->items[j].name) == 0;
        }
        const wick_mipmaps *mipmaps = same ? wick_texture_mipmaps_for(other->texture, options.encoded) : NULL;
        if (mipmaps && mipmaps->uneven == options.own_sizes) {
            return other->texture;
        }
    }
    return NULL;
}

static wick_texture *obtain_set(const wick_description *draft, const wick_description *original,
                                const wick_particles_description *particles, wick_error *error)
{
    const wick_image_list *set = &particles->textures;
    const wick_set_options options = {is_encoded(draft), needs_own_sizes(draft, particles)};
    wick_texture *twin = find_set(original, set, options);
    twin = twin ? twin : find_set(draft, set, options);
    if (twin) {
        return wick_texture_retain(twin);
    }
    wick_image images[WICK_MAX_TEXTURE_SET];
    for (int i = 0; i < set->count; i++) {
        images[i] = wick_texture_image(set->items[i].texture);
    }
    return wick_texture_create_set(images, set->count, options, &draft->allocator, error);
}

bool wick_images_resolve(wick_description *draft, const wick_description *original, const wick_assets *assets,
                         wick_place *place)
{
    for (slot at = {0}; next_slot(draft, &at);) {
        if (!resolve_slot(draft, &at, original, assets, place)) {
            return false;
        }
    }
    for (int i = 0; i < draft->layer_count; i++) {
        wick_particles_description *particles = &draft->layers[i].particles;
        if (draft->layers[i].type == WICK_LAYER_PARTICLES && particles->textures.count > 0) {
            particles->texture = obtain_set(draft, original, particles, place->error);
            if (!particles->texture) {
                return false;
            }
        }
    }
    return true;
}

const wick_texture *wick_images_get(const wick_description *description, int index, const char **name)
{
    for (slot at = {0}; index >= 0 && next_slot(description, &at);) {
        wick_texture **first = find_texture(description, at.name, undrawn);
        if (first && first == at.texture && !wick_is_stock_texture(at.name) && index-- == 0) {
            *name = at.name;
            return *first;
        }
    }
    return NULL;
}
