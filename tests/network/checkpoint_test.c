/* A network that is saved and restored goes on exactly as it would have. */
#include "network/random_network.h"
#include "network/relay.h"

#ifndef NETWORKS
#define NETWORKS 60
#define FIRST 0
#endif

static const trial_setup fibers = {.engine = THRONG_FIBERS};

static const char tandem[] = "[source in]\ninterval = exponential(1)\nto = a\nwhen_full = wait\n"
                             "[queue a]\nservice = exponential(1.7)\nservers = 2\ncapacity = 4\n"
                             "to = b\n[queue b]\nservice = exponential(0.9)\ncapacity = 1\n"
                             "to = out\n[sink out]\n";

TEST(random_networks_go_on_exactly_from_any_safepoint)
{
    int deadlocks = 0;
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS; seed++) {
        print_message("network %d\n", (int)seed);
        char *text = random_network(seed, seed % 2);
        const relay_plan plan = {.setup.set = {seed % 3 ? "run.warmup=15" : "run.warmup=0"},
                                 .seed = seed,
                                 .longest_leg = seed % 4 < 2 ? 12 : 60,
                                 .legs = 30};
        deadlocks += assert_relay_is_exact(text, plan) == THRONG_STOP_DEADLOCK;
        free(text);
    }
    assert_true(deadlocks > 0);
}

TEST(without_ties_threads_and_fibers_take_over_from_each_other)
{
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS / 4; seed++) {
        print_message("network %d\n", (int)seed);
        char *text = random_network(seed, false);
        assert_relay_is_exact(
            text, (relay_plan){.seed = seed, .longest_leg = 50, .legs = 8, .uses_threads = true});
        free(text);
    }
}

TEST(the_examples_go_on_exactly)
{
    for (const char *const *path = network_examples; *path; path++)
        assert_relay_is_exact(NULL, (relay_plan){.path = *path, .longest_leg = 400, .legs = 8});
}

TEST(a_plain_network_gains_and_loses_its_details)
{
    for (uint64_t seed = 1; seed <= 4; seed++)
        assert_relay_is_exact(tandem, (relay_plan){.setup.set = {"run.until=300"},
                                                   .seed = seed,
                                                   .longest_leg = 20,
                                                   .legs = 40,
                                                   .uses_threads = seed == 4});
}

static void note_exit(void *context, const throng_history_entry *entry)
{
    if (entry->type == THRONG_EVENT_MOVE && strcmp(entry->to, "out") == 0)
        fprintf(context, "%s %d born %g;", entry->origin, (int)entry->number,
                entry->attributes[THRONG_ITEM_BORN]);
}

TEST(a_history_that_begins_at_a_checkpoint_knows_the_items_inside)
{
    static const char text[] = "[source in]\ninterval = 1\nlimit = 3\nto = desk\n"
                               "[queue desk]\nservice = 2\nto = out\n[sink out]\n";
    const throng_state_image image = trial_save(text, fibers, "3.5");
    const trial run = trial_load(text, fibers);
    char seen[64] = "";
    FILE *out = fmemopen(seen, sizeof seen, "w");
    throng_network_record(run.model, (throng_recorder){note_exit, out});
    assert_true(throng_restore(run.sim, image.bytes, image.size, "saved", &(throng_error){0}));
    throng_run(run.sim);
    fclose(out);
    assert_string_equal(seen, "in 2 born 2;in 3 born 3;");
    trial_end(run);
    free(image.bytes);
}

static void assert_goes_on_to(throng_state_image image, const char *limit)
{
    const trial_setup setup = {.engine = THRONG_FIBERS, .set = {"run.warmup=5", limit}};
    const trial whole = trial_run(tandem, setup), restored = trial_restore(tandem, setup, image);
    assert_int_equal(restored.result->stop, THRONG_STOP_LIMIT);
    assert_same_metrics(whole, restored);
    trial_end(whole);
    trial_end(restored);
}

