#include "draw/texture.h"

#include "base/random.h"
#include "support/allocator.h"
#include "support/test.h"

static double read_texel(const wick_mipmaps *mipmaps, int index, int x, int y, int channel)
{
    const wick_mipmap *level = &mipmaps->levels[index];
    return (level->words[(y * (level->width + 1) + x) * mipmaps->channels + channel] & 0xffffU) /
           (double)WICK_TEXEL_ONE;
}

static void a_texture_keeps_its_own_copy_until_the_last_release(void **state)
{
    (void)state;
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    uint8_t pixels[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    wick_texture *texture = wick_texture_create((wick_image){2, 1, pixels}, 42, &allocator, NULL);
    pixels[0] = 9;
    wick_texture_release(wick_texture_retain(texture));
    assert_int_equal(wick_texture_get_type(texture), WICK_TEXTURE_IMAGE);
    assert_int_equal(wick_texture_handle(texture), 42);
    assert_int_equal(wick_texture_image(texture).width, 2);
    assert_memory_equal(wick_texture_image(texture).pixels, "\1\2\3\4\5\6\7\10", 8);
    wick_texture_release(texture);
    assert_int_equal(counter.live_bytes, 0);
}

static void mipmaps_mix_linear_light_and_ignore_the_color_of_clear_pixels(void **state)
{
    (void)state;
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 188, 255, 0, 255, 0, 0, 0, 0, 0, 0};
    wick_texture *texture = wick_texture_create((wick_image){2, 2, pixels}, 0, NULL, NULL);
    wick_color mean = wick_texture_mipmaps(texture)->mean;
    assert_near(mean.r, 0.25, 1e-4);
    assert_near(mean.g, 0, 0);
    assert_near(mean.b, 0.50289 / 4, 1e-4);
    assert_near(mean.a, 0.5, 1e-4);
    wick_texture_release(texture);
}

static void every_level_has_the_images_mean_at_any_size(void **state)
{
    (void)state;
    static uint8_t pixels[WICK_MAX_TEXTURE_SIZE * 4];
    for (uint32_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)wick_scramble(i + 1);
    }
    const int sizes[][2] = {{1, 1}, {3, 5}, {101, 67}, {WICK_MAX_TEXTURE_SIZE, 1}, {1, WICK_MAX_TEXTURE_SIZE - 1}};
    for (size_t i = 0; i < WICK_COUNT_OF(sizes); i++) {
        int count = sizes[i][0] * sizes[i][1];
        double expected = 0;
        for (int pixel = 0; pixel < count; pixel++) {
            expected += pixels[4 * pixel + 3] / 255.0 / count;
        }
        wick_texture *texture = wick_texture_create((wick_image){sizes[i][0], sizes[i][1], pixels}, 0, NULL, NULL);
        const wick_mipmaps *mipmaps = wick_texture_mipmaps(texture);
        for (int index = 0; index < mipmaps->count; index++) {
            int width = mipmaps->levels[index].width, texels = width * mipmaps->levels[index].height;
            double sum = 0;
            for (int texel = 0; texel < texels; texel++) {
                sum += read_texel(mipmaps, index, texel % width, texel / width, 3);
            }
            assert_near(sum / texels, expected, 1e-4);
        }
        assert_near(mipmaps->mean.a, expected, 1e-4);
        wick_texture_release(texture);
    }
}

static uint64_t identity_of(wick_image image, uint64_t handle)
{
    wick_texture *texture = wick_texture_create(image, handle, NULL, NULL);
    uint64_t identity = wick_texture_identity(texture);
    wick_texture_release(texture);
    return identity;
}

static void identity_follows_pixels_shape_and_handle(void **state)
{
    (void)state;
    const uint8_t pixels[9] = {1};
    uint64_t identity = identity_of((wick_image){2, 1, pixels}, 0);
    assert_int_equal(identity_of((wick_image){2, 1, pixels}, 0), identity);
    assert_int_not_equal(identity_of((wick_image){1, 2, pixels}, 0), identity);
    assert_int_not_equal(identity_of((wick_image){2, 1, pixels + 1}, 0), identity);
    assert_int_not_equal(identity_of((wick_image){2, 1, pixels}, 1), identity);
    assert_int_not_equal(identity_of((wick_image){0}, 1), identity_of((wick_image){0}, 2));
}

static void bad_sizes_and_failed_allocations_are_errors(void **state)
{
    (void)state;
    const uint8_t pixels[4] = {0};
    wick_error error;
    assert_null(wick_texture_create((wick_image){0, 1, pixels}, 0, NULL, &error));
    assert_int_equal(error.status, WICK_ERROR_INVALID);
    assert_null(wick_texture_create((wick_image){1, WICK_MAX_TEXTURE_SIZE + 1, pixels}, 0, NULL, &error));
    assert_int_equal(error.status, WICK_ERROR_LIMIT);
    assert_contains(error.message, "1x8193");

    for (size_t call = 1; call <= 3; call++) {
        allocation_counter counter = {.fail_at = call};
        wick_allocator allocator = counting_allocator(&counter);
        assert_null(wick_texture_create_stock(0, &allocator, &error));
        assert_int_equal(error.status, WICK_ERROR_MEMORY);
        assert_int_equal(counter.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_keeps_its_own_copy_until_the_last_release),
        cmocka_unit_test(mipmaps_mix_linear_light_and_ignore_the_color_of_clear_pixels),
        cmocka_unit_test(every_level_has_the_images_mean_at_any_size),
        cmocka_unit_test(identity_follows_pixels_shape_and_handle),
        cmocka_unit_test(bad_sizes_and_failed_allocations_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
