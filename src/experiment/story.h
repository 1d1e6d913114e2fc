/* A counterexample in words, move by move. */
#ifndef EXPERIMENT_STORY_H
#define EXPERIMENT_STORY_H

#include "experiment/shortening.h"

enum { STORY_LINE_SIZE = 400 };

typedef struct {
    int64_t move; /* from 1 */
    throng_time time;
    bool detour; /* in the plain order, another would have moved */
    char text[STORY_LINE_SIZE];
} story_line;

/* The owner frees its items. */
typedef ARRAY_OF(story_line) story;

/* Runs it once more, and records that run unless `record` is NULL. Of a long one it tells only the
 * moves around the first detours, and the last. */
bool story_tell(attempt_runner *own, const counterexample *example, const char *record, story *told,
                throng_error *error);

#endif
