/* The commands. Each returns the program's exit status: a throng_status or EXIT_INTERRUPTED. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

enum { EXIT_INTERRUPTED = 130 };

int command_run(const options *given);
int command_sweep(const options *given);
int command_replay(const options *given);
int command_edit(const options *given);
int command_debug(const options *given);
int command_explore(const options *given);
int command_check(const options *given);
int command_variance(const options *given);
int command_stress(const options *given);
int command_help(const options *given);
int command_usage(const options *given);
int command_version(const options *given);
int command_man_page(const options *given);
int command_complete(const options *given);

#endif
