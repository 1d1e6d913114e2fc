/* Ties, renaming, deleting and pasting keep the names in a model true. */
#include "editor/matrix.h"
#include "editor/scribe.h"
#include "support/trial.h"

#include <math.h>

static const char LANES[] = "[template lane]\npace = 2\nout = required\nentry = booth\n\n"
                            "[queue lane.booth]\nservice = pace\nto = barrier\n\n"
                            "[queue lane.barrier]\nservice = 1 + booth.length\nto = out\n\n"
                            "[source cars]\ninterval = 3 + north.barrier.length\nto = north\n\n"
                            "[subnet north]\nof = lane\nout = exit\n\n"
                            "[sink exit]\n\n"
                            "[set]\nnorth.booth.servers = 2\nlane.barrier.servers = 3\n";

/* Such as "a>b c~d e+f": a flow, a signal and a membership. */
static void assert_ties(const model_text *ini, const char *expected)
{
    tie_list ties = {0};
    char words[1000] = "";
    assert_true(ties_collect(ini, &ties));
    for (size_t i = 0; i < ties.count; i++)
        snprintf(words + strlen(words), sizeof words - strlen(words), "%s%.*s%c%.*s", i ? " " : "",
                 WHOLE(model_text_section(ini, ties.items[i].from)->name),
                 ">~+"[ties.items[i].type], WHOLE(model_text_section(ini, ties.items[i].to)->name));
    assert_string_equal(words, expected);
    free(ties.items);
}

static bool cut(model_text *ini, const char *from, const char *to)
{
    tie_list ties = {0};
    assert_true(ties_collect(ini, &ties));
    size_t i = 0;
    while (i < ties.count &&
           (ties.items[i].from != id_of(ini, from) || ties.items[i].to != id_of(ini, to)))
        i++;
    assert_true(i < ties.count);
    const bool done = tie_cut(ini, &ties.items[i]);
    free(ties.items);
    return done;
}

static void rename_to(model_text *ini, const char *name, const char *new_name)
{
    assert_done(ini, text_section_rename(ini, id_of(ini, name), new_name));
}

static void delete_one(model_text *ini, const char *name)
{
    assert_done(ini, sections_delete(ini, &(section_id){id_of(ini, name)}, 1));
}

/* Each is of the kind that it is named after, but for any digit at its end. */
static model_text *ini_with(const char *names)
{
    model_text *ini = ini_of("");
    span rest = span_of(names);
    for (span word; span_take_word(&rest, &word);) {
        char name[40];
        char kind[40];
        snprintf(name, sizeof name, "%.*s", WHOLE(word));
        snprintf(kind, sizeof kind, "%.*s", WHOLE(span_letters(word)));
        add(ini, kind, name);
    }
    return ini;
}

static void finish_valid(model_text *ini)
{
    throng_model_destroy(model_of(ini, "model.ini"));
    model_text_destroy(ini);
}

/* ---- Ties ---- */

TEST(drags_build_a_network_whose_shares_add_up)
{
    model_text *ini = ini_with("source queue sink1 sink2 sink3");
    drag(ini, "source", "queue");
    drag(ini, "queue", "sink1");
    assert_contains(text_of(ini), "to = sink1\n");
    drag(ini, "queue", "sink2");
    assert_contains(text_of(ini), "to = sink1: 50%, sink2: 50%\n");
    drag(ini, "queue", "sink3");
    assert_contains(text_of(ini), "to = sink1: 1/3, sink2: 1/3, sink3: 1/3\n");
    assert_ties(ini, "source>queue queue>sink1 queue>sink2 queue>sink3");
    assert_done(ini, cut(ini, "queue", "sink2"));
    assert_contains(text_of(ini), "to = sink1: 50%, sink3: 50%\n");
    finish_valid(ini);
}

TEST(a_pair_is_not_linked_twice)
{
    model_text *ini = ini_with("source sink");
    drag(ini, "source", "sink");
    tie_offer offers[MAX_TIE_OFFERS];
    assert_true(ties_offer(ini, 1, 2, offers));
    assert_false(tie_make(ini, offers));
    assert_contains(model_text_refusal(ini), "already");
    finish_valid(ini);
}

