/* An item's life. It is kept wherever it waits or is served, and steps to move on and to end. */
#include "network/descriptions.h"
#include "network/porter.h"
#include "network/sink.h"

#include <math.h>
#include <string.h>

/* No routing that ever lets an item go brings it back this often. */
enum { MAX_INSTANT_MOVES = 100000 };

void item_blank_attributes(item_details *blank, const network *net)
{
    blank->attributes[THRONG_ITEM_SPEED] = NAN;
    blank->attributes[THRONG_ITEM_COUNT] = 1;
    for (size_t i = THRONG_ITEM_ATTRIBUTES; i < net->attribute_count; i++)
        blank->attributes[i] = NAN;
}

HOT void item_note_birth(throng_agent *self, throng_handle created, int64_t number)
{
    double *attributes = details_of(self, created)->attributes;
    attributes[THRONG_ITEM_BORN] = (double)item_of(self, created)->born /
                                   (double)throng_sim_settings(throng_sim_of(self))->ticks_per_unit;
    attributes[THRONG_ITEM_NUMBER] = (double)number;
}

HOT throng_handle item_create_as(throng_agent *self, station *origin, throng_key key,
                                 int64_t number, manner way)
{
    const throng_handle created = throng_spawn(self, origin->items, key);
    if (UNLIKELY(!created))
        return THRONG_NOBODY;
    item *newborn = item_of(self, created);
    *newborn = (item){.origin = origin->node,
                      .born = throng_now(self),
                      .number = (uint32_t)number % ITEM_NUMBERS,
                      .instant = -1};
    if (way == IN_FULL && origin->detailed) {
        const network *net = origin->net;
        newborn->at = origin;
        memcpy(details_of(self, created), net->blank_details, net->item_size - sizeof(item));
        item_note_birth(self, created, number);
    }
    return created;
}

throng_handle item_create(throng_agent *self, station *origin, throng_key key, int64_t number)
{
    return item_create_as(self, origin, key, number, IN_FULL);
}

throng_handle item_copy(throng_agent *self, throng_handle original)
{
    const item *model = item_of(self, original);
    const network *net = model->at->net;
    const throng_handle copy =
        item_create(self, model->at, throng_draw_bits(throng_random_of(self, original)), 0);
    if (!copy)
        return THRONG_NOBODY;
    *item_of(self, copy) = *model;
    item_of(self, copy)->link = 0;

    const item_details *from = details_of(self, original);
    item_details *to = details_of(self, copy);
    to->destination = from->destination;
    to->plan = from->plan;
    to->leg = from->leg;
    memcpy(to->attributes, from->attributes, network_attributes(net) * sizeof(double));
    for (const item_trait *trait = net->traits; trait; trait = trait->next)
        if (trait->copy)
            trait->copy(self, trait, original, copy);
    return copy;
}

/* ---- Errands ---- */

static void send(throng_agent *self, throng_handle leaving, item_errand errand, station *stop,
                 throng_wait start)
{
    item_of(self, leaving)->errand = errand;
    details_of(self, leaving)->bound_for = stop;
    throng_release(self, leaving, start);
}

void item_send_to(throng_agent *self, throng_handle leaving, station *stop)
{
    item_of(self, leaving)->at->leaving++;
    send(self, leaving, ITEM_MOVES_ON, stop, throng_go_on());
}

void item_send_on(throng_agent *self, throng_handle leaving)
{
    item_send_to(self, leaving, NULL);
}

void item_send_with_completions(throng_agent *self, throng_handle leaving)
{
    item_of(self, leaving)->at->leaving++;
    send(self, leaving, ITEM_MOVES_ON, NULL, throng_sleep(self, 0));
}

void item_send_away(throng_agent *self, throng_handle leaving, station *stop)
{
    send(self, leaving, ITEM_GIVES_UP, stop, throng_go_on());
}

void item_dismiss(throng_agent *self, throng_handle ending)
{
    item_of(self, ending)->errand = ITEM_ENDS;
    throng_release(self, ending, throng_go_on());
}

/* Once it is handed over, the item's state is another's. */
static void move(throng_agent *self, throng_handle handle, station *stop, bool holds_place)
{
    const item *me = item_of(self, handle);
    station *from = me->at;
    if (me->entered == throng_now(self) &&
        !item_note_instant_move(self, handle, from, holds_place ? "to" : "patience"))
        return;
    stop = stop ? station_approach(self, from, handle, stop) : station_route(self, from, handle);
    const departure gone = {stop, me->entered, details_of(self, handle)->buffered_at};
    porter_carry(self, from, handle, gone, holds_place);
}

HOT void item_pick_up(throng_agent *self, station *at)
{
    at->leaving++;
    throng_keep_clock(self);
}

void item_move_on(throng_agent *self, throng_handle leaving)
{
    move(self, leaving, NULL, true);
}

static OUT_OF_LINE throng_wait move_on(throng_agent *self, const item *me)
{
    const throng_handle handle = throng_me(self);
    move(self, handle, details_of(self, handle)->bound_for, me->errand == ITEM_MOVES_ON);
    return throng_kept();
}

static OUT_OF_LINE void settle_affairs(throng_agent *self, const network *net)
{
    for (const item_trait *trait = net->traits; trait; trait = trait->next)
        if (trait->end)
            trait->end(self, trait, throng_me(self));
    const throng_handle member = details_of(self, throng_me(self))->member;
    if (member)
        throng_rouse(self, member);
}

HOT bool item_has_affairs(throng_agent *self, const network *net, throng_handle ending)
{
    return net->detailed && (net->traits || details_of(self, ending)->member);
}

static throng_wait item_step(throng_agent *self)
{
    const item *me = throng_state(self);
    if (me->errand == ITEM_MOVES_ON || me->errand == ITEM_GIVES_UP)
        return move_on(self, me);
    if (me->errand == ITEM_EXITS)
        sink_absorb_as(self, me->at, me, IN_FULL);
    const network *net = throng_shared(self);
    if (item_has_affairs(self, net, throng_me(self)))
        settle_affairs(self, net);
    return throng_end();
}

const throng_kind_def item_agent = {.name = "item",
                                    .step = item_step,
                                    .describe = item_describe,
                                    .keep = item_keep,
                                    .phase = THRONG_PHASE_COMPLETION};

/* ---- What others ask of it ---- */

HOT void item_present(throng_agent *self, throng_handle subject)
{
    throng_set_subject(self, details_of(self, subject)->attributes);
}

double item_value(throng_agent *self, throng_handle subject, const throng_formula *formula)
{
    item_present(self, subject);
    return throng_formula_value(formula, self, throng_random_of(self, subject));
}

throng_time item_duration(throng_agent *self, throng_handle subject, const throng_formula *formula)
{
    item_present(self, subject);
    return throng_formula_duration(formula, self, throng_random_of(self, subject));
}

station *item_goal(throng_agent *self, throng_handle traveller)
{
    const item_details *details = details_of(self, traveller);
    if (details->plan && details->leg < details->plan->count)
        return details->plan->stops[details->leg];
    return details->destination;
}

bool item_note_instant_move(throng_agent *self, throng_handle mover, const station *at,
                            const char *key)
{
    item *moving = item_of(self, mover);
    if (moving->instant != throng_now(self))
        moving->instant_moves = 0;
    moving->instant = throng_now(self);
    return ++moving->instant_moves <= MAX_INSTANT_MOVES + at->net->station_count ||
           throng_section_error(at->section, key,
                                "an item goes round a loop that takes no time, so the clock cannot "
                                "advance\n  give one of the loop's queues a service time above 0");
}
