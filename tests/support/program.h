/* Drives the built program as a user would. Each test gets a scratch folder, where it runs,
 * and in whose `state` the builder keeps unsaved work.
 *
 *   const outcome *run = RUN("run", model_file(text), "--json");
 *   assert_status(run, 0);
 *
 * Declare such tests with PROGRAM_TEST. All that these functions return lasts until the test ends.
 */
#ifndef SUPPORT_PROGRAM_H
#define SUPPORT_PROGRAM_H

#include "support/testing.h"

#include <jansson.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/types.h>

#define PROGRAM_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

/* Writes model.ini, and returns that name. */
const char *model_file(const char *text);
void write_file(const char *path, const char *text);
void write_bytes(const char *path, const char *bytes, size_t size);
/* At least `minimum` bytes, and a zero byte after them. */
const char *read_file(const char *path, size_t minimum);
/* Runs a shell command, which must succeed and write to the file `said`. Returns what it wrote. */
const char *output_of(const char *command);

typedef enum {
    TO_FILE,
    TO_TERMINAL, /* for standard error, or else standard output; read it with await_text */
    TO_FULL_DISK,
    TO_CLOSED_PIPE,
    TO_PIPE /* read it with await_text, or let it fill */
} destination;

typedef struct {
    destination out, err;
    const char *input; /* the file that is its standard input; without one, that is empty */
    const char *environment[3]; /* NAME=VALUE; there is no display unless it is set here */
    rlim_t memory, threads, file_size, seconds; /* 0 leaves a limit alone */
} surroundings;

typedef struct {
    int status; /* or minus the signal that killed it */
    const char *out, *err;
    pid_t id; /* until it has been waited for */
    int live; /* our end of its terminal or pipe, or -1 */
} outcome;

#define START(where, ...) program_start((where), (const char *const[]){__VA_ARGS__, NULL})
#define RUN_IN(where, ...) program_finish(START((where), __VA_ARGS__))
#define RUN(...) RUN_IN((surroundings){0}, __VA_ARGS__)

outcome *program_start(surroundings where, const char *const *arguments);
/* Reads its terminal or pipe until the text has appeared. */
void await_text(const outcome *running, const char *text);
/* Whether it has ended, without waiting. */
bool program_has_ended(const outcome *running);
const outcome *program_finish(outcome *running);

#define assert_status(run, expected) check_status((run), (expected), __FILE__, __LINE__)
void check_status(const outcome *run, int expected, const char *file, int line);

/* Standard output, which must be one JSON object and nothing else. */
const json_t *report_of(const outcome *run);
/* Members that must be there, and be of that type. */
const char *text_in(const json_t *object, const char *name);
double number_in(const json_t *object, const char *name);
double metric_in(const json_t *report, const char *name);
/* Whether two reports have equal metrics. */
bool same_metrics(const json_t *one, const json_t *other);

#endif
