// What every test includes: cmocka, and assertions that it lacks.
#ifndef WICK_TESTS_SUPPORT_TEST_H
#define WICK_TESTS_SUPPORT_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// cmocka does not declare that a failed assertion never returns, so the analyzer would follow paths past one.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail() abort()
#endif

// Unlike cmocka's assert_float_equal, this fails on NaN.
#define assert_near(actual, expected, tolerance)                                                                       \
    assert_near_at(actual, expected, tolerance, #actual, __FILE__, __LINE__)

static inline void assert_near_at(double actual, double expected, double tolerance, const char *expression,
                                  const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.9g, not %.9g within %g\n", expression, actual, expected, tolerance);
        _fail(file, line);
    }
}

// Both ends are included. Unlike cmocka's assert_in_range, this knows negative numbers.
#define assert_between(actual, least, most)                                                                            \
    assert_between_at((intmax_t)(actual), (intmax_t)(least), (intmax_t)(most), #actual, __FILE__, __LINE__)

static inline void assert_between_at(intmax_t actual, intmax_t least, intmax_t most, const char *expression,
                                     const char *file, int line)
{
    if (actual < least || actual > most) {
        print_error("%s is %jd, not from %jd to %jd\n", expression, actual, least, most);
        _fail(file, line);
    }
}

#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)

static inline void assert_contains_at(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

#endif
