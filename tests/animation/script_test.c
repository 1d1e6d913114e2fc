/* Editing and compiling: a worked timeline, and properties of random event lists. */
#include "animation/display.h"
#include "animation/rehearsal.h"
#include "animation/trail.h"
#include "base/array.h"

#include <math.h>

/* Powers of two, so that sums are exact. */
static const edit_rules usual = {.seconds_per_tick = 0.125,
                                 {.arrival = 1, .move = 0.5, .departure = 2, .message = 4},
                                 .stretch = 1,
                                 .travels = true};
static throng_keyframe frames[2];

static script script_for(edit_rules rules)
{
    script text;
    assert_true(script_make(&text, &shop));
    script_rewind(&text, rules, (anchor){0, 0});
    return text;
}

static cue move_at(throng_time time, uint32_t from, uint32_t to)
{
    return (cue){.event = {.time = time, .type = THRONG_EVENT_MOVE, .from = from, .to = to}};
}

static cue keyframe_at(throng_time time, throng_keyframe *frame)
{
    return (cue){CUE_KEYFRAME, .event.time = time, .keyframe = frame};
}

TEST(each_of_the_six_kinds_gets_the_times_of_a_worked_example)
{
    const struct {
        cue shows;
        sequence_kind kind;
        double start, instant, end;
    } worked[] = {
        {move_at(16, DOOR, TILL), SEQUENCE_RIGHT_BOUNDED, 1, 2, 2},
        {{.event = {.time = 16, .type = THRONG_EVENT_START}}, SEQUENCE_INSTANTANEOUS, 2, 2, 2},
        {keyframe_at(22, &frames[0]), SEQUENCE_TWO_SIDE, 2.75, 2.75, 3.625},
        {move_at(24, TILL, DESK), SEQUENCE_BINDING, 3, 3, 3.5},
        /* From here on all is half a second later, and this arrival overlaps the binding move. */
        {move_at(24, DOOR, TILL), SEQUENCE_RIGHT_BOUNDED, 2.5, 3.5, 3.5},
        {keyframe_at(25, &frames[1]), SEQUENCE_TWO_SIDE, 3.625, 3.625, 4.625},
        {move_at(40, DESK, EXIT), SEQUENCE_LEFT_BOUNDED, 5.5, 5.5, 7.5},
        {{CUE_MESSAGE, .event.time = 48}, SEQUENCE_UNBOUNDED, 6.5, 6.5, 10.5},
    };
    script text = script_for(usual);
    for (size_t i = 0; i < COUNT_OF(worked); i++)
        script_write(&text, &worked[i].shows);
    assert_close(script_edit(&text, 56), 7.5 - 1, 0);
    for (size_t i = 0; i < COUNT_OF(worked); i++) {
        assert_int_equal(script_at(&text, i)->kind, worked[i].kind);
        assert_close(script_at(&text, i)->start, worked[i].start, 0);
        assert_close(script_at(&text, i)->instant, worked[i].instant, 0);
        assert_close(script_at(&text, i)->end, worked[i].end, 0);
    }
    assert_ptr_equal(script_at(&text, 2)->right_bound, &frames[1]);
    assert_null(script_at(&text, 5)->right_bound);

    script_compile(&text, INFINITY);
    const uint64_t order[] = {0, 0, 1, 4, 2, 3, 4, 5, 6, 7};
    for (size_t i = 0; i < COUNT_OF(order); i++, script_pop(&text))
        assert_int_equal(script_peek(&text)->index, order[i]);
    assert_null(script_peek(&text));
    script_release(&text);
}

TEST(the_tail_holds_what_an_arrival_may_precede_and_all_after_an_unresolved_sequence)
{
    edit_rules rules = usual;
    rules.durations.arrival = 0.25;
    script text = script_for(rules);
    const cue cues[] = {move_at(8, DESK, EXIT), keyframe_at(16, &frames[0]),
                        move_at(17, DESK, EXIT), keyframe_at(22, &frames[1])};
    script_write(&text, &cues[0]);
    script_compile(&text, script_edit(&text, 10));
    assert_int_equal(text.compiled, 0);
    script_compile(&text, script_edit(&text, 11));
    assert_int_equal(text.compiled, 1);

    script_write(&text, &cues[1]);
    script_write(&text, &cues[2]);
    script_compile(&text, script_edit(&text, 22));
    assert_int_equal(text.compiled, 1);
    script_write(&text, &cues[3]);
    script_compile(&text, script_edit(&text, 22));
    assert_int_equal(text.compiled, 3);
    script_release(&text);
}

TEST(rare_moves_all_bind_and_frequent_ones_never_do)
{
    for (throng_time gap = 1; gap <= 8; gap++) {
        script text = script_for(usual);
        for (throng_time i = 1; i <= 100; i++) {
            const cue next = move_at(i * gap, TILL, DESK);
            script_write(&text, &next);
        }
        script_edit(&text, 100 * gap);
        int bound = 0;
        for (uint64_t i = 0; i < 100; i++)
            bound += script_at(&text, i)->kind == SEQUENCE_BINDING;
        assert_int_equal(bound, gap >= 4 ? 100 : 0);
        script_release(&text);
    }
}

enum { CUES = 600, TRIALS = 40 };

typedef struct {
    cue cues[CUES];
    whereabouts after[CUES];
    edit_rules rules;
} event_list;

