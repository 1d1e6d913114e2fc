/* What help shares with the manual page and with completion. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stddef.h>

/* What `throng help` explains, besides the commands. Count up from 0 until NULL. */
const char *help_topic(size_t index);

/* What throng does, after its name. */
extern const char help_purpose[];
/* Lines that are indented by two spaces. */
extern const char help_exit_statuses[];

#endif
