#include "support/test.h"

#include "base/random.h"
#include "cli/output/digits.h"

static void check(float value)
{
    char ours[WICK_FLOAT_TEXT_SIZE], theirs[32];
    *wick_put_float(ours, value) = 0;
    (void)snprintf(theirs, sizeof theirs, "%.9g", value);
    assert_string_equal(ours, theirs);
}

static void floats_look_as_printf_writes_them(void **state)
{
    (void)state;
    check(0.0f);
    check(-0.0f);
    check(INFINITY);
    for (int exponent = -7; exponent <= 11; exponent++) {
        float power = (float)pow(10, exponent);
        check(power);
        check(nextafterf(power, 0));
        check(-nextafterf(power, INFINITY));
    }
    for (uint32_t i = 0; i < 30000; i++) {
        check(wick_vf_from_bits(wick_scramble(i)));
        check((float)i / 1024); // Many of these lie halfway between two texts.
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(floats_look_as_printf_writes_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