TEST(servers_buffers_and_resources_are_assigned_by_a_drag_either_way)
{
    static const char *const pairs[][3] = {{"server", "queue", "queue = queue\n"},
                                           {"queue", "buffer", "buffer = buffer\n"},
                                           {"seize", "resource", "resources = resource\n"},
                                           {"stage", "species", "of = species\n"},
                                           {"species", "field", "eats = field\n"}};
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        model_text *ini = ini_with("server queue buffer seize resource species stage field");
        drag(ini, pairs[i / 2][i % 2], pairs[i / 2][1 - i % 2]);
        assert_contains(text_of(ini), pairs[i / 2][2]);
        model_text_destroy(ini);
    }
}

TEST(a_control_loop_that_is_wired_by_drags_settles_at_its_setpoint)
{
    model_text *ini = ini_with("pid integrator");
    drag(ini, "pid", "integrator");
    drag(ini, "integrator", "pid");
    assert_ties(ini, "integrator~pid pid~integrator");
    const trial run =
        trial_run(text_of(ini), (trial_setup){.engine = THRONG_FIBERS, .set = {"run.until=3"}});
    assert_close(trial_metric(run, "integrator.value"), 1 - exp(-3), 1e-5);
    trial_end(run);
    model_text_destroy(ini);
}

TEST(a_signal_that_is_wired_to_a_source_becomes_its_rate)
{
    model_text *ini = ini_with("source sink signal");
    drag(ini, "source", "sink");
    drag(ini, "signal", "source");
    rename_to(ini, "signal", "demand");
    assert_contains(text_of(ini), "[source source]\nto = sink\nrate = demand\n");
    assert_ties(ini, "source>sink demand~source");
    finish_valid(ini);
}

TEST(fluids_are_piped_by_drags)
{
    model_text *ini = ini_with("pump pipe tank valve");
    drag(ini, "pump", "pipe");
    drag(ini, "pipe", "tank");
    drag(ini, "tank", "valve");
    assert_ties(ini, "pump>pipe pipe>tank tank>valve");
    model_text_destroy(ini);
}

TEST(streets_are_entered_at_the_nearest_crossing)
{
    model_text *ini = ini_with("source streets sink");
    assert_true(model_text_set(ini, 1, "position", "-40, 60"));
    assert_true(model_text_set(ini, 3, "position", "140, 0"));
    drag(ini, "source", "streets");
    drag(ini, "streets", "sink");
    assert_contains(text_of(ini), "to = streets.at_0_1\n");
    assert_ties(ini, "source>streets streets>sink");
    finish_valid(ini);
}

TEST(a_wire_is_cut_only_where_the_rest_of_the_formula_is_clear)
{
    model_text *ini = ini_of("[signal a]\n[signal b]\n[signal c]\nvalue = a + 2 * b\n");
    assert_false(cut(ini, "b", "c"));
    assert_contains(model_text_refusal(ini), "edit that formula");
    assert_done(ini, cut(ini, "a", "c"));
    assert_contains(text_of(ini), "value = 2 * b\n");
    model_text_destroy(ini);
}

TEST(a_subnet_is_linked_through_its_entry_and_its_parameters)
{
    model_text *ini = ini_of(LANES);
    assert_done(ini, cut(ini, "cars", "north"));
    assert_done(ini, cut(ini, "north", "exit"));
    drag(ini, "cars", "north");
    drag(ini, "north", "exit");
    assert_text(ini, LANES);
    finish_valid(ini);
}

TEST(a_new_template_gets_its_ways_in_and_out_when_its_subnet_is_linked)
{
    model_text *ini = ini_of(
        "[template t]\n[queue t.last]\nservice = 1\n[queue t.first]\nservice = 1\nto = last\n"
        "[subnet a]\nof = t\n[subnet b]\nof = t\n[source in]\nrate = 1\n[sink end]\n");
    drag(ini, "a", "b");
    drag(ini, "in", "a");
    drag(ini, "b", "end");
    assert_text(ini,
                "[template t]\nentry = first\nout = required\n"
                "[queue t.last]\nservice = 1\nto = out\n[queue t.first]\nservice = 1\nto = last\n"
                "[subnet a]\nof = t\nout = b\n[subnet b]\nof = t\nout = end\n"
                "[source in]\nrate = 1\nto = a\n[sink end]\n");
    finish_valid(ini);
}

