/* Templates, the subnets that use them, and sections that a hook expands. */
#include "model/loading.h"

/* Lines 1 to 12. */
#define LANE                                                                                       \
    "[template lane]\n"                                                                            \
    "pace = 2\n"                                                                                   \
    "out = exit\n"                                                                                 \
    "entry = booth\n"                                                                              \
    "[gadget lane.booth]\n"                                                                        \
    "work = 3 * pace\n"                                                                            \
    "to = ramp\n"                                                                                  \
    "[gadget lane.ramp]\n"                                                                         \
    "size = pace\n"                                                                                \
    "to = out\n"                                                                                   \
    "points = 1, 2\n"                                                                              \
    "[gadget exit]\n"
#define NORTH "[subnet north]\nof = lane\n"
/* One subnet `s` of a template with one part, `s.g`. The parameters start on line 2. */
#define ONE_PART(parameters, lines)                                                                \
    "[template t]\n" parameters "\n[gadget t.g]\n" lines "\n[subnet s]\nof = t\n"

static throng_section *section_called(const throng_model *model, const char *name)
{
    throng_section *found = throng_model_find(model, name);
    assert_non_null(found);
    return found;
}

static const gadget *part(const throng_model *model, const char *name)
{
    return throng_section_object(section_called(model, name));
}

static const char *next_after(const throng_model *model, const char *name)
{
    return throng_section_name(part(model, name)->to.items[0].target);
}

static throng_model *run_with(const char *text, const char *override)
{
    throng_model *model = load_with(text, override);
    assert_string_equal(throng_run(throng_model_sim(model))->error.message, "");
    return model;
}

static void assert_works(const char *text, const char *override, const char *name, double expected)
{
    throng_model *model = run_with(text, override);
    assert_close(part(model, name)->worked, expected, 1e-12);
    throng_model_destroy(model);
}

