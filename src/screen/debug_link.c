/* The lock is held only to copy, and to wait for the screen; never with another. */
#include "screen/debug_link.h"

#include "debug/answers.h"
#include "screen/runner.h"

#include <stdlib.h>
#include <string.h>

struct debug_link {
    debugger *session;
    const screen_options *options; /* NULL without a window */
    mailbox *inbox;
    pthread_t thread;

    /* The serving thread's. */
    history longest; /* of the executions since the latest edit, for the plots of the next */
    size_t edits;
    const execution *exec;
    run_point here;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t accepted;
    watched_run *offered;
    bool awaits_screen, closed, over;
    debug_news news;
};

debug_link *debug_link_create(void)
{
    debug_link *link = calloc(1, sizeof *link);
    if (link) {
        pthread_mutex_init(&link->lock, NULL);
        pthread_cond_init(&link->accepted, NULL);
    }
    return link;
}

void debug_link_destroy(debug_link *link)
{
    if (!link)
        return;
    history_free(&link->longest);
    pthread_cond_destroy(&link->accepted);
    pthread_mutex_destroy(&link->lock);
    free(link);
}

/* ---- The serving thread ---- */

static throng_target target_of(const throng_sim *sim, const step_taker *taker)
{
    const throng_scenery *view = throng_scenery_of(sim);
    for (uint32_t i = 0; taker->known && taker->part && i < view->node_count; i++)
        if (strcmp(view->nodes[i].name, taker->part) == 0)
            return (throng_target){THRONG_ROLE_NODE, .node = i};
    const throng_report *who = &taker->report;
    if (!taker->known || taker->part)
        return (throng_target){0};
    return (throng_target){who->role, .radius = THRONG_BY_KEY, .key = who->key, .node = who->node,
                           .server = who->server};
}

static void note_place(debug_news *news, const navigator *nav)
{
    FILE *place = fmemopen(news->place, sizeof news->place - 1, "w");
    if (place) {
        answer_place(place, nav);
        fclose(place);
    }
    news->place[strcspn(news->place, "\n")] = '\0';
    news->stepping = target_of(nav->exec->sim, &nav->exec->last);
    news->start = nav->marks.items[0].meter.here.time;
    news->furthest = nav->furthest;
    news->edit_count = 0;
    for (size_t i = 1; i < nav->marks.count && news->edit_count < EDITS_SHOWN; i++)
        if (nav->marks.items[i].pinned)
            news->edits[news->edit_count++] = nav->marks.items[i].meter.here.time;
}

void debug_link_attach(debug_link *link, debugger *session)
{
    link->session = session;
    note_place(&link->news, debugger_navigator(session));
    link->news.stops++;
}

static void note_busy(debug_link *link, bool busy)
{
    pthread_mutex_lock(&link->lock);
    link->news.busy = busy;
    pthread_mutex_unlock(&link->lock);
}

void debug_link_begin(debug_link *link)
{
    note_busy(link, true);
    if (link->inbox)
        mailbox_wake(link->inbox);
}

void debug_link_answer(debug_link *link, const navigator *nav, const char *line, const char *text,
                       const throng_error *error)
{
    const run_point here = nav->exec->meter.here;
    const bool moved =
        link->exec != nav->exec || link->here.steps != here.steps || link->here.time != here.time;
    link->exec = nav->exec;
    link->here = here;
    if (link->edits != nav->edits.count) {
        history_free(&link->longest);
        link->longest = (history){0};
    }
    link->edits = nav->edits.count;

    pthread_mutex_lock(&link->lock);
    debug_news *news = &link->news;
    if (*text || error) {
        exchange *added = &news->latest[news->answers++ % EXCHANGES_KEPT];
        snprintf(added->line, sizeof added->line, "%s", line);
        snprintf(added->answer, sizeof added->answer, "%s", error ? error->message : text);
        added->refused = error != NULL;
    }
    news->stops += moved;
    news->busy = false;
    note_place(news, nav);
    pthread_mutex_unlock(&link->lock);
    if (link->inbox)
        mailbox_wake(link->inbox);
}

