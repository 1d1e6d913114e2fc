/* Contention, for people. */
#ifndef CLI_LOCK_REPORT_H
#define CLI_LOCK_REPORT_H

#include "experiment/trace.h"
#include "throng/sim.h"

/* After a metered run, on standard output. False if memory ran out. */
bool lock_report_print(const throng_sim *sim, const throng_result *result);
/* On standard error: where a concluded trace is, unless `quiet`, and what it leaves out. */
void lock_report_announce_trace(const trace_file *trace, bool quiet);

#endif
