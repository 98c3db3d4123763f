#include "particles/columns.h"

#include "layer/fields.h"

static wick_columns range_if(bool needed, wick_column first, wick_column last)
{
    return needed ? WICK_COLUMN_RANGE(first, last) : 0;
}

static wick_columns column_if(bool needed, wick_column column)
{
    return range_if(needed, column, column);
}

static wick_columns deviate_of(const wick_value *value, wick_column column)
{
    return column_if(value->distribution != WICK_CONSTANT, column);
}

static wick_columns motion_columns(const wick_particles *layer)
{
    const wick_layer_description *description = layer->base.description;
    const wick_particles_description *settings = &description->particles;
    const wick_axis_values *own = &settings->acceleration;
    bool heated = settings->blend == WICK_BLEND_FLAME || layer->forces.lifts ||
                  wick_layer_feels(&layer->base, &settings->fields, WICK_FIELD_BUOYANCY);
    bool steered = wick_particles_stray(settings) || settings->traits & WICK_PUSHING_TRAITS ||
                   isfinite(settings->speed_limit) || description->odometer || settings->rules.count > 0 ||
                   layer->obstacles.count > 0 || settings->colliders.count > 0 ||
                   layer->base.stage->description->colliders.count > 0;
    bool accelerated = !wick_value_is_zero(&own->x) || !wick_value_is_zero(&own->y) || !wick_value_is_zero(&own->z);
    return column_if(heated, WICK_COLUMN_TEMPERATURE) |
           (heated ? deviate_of(&settings->cooling, WICK_COLUMN_COOLING) : 0) |
           deviate_of(&settings->drag, WICK_COLUMN_DRAG) | deviate_of(&settings->orbit, WICK_COLUMN_ORBIT) |
           range_if(accelerated, WICK_COLUMN_AX, WICK_COLUMN_AZ) |
           range_if(settings->traits & WICK_TRAIT_WHIRLS, WICK_COLUMN_HOME_X, WICK_COLUMN_HOME_Z) |
           range_if(settings->traits & WICK_TRAIT_PROPELLED, WICK_COLUMN_COURSE_X, WICK_COLUMN_LAUNCH_ANGLE) |
           range_if(steered, WICK_COLUMN_DRIFT_X, WICK_COLUMN_DRIFT_Z) |
           range_if(description->odometer, WICK_COLUMN_TRAVEL_BEFORE, WICK_COLUMN_TRAVEL);
}

static wick_columns look_columns(const wick_particles_description *settings)
{
    return column_if(!wick_value_is_zero(&settings->rotation) || settings->traits & WICK_TRAIT_TURNED,
                     WICK_COLUMN_ROTATION) |
           column_if(!wick_value_is_zero(&settings->spin), WICK_COLUMN_SPIN) |
           deviate_of(&settings->size, WICK_COLUMN_SIZE) | deviate_of(&settings->alpha, WICK_COLUMN_ALPHA) |
           deviate_of(&settings->intensity, WICK_COLUMN_INTENSITY) |
           deviate_of(&settings->spin_decay, WICK_COLUMN_SPIN_DECAY) |
           deviate_of(&settings->alpha_decay, WICK_COLUMN_ALPHA_DECAY) |
           column_if(settings->color.distribution != WICK_CONSTANT && !settings->color.around, WICK_COLUMN_COLOR) |
           range_if(wick_particles_are_tinted(settings), WICK_COLUMN_PARENT_RED, WICK_COLUMN_PARENT_BLUE) |
           column_if(settings->flipbook.random_start || settings->textures.count > 0, WICK_COLUMN_FRAME) |
           column_if(settings->form == WICK_FORM_RIBBON, WICK_COLUMN_STRAND) |
           (settings->blend == WICK_BLEND_FLAME ? WICK_FLAME_COLUMNS : 0);
}

wick_columns wick_needed_columns(const wick_particles *layer)
{
    bool timed = layer->base.description->carries || wick_particles_settings(layer)->rules.count > 0 ||
                 wick_particles_settings(layer)->form == WICK_FORM_MESH ||
                 layer->base.stage->events & (WICK_EVENT_BIRTH | WICK_EVENT_DEATH);
    return WICK_BASIC_COLUMNS | motion_columns(layer) | look_columns(wick_particles_settings(layer)) |
           column_if(wick_particles_settings(layer)->traits & ~WICK_TRAIT_AIMED, WICK_COLUMN_KEY) |
           column_if(layer->tuning.keep != WICK_KEEP_ALL, WICK_COLUMN_WEIGHT) | (timed ? WICK_CARRIER_COLUMNS : 0);
}

