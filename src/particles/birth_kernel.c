#include "particles/aiming.h"
#include "space/birthplaces.h"

// In seconds. A shorter life does not reach its `end_distance`, so that no speed is boundless.
#define LEAST_JOURNEY 1e-3f

typedef float birth_array[WICK_BIRTH_COUNT + WICK_MAX_LANES];

// What a shape of the host's gave for all the births.
typedef struct custom_sites {
    birth_array places[3], normals[3];
} custom_sites;

// One vector of newborns.
typedef struct newborns {
    wick_vquat rotation; // Only if `turned`.
    wick_subject subject;
    wick_aim aim;
    const wick_layout *layout;
    wick_block *block;
    int at;
    bool turned;
    const struct custom_sites *custom; // NULL unless the shape is the host's.
} newborns;

WICK_INLINE bool has(const newborns *born, wick_column column)
{
    return born->layout->columns & WICK_COLUMN_BIT(column);
}

WICK_INLINE float *slot(const newborns *born, wick_column column)
{
    int place = column <= WICK_COLUMN_ID ? (int)column : born->layout->place[column];
    return born->block->data + (ptrdiff_t)place * born->layout->stride + born->at;
}

static WICK_NOINLINE wick_vf any_deviate(const newborns *born, wick_distribution distribution, float scale, float speed,
                                         wick_property_stream stream)
{
    return wick_deviate(distribution, scale, speed, &born->subject, stream);
}

// Gaussians and noise are too long to repeat at every use.
WICK_INLINE wick_vf deviate(const newborns *born, const wick_value *value, wick_property_stream stream)
{
    if (value->distribution <= WICK_UNIFORM) {
        return wick_deviate(value->distribution, 0, 0, &born->subject, stream);
    }
    return any_deviate(born, value->distribution, value->scale, value->speed, stream);
}

WICK_INLINE wick_vf draw(const newborns *born, const wick_value *value, wick_property_stream stream)
{
    return wick_value_at(value, deviate(born, value, stream));
}

WICK_INLINE void keep_deviate(const newborns *born, wick_column column, const wick_value *value,
                              wick_property_stream stream)
{
    if (has(born, column)) {
        wick_vf_store(slot(born, column), deviate(born, value, stream));
    }
}

WICK_INLINE wick_vf3 load3(const newborns *born, wick_column x)
{
    return (wick_vf3){wick_vf_load(slot(born, x)), wick_vf_load(slot(born, x + 1)), wick_vf_load(slot(born, x + 2))};
}

WICK_INLINE void store3(const newborns *born, wick_column x, wick_vf3 value)
{
    wick_vf_store(slot(born, x), value.x);
    wick_vf_store(slot(born, x + 1), value.y);
    wick_vf_store(slot(born, x + 2), value.z);
}

// From the effect's axes to the layer's.
WICK_INLINE wick_vf3 turned(const newborns *born, wick_vf3 v)
{
    return born->turned ? wick_vf3_turn(born->rotation, v) : v;
}

// The emitter's, at each one's birth.
static WICK_NOINLINE wick_vquat rotation_at_birth(const wick_stage *stage, wick_vf age)
{
    const wick_path *path = &stage->path;
    if (wick_quat_equal(path->first_rotation, path->last_rotation)) {
        return wick_vquat_all(path->last_rotation);
    }
    double span = (double)(path->end - path->start);
    wick_vf share = (float)((double)(stage->tick_end - path->start) / span) - age * (float)((double)stage->tick / span);
    return wick_vquat_between(path->first_rotation, path->last_rotation, wick_vf_clamp(share, 0, 1));
}