void debug_link_furnish(debug_link *link, throng_model *fresh, throng_model *present)
{
    if (!present)
        return;
    throng_sim *sim = throng_model_sim(fresh);
    const throng_sim *old = throng_model_sim(present);
    const history *past = &old->scenery.past;
    if (past->latest >= link->longest.latest)
        history_copy(&link->longest, past, THRONG_NEVER);
    /* An edit that adds metrics changes their numbers. */
    if (old->entities.all.count == sim->entities.all.count)
        history_copy(&sim->scenery.past, &link->longest, throng_now(throng_observer(sim)));
}

void debug_link_adopt(debug_link *link, throng_model *fresh)
{
    if (!link->options)
        return;
    throng_error error = {0};
    watched_run *run = watched_start(fresh, link->options, link->inbox, &error);
    if (!run)
        debugger_halt(link->session, true);
    pthread_mutex_lock(&link->lock);
    link->offered = run;
    link->over |= !run;
    link->awaits_screen = true;
    pthread_mutex_unlock(&link->lock);
    mailbox_wake(link->inbox);

    pthread_mutex_lock(&link->lock);
    while (link->awaits_screen && !link->closed)
        pthread_cond_wait(&link->accepted, &link->lock);
    run = link->offered;
    link->offered = NULL;
    pthread_mutex_unlock(&link->lock);
    if (run)
        watched_finish(run);
}

static void on_answer(void *link, const navigator *nav, const char *line, const char *text,
                      const throng_error *error, bool more)
{
    (void)more;
    debug_link_answer(link, nav, line, text, error);
}

static void on_furnish(void *link, throng_model *fresh, throng_model *present)
{
    debug_link_furnish(link, fresh, present);
}

static void on_adopt(void *link, throng_model *fresh)
{
    debug_link_adopt(link, fresh);
}

debug_client debug_link_client(debug_link *link)
{
    return (debug_client){on_answer, on_furnish, on_adopt, .context = link};
}

static void *serve(void *argument)
{
    debug_link *link = argument;
    runner_give_way();
    debugger_serve(link->session);
    pthread_mutex_lock(&link->lock);
    link->over = true;
    pthread_mutex_unlock(&link->lock);
    mailbox_wake(link->inbox);
    return NULL;
}

/* ---- The screen ---- */

bool debug_link_start(debug_link *link, const watched_run *first)
{
    link->options = first->options;
    link->inbox = first->inbox;
    if (pthread_create(&link->thread, NULL, serve, link) == 0)
        return true;
    link->options = NULL;
    link->inbox = NULL;
    return false;
}

void debug_link_stop(debug_link *link)
{
    debugger_halt(link->session, true);
    pthread_mutex_lock(&link->lock);
    link->closed = true;
    pthread_cond_signal(&link->accepted);
    pthread_mutex_unlock(&link->lock);
    if (link->options)
        pthread_join(link->thread, NULL);
}

bool debug_link_is_over(debug_link *link)
{
    pthread_mutex_lock(&link->lock);
    const bool over = link->over;
    pthread_mutex_unlock(&link->lock);
    return over;
}

watched_run *debug_link_offer(debug_link *link)
{
    pthread_mutex_lock(&link->lock);
    watched_run *run = link->offered;
    link->offered = NULL;
    pthread_mutex_unlock(&link->lock);
    return run;
}

void debug_link_accept(debug_link *link)
{
    pthread_mutex_lock(&link->lock);
    link->awaits_screen = false;
    pthread_cond_signal(&link->accepted);
    pthread_mutex_unlock(&link->lock);
}

bool debug_link_read(debug_link *link, debug_news *news)
{
    pthread_mutex_lock(&link->lock);
    const debug_news *latest = &link->news;
    const bool differs = news->answers != latest->answers || news->stops != latest->stops ||
                         news->busy != latest->busy;
    if (differs)
        *news = *latest;
    pthread_mutex_unlock(&link->lock);
    return differs;
}

void debug_link_post(debug_link *link, const char *line)
{
    note_busy(link, true);
    debugger_post(link->session, line);
}

void debug_link_halt(debug_link *link)
{
    debugger_halt(link->session, false);
    note_busy(link, false);
}
