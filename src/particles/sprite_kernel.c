#include "base/lanes_pack.h"
#include "particles/kernels.h"

// One block at one instant. A local copy, which stores cannot change.
typedef struct sight {
    const wick_particles_description *settings;
    const wick_layout *layout;
    const float *data;
    ptrdiff_t stride;
    uint32_t columns;
    int count;
    float lead, lead_seconds, tick_rate, tick_seconds;
    float size, alpha, intensity; // For layers in which they do not vary.
    wick_color color;
} sight;

// One vector of particles at that instant.
typedef struct look {
    wick_mask alive;
    wick_vf ticks; // Their age.
    wick_vf size, intensity, color[4];
} look;

// `columns` is the layer's, or a constant that equals it, which makes a leaner loop.
WICK_INLINE sight sight_of(const wick_particles *layer, const wick_block *block, float lead, uint32_t columns)
{
    const wick_stage *stage = layer->base.stage;
    const wick_particles_description *settings = wick_particles_settings(layer);
    return (sight){settings,
                   &layer->storage.layout,
                   block->data,
                   layer->storage.layout.stride,
                   columns,
                   block->count,
                   lead,
                   lead * stage->tick_seconds,
                   stage->tick_rate,
                   stage->tick_seconds,
                   wick_value_typical(&settings->size),
                   wick_value_typical(&settings->alpha),
                   wick_value_typical(&settings->intensity),
                   settings->color.center};
}

WICK_INLINE bool has(const sight *view, wick_column column)
{
    return view->columns & WICK_COLUMN_BIT(column);
}

// 0 if the layer has no such column.
WICK_INLINE wick_vf load(const sight *view, wick_column column, int i)
{
    if (column <= WICK_COLUMN_ID) {
        return wick_vf_load(view->data + column * view->stride + i);
    }
    return has(view, column) ? wick_vf_load(view->data + view->layout->place[column] * view->stride + i)
                             : wick_vf_all(0);
}

WICK_INLINE wick_vf value_of(const sight *view, wick_column column, const wick_value *value, float typical, int i)
{
    return has(view, column) ? wick_value_at(value, load(view, column, i)) : wick_vf_all(typical);
}

WICK_INLINE wick_vf position(const sight *view, int axis, int i)
{
    return load(view, WICK_COLUMN_X + axis, i) - load(view, WICK_COLUMN_VX + axis, i) * view->lead_seconds;
}

// A flame is drawn out along its motion away from the emitter, so that a carried torch keeps its tongues.
WICK_INLINE wick_vf streak(const sight *view, int axis, int i)
{
    wick_vf velocity = load(view, WICK_COLUMN_VX + axis, i);
    return view->settings->blend == WICK_BLEND_FLAME ? velocity - load(view, WICK_COLUMN_EMITTER_VX + axis, i)
                                                     : velocity;
}

WICK_INLINE wick_vf rotation(const sight *view, const look *seen, int i)
{
    wick_vf turns =
        load(view, WICK_COLUMN_ROTATION, i) + load(view, WICK_COLUMN_SPIN, i) * (seen->ticks * view->tick_seconds);
    return turns - wick_vf_round(turns);
}

// The share by which the temperature was higher `lead` ago.
WICK_INLINE wick_vf warmth(const sight *view)
{
    return wick_exp(wick_vf_all(WICK_MIN(wick_value_typical(&view->settings->cooling) * view->lead_seconds, 1)));
}

WICK_INLINE void find_color(const sight *view, int i, wick_vf share, wick_vf color[4])
{
    const wick_particles_description *settings = view->settings;
    color[0] = wick_vf_all(view->color.r);
    color[1] = wick_vf_all(view->color.g);
    color[2] = wick_vf_all(view->color.b);
    color[3] = wick_vf_all(view->color.a);
    if (has(view, WICK_COLUMN_COLOR)) {
        wick_color spread = settings->color.spread;
        wick_vf deviate = load(view, WICK_COLUMN_COLOR, i);
        color[0] = wick_vf_clamp(color[0] + deviate * spread.r, 0, 1);
        color[1] = wick_vf_clamp(color[1] + deviate * spread.g, 0, 1);
        color[2] = wick_vf_clamp(color[2] + deviate * spread.b, 0, 1);
        color[3] = wick_vf_clamp(color[3] + deviate * spread.a, 0, 1);
    }
    color[3] *= value_of(view, WICK_COLUMN_ALPHA, &settings->alpha, view->alpha, i);
    if (settings->color_over_life.count > 0) {
        wick_vf factor[4];
        wick_gradient_at(&settings->color_over_life, share, factor);
        color[0] *= factor[0];
        color[1] *= factor[1];
        color[2] *= factor[2];
        color[3] *= factor[3];
    }
    if (settings->alpha_over_life.count > 0) {
        color[3] *= wick_curve_at(&settings->alpha_over_life, share);
    }
}

