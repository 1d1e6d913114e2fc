/* The commands that do not simulate: help and check. */
#include "models.h"

#include "throng/model.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(usage_and_version_need_no_command)
{
    const outcome *run = RUN("--help");
    assert_status(run, 0);
    assert_contains(run->out, "throng run MODEL");
    assert_contains(run->out, "--set NAME.KEY=VALUE");
    assert_string_equal(RUN("run", "-h")->out, run->out);
    assert_memory_equal(RUN("--version")->out, "throng ", strlen("throng "));
}

TEST(help_covers_every_key_of_every_kind)
{
    const char *overview = RUN("help")->out;
    const char *reference = RUN("help", "--markdown")->out;
    for (const throng_section_kind *const *kind = throng_builtin_kinds(); *kind; kind++) {
        const outcome *run = RUN("help", (*kind)->name);
        assert_status(run, 0);
        for (const throng_key_def *key = (*kind)->keys; key && key->name; key++) {
            assert_non_null(key->help);
            assert_contains(run->out, key->name);
            assert_contains(overview, key->name);
            assert_contains(reference, key->name);
            if (key->fallback)
                assert_contains(run->out, key->fallback);
            if (key->unit && strcmp(key->unit, "1/time") != 0)
                assert_contains(run->out, key->unit);
        }
    }
}

TEST(help_explains_metrics_functions_and_units)
{
    assert_contains(RUN("help", "Queue")->out, "wait: tally of times");
    assert_contains(RUN("help", "run")->out, "time_unit");
    assert_contains(RUN("help", "functions")->out, "exponential(mean)");
    assert_contains(RUN("help", "units")->out, "minute");
}

TEST(shared_keys_are_described_once)
{
    const char *reference = RUN("help", "--markdown")->out;
    assert_int_equal(occurrences(reference, "| `route.NAME` |"), 1);
    assert_true(occurrences(reference, "(#shared-keys-routing): `to`") > 1);
    assert_int_equal(occurrences(RUN("help")->out, "    route.NAME  "), 1);
    assert_contains(RUN("help", "routing")->out, "NAME is a sink");
    assert_contains(RUN("help", "queue")->out, "set.NAME: item's formula");
}

TEST(help_explains_optional_metrics_attributes_and_templates)
{
    const char *reference = RUN("help", "--markdown")->out;
    assert_contains(RUN("help", "queue")->out, "balked: count");
    assert_contains(reference, "| `balked` |");
    assert_contains(RUN("help", "attributes")->out, "item.age");
    assert_contains(reference, "`item.age`");

    char model[1024];
    const char *example = strstr(RUN("help", "template")->out, "    [template lane]");
    assert_non_null(example);
    snprintf(model, sizeof model, "%s[source door]\ntimes = 1\nto = north\n[sink exit]", example);
    assert_contains(RUN("check", model_file(model))->out, "[subnet] north\n");
    assert_contains(RUN("run", "model.ini")->out, "queue north.booth\n");
}

TEST(check_passes_a_sound_model_without_running_it)
{
    const outcome *run = RUN("check", model_file(ENDLESS), "--until", "100 year");
    assert_status(run, 0);
    assert_string_equal(run->out,
                        "model.ini is valid:\n  [source] door\n  [queue] desk\n  [sink] exit\n");
    assert_contains(RUN("check", production_line(20))->out, "s11, s12 and 8 more\n");
}

TEST(check_warns_of_an_unstable_queue)
{
    const outcome *run = RUN("check", model_file(BANK), "--set", "desk.service=3");
    assert_status(run, 0);
    assert_contains(run->out, "with 1 warning:");
    assert_contains(run->err, "warning: ");
    assert_contains(run->err, "[queue desk]");

    const json_t *report = report_of(RUN("check", "model.ini", "--set=desk.service=3", "--json"));
    const json_t *warnings = json_object_get(report, "warnings");
    assert_int_equal(json_array_size(warnings), 1);
    assert_contains(json_string_value(json_array_get(warnings, 0)), "[queue desk]");
}

static glob_t examples;

TEST(every_example_is_valid)
{
    assert_true(examples.gl_pathc > 0);
    for (size_t i = 0; i < examples.gl_pathc; i++)
        assert_status(RUN("check", examples.gl_pathv[i]), 0);
}

/* By absolute path, since each test runs in a folder of its own. */
static void find_examples(void)
{
    char pattern[PATH_MAX + sizeof "/*.ini"] = "";
    if (realpath("config", pattern)) {
        memcpy(pattern + strlen(pattern), "/*.ini", sizeof "/*.ini");
        glob(pattern, 0, NULL, &examples); /* NOLINT(concurrency-mt-unsafe): one thread */
    }
}

TEST(help_on_a_command_lists_only_its_own_options)
{
    const outcome *run = RUN("help", "sweep");
    assert_status(run, 0);
    assert_contains(run->out, "--replications");
    assert_null(strstr(run->out, "--video"));
}

int main(void)
{
    find_examples();
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(help_on_a_command_lists_only_its_own_options),
        PROGRAM_TEST(usage_and_version_need_no_command),
        PROGRAM_TEST(help_covers_every_key_of_every_kind),
        PROGRAM_TEST(help_explains_metrics_functions_and_units),
        PROGRAM_TEST(shared_keys_are_described_once),
        PROGRAM_TEST(help_explains_optional_metrics_attributes_and_templates),
        PROGRAM_TEST(check_passes_a_sound_model_without_running_it),
        PROGRAM_TEST(check_warns_of_an_unstable_queue),
        PROGRAM_TEST(every_example_is_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
