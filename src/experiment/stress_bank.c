/* Tellers, accounts, the turnstile and the audit. */
#include "experiment/stress_bank.h"

#include "base/compiler.h"
#include "base/statistics.h"
#include "kernel/sim.h"

#include <inttypes.h>
#include <math.h>

enum {
    TURN = WALL_MILLISECOND / 10,
    ROUND = 20 * WALL_MILLISECOND,
    TRANSFERS_PER_GLANCE = 8, /* at the clock */
    DRAWS_BETWEEN_TRANSFERS = 40,
    OPENING_BALANCE = 1000
};

/* Stocks, so that a lock that fails does no more than break the invariants. */
typedef struct {
    _Alignas(CACHE_LINE) throng_protected guard;
    throng_stock balance, visits;
    throng_stock visitor; /* a teller's handle, while it is inside */
} account;

/* Each lane has a pass. Invariant: tellers get passes in the order of their tickets. */
typedef struct {
    throng_protected guard;
    throng_entry hand_in, await_pass;
    int64_t passes, tickets_issued, tickets_served;
    int64_t transfers;
    throng_tally wake_ups;
} turnstile;

struct bank {
    bank_def def;
    throng_sim *sim;
    throng_kind *tellers;
    account *accounts;
    wall_time round_began; /* 0 before the first audit; changed only by audits */
    _Alignas(CACHE_LINE) turnstile door;
};

typedef struct {
    int number;
    bool has_pass, has_begun;
    int64_t ticket, transfers;
    wall_time called_at; /* by another teller; 0 by an audit, and -1 if it has not slept */
    uint64_t scribble;
} teller;

static void expect(throng_agent *self, const char *what, int64_t actual, int64_t wanted)
{
    if (actual != wanted)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "a lock has failed: %s is %" PRId64 ", not %" PRId64 "\n"
                    "  please report it, with the command and the machine",
                    what, actual, wanted);
}

/* ---- Accounts ---- */

/* Without locks, others are bound to come in; the harm that they do shows in the balances. */
static void swap_visitor(throng_agent *self, account *at, throng_handle from, throng_handle to)
{
    if (throng_is_unprotected(self))
        return;
    expect(self, "the number of tellers inside one account",
           1 + (throng_stock_get(&at->visitor) != from), 1);
    throng_stock_set(&at->visitor, to);
}

static void add_to(throng_agent *self, throng_stock *stock, int64_t amount)
{
    const int64_t before = throng_stock_load(self, stock);
    throng_stock_store(self, stock, before, before + amount);
}

static void transfer(throng_agent *self, const bank *house)
{
    throng_stream *stream = throng_random(self);
    const uint64_t count = (uint64_t)house->def.accounts;
    const uint64_t payer = throng_draw_below(stream, count);
    const uint64_t payee = (payer + 1 + throng_draw_below(stream, count - 1)) % count;
    const int64_t amount = 1 + (int64_t)throng_draw_below(stream, OPENING_BALANCE);
    account *const in_order[] = {&house->accounts[payer < payee ? payer : payee],
                                 &house->accounts[payer < payee ? payee : payer]};
    for (int i = 0; i < 2; i++) {
        throng_enter_stocks(self, &in_order[i]->guard);
        swap_visitor(self, in_order[i], THRONG_NOBODY, throng_me(self));
    }
    add_to(self, &house->accounts[payer].balance, -amount);
    add_to(self, &house->accounts[payee].balance, amount);
    for (int i = 1; i >= 0; i--) {
        add_to(self, &in_order[i]->visits, 1);
        swap_visitor(self, in_order[i], throng_me(self), THRONG_NOBODY);
        throng_leave_stocks(self, &in_order[i]->guard);
    }
}

/* ---- The turnstile ---- */

/* Handing in and queueing again are one operation, so the pass never leaves its lane. */
static throng_wait hand_in(throng_agent *self, void *object, throng_handle caller)
{
    turnstile *door = object;
    teller *who = throng_state_of(self, caller);
    door->passes += who->has_pass;
    who->has_pass = false;
    who->ticket = door->tickets_issued++;
    return throng_call(&door->await_pass);
}

static bool has_pass(const void *door)
{
    return ((const turnstile *)door)->passes > 0;
}

static throng_wait take_pass(throng_agent *self, void *object, throng_handle caller)
{
    turnstile *door = object;
    teller *who = throng_state_of(self, caller);
    expect(self, "the ticket that the turnstile serves", who->ticket, door->tickets_served++);
    door->passes--;
    who->has_pass = true;
    who->called_at = caller == throng_me(self) ? -1 : wall_now();
    return throng_go_on();
}

/* ---- Tellers ---- */

static void pin(throng_agent *self, const core_list *cores, int number)
{
    const int core = cores->numbers[number % cores->count];
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)core, &one);
    if (sched_setaffinity(0, sizeof one, &one) != 0)
        throng_fail(throng_sim_of(self), THRONG_SYSTEM_FAILURE,
                    "cannot pin a thread to core %d: %m\n  leave out --pin", core);
}

/* Returns the time at its end. */
static wall_time work_a_turn(throng_agent *self, bank *house, teller *me)
{
    const wall_time began = wall_now();
    wall_time now = began;
    int64_t transfers = 0;
    for (; now - began < TURN; now = wall_now()) {
        for (int i = 0; i < TRANSFERS_PER_GLANCE; i++, transfers++) {
            transfer(self, house);
            for (int draw = 0; draw < DRAWS_BETWEEN_TRANSFERS; draw++)
                me->scribble ^= throng_draw_bits(throng_random(self));
        }
    }
    me->transfers += transfers;
    throng_enter(self, &house->door.guard);
    house->door.transfers += transfers;
    if (me->called_at >= 0)
        throng_tally_add(self, &house->door.wake_ups,
                         began - (me->called_at ? me->called_at : house->round_began));
    throng_leave(self, &house->door.guard);
    return now;
}

