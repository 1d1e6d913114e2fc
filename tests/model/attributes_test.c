/* Families of keys, and the attributes that `set.NAME` gives to items. */
#include "model/loading.h"

static gadget after_run(const char *text, const char *override)
{
    throng_model *model = load_with(text, override);
    assert_string_equal(throng_run(throng_model_sim(model))->error.message, "");
    const gadget copy = *first_gadget(model);
    throng_model_destroy(model);
    return copy;
}

static void assert_works(const char *text, double expected)
{
    assert_close(after_run(text, NULL).worked, expected, 1e-12);
}

TEST(a_family_lists_its_members_in_file_order)
{
    throng_model *model =
        load(GADGET("route.B = g\nset.Work = 1\nroute.g = b, g\nset.size = 2\n[gadget b]"));
    const gadget *read = first_gadget(model);
    const throng_section *section = throng_model_section(model, 0);
    assert_int_equal(read->route.count, 2);
    assert_string_equal(read->route.items[0].key, "route.B");
    assert_ptr_equal(read->route.items[0].section, throng_model_section(model, 1));
    assert_int_equal(read->route.items[1].shares.count, 2);
    assert_int_equal(read->set.items[0].attribute, THRONG_ITEM_ATTRIBUTES);
    assert_int_equal(read->set.items[1].attribute, THRONG_ITEM_SIZE);
    assert_int_equal(throng_section_attribute_count(section), THRONG_ITEM_ATTRIBUTES + 1);
    assert_string_equal(throng_section_attribute_name(section, THRONG_ITEM_ATTRIBUTES), "Work");
    assert_true(throng_section_has(section, "route"));
    assert_false(throng_section_has(throng_model_section(model, 1), "route"));
    throng_model_destroy(model);
}

TEST(mistakes_in_a_family_name_their_line)
{
    assert_refused(GADGET("set.é = 1\nSET.É = 2"), "m.ini:3: [gadget g] set.é: the key is given");
    assert_refused(GADGET("set.a = 1\nset.b = x"), "m.ini:3: [gadget g] set.b:");
    assert_refused(GADGET("set = 1"), "write set.NAME");
    assert_refused(GADGET("set.a.b = 1"), "write set.NAME");
    assert_refused(GADGET("set.age = 1"), "can only be read");
    assert_refused(GADGET("set.size = -1"), "negative");
    assert_refused(GADGET("rout.g = g"), "did you mean \"route\"?");
    assert_refused(GADGET("route.nroth = g\n[gadget north]"), "did you mean \"north\"?");
    assert_refused(GADGET("route.b = g\n[bin b]\ndepth = 1"), "[bin b] is of the wrong kind");
}

TEST(an_override_replaces_a_member_in_its_place_or_adds_one)
{
    const char *text = GADGET("set.a = nonsense\nset.b = item.a + 1\nwork = item.b");
    assert_close(after_run(text, "g.set.A=3").worked, 4, 0);
    assert_close(after_run(GADGET("work = item.a"), "g.set.a=3").worked, 3, 0);
    assert_refused_with(GADGET("set.a = 1"), "g.set.a=x", "override g.set.a=x: [gadget g] set.a:");
}

TEST(a_model_without_attributes_has_none)
{
    throng_model *model = load(GADGET("work = g.turns"));
    assert_int_equal(throng_section_attribute_count(throng_model_section(model, 0)), 0);
    assert_false(throng_formula_reads_item(first_gadget(model)->work));
    throng_model_destroy(model);
    model = load(GADGET("work = g.delay.mean + item.age"));
    assert_int_equal(throng_section_attribute_count(throng_model_section(model, 0)),
                     THRONG_ITEM_ATTRIBUTES);
    assert_true(throng_formula_reads_item(first_gadget(model)->work));
    throng_model_destroy(model);
}