TEST(each_subnet_has_its_own_parts_in_file_order)
{
    throng_model *model =
        run_with(NORTH "out = South\n" LANE "[subnet South]\nof = LANE\nPACE = 1 + 4", NULL);
    static const char *const names[] = {"north", "north.booth", "north.ramp", "exit",
                                        "South", "South.booth", "South.ramp", "run"};
    assert_int_equal(throng_model_section_count(model), COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(throng_section_name(throng_model_section(model, i)), names[i]);
    assert_ptr_equal(throng_section_next(section_called(model, "north.ramp")),
                     section_called(model, "exit"));
    assert_ptr_equal(throng_section_parent(section_called(model, "north.ramp")),
                     section_called(model, "north"));
    assert_string_equal(next_after(model, "north.booth"), "north.ramp");
    assert_string_equal(next_after(model, "north.ramp"), "South.booth");
    assert_string_equal(next_after(model, "South.ramp"), "exit");
    assert_close(part(model, "north.booth")->worked, 6, 0);
    assert_close(part(model, "South.booth")->worked, 15, 0);
    assert_int_equal(throng_section_key(section_called(model, "South.booth")),
                     throng_key_of_name(1, "south.booth"));
    throng_metric metric;
    assert_true(throng_metric_find(throng_model_sim(model), "South.booth.delay.mean", &metric));
    throng_model_destroy(model);
}

TEST(a_name_is_a_parameter_then_a_sibling_then_an_outer_section)
{
    throng_model *model = load(ONE_PART(
        "a = c\nc = c",
        "needs = a, b, d\nroute.b = a\nroute.d = b") "[gadget t.a]\n[gadget t.b]\n[gadget "
                                                     "a]\n[gadget b]\n[gadget c]\n[gadget d]");
    const gadget *read = part(model, "s.g");
    assert_string_equal(throng_section_name(read->needs.items[0].target), "c");
    assert_string_equal(throng_section_name(read->needs.items[1].target), "s.b");
    assert_string_equal(throng_section_name(read->needs.items[2].target), "d");
    assert_string_equal(throng_section_name(read->route.items[0].section), "s.b");
    assert_string_equal(throng_section_name(read->route.items[0].shares.items[0].target), "c");
    throng_model_destroy(model);
}

TEST(a_value_names_what_it_did_where_it_was_given)
{
    throng_model *model = load(LANE NORTH "out = booth\n[gadget booth]\nto = north.ramp");
    assert_string_equal(next_after(model, "north.ramp"), "booth");
    assert_string_equal(next_after(model, "booth"), "north.ramp");
    throng_model_destroy(model);
}

TEST(metrics_are_read_through_siblings_parameters_and_entries)
{
    const char *text = ONE_PART("other = far\nextra = 0\nentry = h",
                                "at = 1\nwork = h.delay.max + other.delay.max + "
                                "extra") "extra = h.delay.max + s.delay.max + "
                                         "S.H.delay.max\n[gadget t.h]\ndelay = 1\n"
                                         "[gadget far]\ndelay = 10\n[gadget "
                                         "h]\ndelay = 100";
    assert_works(text, NULL, "s.g", 113);
}

TEST(a_parameter_may_be_of_any_type)
{
    throng_model *model =
        load(ONE_PART("n = unlimited\nhue = blue\nred = green\nopens = 8:30\nroster = 0: 1, 5: 2\n"
                      "ways = g: 0.25, x: 0.75\nwide = 2 * narrow\nnarrow = 3 m",
                      "room = n\ncolour = hue\ntimes = 0, opens\nshifts = roster\nto = ways\n"
                      "points = wide, narrow\n[gadget t.h]\ncolour = red") "[gadget x]");
    const gadget *read = part(model, "s.g");
    assert_int_equal(read->room, THRONG_UNLIMITED);
    assert_int_equal(read->colour, 2);
    assert_int_equal(part(model, "s.h")->colour, 0);
    assert_int_equal(read->times.items[1], 30600 * SECOND);
    assert_int_equal(read->shifts.count, 2);
    assert_string_equal(next_after(model, "s.g"), "s.g");
    assert_close(read->points.items[0].x, 6, 0);
    throng_model_destroy(model);
}

TEST(a_parameter_that_draws_does_so_at_each_use)
{
    throng_model *model = run_with(ONE_PART("d = uniform(0, 1)", "work = abs(d - d) min"), NULL);
    assert_true(part(model, "s.g")->worked > 0);
    assert_true(throng_formula_draws(part(model, "s.g")->work));
    throng_model_destroy(model);
    assert_works(ONE_PART("w = item.x", "set.x = 4\nwork = w + 1"), NULL, "s.g", 5);
}

TEST(a_parameter_is_never_mistaken_for_a_unit)
{
    assert_works(ONE_PART("c = 4", "work = 60 s / (c) + 8 / c"), NULL, "s.g", 17);
    assert_refused(ONE_PART("d = 4", "ratio = 60 min / d"), "reads as a unit too");
}

#define PLAZA                                                                                      \
    "[template plaza]\npace = 1\nentry = left\n"                                                   \
    "[subnet plaza.left]\nof = lane\npace = 10 * pace\nout = right\n"                              \
    "[subnet plaza.right]\nof = lane\nposition = 0, 10\n"                                          \
    "[subnet toll]\nof = plaza\npace = 4\nposition = 100, 200\n[gadget door]\nto = toll\n"

TEST(subnets_nest_and_their_positions_add_up)
{
    throng_model *model = load(LANE PLAZA);
    assert_string_equal(next_after(model, "door"), "toll.left.booth");
    assert_string_equal(next_after(model, "toll.left.ramp"), "toll.right.booth");
    assert_int_equal(part(model, "toll.left.ramp")->size, 40);
    assert_int_equal(part(model, "toll.right.ramp")->size, 2);
    assert_close(part(model, "toll.left.ramp")->points.items[0].y, 202, 0);
    assert_close(part(model, "toll.right.ramp")->points.items[0].x, 101, 0);
    assert_close(part(model, "toll.right.ramp")->points.items[0].y, 212, 0);
    assert_int_equal(part(model, "toll.right.booth")->points.count, 0);
    throng_model_destroy(model);
}

TEST(a_position_moves_only_what_is_on_the_plan)
{
    throng_model *model = load(ONE_PART("", "points = 1, 2\ncells = 1, 2") "position = 10, 20");
    assert_close(part(model, "s.g")->points.items[0].y, 22, 0);
    assert_close(part(model, "s.g")->cells.items[0].y, 2, 0);
    throng_model_destroy(model);
}

TEST(overrides_reach_parameters_parts_and_templates)
{
    assert_works(LANE NORTH "pace = 9", "north.pace=5", "north.booth", 15);
    assert_works(LANE NORTH, "North.Booth.work=pace", "north.booth", 2);
    assert_works(LANE NORTH, "lane.pace=4", "north.booth", 12);
    assert_works(LANE PLAZA, "toll.right.pace=7", "toll.right.booth", 21);
    assert_works(LANE PLAZA, "lane.booth.work=pace", "toll.left.booth", 40);
    assert_works(ONE_PART("", "work = item.x"), "s.g.set.x=3", "s.g", 3);
    assert_refused_with(LANE NORTH, "north.boot.size=1", "did you mean \"north.booth\"?");
    assert_refused_with(LANE NORTH, "lane.boot.size=1", "did you mean \"lane.booth\"?");
    assert_refused_with(LANE NORTH, "north.pase=1", "override north.pase=1: [subnet north] pase:");
    assert_refused_with(LANE NORTH, "north.pace=x",
                        "override north.pace=x: pace, as used by [gadget north.booth] work");
}

TEST(an_error_points_to_the_line_that_can_mend_it)
{
    assert_refused(LANE NORTH "pace = 1.5",
                   "m.ini:15: pace, as used by [gadget north.ramp] size on line 9: 1.5 is not");
    assert_refused(LANE NORTH "pace = 1 +", "m.ini:15: pace, as used by [gadget north.booth] work");
    assert_refused(LANE NORTH "pace = 2 m", "m.ini:6: [gadget north.booth] work: the value must be "
                                            "a time, but is a length, with pace = 2 m (line 15)");
    assert_refused(LANE NORTH "out = exti", "m.ini:15: out, as used by [gadget north.ramp] to");
    assert_refused(LANE NORTH "pase = 1", "m.ini:15: [subnet north] pase: [template lane] has no");
    assert_refused(LANE NORTH "pace = 1\nPace = 2",
                   "m.ini:16: [subnet north] pace: the key is given");
    assert_refused(ONE_PART("pace = 1", "work = pase"), "m.ini:4: [gadget s.g] work:");
    assert_refused(ONE_PART("pace = 1", "work = pase"), "did you mean \"pace\"?");
    assert_refused(ONE_PART("o = nobody", "work = o.turns"), "m.ini:2: o, as used by");
    assert_refused(ONE_PART("o = g", "work = o.trns"), "m.ini:4: [gadget s.g] work:");
    assert_refused(ONE_PART("o = g", "work = o.trns"), "did you mean \"s.g.turns\"?");
    assert_refused(ONE_PART("d = uniform(-2, -1)", "delay = d"), "m.ini:2: d, as used by");
    assert_refused(ONE_PART("n = required", ""), "m.ini:5: [subnet s] needs a value for \"n\"");
    assert_refused(ONE_PART("l = 1; 2", "times = l"), "separate a list with commas");
}

TEST(mistakes_in_the_structure_of_templates_are_explained)
{
    assert_refused(LANE "[subnet n]\nof = lame", "did you mean \"lane\"?");
    assert_refused(LANE "[subnet n]", "needs the key \"of\"");
    assert_refused(LANE "[gadget lame.x]", "there is no [template lame]");
    assert_refused(LANE "[gadget lane.x.y]", "more than one dot");
    assert_refused(LANE "[template Lane]", "m.ini:13: there is a [template lane] already");
    assert_refused(LANE "[gadget lane]", "has the name of the template");
    assert_refused(LANE "to = lane", "only a pattern");
    assert_refused(LANE NORTH "[gadget lane.RAMP]", "[gadget north.ramp] already has, on line 8");
    assert_refused("[template]", "needs a name");
    assert_refused(ONE_PART("now = 1", ""), "has a meaning already");
    assert_refused(ONE_PART("a =", ""), "write `required`");
    assert_refused(ONE_PART("a = 1\nA = 2", ""), "given twice");
    assert_refused(ONE_PART("entry = x", "") "[gadget x]", "m.ini:2: [template t] entry:");
    assert_refused(ONE_PART("", "") "[gadget x]\nto = s", "[subnet s] has no entry");
    assert_refused("[template t]\n[gadget t.g]", "nothing to simulate");
}

TEST(an_unused_template_is_no_error)
{
    throng_model_destroy(load("[template t]\nn = required\n[bin t.b]\n[gadget g]"));
}

/* Each of so many levels holds the next twice, or passes it a parameter that is twice as long. */
static char *tower(int levels, const char *more)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    for (int i = 0; i < levels; i++) {
        fprintf(stream, "[template t%d]\np = 1\n[subnet t%d.a]\nof = t%d\n%s\n", i, i, i + 1, more);
        if (!*more)
            fprintf(stream, "[subnet t%d.b]\nof = t%d\n", i, i + 1);
    }
    fprintf(stream, "[template t%d]\np = 1\n[gadget t%d.g]\nsize = p\n[subnet s]\nof = t0", levels,
            levels);
    fclose(stream);
    return text;
}

