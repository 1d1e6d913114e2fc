/* Any key of a restored network may be given any value: it is refused by name, or all stays whole.
 */
#include "network/audit.h"
#include "network/random_network.h"
#include "network/relay.h"

#ifndef NETWORKS
#define NETWORKS 100
#define FIRST 0
#endif

enum { LONGEST_CHANGE = 300 };

#define ONE_OF(lots, ...)                                                                          \
    (const char *const[]){__VA_ARGS__}[throng_draw_below(                                          \
        lots, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))]

static throng_section *any_section(const throng_model *model, throng_stream *lots)
{
    return throng_model_section(model, throng_draw_below(lots, throng_model_section_count(model)));
}

static const char *name_among(const throng_model *model, throng_stream *lots, const char *kinds)
{
    for (int tries = 0; tries < 100; tries++) {
        const throng_section *section = any_section(model, lots);
        if (strstr(kinds, throng_section_kind_of(section)->name))
            return throng_section_name(section);
    }
    return "nothing";
}

static void write_word(FILE *out, throng_stream *lots, const char *words)
{
    for (uint64_t skip = throng_draw_below(lots, 5); skip > 0 && strchr(words, ' '); skip--)
        words = strchr(words, ' ') + 1;
    fprintf(out, "%.*s", (int)strcspn(words, " "), words);
}

static void write_formula(FILE *out, const throng_model *model, throng_stream *lots,
                          const throng_key_def *key)
{
    if (key->is_condition && !key->family && throng_draw_chance(lots, 0.5))
        fprintf(out, "%s.present < 1000 and ", name_among(model, lots, "queue"));
    if (key->is_condition)
        fputs(key->family ? "bernoulli(0.2)" : ONE_OF(lots, "now >= 0", "mod(now, 4) >= 2"), out);
    else if (key->unit)
        fputs(ONE_OF(lots, "1", "0.5 + exponential(2)", "uniform(0.1, 0.6)"), out);
    else
        fputs(key->max == 1 ? "0.3" : "integer(1, 3)", out);
}

/* No value keeps an item in a random network for good, so only a deadlock may. */
static void write_value(FILE *out, const throng_model *model, throng_stream *lots,
                        const throng_key_def *key)
{
    if (key->type == THRONG_KEY_FORMULA)
        write_formula(out, model, lots, key);
    else if (key->type == THRONG_KEY_CHOICE)
        write_word(out, lots, key->words);
    else if (key->type == THRONG_KEY_SHARES)
        fprintf(out, "%s: 0.5, %s: 0.5", name_among(model, lots, key->words),
                name_among(model, lots, "sink"));
    else if (key->type == THRONG_KEY_REFERENCE || key->type == THRONG_KEY_LIST)
        fputs(name_among(model, lots, strstr(key->words, "queue") ? "queue sink" : key->words),
              out);
    else if (key->type == THRONG_KEY_SCHEDULE)
        fputs(ONE_OF(lots, "1", "2", "0: 0, 1: 1", "0: 3, 1: 0, 2: 2", "0: 1, 1: 4"), out);
    else if (key->type == THRONG_KEY_POINTS)
        fputs("3, 4", out);
    else if (key->type == THRONG_KEY_LIMIT)
        fputs(ONE_OF(lots, "1", "1", "2", "5", "unlimited"), out);
    else
        fputs(strcmp(key->name, "minimum") == 0 ? "1" : ONE_OF(lots, "2", "3", "11"), out);
}

static void write_change(char *change, const throng_model *model, throng_stream *lots,
                         const throng_section *section, const throng_key_def *key)
{
    FILE *out = fmemopen(change, LONGEST_CHANGE, "w");
    fprintf(out, "%s.%s", throng_section_name(section), key->name);
    if (key->family)
        fprintf(out, ".%s",
                key->member_kinds ? name_among(model, lots, key->member_kinds) : "priority");
    fputc('=', out);
    write_value(out, model, lots, key);
    fclose(out);
}

/* False if the model does not load like that, or the change is refused. */
static bool branch_off(trial *run, const char *path, const char *text, trial_setup setup,
                       throng_state_image image, audit *books)
{
    throng_error error = {0};
    *run = trial_try(path, text, setup, &error);
    if (!run->model)
        return false;
    if (books)
        audit_attach(books, *run);
    if (!image.bytes || throng_restore(run->sim, image.bytes, image.size, "saved", &error))
        return true;
    assert_int_equal(error.status, THRONG_BAD_MODEL);
    assert_contains(error.message, ": [");
    trial_end(*run);
    return false;
}

