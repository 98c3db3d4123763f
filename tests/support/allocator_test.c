#include "support/allocator.h"
#include "support/test.h"

static void only_the_chosen_call_fails_and_bytes_are_tracked(void **state)
{
    (void)state;
    allocation_counter counter = {.fail_at = 2};
    void *first = counting_allocate(10, &counter);
    void *second = counting_allocate(100, &counter);
    void *third = counting_allocate(5, &counter);
    assert_true(first && !second && third);
    counting_release(first, 10, &counter);
    assert_int_equal(counter.live_bytes, 5);
    assert_int_equal(counter.peak_bytes, 15);
    counting_release(third, 5, &counter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_chosen_call_fails_and_bytes_are_tracked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
