// A mesh as solid cells. Lines run through the cells' centers along each axis; where one crosses a triangle, that cell
// is solid, which leaves no way through the surface from a cell to the next.
#include <string.h>

#include "fluid/solids.h"

// The lines are a little off center, so that they miss the edges of meshes that line up with the grid.
static const double line_offsets[3] = {0.5000137, 0.4999791, 0.5000313};

// A line that enters the mesh as often as it leaves has the cells between inside. To be filled, a cell must be that on
// the lines along both x and y, so that an open sheet, such as a roof, stays a sheet.
#define COUNTED_AXES 2

typedef struct voxels {
    wick_gas *gas;
    wick_gas_box box;
    // For each counted axis: entries less exits, since the center before. There is one more than cells along x and y.
    int8_t *windings[COUNTED_AXES];
    ptrdiff_t strides[3];
} voxels;

static int8_t *winding_at(const voxels *self, int axis, const int cell[3])
{
    const int *low = self->box.low;
    return self->windings[axis] + (cell[0] - low[0]) + (cell[1] - low[1]) * self->strides[1] +
           (cell[2] - low[2]) * self->strides[2];
}

static void cross(const voxels *self, int axis, int cell[3], double along, bool enters)
{
    int low = self->box.low[axis], high = self->box.high[axis];
    if (along >= low && along < high) {
        cell[axis] = (int)along;
        self->gas->solid[wick_gas_index(self->gas, cell[0], cell[1], cell[2])] = 1;
    }
    if (axis < COUNTED_AXES && self->windings[0]) {
        cell[axis] = (int)fmin(fmax(ceil(along - 0.5), low), high);
        int8_t *winding = winding_at(self, axis, cell);
        *winding = (int8_t)(*winding + (enters ? 1 : -1));
    }
}

// The first line at or after the least of the corners, or the one after the last at or before the greatest.
static int line_near(const voxels *self, double corners[3][3], int axis, bool last)
{
    double a = corners[0][axis], b = corners[1][axis], c = corners[2][axis];
    double line =
        last ? floor(fmax(fmax(a, b), c) - line_offsets[axis]) + 1 : ceil(fmin(fmin(a, b), c) - line_offsets[axis]);
    return (int)fmin(fmax(line, self->box.low[axis]), self->box.high[axis]);
}

static void cross_triangle(const voxels *self, double corners[3][3], int axis)
{
    int u = (axis + 1) % 3, v = (axis + 2) % 3, cell[3];
    int first_u = line_near(self, corners, u, false), end_u = line_near(self, corners, u, true);
    int end_v = line_near(self, corners, v, true);
    for (cell[v] = line_near(self, corners, v, false); cell[v] < end_v; cell[v]++) {
        for (cell[u] = first_u; cell[u] < end_u; cell[u]++) {
            double at_u = cell[u] + line_offsets[u], at_v = cell[v] + line_offsets[v], area = 0, along = 0;
            int sides = 0;
            for (int i = 0; i < 3; i++) {
                const double *a = corners[(i + 1) % 3], *b = corners[(i + 2) % 3];
                double part = (a[u] - at_u) * (b[v] - at_v) - (a[v] - at_v) * (b[u] - at_u);
                sides += (part > 0) - (part < 0);
                area += part;
                along += part * corners[i][axis];
            }
            if (sides == 3 || sides == -3) {
                cross(self, axis, cell, along / area, sides < 0);
            }
        }
    }
}

// Leaves each cell of the line 1 if it is inside, and otherwise 0.
static void sum_line(int8_t *line, ptrdiff_t stride, int count)
{
    int total = 0, winding = 0;
    for (int i = 0; i <= count; i++) {
        total += line[i * stride];
    }
    for (int i = 0; i < count; i++) {
        winding += line[i * stride];
        line[i * stride] = (int8_t)(total == 0 && winding > 0);
    }
}

static void fill_slice(const voxels *self, int z)
{
    const int *low = self->box.low, *high = self->box.high;
    for (int x = low[0]; x < high[0]; x++) {
        sum_line(winding_at(self, 1, (const int[]){x, low[1], z}), self->strides[1], high[1] - low[1]);
    }
    for (int y = low[1]; y < high[1]; y++) {
        const int first[] = {low[0], y, z};
        int8_t *across = winding_at(self, 0, first), *up = winding_at(self, 1, first);
        uint8_t *solid = self->gas->solid + wick_gas_index(self->gas, low[0], y, z);
        sum_line(across, 1, high[0] - low[0]);
        for (int i = 0; i < high[0] - low[0]; i++) {
            solid[i] |= across[i] && up[i];
        }
    }
}

bool wick_fluid_place_mesh(wick_fluid *fluid, const wick_mesh_tree *tree, const wick_frame *frame, wick_gas_box box)
{
    voxels self = {.gas = fluid->gas, .box = box, .strides = {1, box.high[0] - box.low[0] + 1}};
    self.strides[2] = self.strides[1] * (box.high[1] - box.low[1] + 1);
    // Room for the whole grid, so that a mesh that moves never has to grow it.
    const int *size = fluid->gas->size;
    size_t most = (size_t)(size[0] + 1) * (size_t)(size[1] + 1) * (size_t)size[2];
    size_t count = (size_t)self.strides[2] * (size_t)(box.high[2] - box.low[2]);
    if (wick_buffer_reserve(&fluid->windings, most, COUNTED_AXES, &fluid->base.stage->services->allocator)) {
        self.windings[0] = memset(fluid->windings.data, 0, COUNTED_AXES * count);
        self.windings[1] = self.windings[0] + count;
    }
    for (size_t i = 0; i < tree->count; i++) {
        double corners[3][3];
        for (int k = 0; k < 3; k++) {
            wick_vec3 corner = wick_vec3_tame(wick_frame_point(frame, tree->triangles[i].corners[k]));
            corners[k][0] = corner.x;
            corners[k][1] = corner.y;
            corners[k][2] = corner.z;
        }
        for (int axis = 0; axis < (size[2] > 1 ? 3 : 2); axis++) {
            cross_triangle(&self, corners, axis);
        }
    }
    for (int z = box.low[2]; self.windings[0] && z < box.high[2]; z++) {
        fill_slice(&self, z);
    }
    return self.windings[0] != NULL;
}
