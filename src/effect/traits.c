#include "effect/traits.h"

#include "base/srgb.h"
#include "effect/check.h"
#include "effect/leaf.h"

static wick_color encoded(wick_color color)
{
    return (wick_color){wick_linear_to_srgb(color.r), wick_linear_to_srgb(color.g), wick_linear_to_srgb(color.b),
                        color.a};
}

static void encode_colors(wick_particles_description *particles, bool blends_encoded)
{
    particles->color.encoded = encoded(particles->color.center);
    particles->end_color.encoded = encoded(particles->end_color.center);
    particles->encoded_gradient.count = 0;
    for (int i = 0; blends_encoded && i < particles->color_over_life.count; i++) {
        const struct wick_gradient_key *key = &particles->color_over_life.keys[i];
        wick_gradient_add_key(&particles->encoded_gradient, key->time, encoded(key->value), key->code);
    }
}

// Of one frame. A texture without pixels counts as a square.
static wick_proportion frame_size(const wick_texture *texture)
{
    wick_image image = texture ? wick_texture_image(texture) : (wick_image){0};
    if (!image.pixels) {
        return (wick_proportion){1, 1};
    }
    wick_frame_grid frames = wick_texture_frames(texture);
    return (wick_proportion){(float)image.width / (float)WICK_MAX(frames.columns, 1),
                             (float)image.height / (float)WICK_MAX(frames.rows, 1)};
}

// Returns whether any is not a whole square.
static bool find_proportions(wick_particles_description *particles)
{
    const wick_image_list *set = &particles->textures;
    int count = WICK_MAX(set->count, 1);
    float widest = 0;
    for (int i = 0; i < count; i++) {
        const wick_texture *texture = set->count > 0 ? set->items[i].texture : particles->texture;
        particles->proportions[i] = frame_size(particles->texture_fit == WICK_FIT_SQUARE ? NULL : texture);
        widest = WICK_MAX(widest, particles->proportions[i].width);
    }
    bool differs = false;
    for (wick_proportion *each = particles->proportions; each < particles->proportions + count; each++) {
        float whole = particles->texture_fit == WICK_FIT_WIDEST ? widest : each->width;
        *each = (wick_proportion){each->width / whole, each->height / whole};
        differs |= each->width != 1 || each->height != 1;
    }
    return differs;
}

static float magnitude(const wick_value *value)
{
    return WICK_MAX(fabsf(value->low), fabsf(value->high));
}

static float largest_size(const wick_particles_description *particles)
{
    const wick_change *change = &particles->size_change;
    float size = particles->size.high, farthest = change->curve.count > 0 ? 0 : 1;
    for (int i = 0; i < change->curve.count; i++) {
        farthest = WICK_MAX(farthest, fabsf(change->curve.keys[i].value));
    }
    float way = magnitude(&change->by) + (change->to_given ? WICK_MAX(change->to.high, size) : 0);
    return (size + way * farthest) * wick_curve_peak(&particles->size_over_life);
}

static unsigned motion_traits(const wick_particles_description *particles)
{
    const wick_slide *slide = &particles->slide;
    bool propelled = wick_changes(&particles->speed_change) || wick_changes(&particles->angle_change);
    bool slides = wick_slides_along(slide, 0) || wick_slides_along(slide, 1) || wick_slides_along(slide, 2);
    bool whirls = !wick_value_is_zero(&particles->radial_acceleration) ||
                  !wick_value_is_zero(&particles->tangential_acceleration);
    bool scattered = particles->scatter.x > 0 || particles->scatter.y > 0 || particles->scatter.z > 0;
    bool aimed = propelled || whirls || scattered || particles->angle_given || particles->fan.count > 1 ||
                 particles->end_distance_given || !wick_value_is_zero(&particles->distance) || particles->chance < 1 ||
                 particles->life_over_cycle.count > 0 || particles->shape_over_cycle.count > 0 ||
                 particles->rotation_from == WICK_FROM_LAUNCH;
    return (aimed ? WICK_TRAIT_AIMED : 0) | (propelled ? WICK_TRAIT_PROPELLED : 0) | (slides ? WICK_TRAIT_SLIDES : 0) |
           (whirls ? WICK_TRAIT_WHIRLS : 0);
}

static unsigned look_traits(wick_particles_description *particles, bool blends_encoded)
{
    bool oblong = find_proportions(particles) || particles->height_given;
    bool shaped = oblong || wick_changes(&particles->size_change);
    bool turned = particles->rotation_from != WICK_FROM_SCREEN || wick_changes(&particles->rotation_change) ||
                  !wick_value_is_zero(&particles->spin_acceleration);
    bool painted = blends_encoded || particles->color.around || particles->end_color_given ||
                   wick_changes(&particles->alpha_change) || particles->alpha_power != 1;
    if (painted) {
        encode_colors(particles, blends_encoded);
    }
    return (oblong ? WICK_TRAIT_OBLONG : 0) | (shaped ? WICK_TRAIT_SHAPED : 0) | (turned ? WICK_TRAIT_TURNED : 0) |
           (painted ? WICK_TRAIT_PAINTED : 0);
}

void wick_traits_derive(wick_description *description)
{
    for (int i = 0; i < description->layer_count; i++) {
        wick_particles_description *particles = &description->layers[i].particles;
        if (description->layers[i].type == WICK_LAYER_PARTICLES) {
            if (!particles->normal_given) {
                particles->normal = description->planar ? (wick_vec3){0, 0, 1} : (wick_vec3){0, 1, 0};
            }
            particles->traits =
                motion_traits(particles) | look_traits(particles, description->post.blending == WICK_BLENDING_SRGB);
            particles->largest_size = largest_size(particles);
        }
    }
}

bool wick_traits_check(const wick_description *description, int index, wick_place *place)
{
    const wick_particles_description *particles = &description->layers[index].particles;
    if (particles->min_count > 0 && description->layers[index].parent >= 0) {
        return wick_refuse(
            wick_place_at_layer(place, description, index, "min_count"),
            "a layer that is \"on\" another is born from that one's particles; use \"bursts\" or \"rate\"");
    }
    if (wick_changes(&particles->height_change) && !particles->height_given) {
        return wick_refuse(wick_place_at_layer(place, description, index, "height_change"), "it needs a \"height\"");
    }
    return true;
}

bool wick_blending_check(const wick_description *description, wick_place *place)
{
    const char *misfit = description->scene.count > 0 ? "a scene" : NULL;
    for (int i = 0; i < description->layer_count; i++) {
        const wick_layer_description *layer = &description->layers[i];
        misfit = layer->type == WICK_LAYER_FLUID              ? "a fluid"
                 : wick_layer_is_grid(layer)                  ? "a grid"
                 : layer->particles.blend == WICK_BLEND_FLAME ? "the flame blend"
                 : layer->particles.form == WICK_FORM_MESH    ? "a mesh"
                                                              : misfit;
    }
    if (description->post.blending != WICK_BLENDING_SRGB || !misfit) {
        return true;
    }
    place->depth = 0;
    wick_place_enter(place, "post");
    wick_place_enter(place, "blending");
    return wick_refuse(place, "\"srgb\" is for sprites and ribbons, and %s needs \"linear\"", misfit);
}
