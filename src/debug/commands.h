/* The debugger's language. One table serves parsing, suggestions and the help. */
#ifndef DEBUG_COMMANDS_H
#define DEBUG_COMMANDS_H

#include "debug/navigator.h"

#include <stdio.h>

enum { LONGEST_COMMAND = 4000 };

typedef enum { VERB_OTHER, VERB_PAUSE, VERB_QUIT } verb_class;

verb_class command_class_of(const char *line);
/* Writes its answer. After an error, what it has not done is left as it was. A blank line and a
 * comment do nothing. */
bool command_carry_out(navigator *nav, const char *line, FILE *out, throng_error *error);

#endif
