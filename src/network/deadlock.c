/* The search for deadlocks: it explains hopes, nearest first, until the doubted one proves sound.
 */
#include "network/deadlock.h"

#include "network/cycle_words.h"
#include "network/porter.h"
#include "network/portrait.h"
#include "network/queue.h"

#include <stdlib.h>

enum { NONE = UINT32_MAX };

typedef struct {
    uint32_t dependant, support;
    uint32_t next; /* with the same support */
    int64_t weight;
    const throng_section *via; /* where the item is whose move it stands for, or NULL */
} reliance;

typedef enum { UNSEEN, ON_TRAIL, DEAD_END } trail_mark;

typedef struct {
    hope *of;
    int64_t lacks; /* weight; it is sound at 0 or below */
    uint32_t first_dependant;
    uint32_t next_support, last_support; /* its own reliances are consecutive */
    uint32_t link;                       /* in a stack, or back along the trail */
    bool explained;
    trail_mark mark;
} finding;

struct search {
    throng_agent *self;
    uint64_t number;
    uint32_t current;
    ARRAY_OF(finding) findings;
    ARRAY_OF(reliance) reliances;
    bool failed; /* for want of memory */
};

static bool is_sound(const finding *found)
{
    return found->explained && found->lacks <= 0;
}

static uint32_t index_of(search *inquiry, hope *wanted)
{
    if (wanted->search == inquiry->number)
        return wanted->index;
    if (!ARRAY_PUSH(inquiry->findings,
                    ((finding){.of = wanted, .lacks = 1, .first_dependant = NONE})))
        return NONE;
    wanted->search = inquiry->number;
    return wanted->index = (uint32_t)inquiry->findings.count - 1;
}

void search_require(search *inquiry, int64_t weight)
{
    inquiry->findings.items[inquiry->current].lacks = weight;
}

bool search_offer(search *inquiry, hope *support, int64_t weight)
{
    const uint32_t index = support ? index_of(inquiry, support) : NONE;
    finding *findings = inquiry->findings.items;
    if (!support || (index != NONE && is_sound(&findings[index]))) {
        findings[inquiry->current].lacks -= weight;
    } else if (index != NONE &&
               ARRAY_PUSH(inquiry->reliances,
                          ((reliance){inquiry->current, index, findings[index].first_dependant,
                                      weight, NULL}))) {
        findings[index].first_dependant = (uint32_t)inquiry->reliances.count - 1;
    } else {
        inquiry->failed = true;
    }
    return findings[inquiry->current].lacks > 0 && !inquiry->failed;
}

bool search_offer_item(search *inquiry, throng_handle subject, int64_t weight)
{
    const size_t known = inquiry->reliances.count;
    const bool open = search_offer(inquiry, hope_of_item(inquiry->self, subject), weight);
    if (inquiry->reliances.count > known)
        inquiry->reliances.items[known].via = item_of(inquiry->self, subject)->at->section;
    return open;
}

bool search_offer_departures(search *inquiry, station *at)
{
    bool open = search_offer(inquiry, NULL, at->leaving - at->held_up);
    for (throng_handle each = at->porters; each && open;) {
        const porter *deputy = throng_state_of(inquiry->self, each);
        if (deputy->holds_place)
            open = search_offer(inquiry, hope_of_carrier(inquiry->self, &deputy->hands), 1);
        each = deputy->next;
    }
    return open;
}

/* Passes the soundness of one hope on to all that rest on it. */
static void vouch(search *inquiry, uint32_t sound)
{
    finding *findings = inquiry->findings.items;
    findings[sound].link = NONE;
    for (uint32_t top = sound; top != NONE;) {
        uint32_t each = findings[top].first_dependant;
        top = findings[top].link;
        for (; each != NONE; each = inquiry->reliances.items[each].next) {
            const reliance *on = &inquiry->reliances.items[each];
            finding *dependant = &findings[on->dependant];
            if (dependant->lacks <= 0)
                continue;
            dependant->lacks -= on->weight;
            if (dependant->lacks <= 0) {
                dependant->link = top;
                top = on->dependant;
            }
        }
    }
}

/* If it is vain, all that it rests on has been explained. */
static bool is_vain(search *inquiry, hope *doubted)
{
    inquiry->number++;
    inquiry->findings.count = inquiry->reliances.count = 0;
    inquiry->failed = index_of(inquiry, doubted) == NONE;
    for (uint32_t at = 0; !inquiry->failed && at < inquiry->findings.count; at++) {
        const hope *next = inquiry->findings.items[at].of;
        inquiry->current = at;
        inquiry->findings.items[at].next_support = (uint32_t)inquiry->reliances.count;
        next->explain(inquiry->self, inquiry, next->subject);
        finding *found = &inquiry->findings.items[at];
        found->last_support = (uint32_t)inquiry->reliances.count;
        found->explained = true;
        if (is_sound(found))
            vouch(inquiry, at);
        if (is_sound(inquiry->findings.items))
            return false;
    }
    return !inquiry->failed;
}

