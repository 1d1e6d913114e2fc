/* The verifier says what the loader would, of every section, and nothing that is not so. */
#include "editor/scribe.h"
#include "editor/verifier.h"

#include <semaphore.h>

static struct {
    verifier *checker;
    sem_t woken;
} desk;

static void wake(void *context)
{
    sem_post(context);
}

static const verdict *judge(const model_text *ini, const char *path)
{
    if (desk.checker)
        verifier_stop(desk.checker);
    desk.checker = verifier_start(wake, &desk.woken);
    sem_init(&desk.woken, 0, 0);
    assert_int_equal(verifier_latest(desk.checker)->count, 0);
    assert_true(verifier_ask(desk.checker, ini, path));
    sem_wait(&desk.woken);
    const verdict *found = verifier_latest(desk.checker);
    assert_int_equal(found->revision, model_text_revision(ini));
    assert_int_equal(found->model == NULL, found->errors > 0);
    return found;
}

/* Such as "desk.service@4 ?door.@1": sections, keys and lines, with a ? before a warning. */
static const verdict *assert_findings(const char *text, const char *expected)
{
    model_text *ini = ini_of(text);
    const verdict *found = judge(ini, "model.ini");
    char words[1000] = "";
    for (const finding *each = found->findings; each < found->findings + found->count; each++) {
        const span name = each->id ? model_text_section(ini, each->id)->name : span_of("");
        snprintf(words + strlen(words), sizeof words - strlen(words), "%s%s%.*s.%s@%u",
                 words[0] ? " " : "", each->severity == FINDING_WARNING ? "?" : "", WHOLE(name),
                 each->key, each->line);
    }
    assert_string_equal(words, expected);
    model_text_destroy(ini);
    return found;
}

TEST(every_faulty_key_is_found_at_once)
{
    const verdict *found = assert_findings("[source door]\ninterval = 5 kg\nto = dsk\n"
                                           "[queue desk]\nservers = -1\nto = out\n"
                                           "[sink out]\nsize\n",
                                           "door.interval@2 door.to@3 desk.servers@5 out.@8");
    const finding *stray = verdict_about(found, 1, "TO");
    assert_string_equal(stray->cause, "no section is called \"dsk\"");
    assert_contains(stray->cure, "did you mean \"desk\"?");
    assert_ptr_equal(verdict_about(found, 2, NULL), &found->findings[2]);
    assert_null(verdict_about(found, 2, "to"));
}

TEST(every_key_that_a_linked_network_still_lacks_is_found)
{
    assert_findings(
        "[source a]\nrate = 1\nto = b: 0.5, c: 0.3, d: 0.2\n[queue b]\n[queue c]\nservice = 1\n"
        "[branch d]\n[sink e]\n",
        "b.service@4 b.to@4 c.to@5 d.to@7 ?e.@8");
}

TEST(one_slip_is_one_error)
{
    assert_findings("[source a]\nrate = 1\nto = b\n[queue b]\nservise = 1\nto = c\n[sink c]\n",
                    "b.servise@5");
    assert_findings("[source a]\nrate = 1\nto = b\n[queue b]\nservice =\nto = c\n[sink c]\n",
                    "b.service@5");
    assert_findings("[source a]\nrate = 1\nto = b\n[qeue b]\nservice = 1\nto = c\n[sink c]\n",
                    "b.@4");
    assert_findings("[sink c]\n[queue c]\nservice = 1\n", "c.@2 ?c.@1");
}

TEST(formulas_that_read_unknown_metrics_are_all_found)
{
    assert_findings(
        "[source a]\ninterval = b.lenght\nto = b\n[queue b]\nservice = c.cuont\nto = c\n[sink c]\n",
        "a.interval@2 b.service@5");
}

TEST(parts_that_do_not_name_each_other_have_their_own_errors_and_warnings)
{
    assert_findings("[run]\nuntil = soon\n"
                    "[subnet fresh]\n"
                    "[source a]\nto = b\n[sink b]\n"
                    "[source c]\ninterval = normal(1, 1)\nto = d\n[sink d]\n"
                    "[source e]\nto = f\n[sink f]\n",
                    "run.until@2 fresh.of@3 a.@4 e.@11 ?c.@7 ?c.interval@8");
}

