/* Follows every item through a run's history, and checks the metrics and deadlocks against that. */
#ifndef TESTS_NETWORK_AUDIT_H
#define TESTS_NETWORK_AUDIT_H

#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <string.h>

enum { MAX_NODES = 64, MAX_ITEMS = 1 << 14, NOWHERE = -1 };

typedef struct {
    throng_key key;
    int at, wants;
    bool waits;
    throng_time entered, queued;
} whereabouts;

/* Ticks that items have spent at a node, and in its line; and how many are there. */
typedef struct {
    double stays, waits;
    int present, waiting, left;
} account;

typedef struct {
    const throng_scenery *scenery;
    whereabouts items[MAX_ITEMS];
    account nodes[MAX_NODES];
    const char *fault; /* the first; cmocka may not fail on an agent's thread */
} audit;

static inline void require(audit *books, bool holds, const char *fault)
{
    books->fault = books->fault || holds ? books->fault : fault;
}

static inline int node_named(const audit *books, const char *name)
{
    int node = 0;
    while (strcmp(books->scenery->nodes[node].name, name) != 0)
        node++;
    return node;
}

static inline whereabouts *item_keyed(audit *books, throng_key key)
{
    size_t at = key % MAX_ITEMS;
    while (books->items[at].key && books->items[at].key != key)
        at = (at + 1) % MAX_ITEMS;
    if (!books->items[at].key)
        books->items[at] = (whereabouts){.key = key, .at = NOWHERE};
    return &books->items[at];
}

static inline void set_waiting(audit *books, whereabouts *item, bool waits, throng_time now)
{
    account *node = &books->nodes[item->at];
    node->waits += item->waits ? (double)(now - item->queued) : 0;
    node->waiting += waits - item->waits;
    item->waits = waits;
    item->queued = now;
}

static inline void move(audit *books, whereabouts *item, int to, throng_time now)
{
    if (item->at != NOWHERE) {
        require(books, !item->waits, "an item moved on from a line without its turn");
        books->nodes[item->at].stays += (double)(now - item->entered);
        books->nodes[item->at].present--;
        books->nodes[item->at].left++;
    }
    item->at = item->wants = to;
    item->entered = now;
    if (to == NOWHERE)
        return;
    books->nodes[to].present++;
    set_waiting(books, item, books->scenery->nodes[to].type == THRONG_NODE_QUEUE, now);
}

static inline void write_entry(void *context, const throng_history_entry *entry)
{
    audit *books = context;
    whereabouts *item = item_keyed(books, entry->item);
    const throng_event_type type = entry->type;
    const int to = node_named(books, entry->to);
    if (item->at == NOWHERE && type == THRONG_EVENT_GONE)
        return; /* it had become part of others, which are lost */
    if (item->at != (type == THRONG_EVENT_APPEAR ? NOWHERE : node_named(books, entry->from))) {
        require(books, false, "an item was not where its last event left it");
    } else if (type == THRONG_EVENT_APPEAR || type == THRONG_EVENT_MOVE) {
        move(books, item, to, entry->time);
    } else if (type == THRONG_EVENT_LOSS || type == THRONG_EVENT_GONE ||
               type == THRONG_EVENT_MERGE) {
        move(books, item, NOWHERE, entry->time);
    } else if (type == THRONG_EVENT_BLOCK) {
        item->wants = to;
    } else if (books->scenery->nodes[to].type == THRONG_NODE_QUEUE &&
               (type == THRONG_EVENT_START || type == THRONG_EVENT_RENEGE ||
                type == THRONG_EVENT_INTERRUPT)) {
        require(books, item->waits != (type == THRONG_EVENT_INTERRUPT),
                "an item had two turns at once");
        set_waiting(books, item, type == THRONG_EVENT_INTERRUPT, entry->time);
    }
}

static inline double metric(trial run, const char *owner, const char *name)
{
    char full[96];
    snprintf(full, sizeof full, "%s.%s", owner, name);
    return trial_metric(run, full);
}

