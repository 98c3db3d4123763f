// Asking the host's fields for their accelerations.
#include "space/forces.h"

typedef float triple[3][WICK_SAMPLE_COUNT];

static void apply(const wick_custom_force *force, wick_samples *samples)
{
    wick_frame to_field = wick_frame_inverse(&force->frame), to_layer = force->frame;
    to_layer.scale *= force->strength;
    triple places, pushes;
    int count = samples->count;
    for (int i = 0; i < count; i++) {
        wick_vec3 place = {samples->places[0][i], samples->places[1][i], samples->places[2][i]};
        place = wick_frame_point(&to_field, place);
        places[0][i] = place.x;
        places[1][i] = place.y;
        places[2][i] = place.z;
        pushes[0][i] = pushes[1][i] = pushes[2][i] = 0;
    }
    const wick_extension *extension = force->custom.extension;
    extension->field(
        &(wick_field_block){count, force->time, places[0], places[1], places[2], pushes[0], pushes[1], pushes[2]},
        force->custom.properties, extension->user);
    for (int i = 0; i < count; i++) {
        if (!force->spares_one || wick_vu_load(samples->ids + i) != force->spared) {
            wick_vec3 push = wick_vec3_tame((wick_vec3){pushes[0][i], pushes[1][i], pushes[2][i]});
            push = wick_frame_vector(&to_layer, push);
            samples->accelerations[0][i] += push.x;
            samples->accelerations[1][i] += push.y;
            samples->accelerations[2][i] += push.z;
        }
    }
}

void wick_forces_apply_custom(const wick_forces *forces, wick_samples *samples)
{
    for (size_t i = 0; i < forces->custom_count; i++) {
        apply((const wick_custom_force *)forces->customs.data + i, samples);
    }
}
