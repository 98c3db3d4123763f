#include "fluid/solids.h"

#include <string.h>

#include "base/hash.h"

// A cell is solid if its center is within this many cells of a collider, so that not even a thin one leaks.
#define SOLID_GAP 0.501f

#define MARGIN 2 // In cells: room around a collider for that, and for the far faces of its last cells.

// A collider among the cells.
typedef struct solid {
    const wick_obstacle *obstacle;
    const wick_mesh_tree *tree; // NULL unless it is a mesh.
    wick_frame pose;            // From its own space to cells.
    wick_gas_box box;
} solid;

static wick_gas_box cells_around(const wick_fluid *fluid, const wick_obstacle *obstacle, const wick_frame *to_cells)
{
    wick_box box = {.high = wick_fluid_extent(&fluid->base.description->fluid)};
    if (!wick_obstacle_is_endless(obstacle)) {
        wick_vec3 margin = {MARGIN, MARGIN, MARGIN};
        box = wick_box_in_frame(obstacle->bounds, to_cells);
        box = (wick_box){wick_vec3_subtract(box.low, margin), wick_vec3_add(box.high, margin)};
    }
    return wick_fluid_cells_in(fluid->gas, box);
}

// False if the gas passes through it.
static bool find_solid(const wick_fluid *fluid, size_t index, solid *found)
{
    const wick_placed_collider *placed = (const wick_placed_collider *)fluid->obstacles.items.data + index;
    const wick_obstacle *obstacle = &placed->obstacle;
    wick_frame to_cells = wick_frame_inverse(&fluid->frame);
    *found = (solid){.obstacle = obstacle,
                     .pose = wick_frame_product(&to_cells, &obstacle->after),
                     .box = cells_around(fluid, obstacle, &to_cells)};
    if (obstacle->type == WICK_COLLIDER_MESH) {
        found->tree = wick_layer_find_tree(&fluid->base, &fluid->base.description->particles.colliders, placed);
    }
    // A wall that a flat fluid lies against is not in its way.
    wick_vec3 normal = obstacle->turned ? wick_vec3_turn(obstacle->after.rotation, obstacle->normal) : obstacle->normal;
    bool behind = fluid->gas->size[2] == 1 && fabsf(wick_vec3_turn(to_cells.rotation, normal).z) >= 0.9999f;
    return obstacle->response != WICK_RESPONSE_SENSE && !behind && !wick_gas_box_is_empty(found->box) &&
           (obstacle->type != WICK_COLLIDER_MESH || found->tree);
}

static wick_vec3 place_of(const wick_fluid *fluid, int x, int y, int z)
{
    return wick_frame_point(&fluid->frame, (wick_vec3){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f});
}

// In cells, and negative inside. Not for meshes.
static float gap_at(const wick_fluid *fluid, const wick_obstacle *obstacle, int x, int y, int z)
{
    wick_vf3 point =
        wick_point_to_obstacle(obstacle, wick_pose_of(&obstacle->after), wick_vf3_all(place_of(fluid, x, y, z)));
    return wick_obstacle_probe(obstacle, obstacle->type, point).gap / fluid->frame.scale;
}

// A gap changes by at most a cell from one cell to the next, so it tells how many more are on the same side.
static void mark_row(const wick_fluid *fluid, const solid *self, int y, int z)
{
    uint8_t *row = fluid->gas->solid + wick_gas_index(fluid->gas, 0, y, z);
    for (int x = self->box.low[0]; x < self->box.high[0];) {
        float clearance = gap_at(fluid, self->obstacle, x, y, z) - SOLID_GAP;
        int count = (int)wick_vf_clamp(fabsf(clearance), 1, (float)(self->box.high[0] - x));
        if (clearance <= 0) {
            memset(row + x, 1, (size_t)count);
            wick_gas_box run = {{x, y, z}, {x + count, y + 1, z + 1}};
            fluid->gas->solids = wick_gas_box_union(fluid->gas->solids, run);
        }
        x += count;
    }
}

static void mark(wick_fluid *fluid, const solid *self)
{
    if (self->tree) {
        if (!wick_fluid_place_mesh(fluid, self->tree, &self->pose, self->box)) {
            fluid->solids_recipe = 0; // So that the next step tries again.
        }
        fluid->gas->solids = wick_gas_box_union(fluid->gas->solids, self->box);
        return;
    }
    for (int z = self->box.low[2]; z < self->box.high[2]; z++) {
        for (int y = self->box.low[1]; y < self->box.high[1]; y++) {
            mark_row(fluid, self, y, z);
        }
    }
}

// The solver's solid cells stand still, and would swallow the gas that they are moved over. So a collider that moves
// is left open for the step, with its own velocity throughout, which the pressure passes on to the gas around it.
static bool sweeps(const solid *self)
{
    return self->obstacle->moves && !wick_obstacle_is_endless(self->obstacle);
}

