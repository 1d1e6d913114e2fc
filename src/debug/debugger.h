/* A debugging session. One thread serves it, and others post commands to it, as lines of text.
 * Each is obeyed when the one before it is done; only `pause` reaches a run that is going on. */
#ifndef DEBUG_DEBUGGER_H
#define DEBUG_DEBUGGER_H

#include "debug/commands.h"

typedef struct debugger debugger;

/* Called on the serving thread. All but the first may be NULL. */
typedef struct {
    /* After each command: its answer, which may be empty, and its error or NULL. `more` tells
     * whether another command is waiting. */
    void (*answer)(void *context, const navigator *nav, const char *line, const char *text,
                   const throng_error *error, bool more);
    /* As in navigator_client. */
    void (*furnish)(void *context, throng_model *fresh, throng_model *present);
    void (*adopt)(void *context, throng_model *fresh);
    void *context;
    void (*begin)(void *context); /* before each command */
} debug_client;

/* On the thread that will serve it. NULL after an error. */
debugger *debugger_open(const debug_subject *subject, debug_client client, throng_error *error);
/* Obeys commands until `quit`, and meanwhile answers a viewer of the present model. */
void debugger_serve(debugger *session);
/* On that thread, before or after. */
navigator *debugger_navigator(debugger *session);
/* Once nobody posts to it. */
void debugger_close(debugger *session);

/* ---- From any thread ---- */

/* False if many are waiting already, or memory runs out; `debugger_await_room` helps with the
 * first. */
bool debugger_post(debugger *session, const char *line);
/* False once the session is over. */
bool debugger_await_room(debugger *session);
/* Stops whatever is under way, and drops the commands that wait. With `quits`, or if one of those
 * is `quit`, ends the session. */
void debugger_halt(debugger *session, bool quits);

#endif
