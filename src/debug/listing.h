/* Lists of a stopped run's agents: who exists, who is due, and who waits on what. An agent goes by
 * the last hexadecimal digits of its key, as in #9c1d3fa2. */
#ifndef DEBUG_LISTING_H
#define DEBUG_LISTING_H

#include "debug/execution.h"
#include "model/span.h"

#include <stdio.h>

/* By any number of its last digits that no other has. THRONG_NOBODY after an error. */
throng_handle listing_find(throng_sim *sim, span tag, throng_error *error);

void listing_print_time(FILE *out, const throng_sim *sim, throng_time time);
/* Who it is, on a part of a line. */
void listing_print_name(FILE *out, const throng_report *report);
/* All that it says of itself. */
void listing_print_agent(FILE *out, throng_sim *sim, throng_handle agent);

/* These show at most `most`, and say how many they leave out. They are false after an error. */
/* With an empty `kind`, of all kinds. */
bool listing_print_agents(FILE *out, throng_sim *sim, const char *kind, size_t most,
                          throng_error *error);
bool listing_print_events(FILE *out, throng_sim *sim, size_t most, throng_error *error);
bool listing_print_waits(FILE *out, throng_sim *sim, size_t most, throng_error *error);

#endif