static event_list *random_list(uint64_t seed)
{
    static event_list list;
    static trail_book trails;
    trails = (trail_book){0};
    rehearsal model = rehearsal_from(seed);
    list.rules = (edit_rules){0.001 + throng_draw_unit(&model.lots) / 10,
                              {throng_draw_unit(&model.lots), throng_draw_unit(&model.lots),
                               throng_draw_unit(&model.lots), 1},
                              (double)(seed % 3),
                              seed % 2};
    for (size_t i = 0; i < CUES; i++) {
        if (throng_draw_chance(&model.lots, 0.15)) {
            list.cues[i] = keyframe_at(model.now, &frames[i % 2]);
        } else {
            const throng_event event = rehearse(&model, 2 + seed);
            list.cues[i] = trail_follow(&trails, &event);
        }
        list.after[i] = model.crowd;
    }
    return &list;
}

/* An instruction, with its sequence as it was in the cycle that compiled it. */
typedef struct {
    instruction order;
    sequence shown;
} step;

/* Cuts a cycle after each cue with that chance, at any horizon up to the next cue. */
static size_t compile_in_cycles(const event_list *list, double chance, uint64_t seed, step *steps)
{
    throng_stream lots = throng_stream_from(seed);
    script text = script_for(list->rules);
    size_t count = 0;
    for (size_t i = 0; i < CUES; i++) {
        script_write(&text, &list->cues[i]);
        const throng_time time = list->cues[i].event.time;
        if (i + 1 == CUES) {
            script_edit(&text, time);
            script_compile(&text, INFINITY);
        } else if (throng_draw_chance(&lots, chance)) {
            const uint64_t gap = (uint64_t)(list->cues[i + 1].event.time - time);
            script_compile(
                &text, script_edit(&text, time + (throng_time)throng_draw_below(&lots, gap + 1)));
        }
        if (i + 2 == CUES && chance == 1)
            assert_true(count > CUES / 4);
        for (; script_peek(&text); script_pop(&text))
            steps[count++] =
                (step){*script_peek(&text), *script_at(&text, script_peek(&text)->index)};
    }
    script_release(&text);
    return count;
}

static step whole[2 * CUES], pieces[2 * CUES];

TEST(the_program_does_not_depend_on_where_cycles_are_cut)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        const event_list *list = random_list(seed);
        const size_t count = compile_in_cycles(list, 0, 0, whole);
        const double chances[] = {1, 0.3, 0.02};
        for (size_t c = 0; c < COUNT_OF(chances); c++) {
            assert_int_equal(compile_in_cycles(list, chances[c], seed, pieces), count);
            for (size_t i = 0; i < count; i++) {
                assert_int_equal(pieces[i].order.index, whole[i].order.index);
                assert_int_equal(pieces[i].order.type, whole[i].order.type);
                assert_close(pieces[i].order.time, whole[i].order.time, 0);
                assert_int_equal(pieces[i].shown.kind, whole[i].shown.kind);
                assert_close(pieces[i].shown.end, whole[i].shown.end, 0);
                assert_ptr_equal(pieces[i].shown.right_bound, whole[i].shown.right_bound);
            }
        }
    }
}

TEST(order_and_the_time_between_events_survive_but_for_binding_moves)
{
    size_t bindings = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        const event_list *list = random_list(seed);
        const size_t count = compile_in_cycles(list, 0.2, seed, pieces);
        uint64_t happened = 0;
        double inserted = 0;
        for (size_t i = 0; i < count; i++) {
            const step *next = &pieces[i];
            assert_true(i == 0 || next->order.time >= pieces[i - 1].order.time);
            if (next->order.type == INSTRUCTION_SET_OUT) {
                assert_true(next->order.index >= happened);
                assert_close(next->order.time, next->shown.instant - list->rules.durations.arrival,
                             1e-9);
                continue;
            }
            assert_int_equal(next->order.index, happened);
            const double unstretched =
                (double)list->cues[happened++].event.time * list->rules.seconds_per_tick;
            assert_close(next->order.time, unstretched + inserted, 1e-9);
            if (next->shown.kind == SEQUENCE_BINDING) {
                bindings++;
                inserted += list->rules.durations.move;
                assert_true(inserted <= list->rules.stretch * unstretched + 1e-9);
            }
        }
        assert_int_equal(happened, CUES);
    }
    assert_true(bindings > 100);
}

TEST(the_displayed_state_at_each_event_is_the_models)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        const event_list *list = random_list(seed);
        script text = script_for(list->rules);
        shown_state *shown = shown_state_create(&shop);
        assert_non_null(shown);
        for (size_t i = 0; i < CUES; i++) {
            cue next = list->cues[i];
            next.type = next.type == CUE_KEYFRAME ? CUE_MESSAGE : next.type;
            script_write(&text, &next);
            script_compile(&text, i + 1 < CUES ? script_edit(&text, next.event.time)
                                               : script_edit(&text, 0) + INFINITY);
            for (const instruction *order; (order = script_peek(&text)); script_pop(&text)) {
                display_perform(shown, &text, order);
                if (order->type == INSTRUCTION_HAPPEN)
                    assert_shows(shown, &list->after[order->index]);
            }
        }
        assert_int_equal(text.played, CUES);
        shown_state_destroy(shown);
        script_release(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_the_six_kinds_gets_the_times_of_a_worked_example),
        cmocka_unit_test(
            the_tail_holds_what_an_arrival_may_precede_and_all_after_an_unresolved_sequence),
        cmocka_unit_test(rare_moves_all_bind_and_frequent_ones_never_do),
        cmocka_unit_test(the_program_does_not_depend_on_where_cycles_are_cut),
        cmocka_unit_test(order_and_the_time_between_events_survive_but_for_binding_moves),
        cmocka_unit_test(the_displayed_state_at_each_event_is_the_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