// Those of a burst that the host asked for keep the rotation that the instance had been given by then.
static WICK_NOINLINE wick_vquat rotation_asked_for(const wick_births *births, int i, wick_vquat emitters)
{
    wick_vquat q = {wick_vf_load(births->rotations[0] + i), wick_vf_load(births->rotations[1] + i),
                    wick_vf_load(births->rotations[2] + i), wick_vf_load(births->rotations[3] + i)};
    wick_mask own = wick_vf_less(wick_vf_all(0.5f), (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    return (wick_vquat){wick_vf_select(own, q.x, emitters.x), wick_vf_select(own, q.y, emitters.y),
                        wick_vf_select(own, q.z, emitters.z), wick_vf_select(own, q.w, emitters.w)};
}

WICK_INLINE void fill_optional_columns(const wick_particles *layer, const newborns *born, wick_vf3 emitter_velocity)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    if (has(born, WICK_COLUMN_TEMPERATURE)) {
        wick_vf_store(slot(born, WICK_COLUMN_TEMPERATURE), draw(born, &settings->temperature, WICK_RANDOM_TEMPERATURE));
    }
    if (has(born, WICK_COLUMN_ROTATION)) {
        wick_vf_store(slot(born, WICK_COLUMN_ROTATION), draw(born, &settings->rotation, WICK_RANDOM_ROTATION) / 360.0f);
    }
    if (has(born, WICK_COLUMN_ROTATION) && settings->rotation_from == WICK_FROM_LAUNCH) {
        wick_vf3 direction = turned(born, born->aim.direction);
        float *turns = slot(born, WICK_COLUMN_ROTATION);
        wick_vf_store(turns, wick_vf_load(turns) + wick_angle(direction.x, direction.y));
    }
    if (has(born, WICK_COLUMN_SPIN)) {
        wick_vf_store(slot(born, WICK_COLUMN_SPIN), draw(born, &settings->spin, WICK_RANDOM_SPIN) / 360.0f);
    }
    if (has(born, WICK_COLUMN_WEIGHT)) {
        wick_vf_store(slot(born, WICK_COLUMN_WEIGHT), wick_vf_all((float)WICK_KEEP_ALL / (float)layer->tuning.keep));
    }
    keep_deviate(born, WICK_COLUMN_SIZE, &settings->size, WICK_RANDOM_SIZE);
    keep_deviate(born, WICK_COLUMN_ALPHA, &settings->alpha, WICK_RANDOM_ALPHA);
    keep_deviate(born, WICK_COLUMN_INTENSITY, &settings->intensity, WICK_RANDOM_INTENSITY);
    keep_deviate(born, WICK_COLUMN_DRAG, &settings->drag, WICK_RANDOM_DRAG);
    keep_deviate(born, WICK_COLUMN_COOLING, &settings->cooling, WICK_RANDOM_COOLING);
    keep_deviate(born, WICK_COLUMN_ORBIT, &settings->orbit, WICK_RANDOM_ORBIT);
    keep_deviate(born, WICK_COLUMN_SPIN_DECAY, &settings->spin_decay, WICK_RANDOM_SPIN_DECAY);
    keep_deviate(born, WICK_COLUMN_ALPHA_DECAY, &settings->alpha_decay, WICK_RANDOM_ALPHA_DECAY);
    if (has(born, WICK_COLUMN_FRAME)) {
        wick_vf_store(slot(born, WICK_COLUMN_FRAME), wick_random(born->subject.key, WICK_RANDOM_FRAME));
    }
    if (has(born, WICK_COLUMN_AX)) {
        const wick_axis_values *own = &settings->acceleration;
        store3(born, WICK_COLUMN_AX,
               turned(born, (wick_vf3){draw(born, &own->x, WICK_RANDOM_ACCELERATION_X),
                                       draw(born, &own->y, WICK_RANDOM_ACCELERATION_Y),
                                       draw(born, &own->z, WICK_RANDOM_ACCELERATION_Z)}));
    }
    if (has(born, WICK_COLUMN_COLOR)) {
        const wick_color_value *color = &settings->color;
        wick_vf_store(slot(born, WICK_COLUMN_COLOR),
                      any_deviate(born, color->distribution, color->scale, color->speed, WICK_RANDOM_COLOR));
    }
    if (has(born, WICK_COLUMN_SOURCE_X)) {
        wick_vf_store(slot(born, WICK_COLUMN_SOURCE_X), born->subject.place.x);
        wick_vf_store(slot(born, WICK_COLUMN_SOURCE_Z), born->subject.place.z);
        wick_vf_store(slot(born, WICK_COLUMN_EMITTER_VX), emitter_velocity.x);
        wick_vf_store(slot(born, WICK_COLUMN_EMITTER_VY), emitter_velocity.y);
        wick_vf_store(slot(born, WICK_COLUMN_EMITTER_VZ), emitter_velocity.z);
    }
    if (has(born, WICK_COLUMN_KEY)) {
        wick_vu_store((uint32_t *)slot(born, WICK_COLUMN_KEY), born->subject.key);
    }
}

static WICK_NOINLINE void ask_custom_shape(const wick_shape *shape, const wick_births *births, custom_sites *sites)
{
    birth_array u, v, w;
    for (int i = 0; i < births->count; i += WICK_LANES) {
        wick_vf3 numbers =
            wick_shape_numbers(shape, false, wick_vu_load(births->keys + i), wick_vu_load(births->ordinals + i));
        wick_vf_store(u + i, numbers.x);
        wick_vf_store(v + i, numbers.y);
        wick_vf_store(w + i, numbers.z);
    }
    memset(sites, 0, sizeof *sites);
    birth_array *places = sites->places, *normals = sites->normals;
    const wick_extension *extension = shape->custom.extension;
    extension->shape(&(wick_shape_block){births->count, u, v, w, places[0], places[1], places[2], normals[0],
                                         normals[1], normals[2]},
                     shape->custom.properties, extension->user);
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < births->count; i++) {
            places[axis][i] = wick_tame(places[axis][i]);
            normals[axis][i] = wick_tame(normals[axis][i]);
        }
    }
}