/* A hope on a cycle of vain ones, each with `link` to the next; or NONE. */
static uint32_t find_cycle(search *inquiry)
{
    finding *findings = inquiry->findings.items;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a vain search has the doubted hope
    findings[0].link = NONE;
    findings[0].mark = ON_TRAIL;
    for (uint32_t at = 0; at != NONE;) {
        finding *here = &findings[at];
        if (here->next_support == here->last_support) {
            here->mark = DEAD_END;
            at = here->link;
            continue;
        }
        const uint32_t next = inquiry->reliances.items[here->next_support++].support;
        if (is_sound(&findings[next]) || findings[next].mark == DEAD_END)
            continue;
        if (findings[next].mark == UNSEEN) {
            findings[next].link = at;
            findings[next].mark = ON_TRAIL;
            at = next;
            continue;
        }
        /* Turn the trail round, from here back to where the cycle closes. */
        for (uint32_t ahead = next, back = at;;) {
            const uint32_t behind = findings[back].link;
            findings[back].link = ahead;
            if (back == next)
                return next;
            ahead = back;
            back = behind;
        }
    }
    return NONE;
}

static void name(cycle_words *cycle, const throng_section *section)
{
    if (!section)
        return;
    *portrait_deadlock_flag(section) = true;
    cycle_words_add(cycle, section);
}

static void report(throng_agent *self, const network *net, uint32_t start)
{
    const search *inquiry = net->inquiry;
    cycle_words cycle = {0};
    uint32_t at = start;
    do {
        const finding *here = &inquiry->findings.items[at];
        name(&cycle, here->of->section);
        name(&cycle, inquiry->reliances.items[here->next_support - 1].via);
        at = here->link;
    } while (at != start);
    throng_report_deadlock(self, cycle_words_close(&cycle), net->stops_on_deadlock);
}

static bool may_hope(throng_agent *self, network *net, hope *wanted)
{
    if (!net->inquiry)
        net->inquiry = calloc(1, sizeof *net->inquiry);
    if (net->inquiry) {
        net->inquiry->self = self;
        if (is_vain(net->inquiry, wanted))
            return false;
    }
    if (!net->inquiry || net->inquiry->failed)
        throng_out_of_memory(throng_sim_of(self));
    return true;
}

static bool was_reported(const search *inquiry, uint32_t start)
{
    uint32_t at = start;
    do {
        const finding *here = &inquiry->findings.items[at];
        if (here->of->section && !*portrait_deadlock_flag(here->of->section))
            return false;
        at = here->link;
    } while (at != start);
    return true;
}

static bool still_stands(throng_agent *self, network *net)
{
    for (size_t i = 0; i < net->suspects.count; i++) {
        const uint32_t cycle =
            may_hope(self, net, net->suspects.items[i]) ? NONE : find_cycle(net->inquiry);
        if (cycle != NONE && was_reported(net->inquiry, cycle))
            return true;
    }
    return false;
}

static COLD void reconsider(throng_agent *self, network *net)
{
    const bool reported = net->deadlocked;
    net->reconsiders = net->deadlocked = false;
    deadlock_doubt_all(self, net);
    net->deadlocked = reported && still_stands(self, net);
    if (!reported || net->deadlocked)
        return;
    throng_withdraw_deadlock(self);
    for (station *at = net->stations; at; at = at->next)
        at->deadlocked = false;
    for (const throng_section *each = throng_section_first(net->run, throng_resource_kind.name);
         each; each = throng_section_next(each))
        *portrait_deadlock_flag(each) = false;
}

void deadlock_reconsider(throng_agent *self, network *net)
{
    net->reconsiders = true;
    throng_ask_inspection(self);
}

void deadlock_inspect(throng_agent *self, network *net)
{
    if (UNLIKELY(net->reconsiders))
        reconsider(self, net);
    for (size_t i = 0; i < net->suspects.count; i++) {
        hope *doubted = net->suspects.items[i];
        doubted->suspected = false;
        if (net->deadlocked || may_hope(self, net, doubted))
            continue;
        const uint32_t cycle = find_cycle(net->inquiry);
        net->deadlocked = cycle != NONE;
        if (net->deadlocked)
            report(self, net, cycle);
    }
    net->suspects.count = 0;
}

void deadlock_free(network *net)
{
    if (net->inquiry) {
        free(net->inquiry->findings.items);
        free(net->inquiry->reliances.items);
    }
    free(net->inquiry);
    free(net->suspects.items);
}