static throng_wait teller_step(throng_agent *self)
{
    bank *house = throng_shared(self);
    teller *me = throng_state(self);
    if (!me->has_begun && house->def.pinned_to)
        pin(self, house->def.pinned_to, me->number);
    me->has_begun = true;

    if (!me->has_pass ||
        (house->round_began && work_a_turn(self, house, me) - house->round_began < ROUND))
        return throng_call(&house->door.hand_in);
    me->called_at = 0;
    throng_ask_inspection(self);
    return throng_sleep(self, 1);
}

/* ---- At safepoints ---- */

/* Those without a pass join the queue before the others begin. */
static void hire(throng_agent *self, void *object)
{
    const bank *house = object;
    const throng_sim_def *settings = throng_sim_settings(house->sim);
    const throng_key guild = throng_key_of_name(settings->seed, "teller");
    for (int number = 0; number < house->def.tellers; number++) {
        const throng_handle hired =
            throng_spawn(self, house->tellers, throng_key_of_child(guild, (uint64_t)number));
        if (!hired)
            return;
        const bool has_lane = number < settings->workers;
        *(teller *)throng_state_of(self, hired) = (teller){.number = number, .has_pass = has_lane};
        throng_release(self, hired, throng_sleep(self, has_lane));
    }
}

static void audit(throng_agent *self, void *object)
{
    bank *house = object;
    const turnstile *door = &house->door;
    const throng_sim_def *settings = throng_sim_settings(house->sim);
    int64_t missing = 0, visits = 0;
    for (const account *at = house->accounts; at < house->accounts + house->def.accounts; at++) {
        missing += OPENING_BALANCE - throng_stock_get(&at->balance);
        visits += throng_stock_get(&at->visits);
    }
    if (settings->locking.unprotected && (missing != 0 || visits != 2 * door->transfers))
        throng_fail_race(self, "the audit is out by %" PRId64 " in money and %" PRId64 " in visits",
                         missing, 2 * door->transfers - visits);
    expect(self, "the money that is missing", missing, 0);
    expect(self, "the number of visits to accounts", visits, 2 * door->transfers);
    expect(self, "the number of passes that nobody has", door->passes, 0);
    expect(self, "the number of tellers at the turnstile",
           door->tickets_issued - door->tickets_served, house->def.tellers - settings->workers);
    if (!house->def.audited(house->def.context))
        throng_reach_limit(self);
    house->round_began = wall_now();
}

static void close_doors(throng_agent *self, const void *object)
{
    (void)self;
    const bank *house = object;
    house->def.closed(house->def.context);
}

static void destroy(void *house)
{
    tally_restart(&((bank *)house)->door.wake_ups);
}

bank *bank_open(throng_sim *sim, const bank_def *def)
{
    static const throng_entity_def entity = {
        .start = hire, .inspect = audit, .verify = close_doors, .destroy = destroy};
    static const throng_entry_def handing_in = {.body = hand_in};
    static const throng_entry_def awaiting = {.barrier = has_pass, .body = take_pass};
    bank *house = throng_alloc(sim, 1, sizeof *house);
    account *accounts = throng_alloc(sim, (size_t)def->accounts, sizeof *accounts);
    if (!house || !accounts)
        return NULL;
    *house = (bank){.def = *def, .sim = sim, .accounts = accounts};
    for (account *at = accounts; at < accounts + def->accounts; at++) {
        throng_protected_init(&at->guard, THRONG_RANK_STATION);
        throng_stock_set(&at->balance, OPENING_BALANCE);
    }
    sim->leaves_affinity = true; /* to --pin, or to the scheduler that is under test */
    turnstile *door = &house->door;
    throng_protected_init(&door->guard, THRONG_RANK_INNERMOST);
    throng_entry_init(&door->hand_in, &handing_in, &door->guard, door);
    throng_entry_init(&door->await_pass, &awaiting, &door->guard, door);
    house->tellers = throng_kind_add(sim, &(throng_kind_def){.name = "teller",
                                                             .state_size = sizeof(teller),
                                                             .step = teller_step,
                                                             .shared = house,
                                                             .phase = THRONG_PHASE_COMPLETION});
    throng_label_add(sim, &(throng_label_def){"account", accounts, sizeof *accounts,
                                              .count = (size_t)def->accounts});
    throng_entity_add(sim, "turnstile", &entity, house, &door->guard);
    return throng_failure(sim) ? NULL : house;
}

/* ---- Results ---- */

int64_t bank_transfers(const bank *house)
{
    return house->door.transfers;
}

const throng_tally *bank_wake_ups(const bank *house)
{
    return &house->door.wake_ups;
}

bank_fairness bank_fairness_of(const bank *house)
{
    throng_agent *self = throng_observer(house->sim);
    bank_fairness found = {0};
    double sum = 0, squares = 0;
    int count = 0;
    throng_cursor cursor = {0};
    for (throng_handle each; (each = throng_next_agent(self, house->tellers, &cursor)); count++) {
        const int64_t made = ((const teller *)throng_state_of(self, each))->transfers;
        found.fewest = count == 0 || made < found.fewest ? made : found.fewest;
        found.most = made > found.most ? made : found.most;
        sum += (double)made;
        squares += (double)made * (double)made;
    }
    found.index = sum > 0 ? sum * sum / (count * squares) : NAN;
    return found;
}
