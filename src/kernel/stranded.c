/* Finds who is left waiting, and says for what. */
#include "kernel/stranded.h"

#include "kernel/process_resource.h"

#include <stdio.h>

static wait_phrase at_entry(throng_sim *sim, const char *what, const throng_entry *entry)
{
    wait_phrase words;
    snprintf(words.text, sizeof words.text, "waits for %s%s", what,
             throng_label_of(sim, entry->guard).text);
    return words;
}

wait_phrase wait_in_words(throng_sim *sim, record *agent)
{
    if (!agent->kind->process)
        return at_entry(sim, "", waiter_of(agent)->pending.entry);
    const process *own = process_of(agent);
    const throng_entry *entry = waiter_of(agent)->timed_entry;
    wait_phrase words = {"is ready"};
    if (entry)
        words = at_entry(sim, entry == &own->stack->condition ? "a condition of " : "", entry);
    else if (own->waiting == SUSPENDED)
        words = (wait_phrase){"is suspended"};
    else if (!own->stack)
        words = (wait_phrase){"has yet to begin"};
    else if (own->waiting == HOLDING)
        words = (wait_phrase){"holds"};
    else if (waiter_of(agent)->queued)
        words = (wait_phrase){"waits at an entry"};
    return words;
}

void stranded_add(stranded *found, record *agent)
{
    size_t at = found->count < MOST_NAMED ? found->count : MOST_NAMED;
    for (; at > 0 && found->named[at - 1]->key > agent->key; at--)
        found->named[at] = found->named[at - 1];
    found->named[at] = agent;
    found->count++;
}

void stranded_announce(throng_sim *sim, const stranded *found, throng_time time)
{
    char text[THRONG_MESSAGE_SIZE];
    int length = 0;
    for (size_t i = 0; i < found->count && i < MOST_NAMED; i++)
        length +=
            snprintf(text + length, sizeof text - (size_t)length, "%s%.60s %.160s", i ? "; " : "",
                     throng_label_agent(found->named[i]->kind->def.name, found->named[i]->key).text,
                     wait_in_words(sim, found->named[i]).text);
    if (found->count > MOST_NAMED)
        snprintf(text + length, sizeof text - (size_t)length, "; and %zu more wait",
                 found->count - MOST_NAMED);
    throng_agent *observer = throng_observer(sim);
    observer->now = time;
    if (found->count)
        throng_report_deadlock(observer, text, false);
}

/* A step that is kept or dozes has chosen to be idle. The built-in kinds find their own deadlocks.
 */
static void search_kind(throng_agent *observer, const throng_kind *kind, stranded *found)
{
    if (kind->process ? kind->process->def.serves
                      : kind->def.serves || !kind->users_step || !kind->prefix)
        return;
    throng_cursor cursor = {0};
    for (throng_handle each; (each = throng_next_agent(observer, kind, &cursor));)
        if (kind->process || waiter_of(record_of(observer, each))->queued)
            stranded_add(found, record_of(observer, each));
}

void stranded_report(throng_sim *sim, throng_time now)
{
    throng_agent *observer = throng_observer(sim);
    if (sim->processes) { /* one over resources may have formed earlier */
        observer->now = now;
        resources_report_deadlock(observer);
    }
    if (!sim_runs_users_code(sim) || atomic_load(&sim->deadlocked) || throng_failure(sim))
        return;
    stranded found = {0};
    for (size_t i = 0; i < sim->kinds.count; i++)
        search_kind(observer, sim->kinds.items[i], &found);
    stranded_announce(sim, &found, now);
}
