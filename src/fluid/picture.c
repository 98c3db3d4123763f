#include "fluid/picture.h"

#include <wick/effect.h>

#include "base/tasks.h"
#include "draw/tint.h"
#include "fluid/texels.h"

_Static_assert(WICK_MAX_FLUID_SIZE <= WICK_MAX_VOLUME_SIDE, "any fluid can be drawn");

// In cells, between the samples of a ray.
#define STEP 0.5f

// As shares of its height, how deep a 2D fluid is taken to be for its smoke, and for its flame.
#define FLAT_SMOKE_DEPTH (1.0f / 6)
#define FLAT_FLAME_DEPTH 0.03f

// With no depth to average it, noise must be this much longer, or it frays every edge.
#define FLAT_WAVELENGTH 4.0f

// The cells that gas fades in at the floor, where sources often lie.
#define FLOOR_FADE 2.0f

// Keeps extreme looks within what a renderer takes.
#define MOST_AMOUNT 1e6f

// Each needs scratch memory, and the sunlight is left to one of them.
#define MOST_WORKERS 4

// Filling the cells takes about as long as this many passes of a step.
#define PASSES_TO_FILL 8

// Each wave's direction, in turns a wavelength, and how quickly it changes in turns a second. No two repeat together.
static const float waves[6][4] = {
    {0.47f, 0.21f, -0.33f, 0.31f}, {-0.29f, 0.38f, -0.23f, -0.43f}, {0.19f, 0.31f, 0.59f, 0.23f},
    {-0.31f, 0.83f, 0.53f, 0.53f}, {0.89f, -0.23f, 0.61f, -0.37f},  {0.71f, 0.57f, -0.27f, 0.67f},
};

void wick_gas_picture_measure(const wick_gas *gas, wick_draw_needs *needs)
{
    const int *size = gas->size;
    needs->batches++;
    needs->grid_bytes += wick_builder_volume_bytes((size_t)size[0] * (size_t)size[1] * (size_t)size[2]);
    needs->scratch_bytes =
        WICK_MAX(needs->scratch_bytes, MOST_WORKERS * WICK_TEXEL_SHEETS * wick_texel_sheet_floats(gas) * sizeof(float));
    needs->depth_order = true;
}

static bool is_flat(const wick_gas_picture *picture)
{
    return picture->gas->size[2] == 1;
}

// The length that one cell of a ray stands for.
static float ray_length(const wick_gas_picture *picture, float flat_depth)
{
    return picture->cell_size * (is_flat(picture) ? flat_depth * (float)picture->gas->size[1] : 1);
}

static float amount(float value)
{
    return wick_vf_clamp(value, 0, MOST_AMOUNT);
}

static wick_texel_recipe make_recipe(const wick_gas_picture *picture)
{
    const wick_fluid_look *look = picture->look;
    const float length = ray_length(picture, FLAT_SMOKE_DEPTH), height = WICK_MAX(look->sun.y, 1e-6f);
    wick_texel_recipe recipe = {
        .gas = picture->gas,
        .lead = picture->lead,
        .fuel_gain = look->flame > 0 ? 1 / look->threshold : 0,
        .cold = look->cold,
        .smoke_density = amount(look->smoke_density * length),
        .fuel_density = amount(look->fuel_density * length),
        .thinnest = amount(look->clearing * length),
        .shadow = amount(look->shadow * picture->cell_size / length),
        .slant = {wick_vf_clamp(look->sun.x / height, -1, 1),
                  is_flat(picture) ? 0 : wick_vf_clamp(look->sun.z / height, -1, 1)},
    };
    for (int axis = 0; axis < 3; axis++) {
        recipe.fades[axis][0] = recipe.fades[axis][1] = 1 / WICK_MAX(look->margin * (float)picture->gas->size[axis], 1);
    }
    recipe.fades[1][0] = WICK_MAX(recipe.fades[1][0], 1 / FLOOR_FADE);
    return recipe;
}

// Takes in wherever the smoothing, the step back and the noise can carry what is in the box.
static wick_gas_box widen(wick_gas_box box, const wick_gas_picture *picture)
{
    const int reach = 2 + (int)ceilf(picture->look->detail) + (picture->lead > 0 ? WICK_FARTHEST_BACK : 0);
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = WICK_MAX(box.low[axis] - reach, 0);
        box.high[axis] = WICK_MIN(box.high[axis] + reach, picture->gas->size[axis]);
    }
    return box;
}

