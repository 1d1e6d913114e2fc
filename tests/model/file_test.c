/* Model files as people save and type them, and the mistakes in their structure. */
#include "model/document.h"
#include "model/loading.h"

TEST(every_way_to_save_a_file_reads_alike)
{
    static const char *const texts[] = {
        "[gadget g]\nsize = 7\nroom = 2",
        "\xEF\xBB\xBF[gadget g]\r\nsize = 7\r\nroom = 2\r\n",
        "[gadget g]\rsize = 7\rroom = 2\r",
        "  [ GADGET\tg ]  ; why\n\tSize=7# seven\n      ROOM : 2;two\n",
        "[gadget\u00A0g]\n\u00A0size\u00A0=\u00A07\u00A0\nroom = \"2\"\u200B\n",
        "; caf\xE9 in Latin-1\n[gadget g]\nsize = 7\n\n\n# room = 3\nroom = 2\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const gadget read = read_gadget(texts[i]);
        assert_int_equal(read.size, 7);
        assert_int_equal(read.room, 2);
    }
}

TEST(lines_are_counted_whatever_ends_them)
{
    assert_refused("[gadget g]\r\n\r\rsise = 1\n", "m.ini:4: [gadget g] has no key \"sise\"");
}

TEST(long_lines_are_read_whole)
{
    char *text = repeat("[gadget g]\nsize", " ", "= 0", " + 1", 1000);
    assert_int_equal(read_gadget(text).size, 1000);
    free(text);
    text = repeat("[gadget g]\nsize = 1\n;", "x", "size = 2", "", 198);
    assert_int_equal(read_gadget(text).size, 1);
    free(text);
}

TEST(the_document_points_into_the_text)
{
    const char *text = "[a b]\n  key = 1 + 2 ; note\n[empty]\n";
    document parsed;
    assert_true(document_parse(&parsed, "m.ini", span_of(text), &(throng_error){0}));
    assert_int_equal(parsed.sections.count, 2);
    assert_int_equal(parsed.sections.items[1].line, 3);
    assert_ptr_equal(parsed.entries.items[0].value.start, strstr(text, "1 + 2"));
    assert_int_equal(parsed.entries.items[0].value.length, 5);
    document_free(&parsed);
}

TEST(names_of_any_script_match_in_any_case_and_keep_their_spelling)
{
    throng_model *model =
        load("[gadget g]\nto = STRASSE: 0.25, касса: 0.25, 2ND: 0.25, "
             "cafe\u0301: 0.25\npartner = खिड़की\n[gadget Straße]\n[gadget Касса]\n"
             "[gadget 2nd]\n[gadget CAFÉ]\n[gadget खिड़की]");
    const throng_shares to = first_gadget(model)->to;
    assert_string_equal(throng_section_name(to.items[0].target), "Straße");
    assert_string_equal(throng_section_name(to.items[1].target), "Касса");
    assert_string_equal(throng_section_name(to.items[3].target), "CAFÉ");
    assert_int_equal(throng_section_key(to.items[1].target), throng_key_of_name(1, "касса"));
    throng_model_destroy(model);
}

TEST(other_encodings_are_refused)
{
    throng_error error = {0};
    assert_null(
        throng_model_parse("m.ini", "\xFF\xFE[\0g\0", 6, &(throng_load_options){0}, &error));
    assert_contains(error.message, "UTF-16");
    assert_refused("\n[gadget caf\xE9]", "m.ini:2: this line is not UTF-8");
}

TEST(mistakes_of_structure_name_their_line)
{
    assert_refused("size = 1", "m.ini:1: the key \"size\" comes before any section");
    assert_refused(GADGET("size 1"), "m.ini:2: \"size 1\" is neither");
    assert_refused(GADGET("= 1"), "m.ini:2: \"= 1\" is neither");
    assert_refused(GADGET("size ="), "m.ini:2: [gadget g] size: the value is missing");
    assert_refused(GADGET("size = 1\nSIZE = 2"),
                   "m.ini:3: [gadget g] size: the key is given twice");
    assert_refused("[gadget g", "not closed");
    assert_refused("[gadget g] size = 1", "goes on after its header");
    assert_refused("[gadget front desk]", "not a kind and a name");
    assert_refused("[gadget g]\n[bin G]", "m.ini:2: [bin G] has a name that [gadget g] already");
    assert_refused("[run]\n[run]", "m.ini:2: a model has one [run]");
    assert_refused("[gadget run]", "belongs to [run]");
    assert_refused("\n[bin b]", "m.ini:2: [bin b] needs the key \"depth\"");
    assert_refused("", "nothing to simulate");
    assert_refused("[run]\nuntil = 1", "nothing to simulate");
}

