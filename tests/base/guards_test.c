// What src/base refuses, and what it makes of bad text.
#include "support/test.h"

#include "base/error.h"
#include "base/isa.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "base/utf8.h"
#include "support/allocator.h"
#ifdef __x86_64__
#include "base/x86.h"
#endif

static void utf8_is_checked_at_each_edge(void **state)
{
    (void)state;
    static const char *const good[] = {"",
                                       "\x7f",
                                       "\xc2\x80",
                                       "\xdf\xbf",
                                       "\xe0\xa0\x80",
                                       "\xed\x9f\xbf",
                                       "\xee\x80\x80",
                                       "\xf0\x90\x80\x80",
                                       "\xf4\x8f\xbf\xbf"};
    static const char *const bad[] = {"\x80",
                                      "\xc1\xbf",
                                      "\xc2",
                                      "\xc2z",
                                      "\xe0\x9f\xbf",
                                      "\xed\xa0\x80",
                                      "\xed\xbf\xbf",
                                      "\xf0\x8f\xbf\xbf",
                                      "\xf4\x90\x80\x80",
                                      "\xf8\x90\x80\x80",
                                      "a\xe7\x82"};
    for (size_t i = 0; i < WICK_COUNT_OF(good); i++) {
        assert_true(wick_utf8_is_valid(good[i]));
    }
    for (size_t i = 0; i < WICK_COUNT_OF(bad); i++) {
        assert_false(wick_utf8_is_valid(bad[i]));
    }
}

static void a_message_is_one_line_of_utf8(void **state)
{
    (void)state;
    wick_error error;
    wick_error_set(&error, WICK_ERROR_INVALID, "%s", "огонь\n\033[2J\x7f\xc2\x9b\xc2\xa0\xff🔥");
    assert_string_equal(error.message, "огонь??[2J???\xc2\xa0?🔥");

    int room = (int)sizeof error.message - 1;
    wick_error_set(&error, WICK_ERROR_INVALID, "%*s炎", room - 3, "");
    assert_string_equal(error.message + room - 3, "炎");
    wick_error_set(&error, WICK_ERROR_INVALID, "%*s炎", room - 2, "");
    assert_string_equal(error.message + room - 3, " ??");
}

static void a_size_that_overflows_never_reaches_the_allocator(void **state)
{
    (void)state;
    allocation_counter counter = {0};
    wick_allocator allocator = counting_allocator(&counter);
    assert_null(wick_allocate(&allocator, SIZE_MAX / 8 + 2, 8));
    assert_null(wick_allocate(&allocator, 1, PTRDIFF_MAX));
    assert_int_equal(counter.calls, 0);
    void *nothing = wick_allocate(&allocator, SIZE_MAX, 0);
    assert_non_null(nothing);
    wick_release(&allocator, nothing);
    assert_int_equal(counter.live_bytes, 0);
}

static void workers_are_limited_on_both_sides(void **state)
{
    (void)state;
    wick_error error;
    assert_null(wick_thread_pool_create(-1, NULL, &error));
    assert_string_equal(error.message, "a pool cannot have -1 workers; the most is 256");
    assert_null(wick_thread_pool_create(WICK_MAX_WORKERS + 1, NULL, &error));
    assert_contains(error.message, "257");

    wick_thread_pool *pool = wick_thread_pool_create(2, NULL, &error);
    wick_tasks tasks = wick_thread_pool_tasks(pool);
    assert_int_equal(tasks.workers, 2);
    tasks.workers = WICK_MAX_WORKERS;
    assert_true(wick_tasks_check(&tasks, &error));
    tasks.workers = WICK_MAX_WORKERS + 1;
    assert_false(wick_tasks_check(&tasks, &error));
    tasks.workers = 0;
    assert_false(wick_tasks_check(&tasks, &error));
    assert_string_equal(error.message, "tasks.workers is 0; it must be from 1 to 256");
    wick_thread_pool_destroy(pool);
}

static void a_pool_uses_the_hosts_allocator(void **state)
{
    (void)state;
    wick_error error;
    assert_null(wick_thread_pool_create(2, &(wick_allocator){.allocate = counting_allocate}, &error));
    assert_string_equal(error.message, "an allocator needs both `allocate` and `release`, or neither");

    allocation_counter counter = {.fail_at = 1};
    wick_allocator allocator = counting_allocator(&counter);
    assert_null(wick_thread_pool_create(2, &allocator, &error));
    assert_int_equal(error.status, WICK_ERROR_MEMORY);
    wick_thread_pool *pool = wick_thread_pool_create(2, &allocator, &error);
    assert_true(pool && counter.live_bytes > 0);
    wick_thread_pool_destroy(pool);
    assert_int_equal(counter.live_bytes, 0);
}

static void an_instruction_set_that_cannot_run_is_refused(void **state)
{
    (void)state;
    wick_error error;
    assert_false(wick_isa_resolve(&(wick_isa){WICK_ISA_WASM}, &error));
    assert_contains(error.message, "the instruction set wasm cannot run here; the best that can is ");
    assert_false(wick_isa_resolve(&(wick_isa){WICK_ISA_COUNT}, &error));
    assert_contains(error.message, "the instruction set unknown ");
}

static void avx_needs_both_the_processor_and_the_system(void **state)
{
    (void)state;
#ifdef __x86_64__
    assert_int_equal(wick_x86_best((wick_x86_features){~0U, ~0U, ~0U, 0xe7}), WICK_ISA_AVX512);
    assert_int_equal(wick_x86_best((wick_x86_features){~0U, ~0U, ~0U, 0x07}), WICK_ISA_AVX2);
    assert_int_equal(wick_x86_best((wick_x86_features){~0U, ~0U, ~0U, 0x03}), WICK_ISA_SSE2);
    assert_int_equal(wick_x86_best((wick_x86_features){~0U, ~0U, ~(1U << 1), 0xe7}), WICK_ISA_AVX2);  // No VBMI.
    assert_int_equal(wick_x86_best((wick_x86_features){~0U, ~(1U << 5), ~0U, 0xe7}), WICK_ISA_SSE2);  // No AVX2.
    assert_int_equal(wick_x86_best((wick_x86_features){~(1U << 29), ~0U, ~0U, 0xe7}), WICK_ISA_SSE2); // No F16C.
    wick_isa best = wick_x86_best(wick_x86_ask());
    assert_int_equal(best >= WICK_ISA_AVX2, __builtin_cpu_supports("avx2") != 0);
    assert_int_equal(best == WICK_ISA_AVX512, __builtin_cpu_supports("avx512vbmi") != 0);
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_is_checked_at_each_edge),
        cmocka_unit_test(a_message_is_one_line_of_utf8),
        cmocka_unit_test(a_size_that_overflows_never_reaches_the_allocator),
        cmocka_unit_test(workers_are_limited_on_both_sides),
        cmocka_unit_test(a_pool_uses_the_hosts_allocator),
        cmocka_unit_test(an_instruction_set_that_cannot_run_is_refused),
        cmocka_unit_test(avx_needs_both_the_processor_and_the_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
