// What must hold after any sequence of calls.
#ifndef WICK_TESTS_FUZZ_API_CHECKS_H
#define WICK_TESTS_FUZZ_API_CHECKS_H

#include "base/vec3.h"
#include "fuzz/api_host.h"

static inline bool ran_out(const api_host *host)
{
    return host->memory.failures > host->failures_before;
}

// A call that fails says why, and one that succeeds leaves the error alone. Returns `done`.
static inline bool check_outcome(api_host *host, bool done)
{
    TRACE(host, " -> %s", done ? "done" : host->error.message);
    REQUIRE(host, done == (host->error.status == WICK_OK));
    REQUIRE(host, done == (host->error.message[0] == 0));
    REQUIRE(host, host->error.status != WICK_ERROR_MEMORY || ran_out(host));
    host->error.status = WICK_OK;
    host->error.message[0] = 0;
    return done;
}

static inline bool are_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; numbers && i < count; i++) {
        if (!isfinite(numbers[i])) {
            return false;
        }
    }
    return true;
}

static inline bool are_finite_halves(const uint16_t *halves, size_t count)
{
    for (size_t i = 0; halves && i < count; i++) {
        if ((halves[i] & 0x7c00) == 0x7c00) {
            return false;
        }
    }
    return true;
}

static inline bool are_finite_vectors(const wick_vec3 *vectors, size_t count)
{
    return are_finite((const float *)vectors, 3 * count);
}

static inline void check_batch(api_host *host, const wick_batch *batch)
{
    size_t count = batch->count;
    REQUIRE(host, are_finite(batch->x, count) && are_finite(batch->y, count) && are_finite(batch->z, count));
    REQUIRE(host, are_finite(batch->size, count) && are_finite(batch->height, count));
    REQUIRE(host, are_finite(batch->rotation, count) && are_finite(batch->frame, count));
    REQUIRE(host, are_finite(batch->stretch_x, count) && are_finite(batch->stretch_y, count) &&
                      are_finite(batch->stretch_z, count));
    REQUIRE(host, are_finite(batch->side_x, count) && are_finite(batch->side_y, count) &&
                      are_finite(batch->side_z, count) && are_finite(batch->along, count));
    REQUIRE(host, are_finite(batch->heat, count) && are_finite(batch->age, count));
    REQUIRE(host, are_finite(batch->source_x, count) && are_finite(batch->source_z, count));
    REQUIRE(host, are_finite_halves(batch->color, 4 * count));
    const wick_grid *grid = batch->grid;
    REQUIRE(host, !grid || are_finite_vectors((wick_vec3[]){grid->corner, grid->across, grid->down}, 3));
    const wick_volume *volume = batch->volume;
    if (volume) {
        REQUIRE(host, wick_vec3_is_finite(volume->corner) && are_finite_vectors(volume->axes, 3));
        REQUIRE(host, are_finite_halves(volume->cells, (size_t)4 * volume->width * volume->height * volume->depth));
    }
}

static inline void check_list(api_host *host, const wick_draw_list *list)
{
    REQUIRE(host, list->status != WICK_ERROR_MEMORY || ran_out(host));
    REQUIRE(host, list->status == WICK_OK || list->batch_count + list->light_count + list->solid_count == 0);
    size_t sprites = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        REQUIRE(host, i == 0 || list->batches[i - 1].order <= list->batches[i].order);
        check_batch(host, &list->batches[i]);
        sprites += list->batches[i].count;
    }
    REQUIRE(host, sprites == list->sprite_count);
    for (size_t i = 0; i < list->light_count; i++) {
        const wick_light *light = &list->lights[i];
        REQUIRE(host, are_finite_vectors((wick_vec3[]){light->position, light->color}, 2) && isfinite(light->radius));
    }
    for (size_t i = 0; i < list->solid_count; i++) {
        const wick_solid *solid = &list->solids[i];
        REQUIRE(host, wick_vec3_is_finite(solid->position) && are_finite_vectors(solid->axes, 3));
        REQUIRE(host, are_finite_vectors((wick_vec3[]){solid->color, solid->glow, solid->ambient}, 3));
        REQUIRE(host, solid->first_light + solid->light_count <= list->light_count);
    }
}

static inline void check_flat_frame(api_host *host, const wick_flat_frame *frame)
{
    for (size_t i = 0; i < frame->run_count; i++) {
        const wick_flat_run *run = &frame->runs[i];
        REQUIRE(host, run->image >= 0 && (size_t)run->image < frame->image_count);
        for (int k = 0; k < run->index_count; k++) {
            REQUIRE(host, run->indices[k] < run->vertex_count);
        }
        for (const wick_flat_vertex *at = run->vertices; at < run->vertices + run->vertex_count; at++) {
            REQUIRE(host, are_finite((float[]){at->x, at->y, at->u, at->v}, 4));
        }
    }
}

static inline void check_events(api_host *host)
{
    size_t count;
    const wick_event *events = wick_world_events(host->world, &count);
    for (size_t i = 0; i < count; i++) {
        const wick_event *event = &events[i];
        REQUIRE(host, are_finite_vectors((wick_vec3[]){event->position, event->velocity, event->normal}, 3));
        REQUIRE(host, i == 0 || event[-1].instance != event->instance || event[-1].time <= event->time);
    }
}

static inline void check_particle(const wick_particle *particle, void *user)
{
    const wick_color *color = &particle->color;
    REQUIRE(user, wick_vec3_is_finite(particle->position) && wick_vec3_is_finite(particle->velocity));
    REQUIRE(user, are_finite((float[]){particle->size, color->r, color->g, color->b, color->a}, 5));
    REQUIRE(user, isfinite(particle->age) && isfinite(particle->life));
}

static inline uint64_t hash_setting(uint64_t hash, wick_setting setting)
{
    hash = wick_hash_add(hash, (uint64_t)setting.type << 32 | (uint32_t)setting.count);
    if (setting.type == WICK_SETTING_NUMBER) {
        hash = wick_hash_bytes(hash, &setting.as.number, sizeof setting.as.number);
    } else if (setting.type == WICK_SETTING_TEXT) {
        hash = wick_hash_bytes(hash, setting.as.text, strlen(setting.as.text));
    } else if (setting.type == WICK_SETTING_COLOR || setting.type == WICK_SETTING_FLAG) {
        hash = wick_hash_add(hash, setting.type == WICK_SETTING_COLOR ? setting.as.color : setting.as.flag);
    }
    for (int i = 0; i < setting.count; i++) {
        hash = hash_setting(hash, wick_setting_item(setting, i));
    }
    return hash;
}

#endif
