/* Asks agents about themselves, and the engine about their timers. */
#include "debug/listing.h"

#include "base/numbering.h"
#include "base/shortage.h"
#include "debug/refusal.h"
#include "engine/checkpoint.h"
#include "kernel/stranded.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { KEY_DIGITS = 16 };

typedef struct {
    size_t kind;
    throng_cursor cursor;
} census_cursor;

/* Of the agents of all kinds. */
static throng_handle next_agent(throng_sim *sim, census_cursor *at)
{
    for (; at->kind < sim->kinds.count; *at = (census_cursor){.kind = at->kind + 1}) {
        const throng_handle agent =
            throng_next_agent(throng_observer(sim), sim->kinds.items[at->kind], &at->cursor);
        if (agent)
            return agent;
    }
    return THRONG_NOBODY;
}

throng_handle listing_find(throng_sim *sim, span tag, throng_error *error)
{
    char digits[KEY_DIGITS + 2];
    tag = span_after(tag, span_at(tag, 0) == '#');
    snprintf(digits, sizeof digits, "%.*s", (int)tag.length, tag.start);
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    const bool is_tag = count > 0 && count <= KEY_DIGITS && count == tag.length;
    const uint64_t mask = is_tag ? UINT64_MAX >> 4 * (KEY_DIGITS - count) : 0;
    const uint64_t wanted = strtoull(digits, NULL, KEY_DIGITS);
    throng_handle found = THRONG_NOBODY;
    size_t matches = 0;
    census_cursor at = {0};
    for (throng_handle each; is_tag && (each = next_agent(sim, &at));) {
        if ((record_of(sim->lanes, each)->key & mask) == wanted) {
            found = each;
            matches++;
        }
    }
    if (matches != 1)
        REFUSE(error, "%s agent is called #%.*s\n  `agents` lists them",
               matches ? "more than one" : "no", SHOWN(tag));
    return matches == 1 ? found : THRONG_NOBODY;
}

/* ---- One agent ---- */

void listing_print_time(FILE *out, const throng_sim *sim, throng_time time)
{
    fprintf(out, "%.12g %s", (double)time / (double)sim->def.ticks_per_unit, sim->def.time_unit);
}

void listing_print_name(FILE *out, const throng_report *report)
{
    fprintf(out, "%s #%08" PRIx32, report->title, (uint32_t)report->key);
    if (report->role == THRONG_ROLE_CREATURE)
        fprintf(out, " at %d, %d", report->place.x, report->place.y);
    if (report->role == THRONG_ROLE_CREATURE && report->place.z)
        fprintf(out, ", %d", report->place.z);
}

static const char *fact_of(const throng_report *report, const char *label)
{
    for (size_t i = 0; i < report->fact_count; i++)
        if (!report->facts[i].is_number && strcmp(report->facts[i].label, label) == 0)
            return report->facts[i].text;
    return NULL;
}

static void print_doing(FILE *out, const throng_report *report)
{
    const char *at = fact_of(report, "at"), *doing = fact_of(report, "doing");
    if (at)
        fprintf(out, " at %s", at);
    if (doing)
        fprintf(out, ", %s", doing);
    putc('\n', out);
}

static void print_line(FILE *out, throng_sim *sim, throng_handle agent)
{
    throng_report report;
    throng_describe(sim, agent, &report);
    listing_print_name(out, &report);
    print_doing(out, &report);
}

void listing_print_agent(FILE *out, throng_sim *sim, throng_handle agent)
{
    throng_report report;
    throng_describe(sim, agent, &report);
    listing_print_name(out, &report);
    putc('\n', out);
    for (const throng_fact *fact = report.facts; fact < report.facts + report.fact_count; fact++) {
        fprintf(out, "  %s: ", fact->label);
        if (fact->is_number && isnan(fact->number))
            fputs("no data", out);
        else if (fact->is_number)
            fprintf(out, "%.9g%s%s", fact->number, *fact->text ? " " : "", fact->text);
        else
            fputs(fact->text, out);
        putc('\n', out);
    }
}

static void print_rest(FILE *out, size_t count, size_t most, const char *none)
{
    if (count == 0)
        fprintf(out, "%s\n", none);
    else if (count > most)
        fprintf(out, "and %zu more; give a number to see that many\n", count - most);
}

/* ---- Who exists ---- */

bool listing_print_agents(FILE *out, throng_sim *sim, const char *kind, size_t most,
                          throng_error *error)
{
    throng_suggestion guess = {.word = kind};
    bool known = !*kind;
    for (size_t i = 0; i < sim->kinds.count; i++) {
        known |= strcasecmp(kind, sim->kinds.items[i]->def.name) == 0;
        throng_suggest(&guess, sim->kinds.items[i]->def.name);
    }
    if (!known)
        return REFUSE(error, "no kind of agent is called \"%.80s\"\n  try `agents%s%s`", kind,
                      guess.best ? " " : "", guess.best ? guess.best : "");
    size_t count = 0;
    census_cursor at = {0};
    for (throng_handle each; (each = next_agent(sim, &at));) {
        const char *name = sim->kinds.items[at.kind]->def.name;
        if ((*kind && strcasecmp(kind, name) != 0) || count++ >= most)
            continue;
        fprintf(out, "%-10s ", name);
        print_line(out, sim, each);
    }
    print_rest(out, count, most, "there are none");
    return true;
}