TEST(a_users_own_kind_is_linked_and_followed_through_its_schema)
{
    static const throng_key_def keys[] = {{"drain", THRONG_KEY_REFERENCE, .words = "sink"}, {0}};
    static const throng_section_kind kiosk = {.name = "kiosk", .keys = keys};
    model_text *built_in = ini_of("");
    model_text *ini = model_text_create(
        span_of("[kiosk k]\n[sink s]\n"),
        (const throng_section_kind *const[]){&kiosk, kind_called(built_in, "sink"), NULL},
        &(throng_error){0});
    drag(ini, "k", "s");
    rename_to(ini, "s", "out");
    assert_text(ini, "[kiosk k]\ndrain = out\n[sink out]\n");
    assert_ties(ini, "k>out");
    model_text_destroy(built_in);
    model_text_destroy(ini);
}

/* ---- Renaming ---- */

TEST(a_new_name_reaches_lists_keys_and_metrics_but_no_other_word)
{
    model_text *ini = ini_of("[source door] ; out\ninterval = 1 + OUT.count + outer.count\n"
                             "destinations = out: 0.5, outer: 0.5\nset.out = 2\nto = desk\n"
                             "[queue desk]\nservice = item.out + out.from.door.time.mean\n"
                             "route.Out = out\nroute.outer = outer\n"
                             "[sink out]\n[sink outer]\n[label l]\ntext = out\n");
    rename_to(ini, "out", "выход");
    rename_to(ini, "door", "in");
    assert_text(ini, "[source in] ; out\ninterval = 1 + выход.count + outer.count\n"
                     "destinations = выход: 0.5, outer: 0.5\nset.out = 2\nto = desk\n"
                     "[queue desk]\nservice = item.out + выход.from.in.time.mean\n"
                     "route.выход = выход\nroute.outer = outer\n"
                     "[sink выход]\n[sink outer]\n[label l]\ntext = out\n");
    model_text_destroy(ini);
}

TEST(a_new_name_reaches_into_templates_subnets_and_overrides)
{
    model_text *ini = ini_of(LANES);
    rename_to(ini, "lane.booth", "till");
    rename_to(ini, "lane.barrier", "bar");
    rename_to(ini, "lane", "aisle");
    rename_to(ini, "north", "first");
    rename_to(ini, "exit", "street");
    assert_text(ini, "[template aisle]\npace = 2\nout = required\nentry = till\n\n"
                     "[queue aisle.till]\nservice = pace\nto = bar\n\n"
                     "[queue aisle.bar]\nservice = 1 + till.length\nto = out\n\n"
                     "[source cars]\ninterval = 3 + first.bar.length\nto = first\n\n"
                     "[subnet first]\nof = aisle\nout = street\n\n"
                     "[sink street]\n\n"
                     "[set]\nfirst.till.servers = 2\naisle.bar.servers = 3\n");
    finish_valid(ini);
}

TEST(a_name_that_is_taken_or_would_change_a_meaning_is_refused)
{
    static const char *const tries[][3] = {{"exit", "CARS", "has that name already"},
                                           {"exit", "way out", "not a name"},
                                           {"exit", "", "empty"},
                                           {"exit", "run", "has a meaning"},
                                           {"lane.barrier", "out", "means something else"}};
    model_text *ini = ini_of(LANES);
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        assert_false(text_section_rename(ini, id_of(ini, tries[i][0]), tries[i][1]));
        assert_contains(model_text_refusal(ini), tries[i][2]);
        assert_text(ini, LANES);
    }
    assert_null(model_text_undoable(ini));
    model_text_destroy(ini);
}

TEST(a_series_may_be_named_like_the_unit_of_a_key)
{
    model_text *ini = ini_with("series tank");
    rename_to(ini, "series", "m");
    finish_valid(ini);
}

