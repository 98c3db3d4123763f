#include "heat_floor.h"

#include "base/lanes_table.h"
#include "heat/rows.h"

static void frame(heat_floor grids, bool streams)
{
    const heat_floor local = grids;
    for (size_t i = 0; i < local.count; i += WICK_BYTE_LANES) {
        wick_heat_fetch_ahead(local.next + i);
        wick_heat_fetch_ahead(local.cells + i);
        wick_heat_fetch_ahead(local.cooling + i);
        wick_vb_store(local.next + i, wick_vb_take(wick_vb_load(local.cells + i), wick_vb_load(local.cooling + i)));
    }
    for (size_t i = 0; i < local.count; i += sizeof(wick_vu)) {
        wick_vu cells;
        memcpy(&cells, local.next + i, sizeof cells);
        WICK_UNROLL
        for (size_t part = 0; part < 4; part++) {
            uint8_t *to = local.pixels + 4 * i + part * sizeof cells;
            if (streams) {
                wick_vu_stream(to, cells);
            } else {
                memcpy(to, &cells, sizeof cells);
            }
        }
    }
    wick_stream_finish();
}

const heat_floor_kernels WICK_KERNEL(heat_floor_kernels) = {frame};
