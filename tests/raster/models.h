// Models made by hand, for the scenes of scene.h.
#ifndef WICK_TESTS_RASTER_MODELS_H
#define WICK_TESTS_RASTER_MODELS_H

#include "draw/model.h"
#include "raster/strips.h"

// The square from -1 to 1 in x and y, in `side` × `side` cells. `roughness` moves its inner vertices within their
// cells, and `relief` off its plane. The texture repeats `repeats` times each way.
typedef struct sheet {
    int side;
    float roughness, relief, repeats;
    bool colorful;
    const wick_texture *texture;
} sheet;

static inline wick_model *sheet_model(sheet shape)
{
    const int side = shape.side, row = side + 1;
    wick_vertex *vertices = calloc((size_t)row * row, sizeof *vertices);
    uint32_t *indices = calloc((size_t)side * side, 6 * sizeof *indices), *next = indices, random = 1;
    assert_true(vertices && indices);
    for (int i = 0; i < row * row; i++) {
        const int x = i % row, y = i / row;
        float jolt = x % side && y % side ? 0.2f * shape.roughness : 0;
        float u = ((float)x + random_between(&random, -jolt, jolt)) / (float)side;
        float v = ((float)y + random_between(&random, -jolt, jolt)) / (float)side;
        float z = random_between(&random, -shape.relief, shape.relief);
        vertices[i] = (wick_vertex){{2 * u - 1, 2 * v - 1, z}, {z, -z, 1}, u * shape.repeats, v * shape.repeats, {0}};
        for (int channel = 0; channel < 3; channel++) {
            vertices[i].color[channel] = shape.colorful ? (uint8_t)random_between(&random, 60, 255) : 255;
        }
        const int corners[6] = {i, i + 1, i + row, i + row + 1, i + row, i + 1};
        for (int corner = 0; corner < 6 && x < side && y < side; corner++) {
            *next++ = (uint32_t)corners[corner];
        }
    }
    wick_part part = {vertices, (size_t)row * row, indices, 2 * (size_t)side * side, {1, 1, 1}, shape.texture};
    wick_model *model = wick_model_create(&part, 1, NULL, NULL);
    assert_non_null(model);
    free(vertices);
    free(indices);
    return model;
}

// In both of the scenes' projections, the distance is z.
static inline void scene_set_solids(scene *stage, const wick_solid *solids, size_t count)
{
    stage->list.solids = solids;
    stage->list.solid_count = count;
    stage->list.projection.depth[2] = 1;
}

static inline void assert_same_everywhere(scene *stage)
{
    const size_t bytes = 4 * (size_t)stage->width * stage->height;
    uint8_t *expected = malloc(bytes);
    assert_non_null(expected);
    scene_draw_with(stage, &(wick_raster_def){.isa = WICK_ISA_SCALAR});
    memcpy(expected, stage->pixels, bytes);
    wick_thread_pool *pool = wick_thread_pool_create(3, NULL, NULL);
    for (int isa = WICK_ISA_SSE2; isa < WICK_ISA_COUNT; isa++) {
        if (wick_isa_supported((wick_isa)isa)) {
            scene_draw_with(stage, &(wick_raster_def){.isa = (wick_isa)isa, .tasks = wick_thread_pool_tasks(pool)});
            assert_memory_equal(stage->pixels, expected, bytes);
        }
    }
    wick_thread_pool_destroy(pool);
    free(expected);
}

#endif