// Rounding can leave the results a hair below 0. What a caller does not use, the compiler leaves out.
WICK_INLINE look look_at(const sight *view, int i)
{
    const wick_particles_description *settings = view->settings;
    look seen;
    seen.ticks = wick_vf_max(load(view, WICK_COLUMN_AGE, i) - view->lead, wick_vf_all(0));
    wick_vf life = load(view, WICK_COLUMN_LIFE, i) * view->tick_rate;
    seen.alive = wick_vf_less(seen.ticks, life);
    if (view->count - i < WICK_LANES) {
        seen.alive &= wick_mask_first(view->count - i);
    }
    wick_vf share = seen.ticks / life;
    seen.size = value_of(view, WICK_COLUMN_SIZE, &settings->size, view->size, i);
    if (settings->size_over_life.count > 0) {
        seen.size *= wick_curve_at(&settings->size_over_life, share);
    }
    seen.intensity = value_of(view, WICK_COLUMN_INTENSITY, &settings->intensity, view->intensity, i);
    find_color(view, i, share, seen.color);
    return seen;
}

WICK_INLINE wick_vf positive(wick_vf value)
{
    return wick_vf_max(value, wick_vf_all(0));
}

static size_t count(const wick_particles *layer, const wick_block *block, float lead)
{
    sight view = sight_of(layer, block, lead, WICK_BASIC_COLUMNS);
    size_t alive = 0;
    for (int i = 0; i < view.count; i += WICK_LANES) {
        alive += (size_t)wick_count_lanes(wick_mask_bits(look_at(&view, i).alive));
    }
    return alive;
}

static void read(const wick_particles *layer, const wick_block *block, int first, float lead, wick_points *points)
{
    sight view = sight_of(layer, block, lead, layer->storage.layout.columns);
    points->count = 0;
    for (int i = first; i < WICK_MIN(first + WICK_POINT_COUNT, view.count); i += WICK_LANES) {
        look seen = look_at(&view, i);
        wick_vf values[WICK_ATTRIBUTE_COUNT];
        for (int axis = 0; axis < 3; axis++) {
            values[WICK_POINT_X + axis] = position(&view, axis, i);
            values[WICK_POINT_VX + axis] = load(&view, WICK_COLUMN_VX + axis, i);
            values[WICK_POINT_RED + axis] = positive(seen.color[axis]);
        }
        values[WICK_POINT_AGE] = seen.ticks / view.tick_rate;
        values[WICK_POINT_LIFE] = load(&view, WICK_COLUMN_LIFE, i);
        values[WICK_POINT_SIZE] = positive(seen.size);
        values[WICK_POINT_ALPHA] = positive(seen.color[3]);
        values[WICK_POINT_INTENSITY] = seen.intensity;
        values[WICK_POINT_TEMPERATURE] = load(&view, WICK_COLUMN_TEMPERATURE, i);
        values[WICK_POINT_ROTATION] = rotation(&view, &seen, i);

        wick_squeeze squeeze = wick_squeeze_for(seen.alive);
        int at = points->count;
        for (int attribute = 0; attribute < WICK_ATTRIBUTE_COUNT; attribute++) {
            wick_vf_store(points->values[attribute] + at, wick_vf_squeeze(squeeze, values[attribute]));
        }
        wick_vu_store(points->ids + at, wick_vu_squeeze(squeeze, wick_vf_bits(load(&view, WICK_COLUMN_ID, i))));
        wick_vu_store(points->keys + at, wick_vu_squeeze(squeeze, wick_vf_bits(load(&view, WICK_COLUMN_KEY, i))));
        points->count += squeeze.count;
    }
}

static void bound(const wick_particles *layer, const wick_block *block, float lead, wick_box *box)
{
    sight view = sight_of(layer, block, lead, layer->storage.layout.columns);
    wick_vf low[3] = {wick_vf_all(box->low.x), wick_vf_all(box->low.y), wick_vf_all(box->low.z)};
    wick_vf high[3] = {wick_vf_all(box->high.x), wick_vf_all(box->high.y), wick_vf_all(box->high.z)};
    for (int i = 0; i < view.count; i += WICK_LANES) {
        look seen = look_at(&view, i);
        // Enough for the corners, however the sprite is turned.
        wick_vf reach = seen.size * 0.7072f;
        if (view.settings->stretch > 0) {
            wick_vf speed =
                wick_vf_abs(streak(&view, 0, i)) + wick_vf_abs(streak(&view, 1, i)) + wick_vf_abs(streak(&view, 2, i));
            reach += speed * (0.5f * view.settings->stretch);
        }
        for (int axis = 0; axis < 3; axis++) {
            wick_vf center = position(&view, axis, i);
            low[axis] = wick_vf_select(seen.alive, wick_vf_min(center - reach, low[axis]), low[axis]);
            high[axis] = wick_vf_select(seen.alive, wick_vf_max(center + reach, high[axis]), high[axis]);
        }
    }
    for (int lane = 0; lane < WICK_LANES; lane++) {
        box->low =
            (wick_vec3){WICK_MIN(box->low.x, WICK_LANE(low[0], lane)), WICK_MIN(box->low.y, WICK_LANE(low[1], lane)),
                        WICK_MIN(box->low.z, WICK_LANE(low[2], lane))};
        box->high = (wick_vec3){WICK_MAX(box->high.x, WICK_LANE(high[0], lane)),
                                WICK_MAX(box->high.y, WICK_LANE(high[1], lane)),
                                WICK_MAX(box->high.z, WICK_LANE(high[2], lane))};
    }
}