TEST(a_fault_in_a_template_is_marked_once_and_on_its_subnets)
{
    const verdict *found =
        assert_findings("[template t]\npace = 1\n[queue t.q]\nservice = pace\nto = nowhere\n"
                        "[subnet a]\nof = t\n[subnet b]\nof = t\npace = 2 kg\n",
                        "t.q.to@5 b.pace@10");
    assert_ptr_equal(verdict_about(found, 3, NULL), &found->findings[0]);
    assert_null(verdict_about(found, 3, "to"));
}

TEST(an_empty_model_has_an_error_about_no_section)
{
    assert_findings("", ".@0");
    assert_findings("[run]\nuntil = 5\n", ".@0");
}

TEST(findings_have_the_ids_of_an_edited_text)
{
    model_text *ini = ini_of("[sink a]\n[sink b]\n");
    assert_true(sections_delete(ini, &(section_id){1}, 1));
    const section_id id = add(ini, "source", NULL);
    assert_non_null(verdict_about(judge(ini, NULL), id, NULL));
    model_text_destroy(ini);
}

TEST(a_slip_in_any_section_of_any_example_is_the_only_finding_that_it_adds)
{
    glob_t examples = all_examples();
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        const char *path = examples.gl_pathv[i];
        char *text = content_of(path);
        model_text *ini = ini_of(text);
        throng_model *model = model_of(ini, path);
        const size_t warnings = throng_model_warning_count(model);
        assert_int_equal(judge(ini, path)->count, warnings);
        for (size_t k = 0; k < model_text_count(ini); k++) {
            const section_id id = model_text_at(ini, k)->id;
            assert_true(model_text_set(ini, id, "no_such_key", "1"));
            const verdict *found = judge(ini, path);
            if (found->errors != 1 || found->count > 1 + warnings)
                fail_msg("%s, section %zu: %s", path, k, found->findings[found->count - 1].cause);
            assert_non_null(verdict_about(found, id, "no_such_key"));
            assert_true(model_text_undo(ini));
        }
        throng_model_destroy(model);
        model_text_destroy(ini);
        free(text);
    }
    globfree(&examples);
}

static size_t errors_in_faulty_tandem(size_t stations)
{
    char *text = tandem_of(stations, "5 kg");
    model_text *ini = ini_of(text);
    const size_t errors = judge(ini, NULL)->errors;
    model_text_destroy(ini);
    free(text);
    return errors;
}

TEST(two_thousand_faulty_symbols_are_all_marked_and_more_reach_a_limit)
{
    assert_int_equal(errors_in_faulty_tandem(2000), 2000);
    assert_in_range(errors_in_faulty_tandem(20000), 100, 1000);
}

TEST(a_burst_of_requests_ends_with_the_verdict_on_the_last)
{
    char *text = tandem_of(200, "1");
    model_text *ini = ini_of(text);
    judge(ini, NULL);
    for (int i = 0; i < 100; i++) {
        assert_true(model_text_set(ini, id_of(ini, "q7"), "servers", i % 2 ? "none" : "2"));
        assert_true(verifier_ask(desk.checker, ini, NULL));
        assert_true(verifier_latest(desk.checker)->errors <= 1);
    }
    while (verifier_latest(desk.checker)->revision != model_text_revision(ini))
        sem_wait(&desk.woken);
    assert_non_null(verdict_about(verifier_latest(desk.checker), id_of(ini, "q7"), "servers"));
    assert_true(verifier_ask(desk.checker, ini, NULL));
    verifier_stop(desk.checker);
    desk.checker = NULL;
    model_text_destroy(ini);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_faulty_key_is_found_at_once),
        cmocka_unit_test(every_key_that_a_linked_network_still_lacks_is_found),
        cmocka_unit_test(one_slip_is_one_error),
        cmocka_unit_test(formulas_that_read_unknown_metrics_are_all_found),
        cmocka_unit_test(parts_that_do_not_name_each_other_have_their_own_errors_and_warnings),
        cmocka_unit_test(a_fault_in_a_template_is_marked_once_and_on_its_subnets),
        cmocka_unit_test(an_empty_model_has_an_error_about_no_section),
        cmocka_unit_test(findings_have_the_ids_of_an_edited_text),
        cmocka_unit_test(a_slip_in_any_section_of_any_example_is_the_only_finding_that_it_adds),
        cmocka_unit_test(two_thousand_faulty_symbols_are_all_marked_and_more_reach_a_limit),
        cmocka_unit_test(a_burst_of_requests_ends_with_the_verdict_on_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
