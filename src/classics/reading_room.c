/* The protected object that readers and writers share, and their lives. The policy lies wholly in
 * the three barriers. */
#include "classics/readers_writers.h"

static int64_t inside(const room_side *side)
{
    return throng_level_value(&side->inside);
}

static bool is_queued_for(const room_side *side)
{
    return throng_first_caller(&side->enter) != THRONG_NOBODY;
}

/* ---- Barriers ---- */

/* To be fair, nobody passes one who has asked before and is not yet inside. */
static bool may_pass(const void *object)
{
    const reading_room *room = object;
    return room->policy != POLICY_FAIR ||
           !(is_queued_for(&room->readers) || is_queued_for(&room->writers));
}

static bool may_read(const void *object)
{
    const reading_room *room = object;
    return inside(&room->writers) == 0 &&
           !(room->policy == POLICY_WRITERS_FIRST && is_queued_for(&room->writers));
}

static bool may_write(const void *object)
{
    const reading_room *room = object;
    return inside(&room->writers) == 0 && inside(&room->readers) == 0 &&
           !(room->policy == POLICY_READERS_FIRST && is_queued_for(&room->readers));
}

/* ---- Bodies ---- */

static room_side *side_of(reading_room *room, const visitor *it)
{
    return it->writes ? &room->writers : &room->readers;
}

static void tell(throng_agent *self, reading_room *room, const visitor *it, const char *what)
{
    throng_narrate(self, "%s %" PRId64 " %s", side_of(room, it)->part.name, it->who.number, what);
}

static void report_cycle(throng_agent *self, const reading_room *room, const visitor *reader)
{
    char cycle[THRONG_MESSAGE_SIZE];
    snprintf(cycle, sizeof cycle,
             "reader %" PRId64 " waits behind writer %" PRId64 ", who waits for reader %" PRId64
             " to leave",
             reader->who.number, cast_number(self, throng_first_caller(&room->writers.enter)),
             reader->who.number);
    throng_report_deadlock(self, cycle,
                           throng_section_on_deadlock(room->readers.part.section) ==
                               THRONG_DEADLOCK_STOP);
}

static throng_wait ask(throng_agent *self, void *object, throng_handle caller)
{
    reading_room *room = object;
    const visitor *it = throng_state_of(self, caller);
    if (it->stage == ASKING) {
        throng_level_add(&side_of(room, it)->waiting, throng_now(self), 1);
        tell(self, room, it, it->writes ? "asks to write" : "asks to read");
    } else {
        tell(self, room, it, "asks to read again, from inside");
        if (room->policy != POLICY_READERS_FIRST && is_queued_for(&room->writers))
            report_cycle(self, room, it);
    }
    return throng_call(&room->turnstile);
}

static throng_wait pass(throng_agent *self, void *object, throng_handle caller)
{
    return throng_call(&side_of(object, throng_state_of(self, caller))->enter);
}

static throng_wait enter(throng_agent *self, void *object, throng_handle caller)
{
    const visitor *it = throng_state_of(self, caller);
    room_side *side = side_of(object, it);
    if (it->stage == ASKING) {
        throng_level_add(&side->waiting, throng_now(self), -1);
        throng_level_add(&side->inside, throng_now(self), 1);
        side->visits++;
        throng_tally_add(self, &side->wait, throng_now(self) - it->since);
    }
    tell(self, object, it, it->stage == ASKING ? "enters" : "is let in again");
    return throng_go_on();
}

static void leave(throng_agent *self, reading_room *room, const visitor *me)
{
    throng_enter(self, &room->guard);
    if (inside(&room->writers) > 0 && inside(&room->writers) + inside(&room->readers) > 1)
        CAST_BREAK(self, room->readers.part.section, "%s",
                   "a writer was not alone\n  a barrier let somebody in too soon");
    throng_level_add(&side_of(room, me)->inside, throng_now(self), -1);
    tell(self, room, me, "leaves");
    throng_leave(self, &room->guard);
}

void room_open(reading_room *room)
{
    static const throng_entry_def asking = {NULL, ask}, passing = {may_pass, pass};
    static const throng_entry_def reading = {may_read, enter}, writing = {may_write, enter};
    throng_entry_init(&room->ask, &asking, &room->guard, room);
    throng_entry_init(&room->turnstile, &passing, &room->guard, room);
    throng_entry_init(&room->readers.enter, &reading, &room->guard, room);
    throng_entry_init(&room->writers.enter, &writing, &room->guard, room);
}

/* ---- The agents ---- */

static throng_wait visit(throng_agent *self, bool writes)
{
    reading_room *room = throng_shared(self);
    visitor *me = throng_state(self);
    if (me->stage == RESTING) {
        *me = (visitor){me->who, ASKING, writes, throng_now(self), me->visits};
        return throng_call(&room->ask);
    }
    if (me->stage == ASKING && !writes && room->fault == ROOM_NESTED_READ) {
        me->stage = ASKING_AGAIN;
        return throng_call(&room->ask);
    }
    if (me->stage != INSIDE) {
        me->stage = INSIDE;
        return cast_pause(self, side_of(room, me)->stay);
    }
    leave(self, room, me);
    me->stage = RESTING;
    return ++me->visits < room->visit_limit ? cast_pause(self, room->rest) : throng_end();
}

throng_wait reader_step(throng_agent *self)
{
    return visit(self, false);
}

throng_wait writer_step(throng_agent *self)
{
    return visit(self, true);
}
