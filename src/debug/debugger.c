/* The session's inbox, a protected object, and the loop that empties it. */
#include "debug/debugger.h"

#include "base/memory_file.h"
#include "base/shortage.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { INBOX_SLOTS = 64 };

struct debugger {
    navigator nav;
    debug_client client;

    /* Written under the lock, and read without it as a run goes on. */
    atomic_bool halted, pause_waits;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t room;
    char *inbox[INBOX_SLOTS];
    size_t first, count;
    bool over;
    throng_sim *present; /* the server waits on its bell, which its viewer rings too */
};

/* ---- Under the lock ---- */

static void announce(debugger *session)
{
    atomic_store(&session->pause_waits,
                 session->count && command_class_of(session->inbox[session->first]) == VERB_PAUSE);
    pthread_cond_broadcast(&session->room);
    if (session->present)
        bell_ring(&session->present->attention);
}

static char *take_first(debugger *session)
{
    char *line = session->inbox[session->first];
    session->first = (session->first + 1) % INBOX_SLOTS;
    session->count--;
    return line;
}

/* ---- Operations ---- */

bool debugger_post(debugger *session, const char *line)
{
    pthread_mutex_lock(&session->lock);
    char *copy = session->count < INBOX_SLOTS && !session->over ? strdup(line) : NULL;
    if (copy)
        session->inbox[(session->first + session->count++) % INBOX_SLOTS] = copy;
    announce(session);
    pthread_mutex_unlock(&session->lock);
    return copy;
}

bool debugger_await_room(debugger *session)
{
    pthread_mutex_lock(&session->lock);
    while (session->count == INBOX_SLOTS && !session->over)
        pthread_cond_wait(&session->room, &session->lock);
    const bool open = !session->over;
    pthread_mutex_unlock(&session->lock);
    return open;
}

void debugger_halt(debugger *session, bool quits)
{
    pthread_mutex_lock(&session->lock);
    while (session->count) {
        char *dropped = take_first(session);
        quits |= command_class_of(dropped) == VERB_QUIT; /* no more input may come */
        free(dropped);
    }
    session->over |= quits;
    atomic_store(&session->halted, true);
    announce(session);
    pthread_mutex_unlock(&session->lock);
}

/* NULL if there is none. Sets `over` if there will be none. */
static char *collect(debugger *session, bool *over)
{
    pthread_mutex_lock(&session->lock);
    char *line = session->count ? take_first(session) : NULL;
    *over = session->over;
    if (line) {
        atomic_store(&session->halted, false);
        announce(session);
    }
    pthread_mutex_unlock(&session->lock);
    return line;
}

static bool has_more(debugger *session)
{
    pthread_mutex_lock(&session->lock);
    const bool more = session->count > 0;
    pthread_mutex_unlock(&session->lock);
    return more;
}

/* ---- The serving thread ---- */

static bool halts(void *context, bool runs_free)
{
    const debugger *session = context;
    return atomic_load(&session->halted) || (runs_free && atomic_load(&session->pause_waits));
}

static void furnish(void *context, throng_model *fresh, throng_model *present)
{
    const debugger *session = context;
    if (session->client.furnish)
        session->client.furnish(session->client.context, fresh, present);
}

static void adopt(void *context, throng_model *fresh)
{
    debugger *session = context;
    pthread_mutex_lock(&session->lock);
    session->present = throng_model_sim(fresh);
    pthread_mutex_unlock(&session->lock);
    if (session->client.adopt)
        session->client.adopt(session->client.context, fresh);
}

debugger *debugger_open(const debug_subject *subject, debug_client client, throng_error *error)
{
    debugger *session = calloc(1, sizeof *session);
    if (!session) {
        shortage_give_cause(error);
        return NULL;
    }
    session->client = client;
    pthread_mutex_init(&session->lock, NULL);
    pthread_cond_init(&session->room, NULL);
    if (navigator_open(&session->nav, subject, (navigator_client){halts, furnish, adopt, session},
                       error))
        return session;
    debugger_close(session);
    return NULL;
}

static void obey(debugger *session, const char *line)
{
    throng_error error = {0};
    if (session->client.begin)
        session->client.begin(session->client.context);
    memory_file out;
    if (memory_file_open(&out))
        command_carry_out(&session->nav, line, out.file, &error);
    char *text = memory_file_take(&out);
    if (!text)
        shortage_give_cause(&error);
    session->client.answer(session->client.context, &session->nav, line, text ? text : "",
                           error.status ? &error : NULL, has_more(session));
    free(text);
}

void debugger_serve(debugger *session)
{
    for (bool over = false; !over;) {
        execution *exec = session->nav.exec;
        bell_clear(&exec->sim->attention);
        char *line = collect(session, &over);
        if (line && command_class_of(line) == VERB_QUIT) {
            debugger_halt(session, true);
        } else if (line) {
            obey(session, line);
        } else if (!over) {
            execution_serve_viewer(exec);
            bell_wait(&exec->sim->attention, WALL_NEVER);
        }
        free(line);
    }
}

navigator *debugger_navigator(debugger *session)
{
    return &session->nav;
}

void debugger_close(debugger *session)
{
    if (!session)
        return;
    debugger_halt(session, true);
    navigator_close(&session->nav);
    pthread_cond_destroy(&session->room);
    pthread_mutex_destroy(&session->lock);
    free(session);
}
