/* Real runs of random networks: what their events build must be what their keyframes say. */
#include "animation/player.h"
#include "base/array.h"
#include "network/random_network.h"
#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <stdlib.h>

enum { BATCH = 256, MOST_INSTANTS = 400 };

typedef struct {
    trial run;
    background_run *running;
    ARRAY_OF(throng_event) events; /* since the last keyframe */
} watch;

static void collect(watch *seen)
{
    for (size_t count = BATCH; count == BATCH;) {
        assert_true(ARRAY_RESERVE(seen->events, seen->events.count + BATCH));
        count = throng_events_drain(seen->run.sim, seen->events.items + seen->events.count, BATCH);
        seen->events.count += count;
    }
}

/* Runs the events before `time`, and gives the keyframe there or at the end. */
static throng_keyframe *run_up_to(watch *seen, throng_time time)
{
    throng_sim *sim = seen->run.sim;
    seen->events.count = 0;
    throng_events_allow(sim, time);
    for (bool asked = false;; collect(seen)) {
        throng_keyframe *frame = throng_keyframe_take(sim);
        if (frame && (frame->final || frame->time == time)) {
            collect(seen);
            return frame;
        }
        throng_keyframe_free(frame);
        if (!asked && throng_events_watermark(sim).time >= time) {
            asked = true;
            throng_keyframe_ask(sim);
        }
        throng_events_await(sim, asked ? THRONG_NEVER : time);
    }
}

static watch start_watching(const char *model, throng_engine engine)
{
    watch seen = {.run = trial_load(model, (trial_setup){engine, .workers = 2})};
    throng_events_subscribe(seen.run.sim, true);
    throng_events_allow(seen.run.sim, 0);
    throng_set_pace(seen.run.sim, 1);
    seen.running = background_start(seen.run.sim);
    return seen;
}

static void stop_watching(watch *seen)
{
    throng_interrupt(seen->run.sim);
    throng_events_subscribe(seen->run.sim, false);
    assert_int_not_equal(background_finish(seen->running)->stop, THRONG_STOP_FAILED);
    trial_end(seen->run);
    free(seen->events.items);
}

/* The times of a run's first events, each once, and then one after the last. */
static size_t find_instants(const char *model, throng_time *instants)
{
    watch seen = start_watching(model, THRONG_FIBERS);
    throng_keyframe_free(run_up_to(&seen, 150 * throng_sim_settings(seen.run.sim)->ticks_per_unit));
    size_t count = 0;
    for (size_t i = 0; i < seen.events.count && count < MOST_INSTANTS; i++)
        if (count == 0 || seen.events.items[i].time >= instants[count - 1])
            instants[count++] = seen.events.items[i].time + 1;
    stop_watching(&seen);
    return count;
}

static void assert_same_item(const shown_state *shown, const throng_item_state *known)
{
    const shown_item *member = shown_state_find(shown, known->key);
    assert_non_null(member);
    assert_int_equal(member->is.node, known->node);
    assert_int_equal(member->is.stance, known->stance);
    assert_int_equal(member->is.server, known->server);
    if (known->stance == THRONG_BLOCKED)
        assert_int_equal(member->is.blocked_on, known->blocked_on);
    assert_int_equal(member->is.tag.origin, known->tag.origin);
    assert_int_equal(member->is.tag.destination, known->tag.destination);
    assert_int_equal(member->is.tag.pack, known->tag.pack);
}

static void assert_mirrors(const shown_state *shown, const throng_keyframe *frame)
{
    for (size_t i = 0; i < shown->scenery->node_count; i++) {
        const shown_node *node = &shown->nodes[i];
        const throng_node_state *known = &frame->nodes[i];
        const throng_node_type type = shown->scenery->nodes[i].type;
        if (type == THRONG_NODE_SOURCE || type == THRONG_NODE_SINK)
            assert_int_equal(node->total, known->count);
        assert_int_equal(node->lost, known->lost);
        if (!node_holds_items(&shown->scenery->nodes[i]))
            continue;
        assert_int_equal(node->counts[THRONG_WAITING], known->waiting);
        assert_int_equal(node->counts[THRONG_WORKING], known->working);
        assert_int_equal(node->counts[THRONG_BLOCKED], known->blocked);
        assert_memory_equal(&node->halted, &known->halted, sizeof node->halted);
        assert_memory_equal(&node->off_duty, &known->off_duty, sizeof node->off_duty);
    }
    for (size_t i = 0; i < frame->item_count; i++)
        assert_same_item(shown, &frame->items[i]);
}

/* Returns a bit for each type of event that it met. */
static unsigned mirror(uint64_t seed, throng_engine engine)
{
    char *model = random_network(seed, seed % 2);
    throng_time instants[MOST_INSTANTS];
    const size_t count = find_instants(model, instants);
    watch seen = start_watching(model, engine);
    throng_keyframe *first = run_up_to(&seen, 0);
    shown_state *shown = shown_state_create(throng_scenery_of(seen.run.sim));
    assert_non_null(shown);
    shown_state_load(shown, first);

    unsigned types = 0;
    bool over = first->final;
    for (size_t i = 0; i < count && !over; i++) {
        throng_keyframe *frame = run_up_to(&seen, instants[i]);
        for (size_t e = 0; e < seen.events.count; e++) {
            shown_state_apply(shown, &seen.events.items[e]);
            types |= 1U << seen.events.items[e].type;
        }
        assert_int_equal(shown->sequence, frame->sequence);
        assert_mirrors(shown, frame);
        over = frame->final;
        throng_keyframe_free(frame);
    }
    shown_state_destroy(shown);
    throng_keyframe_free(first);
    stop_watching(&seen);
    free(model);
    return types;
}

TEST(after_every_instant_the_displayed_state_is_the_models)
{
    unsigned types = 0;
    for (uint64_t seed = 0; seed < 32; seed++)
        types |= mirror(seed, seed % 8 < 7 ? THRONG_FIBERS : THRONG_THREADS);
    assert_int_equal(types, (2U << THRONG_EVENT_ON_DUTY) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_every_instant_the_displayed_state_is_the_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
