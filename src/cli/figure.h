/* Numbers as people read them: whole ones in full, with commas, and others to four digits. */
#ifndef CLI_FIGURE_H
#define CLI_FIGURE_H

#include "throng/sim.h"

typedef struct {
    char text[64];
} figure;

/* NAN is a dash. */
figure figure_of(double value);
/* For a column, in which the points line up. What would round to 0 keeps its digits. */
figure figure_to_decimals(double value, int decimals);
/* Such as "1 move" or "1,200 moves". */
figure figure_of_count(int64_t count, const char *noun);
figure figure_of_share(double share);
/* A value in time units, to the power 1 ("3 days"), -1 ("3/day") or 0. */
figure figure_with_unit(const throng_sim_def *settings, double value, int time_power);
figure figure_of_ticks(const throng_sim_def *settings, throng_time ticks);
/* Such as "41 ms", "2.5 s" or "3 min 20 s". */
figure figure_of_wall(double seconds);
/* The same, down to "35 ns" and "4.2 µs". */
figure figure_of_nanoseconds(double nanoseconds);

#endif