// The output, by the effect's axes.
typedef struct target {
    float *places[3], *stretches[3];
    float scale[3], origin[3];
} target;

WICK_INLINE target target_of(const wick_placement *placement, const wick_sprite_output *out)
{
    bool swap = placement->axes.swapped;
    wick_vec3 origin = placement->origin;
    return (target){
        {out->x, swap ? out->z : out->y, swap ? out->y : out->z},
        {out->stretch_x, swap ? out->stretch_z : out->stretch_y, swap ? out->stretch_y : out->stretch_z},
        {placement->scale, placement->scale * placement->axes.sign_y, placement->scale * placement->axes.sign_z},
        {origin.x, swap ? origin.z : origin.y, swap ? origin.y : origin.z}};
}

WICK_INLINE void put(float *to, wick_squeeze squeeze, wick_vf value)
{
    wick_vf_store(to, wick_vf_squeeze(squeeze, value));
}

WICK_INLINE void put_color(uint16_t *to, wick_squeeze squeeze, const look *seen, wick_vf alpha, bool covers)
{
    alpha = covers ? wick_vf_clamp(alpha, 0, 1) : alpha;
    wick_vf gain = seen->intensity * alpha;
    wick_vu red_green = wick_vf_to_halves(wick_vf_clamp(seen->color[0] * gain, 0, WICK_HALF_MAX),
                                          wick_vf_clamp(seen->color[1] * gain, 0, WICK_HALF_MAX));
    wick_vu blue_alpha =
        wick_vf_to_halves(wick_vf_clamp(seen->color[2] * gain, 0, WICK_HALF_MAX), covers ? alpha : wick_vf_all(0));
    wick_vu_store_pairs(to, wick_vu_squeeze(squeeze, red_green), wick_vu_squeeze(squeeze, blue_alpha));
}

// `plain` sprites have the basic columns, and nothing in the list but a place and a color.
WICK_INLINE size_t pack_as(bool plain, const wick_particles *layer, const wick_block *block, float lead,
                           const wick_placement *placement, const wick_sprite_output *output, size_t at)
{
    uint32_t columns = layer->storage.layout.columns;
    sight view = sight_of(layer, block, lead, plain ? WICK_BASIC_COLUMNS : columns);
    wick_sprite_output out = *output;
    target to = target_of(placement, output);
    bool covers = view.settings->blend == WICK_BLEND_ALPHA;
    wick_vf warmer = !plain && out.heat ? warmth(&view) : wick_vf_all(1);

    for (int i = 0; i < view.count; i += WICK_LANES) {
        look seen = look_at(&view, i);
        wick_squeeze squeeze = wick_squeeze_for(seen.alive);
        put(to.places[0] + at, squeeze, position(&view, 0, i) * to.scale[0] + to.origin[0]);
        put(to.places[1] + at, squeeze, position(&view, 1, i) * to.scale[1] + to.origin[1]);
        put(to.places[2] + at, squeeze, position(&view, 2, i) * to.scale[2] + to.origin[2]);
        put(out.size + at, squeeze, positive(seen.size * to.scale[0]));

        wick_vf alpha =
            has(&view, WICK_COLUMN_WEIGHT) ? seen.color[3] * load(&view, WICK_COLUMN_WEIGHT, i) : seen.color[3];
        if (plain || !out.heat) {
            put_color(out.color + 4 * at, squeeze, &seen, alpha, covers);
        } else {
            wick_vf temperature = load(&view, WICK_COLUMN_TEMPERATURE, i) * warmer;
            put(out.heat + at, squeeze, positive(seen.intensity * alpha * temperature));
            put(out.age + at, squeeze, seen.ticks * view.tick_seconds);
            put(out.source_x + at, squeeze, load(&view, WICK_COLUMN_SOURCE_X, i) * to.scale[0]);
            put(out.source_z + at, squeeze, load(&view, WICK_COLUMN_SOURCE_Z, i) * to.scale[0]);
        }
        if (!plain && out.rotation) {
            put(out.rotation + at, squeeze, rotation(&view, &seen, i));
        }
        for (int axis = 0; axis < 3 && !plain && out.stretch_x; axis++) {
            put(to.stretches[axis] + at, squeeze, streak(&view, axis, i) * (view.settings->stretch * to.scale[axis]));
        }
        at += (size_t)squeeze.count;
    }
    return at;
}

static size_t pack(const wick_particles *layer, const wick_block *block, float lead, const wick_placement *placement,
                   const wick_sprite_output *output, size_t at)
{
    bool plain = !(layer->storage.layout.columns & WICK_COLUMN_RANGE(WICK_COLUMN_ROTATION, WICK_COLUMN_COLOR)) &&
                 !output->heat && !output->stretch_x;
    return plain ? pack_as(true, layer, block, lead, placement, output, at)
                 : pack_as(false, layer, block, lead, placement, output, at);
}

const wick_sprite_kernels WICK_KERNEL(wick_sprite_kernels) = {count, read, bound, pack};
