#include "hosts.h"

#include <math.h>
#include <stdlib.h>

#include "bench.h"

#define SMALL_SIDE 23
#define LARGE_SIDE 224
#define SPHERES 200
#define GROUND_WIDTH 16.0f

static void require(bool done, const wick_error *error)
{
    if (!done) {
        die("%s", error->message);
    }
}

static wick_triangles make_ground(int side, float phase)
{
    size_t corners = (size_t)side + 1, cells = (size_t)side * (size_t)side;
    wick_vec3 *positions = allocate_or_die(corners * corners, sizeof *positions);
    uint32_t *indices = allocate_or_die(6 * cells, sizeof *indices);
    for (size_t i = 0; i < corners * corners; i++) {
        size_t row = i / corners;
        float x = ((float)(i % corners) / (float)side - 0.5f) * GROUND_WIDTH;
        float z = ((float)row / (float)side - 0.5f) * GROUND_WIDTH;
        positions[i] = (wick_vec3){x, 0.4f * sinf(x + phase) * cosf(z) - 2, z};
    }
    for (size_t i = 0; i < 6 * cells; i++) {
        const size_t steps[] = {0, corners, 1, 1, corners, corners + 1};
        indices[i] = (uint32_t)(i / 6 + i / 6 / (size_t)side + steps[i % 6]);
    }
    return (wick_triangles){positions, corners * corners, indices, 2 * cells};
}

static void give_ground(scene *stage, int side)
{
    wick_triangles ground = make_ground(side, (float)stage->seconds);
    wick_error error;
    require(wick_set_mesh(stage->world, stage->id, NULL, ground, &error), &error);
    free((void *)ground.positions);
    free((void *)ground.indices);
}

void give_small_mesh(scene *stage)
{
    give_ground(stage, SMALL_SIDE);
}

void give_large_mesh(scene *stage)
{
    give_ground(stage, LARGE_SIDE);
}

void animate_small_mesh(scene *stage)
{
    give_small_mesh(stage);
}

void move_steadily(scene *stage)
{
    wick_move(stage->world, stage->id, (wick_vec3){cosf((float)stage->seconds), 0, sinf((float)stage->seconds)});
}

void turn_steadily(scene *stage)
{
    move_steadily(stage);
    wick_rotate(stage->world, stage->id, wick_rotation((wick_vec3){0.2f, 1, 0}, 90 * (float)stage->seconds));
}

void emit_by_call(scene *stage)
{
    wick_error error;
    for (int i = 0; i < 10; i++) {
        require(wick_emit(stage->world, stage->id, "main", 83, &(wick_vec3){0.1f * (float)i, 0, 0}, &error), &error);
    }
}

// Each blend begins as the last one ends.
void swing_states(scene *stage)
{
    long frame = lround(stage->seconds / FRAME_SECONDS);
    wick_error error;
    if (frame % 60 == 0) {
        require(wick_set_state(stage->world, stage->id, frame % 120 == 0 ? "hot" : NULL, 1, &error), &error);
    }
}

void add_wind(scene *stage)
{
    wick_error error;
    require(wick_add_wind(stage->world, (wick_vec3){2, 0, 0}, 1, NULL, &error), &error);
}

void add_vortex(scene *stage)
{
    wick_error error;
    stage->influence = wick_add_field(stage->world, wick_text("vortex"), NULL, &error);
    require(stage->influence, &error);
}

void add_sphere(scene *stage)
{
    wick_error error;
    stage->influence = wick_add_collider(stage->world, wick_text("sphere"), NULL, &error);
    require(stage->influence, &error);
}

void move_influence(scene *stage)
{
    wick_move(stage->world, stage->influence, (wick_vec3){sinf(2 * (float)stage->seconds), 1, 0});
}

void add_vortices(scene *stage)
{
    for (int i = 0; i < SCENE_CROWD; i++) {
        add_vortex(stage);
        stage->crowd[i] = stage->influence;
    }
}

void move_vortices(scene *stage)
{
    for (int i = 0; i < SCENE_CROWD; i++) {
        float angle = (float)stage->seconds + (float)i;
        wick_move(stage->world, stage->crowd[i], (wick_vec3){4 * cosf(angle), -0.2f * (float)i, 4 * sinf(angle)});
    }
}

// The last is `influence`.
void add_spheres(scene *stage)
{
    for (int i = 0; i < SPHERES; i++) {
        div_t place = div(i, 14);
        add_sphere(stage);
        wick_teleport(stage->world, stage->influence,
                      (wick_vec3){4.0f * (float)(place.rem - 7), -4, 4.0f * (float)(place.quot - 7)});
    }
}

void hear_collisions(scene *stage)
{
    wick_set_events(stage->world, stage->id, WICK_EVENT_COLLISION);
}

void hear_lives(scene *stage)
{
    wick_set_events(stage->world, stage->id, WICK_EVENT_BIRTH | WICK_EVENT_DEATH | WICK_EVENT_FINISHED);
}

void limit_budget(scene *stage)
{
    wick_world_set_budget(stage->world, 110000);
}
