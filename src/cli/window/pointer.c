#include "cli/window/pointer.h"

#include "base/vec3.h"

// Lengths are shares of the picture's height.
#define GRAB_SLACK 0.025f
#define GRAB_RADIUS 0.1f // Around an instance's origin.
#define BRUSH_RADIUS 0.025f
#define TORCH_RADIUS 0.04f
#define EDDY_RADIUS 0.075f
#define SLOWEST_STIR 0.03f // A second.
#define FASTEST_STIR 3.0f

#define STIR_GRIP 9.0f     // How quickly the air follows the pointer, in 1/s.
#define STIR_SECONDS 0.12f // For which it goes on.
#define ORBIT_RADIANS 3.5f // For a drag of the picture's height.
#define MOST_DABS 256

static float distance_between(wick_spot a, wick_spot b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

static int nearest_instance(const wick_scene *scene, const wick_sight_lines *sight, wick_spot spot, float *distance)
{
    int nearest = 0;
    *distance = INFINITY;
    for (int i = 0; i < scene->show.instance_count; i++) {
        float own = distance_between(wick_sight_spot(sight, scene->show.instances[i].position), spot);
        if (own < *distance) {
            *distance = own;
            nearest = i;
        }
    }
    return nearest;
}

// Copies draw their grids in an order of their own, so only a single instance is painted on.
static bool find_grid(wick_pointer *pointer, const wick_scene *scene, const wick_sight_lines *sight,
                      const wick_draw_list *list)
{
    bool found = false;
    for (size_t i = 0, index = 0; scene->show.instance_count == 1 && i < list->batch_count; i++) {
        const wick_grid *grid = list->batches[i].grid;
        wick_spot cell;
        if (grid && (wick_sight_cell(sight, grid, pointer->spot, &cell) || grid->fills_target)) {
            pointer->grid = *grid;
            pointer->grid_index = (int)index;
            found = true;
        }
        index += grid != NULL;
    }
    return found;
}

// Dabs from where the pointer was to where it is, `spacing` radii apart, so that a quick stroke has no gaps.
static void dab_along(wick_scene *scene, const char *layer, wick_brush brush, wick_spot from, wick_spot to,
                      float spacing)
{
    int dabs = (int)fminf(distance_between(from, to) / (brush.radius * spacing), MOST_DABS) + 1;
    for (int dab = 1; dab <= dabs; dab++) {
        float share = (float)dab / (float)dabs;
        brush.x = from.x + (to.x - from.x) * share;
        brush.y = from.y + (to.y - from.y) * share;
        (void)wick_paint(scene->player.world, scene->show.instances[0].id, layer, brush, NULL);
    }
}

static void paint(const wick_pointer *pointer, wick_scene *scene, const wick_sight_lines *sight, bool is_press)
{
    const char *layer = wick_visible_layer(scene->player.source.effect, true, pointer->grid_index);
    wick_id id = scene->show.instances[0].id;
    wick_heat_cells cells;
    bool is_heat = layer && wick_read_heat(scene->player.world, id, layer, &cells, NULL);
    wick_spot from, to;
    (void)wick_sight_cell(sight, &pointer->grid, pointer->handled, &from);
    (void)wick_sight_cell(sight, &pointer->grid, pointer->spot, &to);
    float length = distance_between(from, to);
    if (!layer || !isfinite(length) || (!is_heat && !is_press && length == 0)) {
        return;
    }
    float radius = BRUSH_RADIUS * (float)(pointer->grid.height * wick_tuning_factor(&scene->tuning, WICK_KNOB_SIZE));
    wick_brush brush = {.radius = fmaxf(radius, 1) * (is_heat && pointer->grip != WICK_GRIP_ERASE ? 1.0f : 2.0f),
                        .strength = !is_heat                           ? (is_press ? 1 : 0.5f)
                                    : pointer->grip == WICK_GRIP_ERASE ? 0
                                                                       : 1,
                        .lasting = is_heat && pointer->grip != WICK_GRIP_PAINT};
    dab_along(scene, layer, brush, from, to, is_heat ? 0.5f : 1.5f);
}

// The name of the flat fluid, which `grid` is then laid over; or NULL.
static const char *find_fluid(const wick_scene *scene, wick_grid *grid)
{
    const char *layer = scene->show.instance_count == 1 ? wick_flat_fluid(scene->player.source.effect, grid) : NULL;
    if (layer) {
        grid->corner = wick_vec3_add(grid->corner, scene->show.instances[0].position);
    }
    return layer;
}

static void wave_torch(const wick_pointer *pointer, wick_scene *scene, const wick_sight_lines *sight, double seconds)
{
    wick_grid grid;
    const char *layer = find_fluid(scene, &grid);
    if (!layer) {
        return;
    }
    wick_spot from, to;
    (void)wick_sight_cell(sight, &grid, pointer->handled, &from);
    (void)wick_sight_cell(sight, &grid, pointer->spot, &to);
    float length = distance_between(from, to), rows = (float)grid.height;
    float per_second = fminf(1 / (float)seconds, FASTEST_STIR * rows / length);
    wick_brush brush = {.radius =
                            fmaxf(TORCH_RADIUS * rows * (float)wick_tuning_factor(&scene->tuning, WICK_KNOB_SIZE), 1),
                        .strength = 1};
    if (seconds > 0 && length > 0) {
        brush.vx = (to.x - from.x) * per_second;
        brush.vy = (to.y - from.y) * per_second;
    }
    dab_along(scene, layer, brush, from, to, 0.5f);
}

void wick_pointer_press(wick_pointer *pointer, wick_scene *scene, const wick_sight_lines *sight,
                        const wick_draw_list *list, bool is_primary, bool is_shifted)
{
    pointer->handled = pointer->spot;
    if (find_grid(pointer, scene, sight, list) && (is_primary || pointer->grid.fills_target)) {
        pointer->grip = !is_primary ? WICK_GRIP_ERASE : is_shifted ? WICK_GRIP_KINDLE : WICK_GRIP_PAINT;
        paint(pointer, scene, sight, true);
        return;
    }
    wick_grid fluid;
    wick_spot cell;
    if (is_primary && !is_shifted && find_fluid(scene, &fluid) &&
        wick_sight_cell(sight, &fluid, pointer->spot, &cell)) {
        pointer->grip = WICK_GRIP_TORCH;
        return;
    }
    float distance, height = (float)sight->area.h;
    pointer->carried = nearest_instance(scene, sight, pointer->spot, &distance);
    bool grabs = is_primary &&
                 (distance < GRAB_RADIUS * height || wick_sight_hits(sight, list, pointer->spot, GRAB_SLACK * height));
    pointer->grip = grabs ? WICK_GRIP_CARRY : WICK_GRIP_ORBIT;
}

// A hand that moves through air sheds two opposite eddies, which between them blow the way it went.
static void stir(wick_pointer *pointer, wick_scene *scene, const wick_sight_lines *sight)
{
    wick_world *world = scene->player.world;
    float height = (float)sight->area.h, speed = distance_between(pointer->velocity, (wick_spot){0}), distance;
    bool is_still = speed < SLOWEST_STIR * height || scene->player.grid_width > 0;
    for (int i = 0; i < 2; i++) {
        if (is_still) {
            wick_remove(world, pointer->eddies[i]);
            pointer->eddies[i] = 0;
            continue;
        }
        if (!pointer->eddies[i]) {
            wick_setting type = wick_member("type", wick_text("vortex"));
            pointer->eddies[i] = wick_add_field(world, wick_object(&type, 1), NULL, NULL);
        }
        wick_id eddy = pointer->eddies[i];
        wick_vec3 anchor = scene->show.instances[nearest_instance(scene, sight, pointer->spot, &distance)].position;
        wick_vec3 axis = sight->projection.forward;
        wick_spot seen = wick_sight_spot(sight, anchor);
        float side = i ? 1 : -1, aside = side * EDDY_RADIUS * height / speed, pixel = wick_sight_pixel(sight, anchor);
        wick_teleport(world, eddy,
                      wick_sight_slide(sight, anchor, pointer->spot.x - seen.x - aside * pointer->velocity.y,
                                       pointer->spot.y - seen.y + aside * pointer->velocity.x));
        (void)wick_set(world, eddy, "fields.0.axis", wick_vector(axis.x, axis.y, axis.z), NULL);
        (void)wick_set_number(world, eddy, "fields.0.radius", EDDY_RADIUS * height * pixel, NULL);
        (void)wick_set_number(world, eddy, "fields.0.strength",
                              side * STIR_GRIP * fminf(speed, FASTEST_STIR * height) * pixel, NULL);
    }
}

void wick_pointer_act(wick_pointer *pointer, wick_scene *scene, const wick_sight_lines *sight, double seconds)
{
    wick_spot moved = {pointer->spot.x - pointer->handled.x, pointer->spot.y - pointer->handled.y};
    if (pointer->grip == WICK_GRIP_ORBIT) {
        pointer->orbit.yaw -= ORBIT_RADIANS * moved.x / (float)sight->area.h;
        pointer->orbit.pitch += ORBIT_RADIANS * moved.y / (float)sight->area.h;
    } else if (pointer->grip == WICK_GRIP_CARRY) {
        wick_placement *instance = &scene->show.instances[pointer->carried];
        wick_vec3 position = wick_sight_slide(sight, instance->position, moved.x, moved.y);
        instance->position = wick_vec3_is_finite(position) ? position : instance->position;
        wick_move(scene->player.world, instance->id, instance->position);
    } else if (pointer->grip == WICK_GRIP_TORCH) {
        wave_torch(pointer, scene, sight, seconds);
    } else if (pointer->grip != WICK_GRIP_NONE) {
        paint(pointer, scene, sight, false);
    }
    pointer->handled = pointer->spot;
    if (seconds > 0) {
        float kept = expf((float)-seconds / STIR_SECONDS);
        float gain = pointer->grip == WICK_GRIP_NONE ? (1 - kept) / (float)seconds : 0;
        pointer->velocity =
            (wick_spot){pointer->velocity.x * kept + moved.x * gain, pointer->velocity.y * kept + moved.y * gain};
        stir(pointer, scene, sight);
    }
}
