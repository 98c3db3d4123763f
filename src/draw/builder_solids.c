#include "draw/builder_solids.h"

#include "base/sort.h"

static wick_vec3 middle_of(wick_box box)
{
    return wick_vec3_scale(wick_vec3_add(box.low, box.high), 0.5f);
}

void wick_solid_fit(wick_solid *solid, float length)
{
    wick_box box = wick_model_bounds(solid->model);
    wick_vec3 sides = wick_vec3_subtract(box.high, box.low);
    float longest = WICK_MAX(WICK_MAX(sides.x, sides.y), WICK_MAX(sides.z, 1e-12f));
    for (int axis = 0; axis < 3; axis++) {
        solid->axes[axis] = wick_vec3_scale(solid->axes[axis], length / longest);
    }
    solid->position = wick_solid_point(solid, wick_vec3_scale(middle_of(box), -1));
}

wick_box wick_solid_bounds(const wick_solid *solid)
{
    wick_box box = wick_model_bounds(solid->model);
    wick_vec3 middle = wick_solid_point(solid, middle_of(box)), reach = {0};
    const float sides[3] = {box.high.x - box.low.x, box.high.y - box.low.y, box.high.z - box.low.z};
    for (int axis = 0; axis < 3; axis++) {
        wick_vec3 along = solid->axes[axis];
        reach = wick_vec3_step(reach, (wick_vec3){fabsf(along.x), fabsf(along.y), fabsf(along.z)}, 0.5f * sides[axis]);
    }
    return (wick_box){wick_vec3_subtract(middle, reach), wick_vec3_add(middle, reach)};
}

static float strength_of(const wick_light *light)
{
    return (light->color.x + light->color.y + light->color.z) * light->radius;
}

void wick_builder_light_solids(wick_builder *builder, size_t first_solid, size_t first_light)
{
    wick_light *lights = builder->lights.data;
    size_t end = builder->list.light_count, count = WICK_MIN(end - first_light, WICK_MAX_SOLID_LIGHTS);
    for (size_t i = first_light; first_light + count < end && i < first_light + count; i++) {
        size_t strongest = i;
        for (size_t j = i + 1; j < end; j++) {
            strongest = strength_of(&lights[j]) > strength_of(&lights[strongest]) ? j : strongest;
        }
        wick_light displaced = lights[i];
        lights[i] = lights[strongest];
        lights[strongest] = displaced;
    }
    wick_solid *solids = builder->gathered.data;
    for (size_t i = first_solid; i < builder->gathered_count; i++) {
        solids[i].first_light = (uint32_t)first_light;
        solids[i].light_count = (uint32_t)count;
    }
}

// Whole runs of one model are sorted, so a layer of debris costs no more to sort than one object.
void wick_builder_list_solids(wick_builder *builder)
{
    const wick_solid *gathered = builder->gathered.data;
    size_t count = builder->gathered_count, run_count = 0;
    wick_sort_item *runs = builder->scratch.data;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || gathered[i].model != gathered[i - 1].model) {
            runs[run_count++] = (wick_sort_item){wick_model_identity(gathered[i].model), i};
        }
    }
    const wick_sort_item *sorted = wick_sort(runs, run_count);
    wick_solid *next = builder->solids.data;
    const wick_model *shared = NULL;
    for (size_t run = 0; run < run_count; run++) {
        const wick_model *model = gathered[sorted[run].index].model;
        if (run == 0 || sorted[run].key != sorted[run - 1].key) {
            shared = wick_model_retain((wick_model *)model);
        }
        for (size_t i = sorted[run].index; i < count && gathered[i].model == model; i++) {
            *next = gathered[i];
            next++->model = shared;
        }
    }
    builder->list.solids = builder->solids.data;
    builder->list.solid_count = count;
}

void wick_builder_release_solids(const wick_builder *builder)
{
    const wick_solid *solids = builder->list.solids;
    for (size_t i = 0; i < builder->list.solid_count; i++) {
        if (i + 1 == builder->list.solid_count || solids[i].model != solids[i + 1].model) {
            wick_model_release((wick_model *)solids[i].model);
        }
    }
}
