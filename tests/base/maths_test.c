#include "base/lanes_pack.h"
#include "base/noise.h"
#include "base/radix.h"
#include "base/random.h"
#include "base/sort.h"
#include "space/decay.h"
#include "support/scene.h"

#define SAMPLES 100000

TEST(functions_match_libm_to_float_precision)
{
    for (int i = 0; i < SAMPLES; i++) {
        float x = (float)(i - SAMPLES / 2.0) * 4e-4f;
        assert_near(wick_sin(x), sin(x * 2 * M_PI), 4e-7);
        assert_near(wick_cos(x), cos(x * 2 * M_PI), 4e-7);
        assert_near(wick_exp2(x) / exp2(x), 1, 3e-7);
        assert_near(wick_log(exp2f(x)), log((double)exp2f(x)), 2e-6);
        assert_near(wick_vf_floor(x), floorf(x), 0);
        assert_near(wick_vf_round(x), rintf(x), 0);
    }
}

TEST(decay_is_accurate_on_both_sides_of_its_seam)
{
    for (int i = 0; i < 1200; i++) {
        double z = (float)(1e-4 * pow(1.012, i));
        wick_decay decay = wick_decay_over((float)z);
        assert_near(decay.keep, exp(-z), 2e-7);
        assert_near(decay.mean, -expm1(-z) / z, 5e-7);
        assert_near(decay.drift, (1 + expm1(-z) / z) / z, 2e-6);
    }
}

TEST(every_half_float_survives_a_round_trip_and_ties_go_to_even)
{
    for (uint32_t half = 0; half < 0x7bff; half++) {
        float value = wick_vf_from_half(half), next = wick_vf_from_half(half + 1);
        assert_near(value, half < 1024 ? ldexp(half, -24) : ldexp(1024 + half % 1024, (int)(half / 1024) - 25), 0);
        assert_int_equal(wick_vf_to_halves(value, (value + next) / 2), half | (half + half % 2) << 16);
    }
}

TEST(noise_has_unit_deviation_is_smooth_and_repeats_with_its_period)
{
    double sum = 0, squares = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t key = wick_scramble(i);
        float x = 99 * wick_random(key, 0), y = (float)(i % 512) / 64, z = 99 * wick_random(key, 1);
        float value = wick_noise(x, y, z, 5, 7);
        sum += value;
        squares += value * value;
        assert_near(wick_noise(x, y - 10, z, 5, 7), value, 0);
        assert_near(wick_noise(x + 0.001f, y + 0.001f, z - 0.001f, 5, 7), value, 0.03);
    }
    assert_near(sum / SAMPLES, 0, 0.02);
    assert_near(sqrt(squares / SAMPLES), 1, 0.02);
}

TEST(sorting_is_stable)
{
    wick_sort_item items[200];
    for (size_t count = 0; count <= 100; count++) {
        for (size_t i = 0; i < count; i++) {
            items[i] = (wick_sort_item){wick_scramble((uint32_t)(i + 100 * count)) % 9, i};
        }
        const wick_sort_item *sorted = wick_sort(items, count);
        for (size_t i = 1; i < count; i++) {
            assert_true(sorted[i - 1].key * 1000 + sorted[i - 1].index < sorted[i].key * 1000 + sorted[i].index);
        }
    }
}

TEST(keys_that_crowd_beside_a_far_one_are_sorted_stably)
{
    enum {
        MOST = 6000
    };
    static uint32_t keys[MOST], order[MOST], spare[MOST];
    for (uint32_t count = 1; count <= MOST; count += count / 2 + 1) {
        for (int crowding = 0; crowding < 32; crowding += 3) {
            uint64_t sum = 0;
            for (uint32_t i = 0; i < count; i++) {
                keys[i] = i == count / 2 ? UINT32_MAX : wick_scramble(i + count) >> crowding;
            }
            wick_radix_sort(keys, count, (wick_key_span){0, UINT32_MAX}, order, spare);
            for (uint32_t i = 1; i < count; i++) {
                assert_true(((uint64_t)keys[order[i - 1]] << 32 | order[i - 1]) <
                            ((uint64_t)keys[order[i]] << 32 | order[i]));
                sum += order[i];
            }
            assert_int_equal(sum + order[0], (uint64_t)count * (count - 1) / 2);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_match_libm_to_float_precision),
        cmocka_unit_test(decay_is_accurate_on_both_sides_of_its_seam),
        cmocka_unit_test(every_half_float_survives_a_round_trip_and_ties_go_to_even),
        cmocka_unit_test(noise_has_unit_deviation_is_smooth_and_repeats_with_its_period),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(keys_that_crowd_beside_a_far_one_are_sorted_stably),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
