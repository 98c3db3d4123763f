// Volumes through OpenGL, against the CPU renderer's.
#include "base/srgb.h"
#include "gl/outputs.h"
#include "gl/side_by_side.h"
#include "support/puff.h"

#define AGREEMENT 40

TEST(a_volume_agrees_in_every_output)
{
    puff *gas = puff_create();
    assert_agrees(&((pair *)*state)->host, &gas->list, AGREEMENT, "a deep volume");
    puff_fill(gas, 1);
    assert_agrees(&((pair *)*state)->host, &gas->list, AGREEMENT, "a flat volume");
    puff_destroy(gas);
}

TEST(a_volume_agrees_from_anywhere)
{
    puff *gas = puff_create();
    const wick_vec3 middle = {0};
    assert_pair_agrees(*state, puff_draw(gas, wick_camera_perspective((wick_vec3){0.3f, 0.4f, 0.5f}, middle, 90)),
                       AGREEMENT, "from inside");
    assert_pair_agrees(*state, puff_draw(gas, wick_camera_orthographic((wick_vec3){0, 0, -3}, middle, 2.5f)), AGREEMENT,
                       "along an axis");
    gas->volume.corner.x = -gas->volume.corner.x;
    gas->volume.axes[0].x = -gas->volume.axes[0].x;
    assert_pair_agrees(*state, puff_draw(gas, wick_camera_perspective((wick_vec3){-2, 2, 1}, middle, 50)), AGREEMENT,
                       "mirrored");
    puff_destroy(gas);
}

TEST(volumes_of_changing_sizes_keep_their_place_in_the_list)
{
    pair *self = *state;
    puff *gas = puff_create();
    pair_draw_gl(self, &gas->list, 0);
    wick_volume other = gas->volume, unseen = gas->volume;
    other.depth = 9;
    other.corner.x += 0.7f;
    other.palette = wick_palette_create_stock(2, NULL, NULL);
    unseen.corner.y += 100;
    const wick_batch batches[] = {{.type = WICK_BATCH_VOLUME, .volume = &unseen},
                                  {.type = WICK_BATCH_VOLUME, .volume = &other},
                                  gas->batches[1],
                                  gas->batches[0]};
    gas->list.batches = batches;
    gas->list.batch_count = WICK_COUNT_OF(batches);
    assert_pair_agrees(self, &gas->list, AGREEMENT, "two volumes around a sprite");

    const size_t calls = self->host.memory.calls;
    other.depth = 5;
    pair_draw_gl(self, &gas->list, 0);
    assert_int_equal(self->host.memory.calls, calls);
    wick_palette_release((wick_palette *)other.palette);
    puff_destroy(gas);
}

// The host has a wall at z = 0, which leaves only the near half of the cells.
TEST(the_hosts_depth_cuts_a_volume)
{
    pair *self = *state;
    puff *gas = puff_create();
    puff_fill(gas, 16);
    wick_camera camera = wick_camera_orthographic((wick_vec3){0, 0, 3}, (wick_vec3){0}, 2.5f);
    camera.near_distance = 1;
    camera.far_distance = 5;
    puff_draw(gas, camera);
    gas->list.batch_count = 1;
    gas->list.solid_count = 0;
    gas->volume.warp = 0;
    gas->volume.step = 0.25f;

    GLuint texture;
    GL(GENTEXTURES, GenTextures)(1, &texture);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, texture);
    GL(TEXSTORAGE2D, TexStorage2D)(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT24, WIDTH, HEIGHT);
    stage_add_framebuffer(GL_RGBA8, 0);
    GL(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D)(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_DEPTH, 0, (const float[1]){0.5f});
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_COLOR, 0, (const float[4]){0, 0, 0, 1});
    stage_draw(&self->host, &gas->list, (wick_gl_target){.output = WICK_GL_OVER_PICTURE});
    static picture by_buffer;
    stage_read(&by_buffer);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, self->host.framebuffer);
    pair_draw_gl(self, &gas->list, texture);
    assert_true(likeness(&by_buffer, &self->gpu) > 60);
    pair_draw_cpu(self, &gas->list);
    assert_true(pair_compare(self) < AGREEMENT);

    gas->volume.depth = 8;
    gas->volume.cells += 4 * 8 * gas->volume.width * gas->volume.height;
    gas->volume.corner.z = 0;
    pair_draw_cpu(self, &gas->list);
    assert_true(pair_compare(self) > AGREEMENT);
    puff_destroy(gas);
}

TEST(linear_output_gets_the_light_and_the_coverage)
{
    pair *self = *state;
    puff *gas = puff_create();
    gas->list.post = (wick_post){.exposure = 1, .tonemap = WICK_TONEMAP_NONE};
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_COLOR, 0, (const float[4]){0, 0, 1, 1});
    stage_draw(&self->host, &gas->list, (wick_gl_target){.output = WICK_GL_LINEAR});
    stage_read(&self->gpu);
    draw_on_cpu(&gas->list, (wick_gl_target){.background = {0, 0, 255}}, &self->cpu);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            for (int channel = 0; channel < 3; channel++) {
                uint8_t *value = &self->cpu.at[y][x][channel];
                *value = (uint8_t)lroundf(255 * wick_srgb_to_linear((float)*value / 255));
            }
        }
    }
    assert_true(likeness(&self->cpu, &self->gpu) > AGREEMENT);
    puff_destroy(gas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_volume_agrees_in_every_output),
        cmocka_unit_test(a_volume_agrees_from_anywhere),
        cmocka_unit_test(volumes_of_changing_sizes_keep_their_place_in_the_list),
        cmocka_unit_test(the_hosts_depth_cuts_a_volume),
        cmocka_unit_test(linear_output_gets_the_light_and_the_coverage),
    };
    return cmocka_run_group_tests(tests, pair_open_gles, pair_close);
}