static void assert_tower_refused(int levels, const char *more, const char *cause)
{
    char *text = tower(levels, more);
    assert_refused(text, cause);
    free(text);
}

TEST(recursion_and_runaway_growth_are_refused_at_once)
{
    assert_refused("[template a]\n[subnet a.x]\nof = b\n[template b]\n[subnet b.y]\nof = a\n"
                   "[subnet s]\nof = a",
                   "m.ini:6: [subnet b.y] of: [template a] would contain itself");
    assert_refused("[template a]\nk = a\n[subnet a.x]\nof = k\n[subnet s]\nof = a", "50 deep");
    assert_refused(ONE_PART("a = b + 1\nb = a", "work = a"), "in a ring");
    assert_refused(ONE_PART("a = b\nb = a", "to = a"), "no section is called");
    assert_tower_refused(45, "", "[subnet s]: with its parts there would be more than 1,000,000");
    assert_tower_refused(45, "p = p + p", "100,000 times");
    assert_tower_refused(60, "p = p", "50 deep");
    char *text = tower(10, "p = p + p");
    assert_int_equal(read_gadget(text).size, 1024);
    free(text);
}

TEST(a_hook_expands_a_section_from_its_constant_keys)
{
    throng_model *model =
        load_with("[template t]\nn = 2\n[row t.r]\ncount = n\nfrom = 10, 0\n"
                  "first = r.g0\n[subnet s]\nof = t\nposition = 100, 0\n[gadget g2]",
                  "s.n=3");
    assert_string_equal(throng_section_name(part(model, "s.r.g1")->partner), "s.r.g2");
    assert_close(part(model, "s.r.g2")->points.items[0].x, 112, 0);
    const row *whole = throng_section_object(section_called(model, "s.r"));
    assert_close(whole->from.items[0].x, 110, 0);
    assert_ptr_equal(whole->first, section_called(model, "s.r.g0"));
    throng_model_destroy(model);
    assert_works("[row r]", "r.g1.work=5", "r.g1", 5);
    assert_works("[row r]", "row.count=5", "r.g4", 0);
    assert_refused("\n[row r]\ncount = 13", "m.ini:3: [row r] count: it is unlucky");
    assert_refused("\n[row r]\ncount = 7", "m.ini:2: [gadget r.g0] partner: no section");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_subnet_has_its_own_parts_in_file_order),
        cmocka_unit_test(a_name_is_a_parameter_then_a_sibling_then_an_outer_section),
        cmocka_unit_test(a_value_names_what_it_did_where_it_was_given),
        cmocka_unit_test(metrics_are_read_through_siblings_parameters_and_entries),
        cmocka_unit_test(a_parameter_may_be_of_any_type),
        cmocka_unit_test(a_parameter_that_draws_does_so_at_each_use),
        cmocka_unit_test(a_parameter_is_never_mistaken_for_a_unit),
        cmocka_unit_test(subnets_nest_and_their_positions_add_up),
        cmocka_unit_test(a_position_moves_only_what_is_on_the_plan),
        cmocka_unit_test(overrides_reach_parameters_parts_and_templates),
        cmocka_unit_test(an_error_points_to_the_line_that_can_mend_it),
        cmocka_unit_test(mistakes_in_the_structure_of_templates_are_explained),
        cmocka_unit_test(an_unused_template_is_no_error),
        cmocka_unit_test(recursion_and_runaway_growth_are_refused_at_once),
        cmocka_unit_test(a_hook_expands_a_section_from_its_constant_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