// The noise belongs to the whole grid, however that is cropped.
static void set_waves(wick_volume *volume, const wick_gas_picture *picture, const int first[3])
{
    const double rise = (double)picture->look->detail_rise / picture->cell_size;
    const float wavelength = picture->look->detail_scale * (is_flat(picture) ? FLAT_WAVELENGTH : 1);
    for (int i = 0; i < 6; i++) {
        float *wave = volume->waves[i];
        double phase = 0;
        for (int axis = 0; axis < 3; axis++) {
            wave[axis] = waves[i][axis] / wavelength;
            phase += (double)wave[axis] * first[axis];
        }
        wave[3] = (float)(phase - floor(phase)) + wick_wave_phase(picture->moment, waves[i][3] - wave[1] * rise);
    }
}

static wick_vec3 to_host(const wick_placement *placement, wick_vec3 vector)
{
    return wick_axes_to_host(placement->axes, vector, placement->scale);
}

static void place(wick_volume *volume, const wick_gas_picture *picture, const int first[3],
                  const wick_placement *placement)
{
    const float cell = picture->cell_size;
    const wick_vec3 corner = {cell * (float)first[0], cell * (float)first[1], cell * (float)first[2]};
    const wick_vec3 edges[3] = {{cell, 0, 0}, {0, cell, 0}, {0, 0, cell}};
    volume->corner = wick_vec3_add(to_host(placement, wick_frame_point(&picture->frame, corner)), placement->origin);
    for (int axis = 0; axis < 3; axis++) {
        volume->axes[axis] = to_host(placement, wick_frame_vector(&picture->frame, edges[axis]));
    }
}

static wick_vec3 tinted(wick_vec3 light, uint32_t code)
{
    const wick_vec3 tint = wick_tint_of(code);
    return (wick_vec3){amount(light.x * tint.x), amount(light.y * tint.y), amount(light.z * tint.z)};
}

typedef struct filling {
    wick_texel_job job;
    const wick_texel_kernels *kernels;
    float *scratch;
    bool prepared[MOST_WORKERS];
} filling;

static void fill_level(void *context, int level, int worker)
{
    filling *shared = context;
    float *sheets =
        shared->scratch + (size_t)worker * WICK_TEXEL_SHEETS * wick_texel_sheet_floats(shared->job.recipe->gas);
    if (!shared->prepared[worker]) {
        shared->prepared[worker] = true;
        shared->kernels->prepare(&shared->job, sheets);
    }
    shared->kernels->fill(&shared->job, shared->job.box.low[1] + level, sheets);
}

static void fill_cells(wick_texel_job job, const wick_gas_crew *crew, float *scratch)
{
    wick_tasks tasks = *crew->tasks;
    tasks.workers = wick_gas_is_for_threads(crew, job.box, PASSES_TO_FILL) ? WICK_MIN(tasks.workers, MOST_WORKERS) : 1;
    filling shared = {.job = job, .kernels = wick_texel_kernels_for(crew->isa), .scratch = scratch};
    wick_parallel_for(&tasks, job.box.high[1] - job.box.low[1], fill_level, &shared);
    shared.kernels->shine(&job, scratch);
}

void wick_gas_picture_draw(const wick_gas_picture *picture, const wick_placement *placement, wick_builder *builder)
{
    const wick_fluid_look *look = picture->look;
    const wick_gas *gas = picture->gas;
    const wick_gas_crew crew = {picture->isa, &builder->tasks};
    const wick_texel_recipe recipe = make_recipe(picture);
    const wick_gas_box found = wick_gas_spread(&crew, wick_texel_kernels_for(crew.isa)->find, &recipe,
                                               wick_gas_around(gas->occupied, 0, gas->size))
                                   .occupied;
    if (wick_gas_box_is_empty(found)) {
        return;
    }
    const wick_gas_box box = widen(found, picture);
    const wick_vec3 sunlit = tinted((wick_vec3){look->sunlight, look->sunlight, look->sunlight}, look->smoke_color);
    wick_volume volume = {
        .width = box.high[0] - box.low[0],
        .height = box.high[1] - box.low[1],
        .depth = box.high[2] - box.low[2],
        .step = STEP,
        .warp = look->detail,
        // A flat flame glows by its fuel, whatever the threshold.
        .flame = amount(look->flame * ray_length(picture, FLAT_FLAME_DEPTH * look->threshold)),
        .core = look->core,
        .embers = amount(look->embers),
        .softness = wick_vf_clamp(look->softness, 1e-6f, MOST_AMOUNT),
        .brightness = amount(look->brightness),
        .palette = look->palette,
        .clearing = recipe.thinnest,
        .shaded = tinted(wick_vec3_scale(sunlit, look->ambient), look->ambient_color),
        .sunlit = sunlit,
    };
    place(&volume, picture, box.low, placement);
    set_waves(&volume, picture, box.low);
    fill_cells((wick_texel_job){&recipe, box, wick_builder_add_volume(builder, &volume, placement)}, &crew,
               builder->scratch.data);
}