WICK_INLINE wick_vf3 load_arrays(const birth_array *arrays, int first)
{
    return (wick_vf3){wick_vf_load(arrays[0] + first), wick_vf_load(arrays[1] + first),
                      wick_vf_load(arrays[2] + first)};
}

// For any shape and any `launch`: gives the places and the directions of the newborns from `first` on.
static WICK_NOINLINE void aim(const wick_particles *layer, const newborns *born, const wick_births *births, int first,
                              wick_vf3 *place, wick_vf3 *direction)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_shape *shape = &settings->shape;
    wick_vu key = wick_vu_load(births->keys + first);
    wick_vi pixel = wick_vi_all(0);
    wick_birthplace birthplace = born->custom ? (wick_birthplace){load_arrays(born->custom->places, first),
                                                                  load_arrays(born->custom->normals, first)}
                                              : wick_shape_birthplace(shape, layer->base.stage->description->planar,
                                                                      settings->launch == WICK_LAUNCH_NORMAL, key,
                                                                      wick_vu_load(births->ordinals + first), &pixel);
    if (wick_quat_turns(shape->orientation)) {
        birthplace.place = wick_vf3_turn(wick_vquat_all(shape->orientation), birthplace.place);
        birthplace.normal = wick_vf3_turn(wick_vquat_all(shape->orientation), birthplace.normal);
    }
    *place = birthplace.place;
    if (shape->colored && has(born, WICK_COLUMN_PARENT_RED)) {
        wick_vf3 color = wick_picture_color(shape->picture, pixel), tint = load3(born, WICK_COLUMN_PARENT_RED);
        store3(born, WICK_COLUMN_PARENT_RED, (wick_vf3){color.x * tint.x, color.y * tint.y, color.z * tint.z});
    }
    if (settings->launch == WICK_LAUNCH_DIRECTION) {
        *direction = wick_cone_direction(&layer->tuning.cone, key);
        return;
    }
    if (settings->launch == WICK_LAUNCH_OUTWARD) {
        birthplace.normal = birthplace.place;
    } else if (settings->when == WICK_WHEN_COLLISION) {
        birthplace.normal = load_arrays(births->normals, first);
    }
    *direction = wick_cone_direction_about(&layer->tuning.cone, birthplace.normal, key);
}

static WICK_NOINLINE void refine_aim(const wick_particles *layer, newborns *born, const uint32_t *ordinals)
{
    wick_refine_aim(layer, &born->subject, ordinals, &born->aim);
    born->subject.place = born->aim.place;
}

// Gives the life, and the speed that goes into the velocity. The newborns are still where their emitter is.
static WICK_NOINLINE void refine_launch(const wick_particles *layer, const newborns *born, wick_vf *life,
                                        wick_vf *speed)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    *life = wick_refine_life(layer, &born->subject, *life);
    if (settings->end_distance_given) {
        wick_vf way =
            wick_birth_value(&settings->end_distance, &born->subject, WICK_RANDOM_END_DISTANCE) - born->aim.distance;
        *speed = way / wick_vf_max(*life, wick_vf_all(LEAST_JOURNEY));
    }
    if (has(born, WICK_COLUMN_HOME_X)) {
        store3(born, WICK_COLUMN_HOME_X,
               wick_vf3_add(load3(born, WICK_COLUMN_X), turned(born, wick_vf3_all(layer->base.description->position))));
    }
    if (has(born, WICK_COLUMN_COURSE_X)) {
        store3(born, WICK_COLUMN_COURSE_X, turned(born, born->aim.direction));
        wick_vf_store(slot(born, WICK_COLUMN_LAUNCH_SPEED), *speed);
        wick_vf_store(slot(born, WICK_COLUMN_LAUNCH_ANGLE), born->aim.degrees);
        *speed = wick_vf_all(0);
    }
}

