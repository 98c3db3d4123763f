#include "particles/lights.h"

#include "base/hash.h"
#include "layer/frames.h"
#include "particles/emission.h"
#include "particles/reading.h"

// One light of the effect, being written.
typedef struct lamp {
    const wick_stage *stage;
    const wick_placement *placement;
    const wick_light_description *description;
    uint32_t key;
    wick_vec3 offset; // Turned with the instance.
    wick_light *next;
    size_t carriers; // So far.
} lamp;

size_t wick_lights_measure(const wick_stage *stage)
{
    const wick_light_list *lights = &stage->description->lights;
    size_t total = 0;
    for (int i = 0; i < lights->count; i++) {
        int carrier = lights->items[i].carrier;
        size_t most =
            carrier < 0 ? 1 : wick_storage_capacity(&((const wick_particles *)stage->layers[carrier])->storage);
        total += WICK_MIN(most, WICK_MAX_LIGHT_CARRIERS);
    }
    return total;
}

static void shine(lamp *self, wick_vec3 place, uint32_t key, float level)
{
    const wick_light_description *description = self->description;
    const wick_placement *placement = self->placement;
    const wick_color_value *color = &description->color;
    wick_subject subject = {.key = key, .moment = {self->stage->now, self->stage->period}, .seed = key};
    float deviate = wick_deviate(color->distribution, 0, color->speed, &subject, WICK_RANDOM_LIGHT_COLOR);
    wick_vec3 hue = {wick_vf_clamp(color->center.r + deviate * color->spread.r, 0, 1),
                     wick_vf_clamp(color->center.g + deviate * color->spread.g, 0, 1),
                     wick_vf_clamp(color->center.b + deviate * color->spread.b, 0, 1)};
    level *= wick_vf_clamp(color->center.a + deviate * color->spread.a, 0, 1);
    level *= (float)wick_value_for(&description->intensity, key, subject.moment, WICK_RANDOM_LIGHT);
    place = wick_axes_to_host(placement->axes, wick_vec3_add(place, self->offset), placement->scale);
    if (level > 0 && wick_vec3_is_finite(place)) {
        *self->next++ = (wick_light){wick_vec3_add(placement->origin, place), wick_vec3_scale(hue, level),
                                     description->radius * placement->scale, placement->user};
    }
}

static void shine_on_carriers(const wick_points *points, void *context)
{
    lamp *self = context;
    const float(*values)[WICK_POINT_COUNT] = points->values;
    for (int i = 0; i < points->count && self->carriers < WICK_MAX_LIGHT_CARRIERS; i++, self->carriers++) {
        shine(self, (wick_vec3){values[WICK_POINT_X][i], values[WICK_POINT_Y][i], values[WICK_POINT_Z][i]},
              (uint32_t)wick_hash_add(self->key, points->keys[i]), values[WICK_POINT_ALPHA][i]);
    }
}

// 1 while the layer has births ahead of it. After that, the greatest share of its life that any particle has left.
static float vigor_of(const wick_layer *base)
{
    if (base->class != &wick_particles_class) {
        return base->class->is_finished(base) ? 0 : 1;
    }
    const wick_particles *layer = (const wick_particles *)base;
    if (base->description->parent < 0 && wick_will_emit(layer)) {
        return 1;
    }
    float lead = wick_stage_lead(base->stage), most = 0;
    for (const wick_block *block = layer->storage.first; block; block = block->next) {
        const float *lives = wick_column_of(&layer->storage.layout, block, WICK_COLUMN_LIFE);
        for (int i = 0; i < block->count; i++) {
            float left = wick_ticks_left(layer, block, i, lead) / (lives[i] * base->stage->tick_rate);
            most = WICK_MAX(most, left);
        }
    }
    return WICK_MIN(most, 1);
}

static bool glows(const wick_layer_description *layer)
{
    const wick_particles_description *look = &layer->particles;
    bool is_dark = look->form == WICK_FORM_MESH ? look->glow == 0 : wick_blend_covers(look->blend);
    return layer->visible && (layer->type != WICK_LAYER_PARTICLES || !is_dark);
}

float wick_lights_level(const wick_stage *stage)
{
    const wick_description *effect = stage->description;
    bool any_glows = false;
    for (int i = 0; i < effect->layer_count; i++) {
        any_glows = any_glows || glows(&effect->layers[i]);
    }
    float most = effect->layer_count == 0 && stage->emitting ? 1 : 0;
    for (int i = 0; i < effect->layer_count && most < 1; i++) {
        float vigor = !any_glows || glows(&effect->layers[i]) ? vigor_of(stage->layers[i]) : 0;
        most = WICK_MAX(most, vigor);
    }
    return most * most;
}

size_t wick_lights_write(const wick_stage *stage, const wick_placement *placement, wick_light *lights)
{
    const wick_light_list *list = &stage->description->lights;
    wick_frame emitter = wick_emitter_frame(stage, stage->now);
    lamp self = {.stage = stage, .placement = placement, .next = lights};
    float level = -1;
    for (int i = 0; i < list->count; i++) {
        const wick_light_description *light = self.description = &list->items[i];
        self.key = (uint32_t)wick_hash_add(stage->seed, light->name[0] ? wick_hash_text(light->name) : (uint32_t)i);
        self.offset = wick_frame_vector(&emitter, light->position);
        self.carriers = 0;
        if (light->carrier >= 0) {
            wick_particles_read(stage->layers[light->carrier], wick_stage_lead(stage), shine_on_carriers, &self);
        } else {
            level = level < 0 ? wick_lights_level(stage) : level;
            shine(&self, emitter.position, self.key, level);
        }
    }
    return (size_t)(self.next - lights);
}
