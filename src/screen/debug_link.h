/* What passes between a debugger and its window: a protected object, and the thread that serves the
 * session. Each move back brings a fresh model, which the screen takes over before the old one
 * goes. */
#ifndef SCREEN_DEBUG_LINK_H
#define SCREEN_DEBUG_LINK_H

#include "debug/debugger.h"
#include "screen/watched_run.h"
#include "throng/inspect.h"

enum { EXCHANGES_KEPT = 12, EDITS_SHOWN = 32 };

typedef struct {
    char line[INPUT_TEXT_SIZE];
    char answer[2048];
    bool refused;
} exchange;

/* As of the latest command that is done. */
typedef struct {
    uint64_t answers;
    exchange latest[EXCHANGES_KEPT]; /* a ring, by `answers` */
    uint64_t stops;                  /* grows when the run is somewhere else */
    bool busy;                       /* a command has been posted or begun since */
    char place[256];
    throng_target stepping; /* who took the latest small step */
    throng_time start, furthest;
    throng_time edits[EDITS_SHOWN];
    size_t edit_count;
} debug_news;

/* NULL if memory runs out. */
debug_link *debug_link_create(void);
void debug_link_destroy(debug_link *link);
/* Before screen_run, whose options then name the link. The session is served until the window
 * closes, and closes the window if it ends first. */
void debug_link_attach(debug_link *link, debugger *session);

/* ---- For the session's debug_client ---- */

/* One that tells only the window. */
debug_client debug_link_client(debug_link *link);

void debug_link_begin(debug_link *link);
void debug_link_answer(debug_link *link, const navigator *nav, const char *line, const char *text,
                       const throng_error *error);
void debug_link_furnish(debug_link *link, throng_model *fresh, throng_model *present);
void debug_link_adopt(debug_link *link, throng_model *fresh);

/* ---- For the screen ---- */

bool debug_link_start(debug_link *link, const watched_run *first);
/* Once the screen has let go of its run. */
void debug_link_stop(debug_link *link);
bool debug_link_is_over(debug_link *link);

/* A run of the fresh model, or NULL. Once the present one is finished, call the other. */
watched_run *debug_link_offer(debug_link *link);
void debug_link_accept(debug_link *link);

/* Returns whether it differs from what was there. */
bool debug_link_read(debug_link *link, debug_news *news);
void debug_link_post(debug_link *link, const char *line);
void debug_link_halt(debug_link *link);

#endif
