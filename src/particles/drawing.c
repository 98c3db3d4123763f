// Adding a particle layer to a draw list.
#include "draw/ordering.h"
#include "layer/frames.h"
#include "particles/debris.h"
#include "particles/packing.h"
#include "particles/ribbons.h"
#include "particles/thinning.h"

// Within about this angle of the vertical, in radians, a direction no longer says which way is across.
#define NEARLY_VERTICAL 1e-3f

WICK_INLINE unsigned streams_of(const wick_particles *layer)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    unsigned streams = 1U << WICK_STREAM_PLACE;
    streams |= 1U << (settings->blend == WICK_BLEND_FLAME ? WICK_STREAM_FLAME : WICK_STREAM_COLOR);
    if (settings->form == WICK_FORM_RIBBON) {
        return streams | 1U << WICK_STREAM_RIBBON;
    }
    if (settings->stretch > 0 || settings->facing == WICK_FACING_VELOCITY) {
        streams |= 1U << WICK_STREAM_STRETCH;
    } else if (layer->storage.layout.columns & WICK_COLUMN_RANGE(WICK_COLUMN_ROTATION, WICK_COLUMN_SPIN)) {
        streams |= 1U << WICK_STREAM_ROTATION;
    }
    streams |= settings->traits & WICK_TRAIT_OBLONG ? 1U << WICK_STREAM_HEIGHT : 0;
    return settings->flipbook.given || settings->textures.count > 0 ? streams | 1U << WICK_STREAM_FRAME : streams;
}

// It asks for room for all that the layer could hold, so a view only grows when the layer has.
void wick_particles_measure(const wick_layer *base, wick_draw_needs *needs)
{
    const wick_particles *layer = (const wick_particles *)base;
    const wick_particles_description *settings = wick_particles_settings(layer);
    size_t most = wick_storage_capacity(&layer->storage);
    needs->batches++;
    if (settings->form == WICK_FORM_MESH) {
        needs->solids += most;
        return;
    }
    if (settings->form == WICK_FORM_RIBBON) {
        most = wick_ribbons_measure(layer, &needs->scratch_bytes);
    }
    wick_add_to_streams(needs->sprites, streams_of(layer), most);
    if (needs->has_jobs && wick_packing_can_wait(layer)) {
        wick_packing_measure(layer, needs);
    }
    needs->flames += settings->blend == WICK_BLEND_FLAME;
    needs->sorted += settings->sort == WICK_SORT_DEPTH ? most : 0;
    needs->depth_order |= settings->blend != WICK_BLEND_ADD && settings->blend != WICK_BLEND_FLAME;
}

// A direction of the effect, in the host's space as the instance is turned now.
static wick_vec3 turned(const wick_stage *stage, const wick_placement *placement, wick_vec3 direction)
{
    if (stage->turned) {
        direction = wick_vec3_turn(wick_emitter_frame(stage, stage->now).rotation, direction);
    }
    return wick_axes_to_host(placement->axes, direction, 1);
}

static wick_flame flame_of(const wick_particles *layer, const wick_placement *placement)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    const wick_flame_description *flame = &settings->flame;
    const wick_stage *stage = layer->base.stage;
    wick_phase phase = wick_noise_phase((wick_moment){stage->now, stage->period}, flame->speed);
    return (wick_flame){
        .sheets = flame->sheets,
        .thickness = flame->thickness * placement->scale,
        .scale = flame->scale * placement->scale,
        .speed = phase.speed,
        .warp = flame->warp * placement->scale,
        .ridges = flame->ridges,
        .onset = flame->onset,
        .threshold = flame->threshold,
        .brightness = flame->brightness,
        .sprite_size = wick_value_typical(&settings->size) * placement->scale,
        .phase = phase.cells,
        .period = phase.period,
        .seed = (uint32_t)(layer->tuning.family >> 32),
        .axes = {turned(stage, placement, (wick_vec3){1, 0, 0}), turned(stage, placement, (wick_vec3){0, 1, 0}),
                 turned(stage, placement, (wick_vec3){0, 0, 1})},
        .palette = settings->palette,
    };
}

