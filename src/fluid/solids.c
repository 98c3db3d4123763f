#include "fluid/solids.h"

#include <string.h>

#include "base/hash.h"

// A cell is solid if its center is within this many cells of a collider, so that not even a thin one leaks.
#define SOLID_GAP 0.501f

#define DRAGGED_CELLS 2 // How far from a moving collider the gas moves with it.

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
        wick_vec3 margin = {DRAGGED_CELLS + 1, DRAGGED_CELLS + 1, DRAGGED_CELLS + 1};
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
        wick_fluid_place_mesh(fluid, self->tree, &self->pose, self->box);
        fluid->gas->solids = wick_gas_box_union(fluid->gas->solids, self->box);
        return;
    }
    for (int z = self->box.low[2]; z < self->box.high[2]; z++) {
        for (int y = self->box.low[1]; y < self->box.high[1]; y++) {
            mark_row(fluid, self, y, z);
        }
    }
}

static bool is_near_solid(const wick_gas *gas, int x, int y, int z)
{
    const int at[] = {x, y, z};
    const uint8_t *cell = gas->solid + wick_gas_index(gas, x, y, z);
    for (int axis = 0; axis < 3; axis++) {
        for (int k = WICK_MAX(-DRAGGED_CELLS, -at[axis]); k <= DRAGGED_CELLS && at[axis] + k < gas->size[axis]; k++) {
            if (cell[(ptrdiff_t)k * gas->strides[axis]]) {
                return true;
            }
        }
    }
    return false;
}

static void drag_cell(const wick_fluid *fluid, const wick_obstacle *obstacle, int x, int y, int z)
{
    wick_gas *gas = fluid->gas;
    wick_frame from = obstacle->before, to_own = wick_frame_inverse(&obstacle->after);
    from.scale = obstacle->after.scale;
    wick_vec3 place = place_of(fluid, x, y, z);
    wick_vec3 way = wick_vec3_subtract(place, wick_frame_point(&from, wick_frame_point(&to_own, place)));
    way = wick_vec3_turn(wick_quat_inverse(fluid->frame.rotation), way);
    way = wick_vec3_tame(wick_vec3_scale(way, obstacle->rate / fluid->frame.scale));
    const float parts[] = {way.x, way.y, gas->size[2] > 1 ? way.z : 0};
    for (int axis = 0; axis < 3; axis++) {
        gas->velocity[axis][wick_gas_index(gas, x, y, z)] = parts[axis];
    }
}

static void drag_along(const wick_fluid *fluid, const solid *self)
{
    const wick_gas *gas = fluid->gas;
    const wick_gas_box *box = &self->box;
    for (int z = box->low[2]; z < box->high[2]; z++) {
        for (int y = box->low[1]; y < box->high[1]; y++) {
            for (int x = box->low[0]; x < box->high[0]; x++) {
                float gap = self->tree ? 0 : gap_at(fluid, self->obstacle, x, y, z);
                if (fabsf(gap) > DRAGGED_CELLS + 1) {
                    x += (int)fminf(fabsf(gap) - (DRAGGED_CELLS + 1), WICK_MAX_FLUID_SIZE);
                } else if (!gas->solid[wick_gas_index(gas, x, y, z)] && is_near_solid(gas, x, y, z)) {
                    drag_cell(fluid, self->obstacle, x, y, z);
                }
            }
        }
    }
    wick_gas_touch(fluid->gas, *box, fluid->base.stage->services->isa);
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
    solid found;
    uint64_t recipe = wick_hash_bytes(0, &fluid->frame, sizeof fluid->frame);
    for (size_t i = 0; i < fluid->obstacles.count; i++) {
        recipe = find_solid(fluid, i, &found) ? hash_solid(recipe, &found) : recipe;
    }
    if (recipe != fluid->solids_recipe) {
        fluid->solids_recipe = recipe;
        wick_gas_clear_solids(fluid->gas);
        for (size_t i = 0; i < fluid->obstacles.count; i++) {
            if (find_solid(fluid, i, &found)) {
                mark(fluid, &found);
            }
        }
    }
    for (size_t i = 0; fluid->obstacles.moving && i < fluid->obstacles.count; i++) {
        if (find_solid(fluid, i, &found) && found.obstacle->moves) {
            drag_along(fluid, &found);
        }
    }
}
