// Advection along one axis.
#include "fluid/fetch.h"
#include "fluid/rows.h"

// Where the cells of a vector come from: `share` of the way from the cell at `offset` to the next.
typedef struct origin {
    wick_vi offset;
    wick_vf share;
    wick_mask at_start, at_end; // There is no cell before these two, or none after.
} origin;

// A sweep's numbers, where stores cannot change them.
typedef struct track {
    float first, last, seconds, shift;
} track;

WICK_INLINE track track_of(const wick_gas_sweep *sweep)
{
    int axis = sweep->axis, end = WICK_MIN(sweep->box.high[axis], sweep->gas->size[axis]);
    return (track){(float)sweep->box.low[axis], (float)(end - 1), sweep->seconds, sweep->shift};
}

WICK_INLINE wick_vf place_along(int axis, int x, wick_gas_row row)
{
    return axis == 0 ? wick_vi_to_float(wick_gas_columns(x)) : wick_vf_all((float)(axis == 1 ? row.y : row.z));
}

WICK_INLINE origin trace_back(track along, wick_vf place, wick_vf speed)
{
    place = wick_vf_min(place, wick_vf_all(along.last)); // For the padding.
    wick_vf least = along.first - place, most = along.last - place;
    wick_vf distance = wick_vf_min(wick_vf_max(along.shift - speed * along.seconds, least), most);
    wick_vf whole = wick_vf_min(wick_vf_floor(distance), most - 1.0f);
    return (origin){wick_vf_to_int(whole), distance - whole, wick_vf_at_most(whole, least),
                    wick_vf_at_most(most - 1.0f, whole)};
}

// Linear interpolation between the middle two of four cells, less the error that their curvatures give it, and
// limited to their range.
WICK_INLINE wick_vf interpolate_sharply(const wick_vf cells[4], origin from)
{
    wick_vf low = cells[1], high = cells[2], slope = high - low, t = from.share;
    wick_vf low_bend = wick_vf_where(~from.at_start, slope - (low - cells[0]));
    wick_vf high_bend = wick_vf_where(~from.at_end, (cells[3] - high) - slope);
    wick_vf weight = t * (1.0f - t) * (1.0f / 6);
    wick_vf value = low + slope * t - (low_bend * (weight * (2.0f - t)) + high_bend * (weight * (1.0f + t)));
    return wick_vf_min(wick_vf_max(value, wick_vf_min(low, high)), wick_vf_max(low, high));
}

static void carry_amounts(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas_sweep sweep = *(const wick_gas_sweep *)job;
    const wick_gas gas = *sweep.gas;
    const track along = track_of(&sweep);
    const ptrdiff_t stride = gas.strides[sweep.axis];
    const float *speeds = gas.velocity[sweep.axis];
    WICK_EACH_ROW (row, part, gas.strides) {
        for (int x = part.low[0]; x < part.high[0]; x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            wick_gas_expect(speeds + at + stride, gas.strides);
            wick_vf speed = (wick_vf_load(speeds + at) + wick_vf_load(speeds + at + stride)) * 0.5f;
            origin from = trace_back(along, place_along(sweep.axis, x, row), speed);
            wick_vf cells[WICK_GAS_AMOUNTS][4];
            wick_gas_fetch(sweep.from, WICK_GAS_AMOUNTS, at, stride, from.offset, 1, 4, cells);
            WICK_UNROLL
            for (int amount = 0; amount < WICK_GAS_AMOUNTS; amount++) {
                wick_gas_expect(sweep.from[amount] + at + 2 * stride, gas.strides);
                wick_gas_expect(sweep.to[amount] + at, gas.strides);
                wick_vf_store(sweep.to[amount] + at, wick_snap(interpolate_sharply(cells[amount], from)));
            }
        }
    }
}

static void carry_velocity(const void *job, wick_gas_box part, wick_gas_tally *tally)
{
    (void)tally;
    const wick_gas_sweep sweep = *(const wick_gas_sweep *)job;
    const wick_gas gas = *sweep.gas;
    const track along = track_of(&sweep);
    const ptrdiff_t stride = gas.strides[sweep.axis], across = gas.strides[sweep.part];
    WICK_EACH_ROW (row, part, gas.strides) {
        for (int x = part.low[0]; x < part.high[0]; x += WICK_LANES) {
            ptrdiff_t at = row.start + x;
            const float *speeds = gas.velocity[sweep.axis] + at;
            wick_gas_expect(speeds + stride, gas.strides);
            wick_gas_expect(sweep.from[0] + at + stride, gas.strides);
            wick_gas_expect(sweep.to[0] + at, gas.strides);
            wick_vf place = place_along(sweep.axis, x, row), speed = wick_vf_load(speeds);
            if (sweep.part != sweep.axis) {
                // Four faces surround this one, but at the domain's sides.
                wick_mask surrounded = wick_vf_less(place, wick_vf_all(along.last)) &
                                       wick_vf_less(wick_vf_all(0), place_along(sweep.part, x, row));
                wick_vf sum = (speed + wick_vf_load(speeds + stride)) +
                              (wick_vf_load(speeds - across) + wick_vf_load(speeds + stride - across));
                speed = wick_vf_select(surrounded, sum * 0.25f, speed);
            }
            origin from = trace_back(along, place, speed);
            wick_vf cells[1][4];
            wick_gas_fetch(sweep.from, 1, at, stride, from.offset, 0, 2, cells);
            wick_vf value = wick_snap(wick_mix(cells[0][0], cells[0][1], from.share));
            wick_vf_store(sweep.to[0] + at, wick_vf_where(wick_mask_first(gas.size[0] - x), value));
        }
    }
}

const wick_advection_kernels WICK_KERNEL(wick_advection_kernels) = {carry_amounts, carry_velocity};
