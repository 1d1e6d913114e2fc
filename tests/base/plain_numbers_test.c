/* The library in a program whose locale writes a decimal comma. */
#include "support/program.h"
#include "throng/throng.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs yet */
static void speak_german(void)
{
    const char *here = output_of("localedef -i de_DE -f ISO-8859-1 ./comma && echo -n $PWD >said");
    assert_int_equal(setenv("LOCPATH", here, 1), 0);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
}
/* NOLINTEND(concurrency-mt-unsafe) */

TEST(a_model_is_read_and_its_results_are_printed_with_points)
{
    speak_german();
    static const char text[] = "[run]\nuntil = 1\n[grid]\nwidth = 2\nheight = 1\n"
                               "[field dye]\ninitial = 2.5e-7\nat.y0 = 1: 0.5\n";
    throng_error error = {0};
    throng_model *model = throng_model_parse(
        "m.ini", text, strlen(text), &(throng_load_options){.engine = THRONG_FIBERS}, &error);
    assert_string_equal(error.message, "");
    throng_sim *sim = throng_model_sim(model);
    throng_run(sim);
    FILE *file = fopen("printed", "we");
    assert_true(throng_print_json(sim, file));
    fclose(file);
    throng_model_destroy(model);

    const char *printed = read_file("printed", 1);
    assert_contains(printed, "\"dye.max\": 0.5\n");
    assert_contains(printed, "\"dye.min\": 2.5e-7,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_model_is_read_and_its_results_are_printed_with_points)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