TEST(a_limit_on_a_count_holds_or_is_raised_or_is_added)
{
    static const char *const limits[][2] = {{"run.until_arrivals=40", "run.until_arrivals=90"},
                                            {"run.until_entries=40", "run.until_entries=90"},
                                            {"run.until_exits=40", "run.until_exits=90"}};
    for (size_t i = 0; i < 3; i++) {
        const throng_state_image image = trial_save(
            tandem, (trial_setup){.engine = THRONG_FIBERS, .set = {"run.warmup=5", limits[i][0]}},
            "1000");
        assert_goes_on_to(image, limits[i][0]);
        assert_goes_on_to(image, limits[i][1]);
        free(image.bytes);
    }
    trial_setup setup = {.engine = THRONG_FIBERS, .set = {"run.warmup=5"}};
    const throng_state_image image = trial_save(tandem, setup, "20");
    assert_goes_on_to(image, limits[0][0]);
    assert_goes_on_to(image, limits[2][0]);
    setup.set[1] = limits[1][0];
    assert_contains(trial_restore_error(tandem, setup, image).message, "until_entries");
    free(image.bytes);
}

static int by_key(const void *left, const void *right)
{
    const throng_key a = ((const throng_item_state *)left)->key;
    const throng_key b = ((const throng_item_state *)right)->key;
    return (a > b) - (a < b);
}

static throng_keyframe *last_picture(trial run)
{
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    if (frame->item_count)
        qsort(frame->items, frame->item_count, sizeof *frame->items, by_key);
    trial_end(run);
    return frame;
}

TEST(a_restored_run_shows_its_items_where_they_were)
{
    size_t shown = 0;
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS; seed++) {
        char *text = random_network(seed, seed % 2);
        const trial_setup setup = {.engine = THRONG_FIBERS, .set = {"run.until=20"}};
        const throng_state_image image = trial_save(text, fibers, "20");
        throng_keyframe *whole = last_picture(trial_run(text, setup));
        throng_keyframe *restored = last_picture(trial_restore(text, setup, image));
        assert_int_equal(whole->item_count, restored->item_count);
        for (size_t i = 0; i < whole->item_count; i++, shown++) {
            const throng_item_state *a = &whole->items[i], *b = &restored->items[i];
            assert_true(a->key == b->key && a->node == b->node && a->stance == b->stance &&
                        a->server == b->server && a->blocked_on == b->blocked_on &&
                        a->tag.number == b->tag.number && a->tag.origin == b->tag.origin);
            assert_close(b->position, a->position, 0);
        }
        throng_keyframe_free(whole);
        throng_keyframe_free(restored);
        free(image.bytes);
        free(text);
    }
    assert_true(shown > NETWORKS);
}

/* A file's checksum catches what this does not, such as a count that is off by one. */
TEST(a_damaged_image_is_refused_or_restored_without_harm)
{
    int refused = 0;
    const int tries = 25;
    throng_stream lots = throng_stream_from(FIRST);
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS; seed++) {
        char *text = random_network(seed, true);
        const throng_state_image image = trial_save(text, fibers, "25");
        for (int i = 0; i < tries; i++) {
            uint8_t *byte = &image.bytes[throng_draw_below(&lots, image.size)];
            const uint8_t change = (uint8_t)(1 << throng_draw_below(&lots, 8));
            const trial run = trial_load(text, fibers);
            *byte ^= change;
            refused += !throng_restore(run.sim, image.bytes, image.size, "x", &(throng_error){0});
            *byte ^= change;
            trial_end(run);
        }
        free(image.bytes);
        free(text);
    }
    assert_true(refused > NETWORKS * tries / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_networks_go_on_exactly_from_any_safepoint),
        cmocka_unit_test(without_ties_threads_and_fibers_take_over_from_each_other),
        cmocka_unit_test(the_examples_go_on_exactly),
        cmocka_unit_test(a_plain_network_gains_and_loses_its_details),
        cmocka_unit_test(a_history_that_begins_at_a_checkpoint_knows_the_items_inside),
        cmocka_unit_test(a_limit_on_a_count_holds_or_is_raised_or_is_added),
        cmocka_unit_test(a_restored_run_shows_its_items_where_they_were),
        cmocka_unit_test(a_damaged_image_is_refused_or_restored_without_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
