/* Programs with many entities, kinds, callbacks and resources. */
#include "kernel/playbill.h"

enum { MANY = 300 };

typedef struct {
    char text[64];
} name;

static name numbered(const char *stem, int rank)
{
    name made;
    snprintf(made.text, sizeof made.text, "%s%d", stem, rank);
    return made;
}

/* ---- Finding ---- */

static const throng_metric_def called_count[] = {{.name = "count", .type = THRONG_METRIC_COUNT},
                                                 {0}},
                               called_total[] = {{.name = "total", .type = THRONG_METRIC_COUNT},
                                                 {0}},
                               called_till_count[] = {
                                   {.name = "till.count", .type = THRONG_METRIC_COUNT}, {0}};
static const throng_entity_def counts = {.metrics = called_count},
                               totals = {.metrics = called_total},
                               till_counts = {.metrics = called_till_count};

TEST(each_of_many_metrics_is_found_by_its_name)
{
    play own;
    play_open(&own, play_settings(THRONG_FIBERS), NULL);
    int64_t values[MANY][3];
    for (int i = 0; i < MANY; i++) {
        for (int k = 0; k < 3; k++)
            values[i][k] = 3 * i + k;
        throng_entity_add(own.sim, numbered("shop", i).text, &counts, &values[i][0], NULL);
        throng_entity_add(own.sim, numbered("shop", i).text, &totals, &values[i][1], NULL);
        throng_entity_add(own.sim, numbered("shop1.till", i).text, &counts, &values[i][2], NULL);
    }
    for (int i = 0; i < MANY; i++) {
        char full[3][64];
        snprintf(full[0], sizeof full[0], "shop%d.count", i);
        snprintf(full[1], sizeof full[1], "shop%d.total", i);
        snprintf(full[2], sizeof full[2], "shop1.till%d.count", i);
        for (int k = 0; k < 3; k++)
            assert_close(metric_of(own.sim, full[k]), 3 * i + k, 0);
    }
    static const char *const absent[] = {
        "", ".", "shop1", "shop1.", "shop1.count.", "shop.count", "shop1.till1.total"};
    throng_metric found;
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++)
        assert_false(throng_metric_find(own.sim, absent[i], &found));
    assert_ptr_equal(throng_entity_find(own.sim, &totals), &values[0][1]);
    assert_null(throng_entity_find(own.sim, &till_counts));
    throng_sim_destroy(own.sim);
}

TEST(of_two_entities_that_fit_a_name_the_earlier_is_taken)
{
    play own;
    play_open(&own, play_settings(THRONG_FIBERS), NULL);
    int64_t values[] = {0, 1, 2, 3};
    throng_entity_add(own.sim, "inn.till", &counts, &values[0], NULL);
    throng_entity_add(own.sim, "inn", &till_counts, &values[1], NULL);
    throng_entity_add(own.sim, "bar", &till_counts, &values[2], NULL);
    throng_entity_add(own.sim, "bar.till", &counts, &values[3], NULL);
    assert_close(metric_of(own.sim, "inn.till.count"), 0, 0);
    assert_close(metric_of(own.sim, "bar.till.count"), 2, 0);
    throng_sim_destroy(own.sim);
}

/* ---- Namesakes ---- */

enum { WAYS = 5 };

static void draw(throng_agent *self, __attribute__((unused)) void *argument)
{
    *(uint64_t *)throng_shared(self) = throng_draw_bits(throng_random(self));
}

static throng_wait draw_and_end(throng_agent *self)
{
    draw(self, NULL);
    return throng_end();
}

static void add_namesakes(throng_sim *sim, uint64_t draws[static WAYS])
{
    throng_agent *self = throng_observer(sim);
    throng_agents_add(sim, &(throng_kind_def){"twin", .step = draw_and_end, .shared = draws++}, 1);
    for (throng_key key = 0; key <= 1; key++) {
        const throng_process_def process = {
            .name = "twin", .body = draw, .shared = draws++, .key = key};
        const throng_callback_def callback = {
            .name = "twin", .call = draw, .shared = draws++, .key = 2 * key};
        throng_start(self, throng_process_kind_add(sim, &process), NULL);
        throng_schedule_event(self, throng_callback_add(sim, &callback), after(0), NULL);
    }
}

TEST(namesakes_draw_apart_and_as_they_did_in_the_first_release)
{
    play own;
    play_open(&own, play_settings(THRONG_FIBERS), NULL);
    uint64_t draws[MANY * WAYS], digest = 0;
    for (size_t i = 0; i < MANY; i++)
        add_namesakes(own.sim, &draws[i * WAYS]);
    assert_int_equal(throng_run(own.sim)->stop, THRONG_STOP_EMPTY);
    for (int i = 0; i < MANY * WAYS; i++) {
        digest = 31 * digest + draws[i];
        for (int k = 0; k < i; k++)
            assert_int_not_equal(draws[i], draws[k]);
    }
    assert_int_equal(digest, UINT64_C(0x5b1c1b57a5806b69));
    throng_sim_destroy(own.sim);
}

TEST(a_kind_keeps_a_copy_of_its_name)
{
    play own;
    play_open(&own, play_settings(THRONG_FIBERS), NULL);
    name called = numbered("porter", 1);
    throng_agents_add(own.sim, &(throng_kind_def){.name = called.text}, 1);
    memset(called.text, 0, sizeof called.text);
    assert_contains(throng_run(own.sim)->error.message, "porter1");
    throng_sim_destroy(own.sim);
}

/* ---- Holdings ---- */

static throng_resource *rooms[MANY];

/* It takes two units of each, one at a time, and keeps one of every other room to its end. */
ROLE(take_all_rooms)
{
    for (int i = 0; i < 2 * MANY; i++)
        throng_resource_acquire(self, rooms[i % MANY], 1, THRONG_FOREVER);
    throng_hold(self, 1);
    for (int i = 0; i < MANY; i++)
        throng_resource_release(self, rooms[i], 2 - i % 2);
    throng_hold(self, 1);
}

TEST(a_process_holds_many_resources_at_once)
{
    FOR_VIRTUAL_TIME(engine)
    {
        play own;
        play_open(&own, play_settings(engine), take_all_rooms);
        for (int i = 0; i < MANY; i++)
            rooms[i] = throng_resource_add(own.sim, numbered("room", i).text, 2);
        assert_string_equal(throng_run(own.sim)->error.message, "");
        for (int i = 0; i < MANY; i++) {
            char full[64];
            snprintf(full, sizeof full, "room%d.busy.mean", i);
            assert_close(metric_of(own.sim, full), i % 2 ? 1.5 : 1, 1e-12);
            snprintf(full, sizeof full, "room%d.busy", i);
            assert_close(metric_of(own.sim, full), 0, 0);
        }
        throng_sim_destroy(own.sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_many_metrics_is_found_by_its_name),
        cmocka_unit_test(of_two_entities_that_fit_a_name_the_earlier_is_taken),
        cmocka_unit_test(namesakes_draw_apart_and_as_they_did_in_the_first_release),
        cmocka_unit_test(a_kind_keeps_a_copy_of_its_name),
        cmocka_unit_test(a_process_holds_many_resources_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