static int change_each_key(const char *path, trial saved, const throng_section *section,
                           throng_state_image image, throng_stream *lots)
{
    int taken = 0;
    char change[LONGEST_CHANGE], until[64];
    snprintf(until, sizeof until, "run.until=%.9f", 2 * trial_metric(saved, "run.time") + 1);
    for (const throng_key_def *key = throng_section_kind_of(section)->keys; key->name; key++) {
        write_change(change, saved.model, lots, section, key);
        const trial_setup setup = {.engine = THRONG_FIBERS, .set = {"run.warmup=0", until, change}};
        trial run;
        if (!branch_off(&run, path, NULL, setup, image, NULL))
            continue;
        const bool changed = throng_section_changed(
            throng_model_find(run.model, throng_section_name(section)), key->name);
        assert_false(changed && key->fixed);
        taken += changed;
        /* Another route may well lead an item where it lacks an attribute, or a way on. */
        const throng_error *error = &throng_run(run.sim)->error;
        if (error->status != THRONG_OK && error->status != THRONG_BAD_MODEL)
            fail_msg("%s with %s: %s", path, change, error->message);
        trial_end(run);
    }
    return taken;
}

TEST(each_key_of_each_example_is_refused_by_name_or_taken)
{
    throng_stream lots = throng_stream_from(FIRST);
    for (const char *const *path = network_examples; *path; path++) {
        trial saved =
            trial_load_file(*path, (trial_setup){.engine = THRONG_FIBERS, .set = {"run.warmup=0"}});
        handover next = {.safepoints_left = 40};
        hand_over_later(saved, &next);
        throng_run(saved.sim);
        assert_non_null(next.image.bytes);
        int taken = 0, parts = 0;
        for (size_t i = 0; i < throng_model_section_count(saved.model); i++) {
            const throng_section *section = throng_model_section(saved.model, i);
            parts = throng_section_parent(section) ? parts + 1 : 0;
            if (throng_section_kind_of(section) != &throng_run_kind && parts <= 4)
                taken += change_each_key(*path, saved, section, next.image, &lots);
        }
        assert_true(taken >= 10);
        free(next.image.bytes);
        trial_end(saved);
    }
}

static void draw_change(char *change, const throng_model *model, throng_stream *lots)
{
    const throng_section *section = NULL;
    const throng_key_def *key = NULL;
    do {
        section = any_section(model, lots);
        key = throng_section_kind_of(section)->keys;
        size_t count = 0;
        while (key[count].name)
            count++;
        key += throng_draw_below(lots, count);
    } while (key->fixed || throng_section_kind_of(section) == &throng_run_kind ||
             (key->group && strcmp(key->group, "routing") == 0 && throng_draw_chance(lots, 0.8)));
    write_change(change, model, lots, section, key);
}

/* Returns how many changes it made, one at each of several checkpoints. */
static size_t steer(const char *text, throng_stream *lots, throng_engine engine, audit *books)
{
    char changes[TRIAL_MAX_OVERRIDES][LONGEST_CHANGE];
    const trial first = trial_load(text, (trial_setup){.engine = THRONG_FIBERS});
    trial_setup setup = {.engine = engine};
    trial run;
    assert_true(branch_off(&run, "model.ini", text, setup, (throng_state_image){0}, books));
    for (size_t count = 0;; count++) {
        handover next = {.safepoints_left = throng_draw_below(lots, 40), .saves_last = true};
        if (count < TRIAL_MAX_OVERRIDES)
            hand_over_later(run, &next);
        run.result = throng_run(run.sim);
        if (!next.image.bytes) {
            audit_conclude(books, run);
            trial_end(run);
            trial_end(first);
            return count;
        }
        trial_end(run);
        setup.set[count] = changes[count];
        do
            draw_change(changes[count], first.model, lots);
        while (!branch_off(&run, "model.ini", text, setup, next.image, books));
        print_message("  %s\n", changes[count]);
        free(next.image.bytes);
    }
}

TEST(through_change_after_change_items_are_conserved_and_only_a_deadlock_strands_any)
{
    size_t changes = 0;
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS; seed++) {
        print_message("network %d\n", (int)seed);
        char *text = random_network(seed, seed % 2);
        throng_stream lots = throng_stream_from(throng_key_of_child(seed, 2));
        audit *books = calloc(1, sizeof *books);
        assert_non_null(books);
        changes += steer(text, &lots, seed % 10 ? THRONG_FIBERS : THRONG_THREADS, books);
        free(books);
        free(text);
    }
    assert_true(changes > (size_t)NETWORKS * 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_of_each_example_is_refused_by_name_or_taken),
        cmocka_unit_test(
            through_change_after_change_items_are_conserved_and_only_a_deadlock_strands_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