TEST(an_attribute_has_the_dimension_of_what_sets_it)
{
    assert_works(GADGET("set.work = 5 min\nwork = ITEM.Work"), 300);
    assert_works(GADGET("set.far = 1 km\nset.v = 10 m/s\nwork = item.far / item.v"), 100);
    assert_works(GADGET("set.far = 1 km\nset.t = 50 s\nset.v = item.far / item.t\n"
                        "work = 100 m / item.v"),
                 5);
    assert_refused(GADGET("set.far = 5 m\nwork = item.far"), "must be a time, but is a length");
    assert_refused(GADGET("set.t = g.delay.max\npace = item.t"), "but is a time");
    assert_refused(GADGET("set.x = 5 m\n[gadget h]\nset.x = 5 min"),
                   "m.ini:4: [gadget h] set.x: this makes item.x a time, but [gadget g] makes");
    assert_refused(GADGET("set.x = 1 m\n[gadget h]\nset.x = item.x * 1 m"), "surface area");
}

TEST(a_dimension_reaches_through_attributes_in_any_order)
{
    assert_refused(GADGET("pace = item.a\nset.a = item.b\nset.b = item.c\nset.c = now"),
                   "must be a speed, but is a time");
    assert_refused(GADGET("set.a = item.b + 5 m\nset.b = item.a\nwork = item.b"), "is a length");
}

TEST(a_bare_attribute_takes_the_unit_of_its_place)
{
    const gadget ran = after_run(GADGET("set.x = 7\nwork = item.x + 1 min\npace = item.x"), NULL);
    assert_close(ran.worked, 67, 0);
    assert_close(ran.paced, 7, 0);
    assert_works(GADGET("set.x = 3\nwork = item.x\n[gadget h]\nset.x = 1 min"), 3);
    assert_works(
        GADGET(
            "set.n = 1\nwork = item.n\n[gadget h]\nat = 9\nset.n = item.n + 1\n[run]\nuntil = 5"),
        1);
}

TEST(a_bare_number_beside_a_mass_or_a_speed_is_refused)
{
    assert_refused(GADGET("set.w = 3\n[gadget h]\nset.w = 5 kg"),
                   "m.ini:2: [gadget g] set.w: this");
    assert_refused(GADGET("set.w = 5 kg\nwork = if(item.w > 3, 1, 2)"), "give the number a unit");
    assert_works(GADGET("set.w = 0\nwork = item.w > 0\n[gadget h]\nset.w = 5 kg"), 0);
}

TEST(built_in_attributes_have_their_own_units)
{
    const gadget ran = after_run(
        GADGET("set.speed = 600\nset.size = 50 cm\npace = item.speed\n[run]\ntime_unit = min"),
        NULL);
    assert_close(ran.item[THRONG_ITEM_SPEED], 600, 1e-12);
    assert_close(ran.item[THRONG_ITEM_SIZE], 0.5, 0);
    assert_close(ran.paced, 36, 1e-12);
    assert_works(GADGET("at = 0.4\nwork = item.age == 0.3"), 1);
    assert_refused(GADGET("set.size = 1 s"), "must be a length");
}

TEST(an_attribute_that_is_not_set_is_named)
{
    assert_refused(GADGET("set.work = 1\nwork = item.wrok"), "did you mean \"work\"?");
    assert_refused(GADGET("work = item.x\n[gadget h]\nset.x = 1"),
                   "m.ini:2: [gadget g] work: an item came here whose attribute \"x\" was never");
    assert_refused(GADGET("set.x = 1\nvalue = item.x"), "no item at hand");
    assert_refused(GADGET("size = item.count"), "no item at hand");
}

TEST(a_section_may_still_be_called_item)
{
    assert_works("[gadget item]\nset.x = 2\nwork = item.turns + item.x\nvalue = item.turns", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_family_lists_its_members_in_file_order),
        cmocka_unit_test(mistakes_in_a_family_name_their_line),
        cmocka_unit_test(an_override_replaces_a_member_in_its_place_or_adds_one),
        cmocka_unit_test(a_model_without_attributes_has_none),
        cmocka_unit_test(an_attribute_has_the_dimension_of_what_sets_it),
        cmocka_unit_test(a_dimension_reaches_through_attributes_in_any_order),
        cmocka_unit_test(a_bare_attribute_takes_the_unit_of_its_place),
        cmocka_unit_test(a_bare_number_beside_a_mass_or_a_speed_is_refused),
        cmocka_unit_test(built_in_attributes_have_their_own_units),
        cmocka_unit_test(an_attribute_that_is_not_set_is_named),
        cmocka_unit_test(a_section_may_still_be_called_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