typedef void cell_visitor(const wick_fluid *fluid, const wick_obstacle *obstacle, int x, int y, int z);

static void set_velocity(const wick_fluid *fluid, const wick_obstacle *obstacle, int x, int y, int z)
{
    wick_gas *gas = fluid->gas;
    wick_frame from = obstacle->before, to_own = wick_frame_inverse(&obstacle->after);
    from.scale = obstacle->after.scale;
    wick_vec3 place = place_of(fluid, x, y, z);
    wick_vec3 way = wick_vec3_subtract(place, wick_frame_point(&from, wick_frame_point(&to_own, place)));
    way = wick_vec3_turn(wick_quat_inverse(fluid->frame.rotation), way);
    way = wick_vec3_tame(wick_vec3_scale(way, obstacle->rate / fluid->frame.scale));
    const float parts[] = {way.x, way.y, way.z};
    const int at[] = {x, y, z};
    for (int axis = 0; axis < (gas->size[2] > 1 ? 3 : 2); axis++) {
        float *face = gas->velocity[axis] + wick_gas_index(gas, x, y, z);
        face[0] = face[at[axis] + 1 < gas->size[axis] ? gas->strides[axis] : 0] = parts[axis];
    }
}

static void empty(const wick_fluid *fluid, const wick_obstacle *obstacle, int x, int y, int z)
{
    (void)obstacle;
    for (int i = 0; i < WICK_GAS_AMOUNTS; i++) {
        fluid->gas->amounts[i][wick_gas_index(fluid->gas, x, y, z)] = 0;
    }
}

// Visits the cells of each collider that sweeps, and returns a box around them. It uses up the solid cells.
static wick_gas_box visit_swept_cells(wick_fluid *fluid, cell_visitor *visit)
{
    wick_gas_box all = {0};
    for (size_t i = 0; fluid->obstacles.moving && i < fluid->obstacles.count; i++) {
        solid found;
        if (!find_solid(fluid, i, &found) || !sweeps(&found)) {
            continue;
        }
        fluid->solids_recipe = 0;
        wick_gas_clear_solids(fluid->gas);
        mark(fluid, &found);
        all = wick_gas_box_union(all, found.box);
        for (int z = found.box.low[2]; z < found.box.high[2]; z++) {
            for (int y = found.box.low[1]; y < found.box.high[1]; y++) {
                for (int x = found.box.low[0]; x < found.box.high[0]; x++) {
                    if (fluid->gas->solid[wick_gas_index(fluid->gas, x, y, z)]) {
                        visit(fluid, found.obstacle, x, y, z);
                    }
                }
            }
        }
    }
    return all;
}

// The boxes around a mesh's triangles stand for it, as the host can refill it in place.
static uint64_t hash_solid(uint64_t hash, const solid *self)
{
    const wick_obstacle *obstacle = self->obstacle;
    const wick_vec3 shape[] = {obstacle->normal, obstacle->half};
    hash =
        wick_hash_add(hash, obstacle->type << 3 | obstacle->inside << 2 | obstacle->turned << 1 | obstacle->bottomless);
    hash = wick_hash_bytes(wick_hash_bytes(hash, shape, sizeof shape), &obstacle->after, sizeof obstacle->after);
    size_t nodes = self->tree ? (self->tree->count + WICK_BRANCHES - 1) / WICK_BRANCHES : 0;
    return wick_hash_bytes(hash, self->tree ? self->tree->levels[0] : NULL, nodes * sizeof(wick_tree_node));
}

void wick_fluid_place_solids(wick_fluid *fluid)
{
    wick_gas_box swept = visit_swept_cells(fluid, set_velocity);
    if (!wick_gas_box_is_empty(swept)) {
        wick_gas_touch(fluid->gas, swept, fluid->base.stage->services->isa);
    }
    solid found;
    uint64_t recipe = wick_hash_bytes(0, &fluid->frame, sizeof fluid->frame);
    for (size_t i = 0; i < fluid->obstacles.count; i++) {
        recipe = find_solid(fluid, i, &found) && !sweeps(&found) ? hash_solid(recipe, &found) : recipe;
    }
    if (recipe == fluid->solids_recipe) {
        return;
    }
    fluid->solids_recipe = recipe;
    wick_gas_clear_solids(fluid->gas);
    for (size_t i = 0; i < fluid->obstacles.count; i++) {
        if (find_solid(fluid, i, &found) && !sweeps(&found)) {
            mark(fluid, &found);
        }
    }
}

void wick_fluid_empty_moving_solids(wick_fluid *fluid)
{
    visit_swept_cells(fluid, empty);
}
