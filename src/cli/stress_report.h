/* What `throng stress` has found, on standard output. */
#ifndef CLI_STRESS_REPORT_H
#define CLI_STRESS_REPORT_H

#include "experiment/stress.h"

enum { MOST_STRESS_POINTS = 16 };

typedef struct {
    int threads;
    double throughput, median_latency;
} stress_point;

typedef struct {
    stress_def def;
    stress_figures load;
    stress_point curve[MOST_STRESS_POINTS]; /* by rising threads; the load's own is the last */
    size_t point_count;
    bool interrupted;
    throng_error failure;
} stress_report;

/* Each is false if memory ran out. */
bool stress_report_print(const stress_report *report);
bool stress_report_print_json(const stress_report *report);

#endif