static void assert_same_ties(const tie_list *one, const tie_list *other)
{
    assert_int_equal(one->count, other->count);
    for (size_t i = 0; i < one->count; i++) {
        assert_int_equal(one->items[i].from, other->items[i].from);
        assert_int_equal(one->items[i].to, other->items[i].to);
    }
}

static size_t metric_count(throng_model *model)
{
    const throng_sim *sim = throng_model_sim(model);
    size_t count = 0;
    for (throng_metric each = throng_first_metric(); throng_is_metric(sim, each);
         each = throng_next_metric(sim, each))
        count++;
    return count;
}

static model_text *open_example(const char *path)
{
    char *text = content_of(path);
    model_text *ini = ini_of(text);
    free(text);
    model_text_set_path(ini, path);
    return ini;
}

static void rename_every_section(model_text *ini)
{
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        char name[32];
        snprintf(name, sizeof name, "Größe_%zu", i);
        if (section->kind && section->kind != &throng_run_kind && !section->kind->single)
            assert_done(ini, text_section_rename(ini, section->id, name));
    }
}

/* No old name is left, so a reference that had not followed would not load. */
TEST(every_example_means_the_same_with_all_its_sections_renamed)
{
    glob_t examples = all_examples();
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        const char *path = examples.gl_pathv[i];
        model_text *ini = open_example(path);
        tie_list ties[2] = {0};
        throng_model *before = model_of(ini, path);
        assert_true(ties_collect(ini, &ties[0]));
        rename_every_section(ini);
        throng_model *after = model_of(ini, path);
        assert_true(ties_collect(ini, &ties[1]));
        assert_same_ties(&ties[0], &ties[1]);
        /* Salps that have a name are counted both under that and among all salps. */
        if (!throng_model_find(before, "salps"))
            assert_int_equal(metric_count(before), metric_count(after));
        assert_int_equal(throng_model_warning_count(before), throng_model_warning_count(after));
        free(ties[0].items);
        free(ties[1].items);
        throng_model_destroy(before);
        throng_model_destroy(after);
        model_text_destroy(ini);
    }
    globfree(&examples);
}

/* Random streams follow from names, so only a model that draws nothing keeps its very figures. */
TEST(a_model_without_chance_gives_the_same_results_when_renamed)
{
    const trial_setup setup = {.engine = THRONG_FIBERS};
    model_text *ini = open_example("config/tank-control.ini");
    const trial before = trial_run(text_of(ini), setup);
    const size_t tank = (size_t)(model_text_find(ini, span_of("cistern")) - model_text_at(ini, 0));
    rename_every_section(ini);
    const trial after = trial_run(text_of(ini), setup);
    char metric[64];
    snprintf(metric, sizeof metric, "Größe_%zu.level.mean", tank);
    assert_close(trial_metric(after, metric), trial_metric(before, "cistern.level.mean"), 1e-12);
    trial_end(before);
    trial_end(after);
    model_text_destroy(ini);
}

/* ---- Deleting ---- */

TEST(what_is_deleted_leaves_lists_and_keys_but_formulas_stay)
{
    model_text *ini =
        ini_of("[queue a]\nservice = b.count\nto = b: 0.5, c: 0.3, d: 0.2\nroute.b = c\n\n"
               "; the second\n[sink b]\n\n; the third\n[sink c]\n\n[sink d]\n");
    delete_one(ini, "b");
    assert_text(ini, "[queue a]\nservice = b.count\nto = c: 0.6, d: 0.4\n\n"
                     "; the third\n[sink c]\n\n[sink d]\n");
    assert_done(ini, sections_delete(ini, (section_id[]){3, 4}, 2));
    assert_text(ini, "[queue a]\nservice = b.count\n");
    model_text_destroy(ini);
}

TEST(a_template_is_deleted_with_its_parts)
{
    model_text *ini = ini_of(LANES);
    delete_one(ini, "lane");
    assert_null(strstr(text_of(ini), "[queue"));
    assert_true(model_text_undo(ini));
    assert_text(ini, LANES);
    finish_valid(ini);
}

/* ---- Pasting ---- */

static void paste_copy(model_text *ini, const section_id *ids, size_t count, section_id container)
{
    char *text = sections_copy(ini, ids, count);
    section_ids pasted = {0};
    assert_done(ini,
                sections_paste(ini, span_of(text), container, (throng_point){10, -5}, &pasted));
    free(pasted.items);
    free(text);
}

