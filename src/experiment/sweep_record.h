/* What lets a sweep be understood and repeated: its commands, its inputs and its report. */
#ifndef EXPERIMENT_SWEEP_RECORD_H
#define EXPERIMENT_SWEEP_RECORD_H

#include "experiment/sweep_design.h"

/* The command that repeats one run, for a shell. The caller frees it. NULL if memory runs out. */
char *sweep_command_of_run(const sweep_design *design, sweep_run run);

/* Writes all of the folder's files but the tables, which should be there already. */
bool sweep_record_write(const sweep_design *design, const sweep_summary *summary,
                        const char *folder, throng_error *error);

#endif
