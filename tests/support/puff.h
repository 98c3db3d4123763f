// A draw list with a hand-made volume: a lumpy ball of smoke with a fire in it, 2 units high, around the origin.
#ifndef WICK_TESTS_SUPPORT_PUFF_H
#define WICK_TESTS_SUPPORT_PUFF_H

#include "draw/palette.h"
#include "support/lists.h"

#define PUFF_SIDE 24

typedef struct puff {
    scene world;
    wick_volume volume;
    wick_batch batches[4]; // The volume, and then the world's own.
    wick_draw_list list;
    uint16_t cells[4 * (PUFF_SIDE * PUFF_SIDE * PUFF_SIDE + 1)];
} puff;

// Its gas reaches the sides of its box. `depth` is at most PUFF_SIDE.
static inline void puff_fill(puff *self, int depth)
{
    const int width = PUFF_SIDE - 3;
    const float cell = 2.0f / PUFF_SIDE;
    const wick_vec3 corner = {-0.5f * cell * (float)width, -1, -0.5f * cell * (float)depth};
    for (int i = 0; i < width * PUFF_SIDE * depth; i++) {
        const int column = i % width, row = i / width % PUFF_SIDE, slab = i / width / PUFF_SIDE;
        const float x = corner.x + cell * ((float)column + 0.5f), y = corner.y + cell * ((float)row + 0.5f),
                    z = corner.z + cell * ((float)slab + 0.5f);
        const float ball = fmaxf(1 - x * x - y * y - z * z + 0.2f * sinf(7 * x + 3 * z) * cosf(6 * y), 0);
        const uint32_t halves[2] = {
            wick_vf_to_halves(ball * fmaxf(2 - 3 * y + x, 0), ball),
            wick_vf_to_halves(ball * (0.5f + 0.4f * y) * (depth > 1 ? 0.5f : 3), 0.5f + 0.5f * y)};
        for (int channel = 0; channel < 4; channel++) {
            self->cells[4 * i + channel] = (uint16_t)(halves[channel / 2] >> channel % 2 * 16);
        }
    }
    self->volume.width = width;
    self->volume.height = PUFF_SIDE;
    self->volume.depth = depth;
    self->volume.corner = corner;
    self->volume.axes[0].x = self->volume.axes[1].y = self->volume.axes[2].z = cell;
}

static inline const wick_draw_list *puff_draw(puff *self, wick_camera camera)
{
    self->list = *scene_draw(&self->world, &camera);
    self->batches[0] = (wick_batch){.type = WICK_BATCH_VOLUME, .volume = &self->volume};
    for (size_t i = 0; i < self->list.batch_count; i++) {
        self->batches[1 + i] = self->list.batches[i];
    }
    self->list.batches = self->batches;
    self->list.batch_count++;
    return &self->list;
}

// A gray block stands in the puff's left side, and a blue sprite lies over its right.
static inline puff *puff_create(void)
{
    puff *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->world = scene_at("{'wick': 1, 'ambient': 0.3, "
                           "'scene': [{'mesh': 'cube', 'position': [-0.8, -0.3, 0.1], 'scale': [1.2, 0.6, 0.9]}], "
                           "'layers': [{'type': 'particles', 'name': 'a', " ONE
                           "'life': 9, 'speed': 0, 'size': 0.8, 'position': [0.6, 0, 0], 'texture': 'disc', "
                           "'blend': 'alpha', 'color': '#3060ff'}]}",
                           0.1);
    self->volume = (wick_volume){.cells = self->cells,
                                 .step = 0.6f,
                                 .waves = {{0.1f, 0.03f, 0, 0.2f},
                                           {0, 0.11f, 0.04f, 0.5f},
                                           {0.05f, 0, 0.09f, 0.7f},
                                           {0.02f, 0.2f, 0.1f, 0.1f},
                                           {0.21f, 0.03f, -0.1f, 0.4f},
                                           {0.1f, -0.19f, 0.02f, 0.9f}},
                                 .warp = 0.8f,
                                 .flame = 0.3f,
                                 .core = 0.2f,
                                 .embers = 0.3f,
                                 .softness = 0.05f,
                                 .brightness = 8,
                                 .palette = wick_palette_create_stock(0, NULL, NULL),
                                 .clearing = 0.02f,
                                 .shaded = {0.02f, 0.03f, 0.05f},
                                 .sunlit = {0.4f, 0.35f, 0.3f}};
    puff_fill(self, PUFF_SIDE - 5);
    puff_draw(self, wick_camera_perspective((wick_vec3){1, 1, 3.5f}, (wick_vec3){0}, 40));
    return self;
}

static inline void puff_destroy(puff *self)
{
    wick_palette_release((wick_palette *)self->volume.palette);
    scene_end(&self->world);
    free(self);
}

#endif
