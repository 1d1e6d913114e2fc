/* cmocka, with the headers that it needs first, and assertions on numbers and text. */
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Opens a test function: TEST(departure_frees_room) { ... } */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka does not declare that a failure never returns, which misleads the static analyser. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : __builtin_trap())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail() __builtin_trap()
#endif

/* NAN is close to nothing. */
#define assert_close(actual, expected, tolerance)                                                  \
    check_close((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

void check_close(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
size_t occurrences(const char *text, const char *part);

#endif
