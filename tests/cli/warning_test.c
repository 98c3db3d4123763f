#include "cli/harness.h"

static void a_nearly_black_logo_is_used_with_a_warning(void **state)
{
    (void)state;
    write_file("logo.pgm", "P5 2 1 255\n\030\027");
    succeeds("check", "classic-grid", "--set", "fire.sources.0.image=logo.pgm", "--set", "fire.sources.0.invert=true");
    assert_int_equal(file_size("err"), 0);
    fails(0, "warning: fire.sources.0.image: \"logo.pgm\" will hardly show", "check", "classic-grid", "--set",
          "fire.sources.0.image=logo.pgm");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_nearly_black_logo_is_used_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