// What a live particle gets in a column that it was born without.
static uint32_t late_value(const wick_particles *layer, const wick_block *block, wick_column column, int i)
{
    const wick_stage *stage = layer->base.stage;
    const wick_layout *layout = &layer->storage.layout;
    double age = wick_column_of(layout, block, WICK_COLUMN_AGE)[i];
    int64_t born = WICK_MAX(stage->tick_end - (int64_t)(age * (double)stage->tick), 0);
    const wick_particles_description *settings = wick_particles_settings(layer);
    uint32_t id = wick_vu_load((const uint32_t *)wick_column_of(layout, block, WICK_COLUMN_ID) + i);
    switch (column) {
    case WICK_COLUMN_TEMPERATURE:
        return wick_vf_bits(
            wick_value_typical(&settings->temperature) *
            wick_exp(WICK_MAX(-wick_value_typical(&settings->cooling) * (float)age * stage->tick_seconds, -30)));
    case WICK_COLUMN_DRIFT_X:
    case WICK_COLUMN_DRIFT_Y:
    case WICK_COLUMN_DRIFT_Z:
        return wick_vf_bits(wick_column_of(layout, block, WICK_COLUMN_VX + (column - WICK_COLUMN_DRIFT_X))[i]);
    case WICK_COLUMN_HOME_X:
        return wick_vf_bits(layer->hub.x);
    case WICK_COLUMN_HOME_Y:
        return wick_vf_bits(layer->hub.y);
    case WICK_COLUMN_HOME_Z:
        return wick_vf_bits(layer->hub.z);
    case WICK_COLUMN_STRAND:
        // Whose child it was is not known, so it stands alone.
        return layer->base.description->parent < 0 ? wick_emitter_strand(layer) : ~id;
    case WICK_COLUMN_FRAME:
        return wick_vf_bits(wick_fraction(wick_scramble(id)));
    case WICK_COLUMN_PARENT_RED:
    case WICK_COLUMN_PARENT_GREEN:
    case WICK_COLUMN_PARENT_BLUE:
    case WICK_COLUMN_WEIGHT:
        return wick_vf_bits(1);
    case WICK_COLUMN_KEY:
        return wick_scramble(id);
    case WICK_COLUMN_BORN_LOW:
        return (uint32_t)born;
    case WICK_COLUMN_BORN_HIGH:
        return (uint32_t)(born >> 32);
    default:
        return 0;
    }
}

// A steered layer stores where its particles are, and not half a tick further.
static void begin_steering(const wick_particles *layer, wick_block *block)
{
    for (int axis = 0; axis < 3; axis++) {
        float *positions = wick_column_of(&layer->storage.layout, block, WICK_COLUMN_X + axis);
        const float *velocities = wick_column_of(&layer->storage.layout, block, WICK_COLUMN_VX + axis);
        for (int i = 0; i < block->count; i++) {
            positions[i] -= velocities[i] * (0.5f * layer->base.stage->tick_seconds);
        }
    }
}

// Columns are only ever added, since live particles may still depend on those that new ones would not need.
bool wick_add_missing_columns(wick_particles *layer)
{
    wick_storage *storage = &layer->storage;
    wick_columns missing = layer->tuning.columns & ~storage->layout.columns;
    if (!missing) {
        return true;
    }
    if (!wick_storage_reshape(storage, storage->layout.columns | missing, storage->first ? layer->tuning.expected : 0,
                              layer->base.stage->services)) {
        return false;
    }
    for (wick_block *block = storage->first; block; block = block->next) {
        for (wick_column column = 0; column < WICK_COLUMN_COUNT; column++) {
            uint32_t *values = (uint32_t *)wick_column_of(&storage->layout, block, column);
            for (int i = 0; values && missing & WICK_COLUMN_BIT(column) && i < block->count; i++) {
                wick_vu_store(values + i, late_value(layer, block, column, i));
            }
        }
        if (missing & WICK_COLUMN_BIT(WICK_COLUMN_DRIFT_X)) {
            begin_steering(layer, block);
        }
    }
    return true;
}
