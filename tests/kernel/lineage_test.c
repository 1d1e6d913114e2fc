/* What a registrar is told: of hunted herds, and across a checkpoint. */
#include "base/array.h"
#include "support/trial.h"

#include <stdlib.h>
#include <string.h>

static const char POND[] = "[run]\ntime_unit = day\nuntil = 45\n[grid]\nwidth = 60\nheight = 40\n"
                           "[salps]\n[vibilia]\nstart = 12\n";
static const char HUNT[] = "[run]\nuntil = 45\n[grid]\nwidth = 4\nheight = 4\noccupancy = many\n"
                           "[species sheep]\ncount = 120\nbirth = 0.02\n"
                           "[species wolves]\ncount = 4\neats = sheep\ngain = 1\n";

typedef struct {
    trial run;
    ARRAY_OF(throng_life) lives;
    size_t births, roots;
    throng_state_image image;
} witness;

static void count_birth(const throng_birth *birth, void *context)
{
    witness *seen = context;
    seen->births++;
    seen->roots += !birth->parent;
}

static void add_life(const throng_life *life, void *context)
{
    witness *seen = context;
    assert_true(ARRAY_PUSH(seen->lives, *life));
}

static throng_time save(throng_agent *self, void *context)
{
    throng_error error = {0};
    assert_true(throng_save(throng_sim_of(self), &((witness *)context)->image, &error));
    return THRONG_NEVER;
}

static throng_time ticks(const witness *seen, int time)
{
    return time * throng_sim_settings(seen->run.sim)->ticks_per_unit;
}

/* From the start, saving at time 25, unless there is an image to go on from. */
static void follow(witness *seen, const char *model, const throng_state_image *image)
{
    throng_error error = {0};
    *seen = (witness){.run = trial_load(model, (trial_setup){.engine = THRONG_FIBERS})};
    throng_sim *sim = seen->run.sim;
    assert_true(throng_lineage_follow(sim, (throng_registrar){count_birth, add_life, seen}));
    if (image)
        assert_true(throng_restore(sim, image->bytes, image->size, "saved", &error));
    else
        throng_appoint(sim, ticks(seen, 25), (throng_visitor){.visit = save, .context = seen});
    assert_int_equal(throng_run(sim)->stop, THRONG_STOP_UNTIL);
    assert_int_equal(seen->births, seen->lives.count);
}

static void dismiss(witness *seen)
{
    trial_end(seen->run);
    free(seen->lives.items);
    free(seen->image.bytes);
}

/* The restored run has just the lives that went on past the checkpoint, in the same order. */
static void assert_goes_on(const witness *whole, const witness *rest, bool knows_the_past)
{
    size_t next = 0, carried_over = 0;
    for (size_t i = 0; i < whole->lives.count; i++) {
        const throng_life *life = &whole->lives.items[i];
        if (life->death < ticks(whole, 25))
            continue;
        assert_true(next < rest->lives.count);
        const throng_life *again = &rest->lives.items[next++];
        const bool older = life->birth < ticks(whole, 25), known = knows_the_past || !older;
        carried_over += older;
        assert_int_equal(again->creature, life->creature);
        assert_int_equal(again->death, life->death);
        assert_int_equal(again->parent, known ? life->parent : 0);
        assert_int_equal(again->birth, known ? life->birth : THRONG_NEVER);
        assert_int_equal(again->generation, knows_the_past ? life->generation : -1);
        assert_memory_equal(again->vitals.measures, life->vitals.measures,
                            sizeof life->vitals.measures);
    }
    assert_int_equal(next, rest->lives.count);
    assert_true(carried_over > 10 && next > carried_over && next < whole->lives.count);
    assert_int_equal(rest->roots, carried_over);
}

TEST(a_restored_run_knows_the_births_of_the_living_only_if_the_saved_one_did)
{
    static const char *const models[] = {POND, HUNT};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        const trial_setup setup = {.engine = THRONG_FIBERS};
        const throng_state_image plain = trial_save(models[i], setup, "25");
        witness whole, informed, ignorant;
        follow(&whole, models[i], NULL);
        follow(&informed, models[i], &whole.image);
        follow(&ignorant, models[i], &plain);
        assert_goes_on(&whole, &informed, true);
        assert_goes_on(&whole, &ignorant, false);

        const trial unfollowed = trial_restore(models[i], setup, whole.image);
        assert_same_metrics(unfollowed, whole.run);
        assert_same_metrics(ignorant.run, whole.run);
        trial_end(unfollowed);
        dismiss(&whole);
        dismiss(&informed);
        dismiss(&ignorant);
        free(plain.bytes);
    }
}

/* A sheep finds out only in its next turn, and the last finds out never. */
TEST(prey_dies_when_it_is_taken)
{
    witness seen;
    follow(&seen,
           "[run]\nuntil = 30\n[grid]\nwidth = 1\nheight = 1\noccupancy = many\n"
           "[species sheep]\ncount = 35\n[species wolves]\ncount = 1\neats = sheep\ngain = 1\n",
           NULL);
    uint32_t times = 0;
    int living = 0;
    for (size_t i = 0; i < seen.lives.count; i++) {
        const throng_life *life = &seen.lives.items[i];
        living += !life->cause;
        if (!life->cause)
            continue;
        assert_string_equal(life->cause, "eaten");
        times ^= 1U << life->death / ticks(&seen, 1);
    }
    assert_int_equal(times, (1U << 30) - 1);
    assert_int_equal(living, 6);
    dismiss(&seen);
}

TEST(it_is_too_late_to_follow_once_there_are_creatures)
{
    const trial run = trial_run(POND, (trial_setup){.engine = THRONG_FIBERS});
    assert_false(throng_lineage_follow(run.sim, (throng_registrar){count_birth, add_life, NULL}));
    assert_contains(throng_failure(run.sim)->message, "too late");
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_run_knows_the_births_of_the_living_only_if_the_saved_one_did),
        cmocka_unit_test(prey_dies_when_it_is_taken),
        cmocka_unit_test(it_is_too_late_to_follow_once_there_are_creatures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