static WICK_NOINLINE void follow_emitter(const wick_stage *stage, wick_packing *packing)
{
    const wick_placement *placement = packing->placement;
    wick_vec3 emitter = wick_emitter_frame(stage, stage->now).position;
    packing->origin = (wick_vec3){0};
    packing->to_host.shift =
        wick_vec3_add(placement->origin, wick_axes_to_host(placement->axes, emitter, placement->scale));
    for (int axis = 0; axis < 3; axis++) {
        wick_vec3 unit = {(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)};
        packing->to_host.axes[axis] = turned(stage, placement, wick_axes_from_host(placement->axes, unit, 1));
    }
}

// What is to the right of someone upright who sees a plane with this normal from the front.
static wick_vec3 level_right(wick_vec3 normal, wick_vec3 if_vertical)
{
    wick_vec3 right = {normal.z, 0, -normal.x};
    return wick_vec3_length(right) > NEARLY_VERTICAL ? wick_vec3_normalize(right) : if_vertical;
}

static WICK_NOINLINE void find_plane(const wick_particles *layer, const wick_placement *placement,
                                     const wick_projection *projection, wick_look *look)
{
    const wick_particles_description *settings = wick_particles_settings(layer);
    wick_axes axes = placement->axes;
    if (settings->facing == WICK_FACING_UPRIGHT) {
        wick_vec3 right = level_right(wick_axes_from_host(axes, projection->forward, -1),
                                      wick_axes_from_host(axes, projection->right, 1));
        look->right = wick_axes_to_host(axes, right, 1);
        look->up = wick_axes_to_host(axes, (wick_vec3){0, 1, 0}, 1);
        return;
    }
    wick_vec3 normal = wick_vec3_normalize(settings->normal), right = level_right(normal, (wick_vec3){1, 0, 0});
    look->right = turned(layer->base.stage, placement, right);
    look->up = turned(layer->base.stage, placement, wick_vec3_cross(normal, right));
}

void wick_particles_draw(const wick_layer *base, const wick_placement *placement, wick_builder *builder)
{
    const wick_particles *layer = (const wick_particles *)base;
    if (!layer->storage.first) {
        return;
    }
    const wick_particles_description *settings = wick_particles_settings(layer);
    if (settings->form == WICK_FORM_MESH) {
        wick_debris_draw(base, placement, builder);
        return;
    }
    wick_packing packing;
    packing.instant = wick_instant_before(layer, wick_stage_lead(base->stage));
    packing.placement = placement;
    packing.origin = placement->origin;
    packing.local = wick_layer_is_local(base);
    if (packing.local) {
        follow_emitter(base->stage, &packing);
    }
    wick_look look = {.streams = streams_of(layer),
                      .blend = settings->blend == WICK_BLEND_MULTIPLY ? WICK_BATCH_MULTIPLY
                               : settings->blend == WICK_BLEND_SCREEN ? WICK_BATCH_SCREEN
                                                                      : WICK_BATCH_OVER,
                      .sorted = settings->sort == WICK_SORT_DEPTH,
                      .texture = settings->texture};
    bool in_plane = settings->facing == WICK_FACING_UPRIGHT || settings->facing == WICK_FACING_FIXED;
    if (in_plane) {
        find_plane(layer, placement, &builder->list.projection, &look);
    }
    if (settings->form == WICK_FORM_RIBBON) {
        wick_builder_add(builder, &look, wick_ribbons_write(layer, &packing, &look, builder), placement);
        return;
    }
    look.oriented = in_plane;
    wick_sprite_output output = wick_builder_output(builder, look.streams);
    // The builder reads sRGB colors as they are added.
    bool waits = builder->jobs && !placement->encoded && wick_packing_can_wait(layer);
    size_t count = waits ? wick_particles_pack_later(layer, &packing, &output, builder)
                         : wick_particles_pack(layer, &packing, &output);
    if (settings->sort == WICK_SORT_REVERSE) {
        wick_reverse_sprites(&output, count);
    }
    wick_flame flame;
    if (output.heat) {
        flame = flame_of(layer, placement);
        look.flame = &flame;
        if (wick_is_weighted(layer) && count > 0) {
            wick_merge_sheets(layer, &builder->list.projection, &output, count, &flame);
        }
    }
    wick_builder_add(builder, &look, count, placement);
}