/* ---- Who is due ---- */

typedef struct {
    throng_time time;
    const record *agent;
} event;

typedef struct {
    const throng_agent *lane;
    ARRAY_OF(event) all;
    bool whole;
} event_list;

/* A cohort's stand-in has not been born. */
static void note_event(void *context, throng_handle agent, throng_time time)
{
    event_list *events = context;
    const record *due = record_of(events->lane, agent);
    if (due->alive)
        events->whole &= ARRAY_PUSH(events->all, ((event){time, due}));
}

static int by_time(const void *left, const void *right)
{
    const event *a = left, *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->agent->kind->def.phase != b->agent->kind->def.phase)
        return a->agent->kind->def.phase < b->agent->kind->def.phase ? -1 : 1;
    return (a->agent->key > b->agent->key) - (a->agent->key < b->agent->key);
}

static event_list list_events(throng_sim *sim)
{
    event_list events = {sim->lanes, .whole = true};
    engine_visit_timers(sim, note_event, &events);
    return events;
}

bool listing_print_events(FILE *out, throng_sim *sim, size_t most, throng_error *error)
{
    const event_list events = list_events(sim);
    if (events.all.count)
        qsort(events.all.items, events.all.count, sizeof(event), by_time);
    for (size_t i = 0; events.whole && i < events.all.count && i < most; i++) {
        listing_print_time(out, sim, events.all.items[i].time);
        fputs(": ", out);
        print_line(out, sim, handle_of(sim->lanes, events.all.items[i].agent));
    }
    if (events.whole)
        print_rest(out, events.all.count, most, "nothing is due");
    free(events.all.items);
    return events.whole || shortage_give_cause(error);
}

/* ---- Who waits on what ---- */

typedef struct {
    FILE *out;
    throng_sim *sim;
    size_t count, most;
    numbering heard; /* the callers that a `keep` hook has named */
    bool whole;
} wait_list;

static void hear_caller(void *context, const char *owner, const char *name,
                        const throng_entry *entry, throng_handle caller)
{
    wait_list *waits = context;
    waits->whole &=
        numbering_find(&waits->heard, caller) || numbering_add(&waits->heard, caller, 1);
    if (waits->count++ >= waits->most)
        return;
    const throng_label label = throng_label_of(waits->sim, entry->object);
    const throng_label unnamed = throng_label_of(waits->sim, NULL);
    fprintf(waits->out, "at the entry \"%s\" of %s: ", name,
            strcmp(label.text, unnamed.text) != 0 ? label.text : owner);
    print_line(waits->out, waits->sim, caller);
}

/* Those at a user's entry that no hook keeps, or at a process's condition. */
static void print_unheard(wait_list *waits)
{
    census_cursor at = {0};
    for (throng_handle each; (each = next_agent(waits->sim, &at));) {
        record *agent = record_of(waits->sim->lanes, each);
        if (!agent->kind->prefix || !waiter_of(agent)->queued ||
            numbering_find(&waits->heard, each) || waits->count++ >= waits->most)
            continue;
        fprintf(waits->out, "%s: ", wait_in_words(waits->sim, agent).text);
        print_line(waits->out, waits->sim, each);
    }
}

static int by_agent(const void *left, const void *right)
{
    const record *a = ((const event *)left)->agent, *b = ((const event *)right)->agent;
    return (a > b) - (a < b);
}

/* Those that no timer and no entry will wake: somebody else has to. A model's own helpers, which
 * have nothing to say of themselves, are left out. */
static void print_others(wait_list *waits, const event_list *timed)
{
    census_cursor at = {0};
    for (throng_handle each; (each = next_agent(waits->sim, &at));) {
        record *agent = record_of(waits->sim->lanes, each);
        const event sought = {.agent = agent};
        if (agent->kind->def.lockstep || !agent->kind->def.describe || waiter_of(agent)->queued ||
            (timed->all.count &&
             bsearch(&sought, timed->all.items, timed->all.count, sizeof sought, by_agent)) ||
            waits->count++ >= waits->most)
            continue;
        fputs(waiter_of(agent)->dozing ? "to be roused: " : "for its turn: ", waits->out);
        print_line(waits->out, waits->sim, each);
    }
}

bool listing_print_waits(FILE *out, throng_sim *sim, size_t most, throng_error *error)
{
    wait_list waits = {out, sim, 0, most, .whole = true};
    const event_list timed = list_events(sim);
    const bool whole = timed.whole &&
                       checkpoint_survey(sim, &(archive_errand){hear_caller, .context = &waits}) &&
                       waits.whole;
    if (whole) {
        if (timed.all.count)
            qsort(timed.all.items, timed.all.count, sizeof(event), by_agent);
        print_unheard(&waits);
        print_others(&waits, &timed);
        print_rest(out, waits.count, most, "nobody waits for anything but a time");
    }
    if (atomic_load(&sim->deadlocked))
        fprintf(out, "deadlock: %s\n", sim->deadlock);
    free(timed.all.items);
    free(waits.heard.slots);
    return whole || shortage_give_cause(error);
}
