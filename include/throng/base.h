/* Types that every part of the API shares: time, handles, places and errors. */
#ifndef THRONG_BASE_H
#define THRONG_BASE_H

#include "throng/version.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Around a header's declarations: they have C linkage, and a shared library exports them. */
/* clang-format off */
#ifdef __cplusplus
#define THRONG_BEGIN_API _Pragma("GCC visibility push(default)") extern "C" {
#define THRONG_END_API } _Pragma("GCC visibility pop")
#else
#define THRONG_BEGIN_API _Pragma("GCC visibility push(default)")
#define THRONG_END_API _Pragma("GCC visibility pop")
#endif
/* clang-format on */

THRONG_BEGIN_API

#define THRONG_PRINTF(text, first) __attribute__((format(printf, text, first)))

/* One simulation. Any number may share a process. */
typedef struct throng_sim throng_sim;

/* The agent that is running, as it sees itself. Valid only during the call that received it. */
typedef struct throng_agent throng_agent;

/* Any agent, running or not. Valid until it has ended and nobody retains it. */
typedef uint32_t throng_handle;
#define THRONG_NOBODY ((throng_handle)0)

/* A count of ticks. */
typedef int64_t throng_time;
#define THRONG_NEVER INT64_MAX

/* A stable identity, from the seed and a name or from a parent's key and a birth rank. */
typedef uint64_t throng_key;

/* A location of the grid; z is depth. */
typedef struct {
    int32_t x, y, z;
} throng_place;

/* On the plan of a network, in metres; y runs down the page. */
typedef struct {
    double x, y;
} throng_point;

typedef struct {
    const throng_point *items;
    size_t count;
} throng_points;

/* The values are the program's exit statuses. */
typedef enum {
    THRONG_OK = 0,
    THRONG_SYSTEM_FAILURE = 1, /* out of threads, memory or disk */
    THRONG_BAD_MODEL = 2,
    THRONG_BROKEN_INVARIANT = 3
} throng_status;

/* THRONG_VERSION, as the library that is running was built with it. */
const char *throng_version(void);

enum { THRONG_MESSAGE_SIZE = 1024 };

/* A message gives the cause, then the cure on a line indented by two spaces; no final newline. */
typedef struct {
    throng_status status;
    char message[THRONG_MESSAGE_SIZE];
} throng_error;

/* Keeps the first error only. Returns false, so that a caller can return it in turn. */
bool throng_error_set(throng_error *error, throng_status status, const char *format, ...)
    THRONG_PRINTF(3, 4);

THRONG_END_API

#endif
