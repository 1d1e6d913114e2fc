/* What `throng explore` prints. */
#ifndef CLI_EXPLORE_REPORT_H
#define CLI_EXPLORE_REPORT_H

#include "experiment/search.h"
#include "experiment/story.h"

typedef struct {
    const char *title;
    const throng_sim_def *settings;
    search_def asked;
    search_result search;

    /* If something was found. */
    size_t detours_found; /* before it was shortened */
    bool shortest;        /* no detour can be left out */
    story told;
    const char *record; /* where it is recorded, or NULL */
} exploration;

void exploration_print(const exploration *done);
/* False if memory ran out. */
bool exploration_print_json(const exploration *done);

#endif
