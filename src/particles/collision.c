// The parts of colliding that go one particle at a time. particles/flights.h explains the rest.
#include "base/sort.h"
#include "effect/table_rows.h"
#include "particles/flights.h"
#include "particles/happenings.h"

static int index_of(const wick_flights *flights, int i)
{
    return (int)flights->rows[WICK_FLIGHT_INDEX][i];
}

static void write_vector(const wick_sweep *sweep, wick_column x, int index, wick_vf3 value)
{
    wick_vf3_store_rows(wick_sweep_column(sweep, x) + index, sweep->layer->storage.layout.stride, value);
}

// It is given a little more life than it is due, or its death could fall in a tick that is over. To make up for that
// it is held back a little, so that it never dies behind the surface.
void wick_flight_end(const wick_flights *flights, int i, bool killed)
{
    const wick_sweep *sweep = flights->sweep;
    int index = index_of(flights, i);
    float earlier = flights->rows[WICK_FLIGHT_LEFT][i];
    float age = wick_sweep_column(sweep, WICK_COLUMN_AGE)[index] * sweep->layer->base.stage->tick_seconds;
    float error = age * WICK_AGE_ERROR + WICK_CLOCK_ERROR;
    wick_vf3 place = wick_flight_vector(flights, WICK_FLIGHT_FROM, i),
             drift = wick_drift_to(flights, i, place, earlier);
    if (flights->round == 0) {
        drift = wick_vf3_load_rows(wick_sweep_column(sweep, WICK_COLUMN_DRIFT_X) + index,
                                   sweep->layer->storage.layout.stride);
    }
    write_vector(sweep, WICK_COLUMN_X, index, wick_vf3_step(place, drift, WICK_MAX(earlier - 2 * error, 0)));
    write_vector(sweep, WICK_COLUMN_VX, index, wick_flight_vector(flights, WICK_FLIGHT_VELOCITY, i));
    write_vector(sweep, WICK_COLUMN_DRIFT_X, index, drift);
    float *life = wick_sweep_column(sweep, WICK_COLUMN_LIFE) + index;
    if (killed) {
        *life = WICK_MIN(*life, age - earlier + error);
    }
}

void wick_flight_report(const wick_flights *flights, int i, const wick_placed_collider *placed, float earlier,
                        wick_hit *hit)
{
    const wick_sweep *sweep = flights->sweep;
    hit->contact = placed->contact;
    if (!hit->contact.name[0]) {
        const char *type = wick_collider_table.group.types[placed->obstacle.type];
        memcpy(hit->contact.name, type, strlen(type) + 1);
    }
    wick_particles_add_hit(sweep->layer, sweep->block, sweep->first + index_of(flights, i), earlier, hit);
}

// Puts a sweep's hits in birth order, since the order that they were found in depends on how particles are batched.
static void order_hits(const wick_sweep *sweep, size_t first)
{
    wick_particles *layer = sweep->layer;
    wick_services *services = layer->base.stage->services;
    wick_hit *hits = (wick_hit *)layer->hits.data + first;
    size_t count = layer->hit_count - first;
    if (!wick_buffer_reserve_amply(&services->sort_scratch, 2 * count, sizeof(wick_sort_item), &services->allocator)) {
        return;
    }
    wick_sort_item *items = services->sort_scratch.data;
    uint32_t first_id = wick_vu_load((const uint32_t *)wick_sweep_column(sweep, WICK_COLUMN_ID));
    for (size_t i = 0; i < count; i++) {
        items[i] = (wick_sort_item){(uint32_t)(hits[i].id - first_id), i};
    }
    items += wick_sort(items, count) - items;
    for (size_t i = 0; i < count; i++) {
        if (items[i].index == i) {
            continue;
        }
        wick_hit displaced = hits[i];
        for (size_t at = i, source = items[i].index; source != at; at = source, source = items[at].index) {
            hits[at] = source == i ? displaced : hits[source];
            items[at].index = at;
        }
    }
}

void wick_sweep_collide(const wick_sweep *sweep)
{
    const wick_particles *layer = sweep->layer;
    size_t first_hit = layer->hit_count;
    wick_collision_kernels_for(layer->base.stage->services->isa)->collide(sweep, wick_particles_note_hits(layer));
    if (layer->hit_count > first_hit + 1) {
        order_hits(sweep, first_hit);
    }
}
