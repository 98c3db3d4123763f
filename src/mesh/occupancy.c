#include "mesh/occupancy.h"

#include "mesh/tree.h"

#define LEAST_SIDE 32
#define MOST_SIDE 128

// Long slivers could each cross the whole grid. It is given up after this many visits for each column and triangle.
#define MOST_VISITS 16

// A triangle that rises by more cells than this across a column fills the whole of its box.
#define STEEPEST 1000

int wick_occupancy_side(size_t triangle_count)
{
    size_t side = LEAST_SIDE;
    while (side < MOST_SIDE && side * side < 8 * triangle_count) {
        side *= 2;
    }
    return (int)side;
}

static void choose_cells(wick_occupancy *self, wick_box bounds)
{
    const float low[3] = {bounds.low.x, bounds.low.y, bounds.low.z};
    const float size[3] = {bounds.high.x - low[0], bounds.high.y - low[1], bounds.high.z - low[2]};
    int thinnest = size[1] <= WICK_MIN(size[0], size[2]) ? 1 : size[0] <= size[2] ? 0 : 2;
    float least = 1e-3f * WICK_MAX(WICK_MAX(size[0], size[1]), size[2]) + 1e-20f;
    for (int k = 0; k < 3; k++) {
        int axis = self->axes[k] = (thinnest + 1 + k) % 3;
        self->low[k] = low[axis];
        self->scale[k] = ((float)(k < 2 ? self->side : WICK_OCCUPANCY_DEPTH) - 0.5f) / WICK_MAX(size[axis], least);
    }
}

// Returns how many columns it visited.
static size_t add_triangle(const wick_occupancy *self, const wick_vec3 corners[3])
{
    double start[3], first[3], second[3], low[3], high[3];
    for (int k = 0; k < 3; k++) {
        double places[3];
        for (int i = 0; i < 3; i++) {
            const float place[3] = {corners[i].x, corners[i].y, corners[i].z};
            places[i] = ((double)place[self->axes[k]] - self->low[k]) * self->scale[k];
        }
        start[k] = places[0];
        first[k] = places[1] - places[0];
        second[k] = places[2] - places[0];
        low[k] = WICK_MIN(WICK_MIN(places[0], places[1]), places[2]);
        high[k] = WICK_MAX(WICK_MAX(places[0], places[1]), places[2]);
    }
    double area = first[0] * second[1] - first[1] * second[0];
    double across = first[2] * second[1] - first[1] * second[2], down = first[0] * second[2] - first[2] * second[0];
    bool sloped = fabs(across) + fabs(down) + 1e-3 < STEEPEST * fabs(area);
    across = sloped ? across / area : 0;
    down = sloped ? down / area : 0;
    double spread = sloped ? 0.5 * (fabs(across) + fabs(down)) + 1e-3 : WICK_OCCUPANCY_DEPTH;
    size_t visits = 0;
    for (int row = (int)low[1]; row <= (int)high[1]; row++) {
        for (int column = (int)low[0]; column <= (int)high[0]; column++, visits++) {
            double middle = start[2] + across * (column + 0.5 - start[0]) + down * (row + 0.5 - start[1]);
            double least = WICK_MAX(middle - spread, low[2]), most = WICK_MIN(middle + spread, high[2]);
            if (least <= most) {
                self->columns[row * self->side + column] |= (2U << (int)most) - (1U << (int)least);
            }
        }
    }
    return visits;
}

// Joins each column with the three after it. The even ones then are the next level's columns.
static void join_columns(uint32_t *level, ptrdiff_t side)
{
    for (ptrdiff_t row = 0; row < side; row++) {
        uint32_t *here = level + row * side, *below = row + 1 < side ? here + side : here;
        for (ptrdiff_t column = 0; column < side; column++) {
            ptrdiff_t next = WICK_MIN(column + 1, side - 1);
            here[column] |= here[next] | below[column] | below[next];
        }
        for (ptrdiff_t column = 0; row % 2 == 0 && column < side / 2; column++) {
            level[side * side + row / 2 * (side / 2) + column] = here[2 * column];
        }
    }
}

void wick_occupancy_fill(wick_occupancy *self, const wick_tree_triangle *triangles, size_t count, wick_box bounds)
{
    size_t columns = (size_t)self->side * (size_t)self->side, visits = 0;
    self->valid = count > 0 && wick_vec3_length(wick_vec3_subtract(bounds.high, bounds.low)) < 1e30;
    if (!self->valid) {
        return;
    }
    choose_cells(self, bounds);
    memset(self->columns, 0, columns * sizeof *self->columns);
    for (size_t i = 0; i < count && self->valid; i++) {
        visits += add_triangle(self, triangles[i].corners);
        self->valid = visits / MOST_VISITS < columns + count;
    }
    for (int side = self->side; side > 1; side /= 2) {
        join_columns(self->columns + wick_occupancy_level((float)self->side, (float)side), side);
    }
}