TEST(copies_name_each_other_and_what_was_not_copied)
{
    model_text *ini =
        ini_of("[source in]\r\ninterval = 1 + desk.length\r\nto = desk\r\n\r\n"
               "; busy\r\n[queue desk]\r\nservice = 1\r\nposition = 1, 2\r\nto = out\r\n\r\n"
               "[sink out]\r\n");
    paste_copy(ini, (section_id[]){1, 2}, 2, NO_SECTION);
    assert_contains(
        text_of(ini),
        "[sink out]\r\n\r\n[source in2]\r\ninterval = 1 + desk2.length\r\nto = desk2\r\n\r\n"
        "; busy\r\n[queue desk2]\r\nservice = 1\r\nposition = 11, -3\r\nto = out\r\n");
    finish_valid(ini);
}

TEST(sections_are_pasted_into_a_template_as_its_parts)
{
    model_text *ini = ini_of(LANES);
    paste_copy(ini, &(section_id){id_of(ini, "lane.barrier")}, 1, id_of(ini, "lane"));
    assert_contains(text_of(ini),
                    "[queue lane.barrier2]\nservice = 1 + booth.length\nto = out\n\n[source");
    finish_valid(ini);
}

TEST(an_example_pasted_into_itself_is_valid_and_has_twice_the_ties)
{
    static const char *const paths[] = {"config/ferry-terminal.ini", "config/job-shop.ini",
                                        "config/town.ini", "config/tank-control.ini",
                                        "config/plankton.ini"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        model_text *ini = open_example(paths[i]);
        char *text = content_of(paths[i]);
        tie_list ties = {0};
        section_ids pasted = {0};
        assert_true(ties_collect(ini, &ties));
        const size_t once = ties.count;
        assert_done(
            ini, sections_paste(ini, span_of(text), NO_SECTION, (throng_point){0, 900}, &pasted));
        assert_true(ties_collect(ini, &ties));
        assert_int_equal(ties.count, 2 * once);
        for (size_t k = once; k < ties.count; k++)
            assert_true(ties.items[k].from >= pasted.items[0] &&
                        ties.items[k].to >= pasted.items[0]);
        throng_model_destroy(model_of(ini, paths[i]));
        free(ties.items);
        free(pasted.items);
        free(text);
        model_text_destroy(ini);
    }
}

/* ---- Grouping ---- */

TEST(a_group_becomes_a_template_and_a_subnet_with_the_same_links)
{
    model_text *ini = ini_of("[source in]\ninterval = 1 + b.length\nto = a\n\n"
                             "[queue a]\nservice = 1\nposition = 10, 20\nto = b: 0.5, out: 0.5\n\n"
                             "[queue b]\nservice = 1 + a.length\nto = out\n\n[sink out]\n");
    const section_id subnet = sections_group(ini, (section_id[]){2, 3}, 2, (throng_point){15, 20});
    assert_int_equal(subnet, id_of(ini, "subnet1"));
    assert_text(ini,
                "[source in]\ninterval = 1 + subnet1.b.length\nto = subnet1\n\n"
                "[queue template1.a]\nservice = 1\nposition = -5, 0\nto = b: 0.5, out2: 0.5\n\n"
                "[queue template1.b]\nservice = 1 + a.length\nto = out2\n\n[sink out]\n\n"
                "[template template1]\nentry = a\nout2 = required\n\n"
                "[subnet subnet1]\nof = template1\nout2 = out\nposition = 15, 20\n");
    finish_valid(ini);
}

TEST(any_two_neighbours_in_an_example_can_be_grouped)
{
    glob_t examples = all_examples();
    size_t groups = 0;
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        const char *path = examples.gl_pathv[i];
        model_text *ini = open_example(path);
        throng_model *before = model_of(ini, path);
        const section_id last =
            model_text_find(ini, span_of("grid")) ? 0 : (section_id)model_text_count(ini);
        for (section_id id = 1; id < last; id++) {
            if (!sections_group(ini, (section_id[]){id, id + 1}, 2, (throng_point){7, 9}))
                continue;
            throng_model *after = model_of(ini, path);
            assert_int_equal(metric_count(before), metric_count(after));
            assert_int_equal(throng_model_warning_count(before), throng_model_warning_count(after));
            throng_model_destroy(after);
            assert_true(model_text_undo(ini));
            groups++;
        }
        throng_model_destroy(before);
        model_text_destroy(ini);
    }
    assert_true(groups > 100);
    globfree(&examples);
}