static inline void check_shares(trial run, const char *owner)
{
    static const char *const names[] = {"utilization", "blocked_fraction", "down_fraction",
                                        "idle_fraction"};
    if (isnan(metric(run, owner, names[0])))
        return;
    double sum = 0;
    for (size_t i = 0; i < 4; i++) {
        assert_true(metric(run, owner, names[i]) >= 0);
        sum += metric(run, owner, names[i]);
    }
    assert_close(sum, 1, 1e-12);
}

/* Little's law, exactly: the area under a count is the sum of the stays that make it up. */
static inline void check_area(trial run, const char *owner, const char *level, double stays)
{
    const throng_sim_def *settings = throng_sim_settings(run.sim);
    if (settings->engine != THRONG_REALTIME && !settings->skew && run.result->time > 0)
        assert_close(metric(run, owner, level), stays / (double)run.result->time, 1e-9);
}

/* Returns how many items are still inside. */
static inline int check_accounts(trial run, audit *books)
{
    for (size_t i = 0; i < MAX_ITEMS; i++) {
        whereabouts *item = &books->items[i];
        if (!item->key || item->at == NOWHERE)
            continue;
        books->nodes[item->at].stays += (double)(run.result->time - item->entered);
        set_waiting(books, item, item->waits, run.result->time);
    }
    int inside = 0;
    for (size_t i = 0; i < books->scenery->node_count; i++) {
        const char *name = books->scenery->nodes[i].name;
        const throng_node_type type = books->scenery->nodes[i].type;
        const account *node = &books->nodes[i];
        inside += type == THRONG_NODE_SINK ? 0 : node->present;
        if (type == THRONG_NODE_SOURCE)
            assert_close(metric(run, name, "created"), node->left + node->present, 0);
        /* On `realtime` a limit can stop a run in the middle of a move. */
        if (run.result->stop == THRONG_STOP_LIMIT &&
            throng_sim_settings(run.sim)->engine == THRONG_REALTIME)
            continue;
        if (type == THRONG_NODE_SINK)
            assert_close(metric(run, name, "count"), node->present, 0);
        if (type == THRONG_NODE_SOURCE || type == THRONG_NODE_SINK || type >= THRONG_NODE_BRANCH)
            continue;
        assert_close(metric(run, name, "present"), node->present, 0);
        check_area(run, name, "present.mean", node->stays);
        if (type != THRONG_NODE_QUEUE)
            continue;
        assert_close(metric(run, name, "length"), node->waiting, 0);
        check_area(run, name, "length.mean", node->waits);
        check_shares(run, name);
    }
    return inside;
}

/* An item in the cycle, or blocked on it, has not moved since. */
static inline void check_cycle(trial run, const audit *books)
{
    const double formed =
        trial_metric(run, "run.deadlock_at") * (double)throng_sim_settings(run.sim)->ticks_per_unit;
    bool stuck = false;
    for (size_t i = 0; i < MAX_ITEMS; i++) {
        const whereabouts *item = &books->items[i];
        stuck |= item->key && item->at != NOWHERE && (double)item->entered <= formed + 1 &&
                 (strstr(run.result->deadlock, books->scenery->nodes[item->at].name) ||
                  strstr(run.result->deadlock, books->scenery->nodes[item->wants].name));
    }
    assert_true(stuck);
}

/* The books start zeroed, and go on from a saved run into the one that is restored. */
static inline void audit_attach(audit *books, trial run)
{
    books->scenery = throng_scenery_of(run.sim);
    assert_true(books->scenery->node_count <= MAX_NODES);
    assert_true(throng_network_record(run.model, (throng_recorder){write_entry, books}));
}

static inline void audit_conclude(audit *books, trial run)
{
    if (run.result->stop == THRONG_STOP_FAILED || books->fault)
        fail_msg("%s", books->fault ? books->fault : run.result->error.message);

    const int inside = check_accounts(run, books);
    for (const throng_section *each =
             throng_section_first(throng_model_section(run.model, 0), "server");
         each; each = throng_section_next(each))
        check_shares(run, throng_section_name(each));
    if (run.result->stop != THRONG_STOP_LIMIT)
        assert_int_equal(run.result->stop, inside ? THRONG_STOP_DEADLOCK : THRONG_STOP_EMPTY);
    if (run.result->deadlock)
        check_cycle(run, books);
}

#endif