static void launch(const wick_particles *layer, wick_block *block, const wick_births *births)
{
    const wick_stage *stage = layer->base.stage;
    const wick_particles_description *settings = wick_particles_settings(layer);
    wick_vec3 offset = layer->base.description->position;
    float inherit = settings->inherit_velocity;
    bool plain = wick_shape_is_plain(&settings->shape) && settings->launch == WICK_LAUNCH_DIRECTION &&
                 !wick_quat_turns(settings->shape.orientation) && !wick_shape_is_ellipse(&settings->shape);
    // Columns outlast the properties that asked for them.
    bool aimed = settings->traits & WICK_TRAIT_AIMED || wick_particles_have(layer, WICK_COLUMN_HOME_X) ||
                 wick_particles_have(layer, WICK_COLUMN_COURSE_X);
    newborns born;
    born.layout = &layer->storage.layout;
    born.block = block;
    custom_sites sites;
    born.custom = settings->shape.custom.extension ? &sites : NULL;
    if (born.custom) {
        ask_custom_shape(&settings->shape, births, &sites);
    }
    born.turned = stage->turned && !wick_layer_is_local(&layer->base);
    born.rotation = wick_vquat_all(WICK_UPRIGHT);
    born.subject.moment = (wick_moment){stage->tick_end, stage->period};
    born.subject.seed = (uint32_t)layer->tuning.family;

    for (int i = 0; i < births->count; i += WICK_LANES) {
        born.at = births->first + i;
        wick_vu key = wick_vu_load(births->keys + i);
        wick_vf3 place, direction;
        if (plain) {
            place =
                wick_shape_point(&settings->shape, stage->description->planar, key, wick_vu_load(births->ordinals + i));
            direction = wick_cone_direction(&layer->tuning.cone, key);
        } else {
            // Through copies, so that the plain path's stay in registers.
            aim(layer, &born, births, i, &born.aim.place, &born.aim.direction);
            place = born.aim.place;
            direction = born.aim.direction;
        }
        born.subject.key = key;
        born.subject.place = place;
        born.subject.earlier = wick_vf_load(slot(&born, WICK_COLUMN_AGE)) * stage->tick_seconds;
        if (aimed) {
            born.aim.place = place;
            born.aim.direction = direction;
            refine_aim(layer, &born, births->ordinals + i);
            place = born.aim.place;
            direction = born.aim.direction;
        }
        if (stage->description->planar) {
            place.z = wick_vf_all(0);
        }

        if (born.turned) {
            born.rotation = rotation_at_birth(stage, wick_vf_load(slot(&born, WICK_COLUMN_AGE)));
            born.rotation = layer->requested ? rotation_asked_for(births, i, born.rotation) : born.rotation;
        }
        direction = turned(&born, direction);
        wick_vf speed = draw(&born, &settings->speed, WICK_RANDOM_SPEED),
                life = draw(&born, &settings->life, WICK_RANDOM_LIFE);
        if (aimed) {
            wick_vf both[2] = {life, speed};
            refine_launch(layer, &born, &both[0], &both[1]);
            life = both[0];
            speed = both[1];
        }
        wick_vf3 position = load3(&born, WICK_COLUMN_X), velocity = load3(&born, WICK_COLUMN_VX);
        wick_vf3 arm = turned(&born, wick_vf3_add(place, wick_vf3_all(offset)));
        store3(&born, WICK_COLUMN_X, wick_vf3_add(position, arm));
        if (born.turned && layer->base.description->parent < 0) {
            velocity = wick_vf3_add(velocity, wick_vf3_cross(wick_vf3_all(stage->path.spin), arm));
        }
        store3(&born, WICK_COLUMN_VX,
               (wick_vf3){direction.x * speed + velocity.x * inherit, direction.y * speed + velocity.y * inherit,
                          direction.z * speed + velocity.z * inherit});
        wick_vf_store(slot(&born, WICK_COLUMN_LIFE), life);
        if (born.layout->columns != WICK_BASIC_COLUMNS) {
            fill_optional_columns(layer, &born, velocity);
        }
    }
}

const wick_birth_kernels WICK_KERNEL(wick_birth_kernels) = {launch};
