// The thread sanitizer is slow, and finds nothing in a test that starts no threads.
#ifndef WICK_TESTS_SUPPORT_RACES_H
#define WICK_TESTS_SUPPORT_RACES_H

#include "support/test.h"

// Under that sanitizer, only the tests with "thread" in their names will run.
static inline void seek_races_only_in_threaded_tests(void)
{
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
    cmocka_set_test_filter("*thread*");
#endif
#endif
}

#endif