TEST(text_without_sections_is_not_pasted)
{
    model_text *ini = ini_of("[sink a]\n");
    assert_false(sections_paste(ini, span_of("Dear Ann,"), NO_SECTION, (throng_point){0},
                                &(section_ids){0}));
    assert_contains(model_text_refusal(ini), "no section");
    model_text_destroy(ini);
}

TEST(a_users_own_station_and_a_quoted_subnet_are_among_the_stops)
{
    static const throng_section_kind kiosk = {.name = "kiosk", .role = THRONG_STATION};
    model_text *built_in = ini_of("");
    model_text *ini = model_text_create(
        span_of("[source in]\n[kiosk k]\n[template t]\nentry = p\n[kiosk t.p]\n[subnet s]\nof = "
                "\"t\"\n"),
        (const throng_section_kind *const[]){&kiosk, kind_called(built_in, "source"), NULL},
        &(throng_error){0});
    matrix flows = {0};
    matrix_update(&flows, &(workbench){.ini = ini}, MATRIX_FLOW);
    assert_int_equal(flows.columns.count, 2);
    assert_string_equal(flows.columns.items[0], "k");
    assert_string_equal(flows.columns.items[1], "s");
    matrix_release(&flows);
    model_text_destroy(built_in);
    model_text_destroy(ini);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drags_build_a_network_whose_shares_add_up),
        cmocka_unit_test(a_pair_is_not_linked_twice),
        cmocka_unit_test(servers_buffers_and_resources_are_assigned_by_a_drag_either_way),
        cmocka_unit_test(a_control_loop_that_is_wired_by_drags_settles_at_its_setpoint),
        cmocka_unit_test(a_signal_that_is_wired_to_a_source_becomes_its_rate),
        cmocka_unit_test(fluids_are_piped_by_drags),
        cmocka_unit_test(streets_are_entered_at_the_nearest_crossing),
        cmocka_unit_test(a_wire_is_cut_only_where_the_rest_of_the_formula_is_clear),
        cmocka_unit_test(a_subnet_is_linked_through_its_entry_and_its_parameters),
        cmocka_unit_test(a_new_template_gets_its_ways_in_and_out_when_its_subnet_is_linked),
        cmocka_unit_test(a_users_own_kind_is_linked_and_followed_through_its_schema),
        cmocka_unit_test(a_new_name_reaches_lists_keys_and_metrics_but_no_other_word),
        cmocka_unit_test(a_new_name_reaches_into_templates_subnets_and_overrides),
        cmocka_unit_test(a_name_that_is_taken_or_would_change_a_meaning_is_refused),
        cmocka_unit_test(a_series_may_be_named_like_the_unit_of_a_key),
        cmocka_unit_test(every_example_means_the_same_with_all_its_sections_renamed),
        cmocka_unit_test(a_model_without_chance_gives_the_same_results_when_renamed),
        cmocka_unit_test(what_is_deleted_leaves_lists_and_keys_but_formulas_stay),
        cmocka_unit_test(a_template_is_deleted_with_its_parts),
        cmocka_unit_test(copies_name_each_other_and_what_was_not_copied),
        cmocka_unit_test(sections_are_pasted_into_a_template_as_its_parts),
        cmocka_unit_test(an_example_pasted_into_itself_is_valid_and_has_twice_the_ties),
        cmocka_unit_test(a_group_becomes_a_template_and_a_subnet_with_the_same_links),
        cmocka_unit_test(any_two_neighbours_in_an_example_can_be_grouped),
        cmocka_unit_test(text_without_sections_is_not_pasted),
        cmocka_unit_test(a_users_own_station_and_a_quoted_subnet_are_among_the_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
