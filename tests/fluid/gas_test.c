// The gas solver against known answers.
#include <float.h>

#include "base/random.h"
#include "fluid/gases.h"

static const wick_gas_box everywhere = {{0, 0, 0}, {4096, 4096, 4096}};

static void step(wick_gas *gas, const wick_gas_rules *rules)
{
    wick_gas_step(gas, rules, wick_isa_best(), &alone);
}

typedef struct summary {
    double total, center[3];
    float peak;
} summary;

static summary summarize(const wick_gas *gas, wick_gas_amount amount)
{
    summary sum = {0};
    EACH_CELL (gas) {
        float value = gas->amounts[amount][wick_gas_index(gas, x, y, z)];
        const int place[3] = {x, y, z};
        sum.total += value;
        sum.peak = WICK_MAX(sum.peak, value);
        for (int axis = 0; axis < 3; axis++) {
            sum.center[axis] += value * (place[axis] + 0.5);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        sum.center[axis] /= sum.total;
    }
    return sum;
}

// Checks every value, and the occupied box. Returns the largest part of any velocity.
static float assert_sound(const wick_gas *gas)
{
    float fastest = 0;
    const wick_gas_box *box = &gas->occupied;
    EACH_CELL (gas) {
        bool inside = x >= box->low[0] && x < box->high[0] && y >= box->low[1] && y < box->high[1] &&
                      z >= box->low[2] && z < box->high[2];
        for (int i = 0; i < 3; i++) {
            float amount = gas->amounts[i][wick_gas_index(gas, x, y, z)];
            float speed = fabsf(gas->velocity[i][wick_gas_index(gas, x, y, z)]);
            if (!(amount == 0 || (inside && amount >= FLT_MIN && amount <= WICK_GAS_MAX_AMOUNT)) ||
                !(speed == 0 || (speed >= FLT_MIN && speed <= WICK_GAS_MAX_SPEED))) {
                fail_msg("cell %d, %d, %d has the amount %g and the speed %g", x, y, z, amount, speed);
            }
            fastest = WICK_MAX(fastest, speed);
        }
    }
    return fastest;
}

static double outflow(const wick_gas *gas, size_t index)
{
    double sum = 0;
    for (int axis = 0; axis < (gas->size[2] > 1 ? 3 : 2); axis++) {
        sum += gas->velocity[axis][index + gas->strides[axis]] - gas->velocity[axis][index];
    }
    return sum;
}

// The root of the sum of the squares, over the inner cells.
static double divergence(const wick_gas *gas)
{
    double squares = 0;
    int rim = gas->size[2] > 1;
    for (int z = rim; z < gas->size[2] - rim; z++) {
        for (int y = 1; y < gas->size[1] - 1; y++) {
            for (int x = 1; x < gas->size[0] - 1; x++) {
                double out = outflow(gas, wick_gas_index(gas, x, y, z));
                squares += out * out;
            }
        }
    }
    return sqrt(squares);
}

// The blob goes by the flow, or the domain goes the other way.
static void check_carrying(int depth, int steps, bool by_moving)
{
    wick_gas *gas = make(45, 40, depth);
    const float start[3] = {12, 28, depth > 1 ? 12 : 0.5f}, travel[3] = {19.3f, -15.6f, depth > 1 ? 6.4f : 0};
    wick_gas_rules rules = {.seconds = 1.0f / 60};
    for (int axis = 0; axis < 3; axis++) {
        rules.shift[axis] = by_moving ? -travel[axis] / (float)steps : 0;
        EACH_CELL (gas) {
            gas->velocity[axis][wick_gas_index(gas, x, y, z)] = by_moving ? 0 : travel[axis] * 60 / (float)steps;
        }
    }
    wick_gas_touch(gas, everywhere, wick_isa_best());
    add_blob(gas, WICK_GAS_SMOKE, start, 8, 1);
    summary before = summarize(gas, WICK_GAS_SMOKE);
    for (int i = 0; i < steps; i++) {
        step(gas, &rules);
    }
    summary after = summarize(gas, WICK_GAS_SMOKE);
    assert_float_equal(after.total / before.total, 1, 0.02);
    for (int axis = 0; axis < 3; axis++) {
        assert_float_equal(after.center[axis], start[axis] + travel[axis], 0.1);
    }
    assert_true(after.peak <= before.peak && after.peak > 0.8f * before.peak);
    assert_sound(gas);
    wick_gas_destroy(gas, NULL);
}

static void a_blob_in_a_uniform_flow_arrives_in_place_and_whole(void **state)
{
    (void)state;
    for (int steps = 1; steps <= 64; steps *= 4) {
        check_carrying(1, steps, false);
        check_carrying(31, steps, false);
    }
}

static void the_gas_stays_in_the_world_when_the_domain_moves(void **state)
{
    (void)state;
    check_carrying(1, 50, true);
    check_carrying(31, 7, true);
}

typedef enum disturbance {
    ROUGH,
    SMOOTH,
    DISTURBANCES
} disturbance;

// One step from rest, too short to carry anything, so that it is only the pressure solve.
static void check_pressure(int width, int height, int depth, disturbance kind)
{
    wick_gas *gas = make(width, height, depth);
    const float center[3] = {0.45f * (float)width, 0.4f * (float)height, 0.5f * (float)depth};
    EACH_CELL (gas) {
        size_t index = wick_gas_index(gas, x, y, z);
        gas->velocity[0][index] = kind == ROUGH ? wick_random((uint32_t)index, 0) : (float)x / (float)width;
        gas->velocity[1][index] = bump(away(gas, x, y, z, center, 0.3f * (float)height));
    }
    wick_gas_touch(gas, everywhere, wick_isa_best());
    double before = divergence(gas);
    step(gas, &(wick_gas_rules){.seconds = 1e-6f});
    double left = divergence(gas) / before;
    if (!(left <= 0.1)) {
        fail_msg("%dx%dx%d keeps %.3f of its divergence", width, height, depth, left);
    }
    wick_gas_destroy(gas, NULL);
}

static void the_pressure_solve_leaves_a_tenth_of_the_divergence_at_most(void **state)
{
    (void)state;
    for (disturbance kind = 0; kind < DISTURBANCES; kind++) {
        for (int size = 32; size <= 128; size++) {
            check_pressure(size, size, 1, kind);
        }
        check_pressure(32, 32, 32, kind);
        check_pressure(47, 47, 47, kind);
        check_pressure(33, 128, 21, kind);
        check_pressure(70, 41, 9, kind);
    }
    check_pressure(128, 128, 128, SMOOTH);
}

static void burning_makes_the_heat_smoke_and_volume_of_its_fuel(void **state)
{
    (void)state;
    wick_gas *gas = make(40, 40, 1);
    add_blob(gas, WICK_GAS_FUEL, (float[]){20, 20, 0.5f}, 8, 1);
    double fuel = summarize(gas, WICK_GAS_FUEL).total, flow = 0;
    step(gas, &(wick_gas_rules){.seconds = 0.01f, .burn_share = 25, .heat = 2, .soot = 3, .expansion = 0.5f});
    assert_float_equal(summarize(gas, WICK_GAS_FUEL).total / fuel, 0.75, 0.001);
    assert_float_equal(summarize(gas, WICK_GAS_TEMPERATURE).total / fuel, 0.25 * 2, 0.001);
    assert_float_equal(summarize(gas, WICK_GAS_SMOKE).total / fuel, 0.25 * 3, 0.001);
    for (int y = 1; y < 39; y++) {
        for (int x = 1; x < 39; x++) {
            flow += outflow(gas, wick_gas_index(gas, x, y, 0));
        }
    }
    assert_float_equal(flow * 0.01 / (fuel * 0.25 * 0.5), 1, 0.1);
    wick_gas_destroy(gas, NULL);
}

static void still_air_stays_still(void **state)
{
    (void)state;
    for (int depth = 1; depth <= 15; depth += 14) {
        wick_gas *gas = make(21, 18, depth);
        wick_gas_rules rules = fire(gas, 1.0f / 60);
        rules.updraft[1] = rules.fade = 0;
        add_solid_ball(gas, (float[]){16, 12, 7}, 3);
        assert_true(wick_gas_is_empty(gas));
        add_blob(gas, WICK_GAS_SMOKE, (float[]){7, 7, (float)depth / 2}, 4, 1);
        step(gas, &rules);
        summary before = summarize(gas, WICK_GAS_SMOKE);
        for (int i = 0; i < 50; i++) {
            step(gas, &rules);
        }
        assert_true(assert_sound(gas) == 0);
        assert_true(before.total > 1 && summarize(gas, WICK_GAS_SMOKE).total == before.total);
        wick_gas_destroy(gas, NULL);
    }
}

static void smoke_goes_around_a_solid_and_never_into_it(void **state)
{
    (void)state;
    for (int depth = 1; depth <= 20; depth += 19) {
        wick_gas *gas = make(24, 32, depth);
        const wick_gas_rules rules = fire(gas, 1.0f / 60);
        add_solid_ball(gas, (float[]){12, 16, 10}, 4.5f);
        double beyond = 0;
        for (int i = 0; i < 90; i++) {
            feed(gas);
            step(gas, &rules);
            EACH_CELL (gas) {
                size_t index = wick_gas_index(gas, x, y, z);
                float smoke = gas->amounts[WICK_GAS_SMOKE][index];
                if (gas->solid[index] && (smoke != 0 || gas->velocity[1][index] != 0 || outflow(gas, index) != 0)) {
                    fail_msg("gas is in the solid cell %d, %d, %d", x, y, z);
                }
                beyond += y > 22 ? smoke : 0;
            }
        }
        assert_true(beyond > 10);
        wick_gas_destroy(gas, NULL);
    }
}

static void a_sealed_room_keeps_its_smoke_and_stays_calm(void **state)
{
    (void)state;
    wick_gas *gas = make(32, 32, 1);
    const wick_gas_rules rules = fire(gas, 1.0f / 60);
    EACH_CELL (gas) {
        gas->solid[wick_gas_index(gas, x, y, z)] = x >= 8 && x <= 23 && y <= 16 && (x == 8 || x == 23 || y % 16 == 0);
    }
    gas->solids = (wick_gas_box){{8, 0, 0}, {24, 17, 1}};
    for (int i = 0; i < 1000; i++) {
        feed(gas);
        step(gas, &rules);
    }
    assert_true(assert_sound(gas) < 10 * 32);
    assert_true(gas->occupied.low[0] > 8 && gas->occupied.high[0] <= 23 && gas->occupied.high[1] <= 16);
    wick_gas_destroy(gas, NULL);
}

static void check_long_run(int width, int height, int depth, float tick_rate, int ticks)
{
    wick_gas *gas = make(width, height, depth);
    const wick_gas_rules rules = fire(gas, 1 / tick_rate);
    for (int i = 1; i <= ticks; i++) {
        feed(gas);
        step(gas, &rules);
        if (i % 50 == 0 && assert_sound(gas) > 10 * (float)height) {
            fail_msg("at %g ticks a second, tick %d reaches %g cells a second", tick_rate, i, assert_sound(gas));
        }
    }
    assert_false(wick_gas_is_empty(gas));
    wick_gas_destroy(gas, NULL);
}

static void a_fire_stays_bounded_for_10000_ticks_and_at_any_tick_rate(void **state)
{
    (void)state;
    check_long_run(16, 24, 1, 60, 10000);
    check_long_run(12, 16, 8, 60, 1000);
    for (int rate = 1; rate <= 1000; rate *= 10) {
        check_long_run(16, 24, 1, (float)rate, 1000);
        check_long_run(12, 16, 8, (float)rate, 200);
    }
}

static void a_fire_left_alone_ends_empty(void **state)
{
    (void)state;
    wick_gas *gas = make(16, 24, 1);
    wick_gas_rules rules = fire(gas, 0.1f);
    rules.updraft[1] = 0;
    feed(gas);
    for (int i = 0; i < 600; i++) {
        step(gas, &rules);
    }
    assert_true(wick_gas_is_empty(gas));
    assert_true(assert_sound(gas) < 1e-6f);
    wick_gas_destroy(gas, NULL);
}

static void push_wildly(void *context, const wick_gas_run *run)
{
    const float *values = context;
    for (int i = 0; i < run->count; i++) {
        run->acceleration[i % 3][i] = values[(i + run->y) % 6];
        run->drag[i] = values[(i / 2 + run->z) % 6];
    }
}

static void extreme_sources_and_forces_saturate(void **state)
{
    (void)state;
    float values[6] = {FLT_MAX, -FLT_MAX, 1e-42f, 0, INFINITY, NAN};
    static const int sizes[][3] = {{19, 14, 1}, {9, 10, 11}, {3, 3, 3}, {3, 3, 1}, {300, 4, 1}};
    for (uint32_t trial = 0; trial < 100; trial++) {
        wick_gas *gas = make(sizes[trial % 5][0], sizes[trial % 5][1], sizes[trial % 5][2]);
        wick_gas_rules rules = fire(gas, trial % 2 ? 1 : 0.001f);
        float *numbers[] = {&rules.shift[0],
                            &rules.shift[1],
                            &rules.burn_rate,
                            &rules.burn_share,
                            &rules.heat,
                            &rules.soot,
                            &rules.expansion,
                            &rules.fade,
                            &rules.cooling,
                            &rules.cooling_variation,
                            &rules.radiation,
                            &rules.cooling_noise.size,
                            &rules.cooling_noise.rise,
                            &rules.buoyancy[1],
                            &rules.stirring,
                            &rules.stirring_noise.size,
                            &rules.stirring_noise.change,
                            &rules.vorticity,
                            &rules.damping,
                            &rules.updraft[1],
                            &rules.acceleration[0],
                            &rules.drag};
        for (uint32_t i = 0; i < WICK_COUNT_OF(numbers); i++) {
            uint32_t pick = wick_random_bits(trial, i) % 12;
            *numbers[i] = pick < 4 ? values[pick] : *numbers[i];
        }
        rules.push = trial % 3 ? NULL : push_wildly;
        rules.context = values;
        for (uint32_t i = 0; i < 4; i++) {
            EACH_CELL (gas) {
                size_t index = wick_gas_index(gas, x, y, z);
                uint32_t pick = wick_random_bits((uint32_t)index, i);
                (pick & 1024 ? gas->amounts : gas->velocity)[pick % 3][index] = values[(pick >> 16) % 6];
            }
            wick_gas_touch(gas, everywhere, wick_isa_best());
            step(gas, &rules);
            assert_sound(gas);
        }
        wick_gas_destroy(gas, NULL);
    }
}

static void outside_forces_drive_a_flow_that_can_be_sampled(void **state)
{
    (void)state;
    for (int depth = 1; depth <= 6; depth += 5) {
        wick_gas *gas = make(32, 32, depth);
        for (int i = 0; i < 20; i++) {
            step(gas, &(wick_gas_rules){.seconds = 0.02f, .push = push_around});
        }
        const wick_flow flow = wick_gas_flow(gas);
        const wick_vf3 place = {19.3f, 10.8f, 2.6f};
        assert_float_equal(wick_flow_part(&flow, 0, place), 0.1f * (16 - place.y), 0.01);
        assert_float_equal(wick_flow_part(&flow, 1, place), 0.1f * (place.x - 16), 0.01);
        assert_float_equal(wick_flow_part(&flow, 2, place), 0, 0.01);
        wick_gas_destroy(gas, NULL);
    }
}

static void a_cell_takes_at_most_56_bytes(void **state)
{
    (void)state;
    const int largest = sizeof(size_t) > 4 ? 1024 : 256;
    for (int size = 64; size <= largest; size *= 2) {
        double each = (double)wick_gas_bytes((int[]){size, size, size}) / size / size / size;
        assert_true(each > 48 && each <= 56);
    }
    assert_int_equal(wick_gas_bytes((int[]){4096, 4096, 4096}), SIZE_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blob_in_a_uniform_flow_arrives_in_place_and_whole),
        cmocka_unit_test(the_gas_stays_in_the_world_when_the_domain_moves),
        cmocka_unit_test(the_pressure_solve_leaves_a_tenth_of_the_divergence_at_most),
        cmocka_unit_test(burning_makes_the_heat_smoke_and_volume_of_its_fuel),
        cmocka_unit_test(still_air_stays_still),
        cmocka_unit_test(smoke_goes_around_a_solid_and_never_into_it),
        cmocka_unit_test(a_sealed_room_keeps_its_smoke_and_stays_calm),
        cmocka_unit_test(a_fire_stays_bounded_for_10000_ticks_and_at_any_tick_rate),
        cmocka_unit_test(a_fire_left_alone_ends_empty),
        cmocka_unit_test(extreme_sources_and_forces_saturate),
        cmocka_unit_test(outside_forces_drive_a_flow_that_can_be_sampled),
        cmocka_unit_test(a_cell_takes_at_most_56_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