TEST(near_misses_get_a_suggestion)
{
    assert_refused("[gagdet g]", "did you mean \"gadget\"?");
    assert_refused(GADGET("color = red"), "did you mean \"colour\"?");
    assert_refused(GADGET("colour = gren"), "did you mean \"green\"?");
    assert_refused(GADGET("to = exti\n[gadget exit]"), "did you mean \"exit\"?");
    assert_refused(GADGET("value = exponentail(1)"), "did you mean \"exponential\"?");
    assert_refused(GADGET("at = 5 minuets"), "did you mean \"minute\"?");
    assert_refused(GADGET("value = g.delay.maen"), "did you mean \"g.delay.mean\"?");
    throng_suggestion nearest = {.word = "zebra"};
    assert_false(throng_suggest(&nearest, "queue"));
    assert_null(nearest.best);
}

TEST(lists_are_read_or_refused_but_never_guessed)
{
    throng_model *model = load(GADGET("times = 0, max(1,2), 2, 1 min,\nto = g: 1/3, b: 2/3\n"
                                      "[bin b]\ndepth = 1"));
    const gadget *read = first_gadget(model);
    assert_int_equal(read->times.count, 4);
    assert_int_equal(read->times.items[3], 60 * SECOND);
    assert_close(read->to.items[1].share, 2.0 / 3, 1e-15);
    throng_model_destroy(model);
    assert_int_equal(read_gadget(GADGET("times = 0,1,2")).times.count, 3);

    assert_refused(GADGET("times = 1,5"), "comma inside a number");
    assert_refused(GADGET("times = 0,5, 7,8"), "comma inside a number");
    assert_refused(GADGET("times = 1; 2; 3"), "separate a list with commas");
    assert_refused(GADGET("times = 2, 1"), "earlier than");
    assert_refused(GADGET("to = g: 0,5"), "comma inside a number");
    assert_refused(GADGET("to = g: 90%"), "add up to 0.9,");
    assert_refused(GADGET("to = g: 0.5, G: 0.5"), "listed twice");
    assert_refused(GADGET("partner = b\n[bin b]\ndepth = 1"), "[bin b] is of the wrong kind");
}

TEST(plain_keys_keep_their_type_and_range)
{
    const gadget read =
        read_gadget(GADGET("size = 9007199254740993\nroom = Unlimited\nlit = ON\ncolour = Blue"));
    assert_int_equal(read.size, 9007199254740993);
    assert_int_equal(read.room, THRONG_UNLIMITED);
    assert_true(read.lit);
    assert_int_equal(read.colour, 2);
    assert_close(read.mass, 30, 0);
    assert_refused(GADGET("size = 1.5"), "not a whole number");
    assert_refused(GADGET("size = 1e19"), "too large");
    assert_refused(GADGET("room = -1"), "negative");
    assert_refused(GADGET("lit = maybe"), "neither yes nor no");
}

TEST(overrides_win_and_answer_for_their_own_mistakes)
{
    throng_model *model = load_with(GADGET("size = 1"), " G.Size = 2");
    assert_int_equal(first_gadget(model)->size, 2);
    throng_model_destroy(model);
    assert_refused_with(GADGET("size = 1"), "g.size=x", "override g.size=x: [gadget g] size:");
    assert_refused_with(GADGET(""), "g.sise=1", "override g.sise=1: [gadget g] has no key");
    assert_refused_with(GADGET(""), "other.size=1", "no section is called \"other\"");
    assert_refused_with(GADGET(""), "size=1.5", "NAME.KEY=VALUE");
}

TEST(review_warns_once)
{
    throng_model *model = load(GADGET("lit = yes"));
    assert_int_equal(throng_model_warning_count(model), 0);
    assert_true(throng_model_review(model));
    assert_true(throng_model_review(model));
    assert_int_equal(throng_model_warning_count(model), 1);
    assert_string_equal(throng_model_warning(model, 0),
                        "m.ini:2: [gadget g] lit: it shines\n  dim it");
    throng_model_destroy(model);
}

TEST(limits_are_refused_by_name)
{
    char *text = repeat("", "[a]\n", "", "", DOCUMENT_MAX_SECTIONS + 1);
    assert_refused(text, "m.ini:1000001: there are more than 1,000,000 sections");
    free(text);
    throng_error error = {0};
    assert_null(throng_model_load("/dev/zero", &(throng_load_options){0}, &error));
    assert_contains(error.message, "64 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_save_a_file_reads_alike),
        cmocka_unit_test(lines_are_counted_whatever_ends_them),
        cmocka_unit_test(long_lines_are_read_whole),
        cmocka_unit_test(the_document_points_into_the_text),
        cmocka_unit_test(names_of_any_script_match_in_any_case_and_keep_their_spelling),
        cmocka_unit_test(other_encodings_are_refused),
        cmocka_unit_test(mistakes_of_structure_name_their_line),
        cmocka_unit_test(near_misses_get_a_suggestion),
        cmocka_unit_test(lists_are_read_or_refused_but_never_guessed),
        cmocka_unit_test(plain_keys_keep_their_type_and_range),
        cmocka_unit_test(overrides_win_and_answer_for_their_own_mistakes),
        cmocka_unit_test(review_warns_once),
        cmocka_unit_test(limits_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
