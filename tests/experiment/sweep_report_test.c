/* The figures, tables and report of sweeps whose summaries are made up. */
#include "experiment/shell_words.h"
#include "experiment/sweep_plates.h"
#include "experiment/sweep_report.h"
#include "support/program.h"
#include "support/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEYS = 4, MOST_POINTS = 200 };

/* Point i has the mean 100 + i, and so the difference i from the first. */
typedef struct {
    trial run;
    sweep_summary sweep;
    sweep_key keys[MOST_KEYS];
    sweep_point points[MOST_POINTS];
    sweep_value values[MOST_POINTS][MOST_KEYS];
    mean_interval means[MOST_POINTS], differences[MOST_POINTS];
} made_up;

/* Each key counts down to 1 from its number of levels; the list ends with 0. */
static made_up *grid_of(const size_t *levels)
{
    static const char *const names[] = {"a.first", "a.second", "a.third", "a.fourth"};
    static const char *const texts[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"};
    static const sweep_metric metric = {"desk.wait.mean", 1};
    static const size_t chosen = 0;
    made_up *made = calloc(1, sizeof *made);
    assert_non_null(made);
    made->run = trial_load("[source a]\ntimes = 1\nto = b\n[sink b]\n",
                           (trial_setup){.engine = THRONG_FIBERS});
    size_t keys = 0, points = 1;
    for (; levels[keys]; keys++) {
        made->keys[keys] = (sweep_key){names[keys], "min"};
        points *= levels[keys];
    }
    for (size_t i = 0; i < points; i++) {
        for (size_t key = keys, rest = i; key-- > 0; rest /= levels[key]) {
            const size_t value = levels[key] - rest % levels[key];
            made->values[i][key] = (sweep_value){texts[value], (double)value};
        }
        made->means[i] = (mean_interval){100 + (double)i, 1, 2.5, 5};
        made->differences[i] = (mean_interval){(double)i, 1, 1.5, 5};
        made->points[i] = (sweep_point){.label = "",
                                        .set = made->values[i],
                                        .runs = 5,
                                        .metrics = &made->means[i],
                                        .differences = i ? &made->differences[i] : NULL};
    }
    made->sweep = (sweep_summary){.model = made->run.model,
                                  .keys = made->keys,
                                  .key_count = keys,
                                  .metrics = &metric,
                                  .metric_count = 1,
                                  .chosen = &chosen,
                                  .chosen_count = 1,
                                  .points = made->points,
                                  .point_count = points,
                                  .points_in_all = points,
                                  .runs = 5 * points};
    return made;
}

#define GRID(...) grid_of((const size_t[]){__VA_ARGS__, 0})

static void forget(made_up *made)
{
    trial_end(made->run);
    free(made);
}

static void assert_drawn_as(made_up *made, graph_form form, size_t panels, size_t lines)
{
    sweep_plate figure;
    sweep_plate_make(&figure, &made->sweep, SWEEP_MEANS, 0);
    assert_int_equal(figure.shown.count, panels);
    assert_int_equal(figure.shown.panels[0].form, form);
    assert_int_equal(figure.shown.panels[0].line_count, lines);
    sweep_plate_free(&figure);
    throng_error error = {0};
    assert_true(sweep_plot_write(&made->sweep, "plot.svg", &error));
    assert_contains(output_of("xmllint --xpath 'string(/*)' plot.svg >said"), "desk.wait.mean (s)");
    forget(made);
}

TEST(the_form_follows_the_design)
{
    assert_drawn_as(GRID(5), GRAPH_MEANS, 1, 1);
    assert_drawn_as(GRID(5, 1, 3), GRAPH_MEANS, 1, 3);
    assert_drawn_as(GRID(3, 10), GRAPH_MEANS, 1, 3);
    assert_drawn_as(GRID(10, 9), GRAPH_HEAT, 1, 9);
    assert_drawn_as(GRID(4, 3, 2), GRAPH_MEANS, 2, 3);
    assert_drawn_as(GRID(3, 3, 3, 3), GRAPH_SCATTER, 4, 1);
    assert_drawn_as(GRID(1), GRAPH_DOTS, 1, 1);
    made_up *made = GRID(4, 2);
    made->sweep.layout = SWEEP_HYPERCUBE;
    assert_drawn_as(made, GRAPH_SCATTER, 2, 1);
    made = GRID(4, 2);
    made->sweep.layout = SWEEP_SCENARIOS;
    assert_drawn_as(made, GRAPH_DOTS, 1, 1);
    made = GRID(4, 2);
    made->keys[0].unit = NULL;
    assert_drawn_as(made, GRAPH_MEANS, 1, 4);
}

TEST(each_mean_stands_at_its_own_values)
{
    made_up *made = GRID(4, 3, 2);
    sweep_plate figure;
    sweep_plate_make(&figure, &made->sweep, SWEEP_MEANS, 0);
    const graph *panel = &figure.shown.panels[1];
    assert_string_equal(panel->title_label, "a.third (min)");
    assert_string_equal(panel->title, "1");
    assert_string_equal(panel->x_label, "a.first (min)");
    assert_string_equal(panel->lines[2].label, "1");
    const graph_point leftmost = panel->lines[2].points[0]; /* all keys are 1: the last point */
    assert_close(leftmost.x, 1, 0);
    assert_close(leftmost.value, 123, 0);
    assert_close(leftmost.high, 125.5, 0);
    sweep_plate_free(&figure);

    sweep_plate_make(&figure, &made->sweep, SWEEP_DIFFERENCES, 0);
    assert_close(figure.shown.panels[0].lines[0].points[3].value, 0, 0);
    assert_close(figure.shown.panels[0].lines[1].points[2].low, 8 - 1.5, 0);
    sweep_plate_free(&figure);
    forget(made);
}

TEST(a_bare_number_is_labelled_with_the_unit_of_its_key)
{
    made_up *made = GRID(3);
    made->keys[0] = (sweep_key){"A.Interval", ""};
    sweep_plate figure;
    sweep_plate_make(&figure, &made->sweep, SWEEP_MEANS, 0);
    assert_string_equal(figure.shown.panels[0].x_label, "A.Interval (s)");
    sweep_plate_free(&figure);
    forget(made);
}

TEST(the_series_of_two_keys_get_a_line_and_a_panel_each)
{
    made_up *made = GRID(3, 2);
    made->sweep.series = made->sweep.metrics;
    made->sweep.times = (const double[]){0, 10};
    made->sweep.series_count = 1;
    made->sweep.time_count = 2;
    for (size_t i = 0; i < 6; i++)
        made->points[i].series = &made->means[i];
    sweep_plate figure;
    sweep_plate_make(&figure, &made->sweep, SWEEP_SERIES, 0);
    assert_int_equal(figure.shown.count, 2);
    const graph_line line = figure.shown.panels[1].lines[1]; /* the fourth point */
    assert_string_equal(line.label, "2");
    assert_close(line.points[1].x, 10, 0);
    assert_close(line.points[1].low, 104 - 2.5, 0);
    sweep_plate_free(&figure);
    forget(made);
}

TEST(a_report_keeps_names_as_text_and_is_the_same_each_time)
{
    made_up *made = GRID(3);
    made->sweep.layout = SWEEP_SCENARIOS;
    made->points[0].label = "now";
    made->points[1].label = "<b>50% & \\more_";
    made->points[2].label = "last";
    made->sweep.failures =
        &(sweep_failure){.point = 2, .seed = 77, .error = {.message = "<i>broke"}};
    made->sweep.failure_count = made->sweep.failures_in_all = 1;
    throng_error error = {0};
    assert_true(sweep_report_write(&made->sweep, "throng sweep '<m>'", ".", &error));
    const char *page = read_file("report.html", 1);
    assert_contains(page, "<td class=text>&#60;b&#62;50% &#38; \\more_<td>2<td>5<td>101.0 ± 2.5\n");
    assert_contains(page, "<td>1.0 ± 1.5\n");
    assert_contains(page, "<td class=sure>2.0 ± 1.5\n");
    assert_contains(page, "<td>77<td class=text>no<td class=prose>&#60;i&#62;broke");
    assert_contains(page, "throng sweep &#39;&#60;m&#62;&#39;");
    assert_contains(
        read_file("table.tex", 1),
        "{$<$b$>$50\\% \\& \\textbackslash{}more\\_} & {2} & {5} & {101.0 $\\pm$ 2.5} \\\\\n");
    assert_contains(output_of("xmllint --xpath 'string(/*)' plots/desk.wait.mean.svg >said"),
                    "<b>50% & \\more_");

    output_of("cp -r plots earlier && echo >said");
    assert_true(sweep_report_write(&made->sweep, "throng sweep '<m>'", ".", &error));
    assert_string_equal(read_file("report.html", 1), page);
    output_of("diff -r plots earlier && echo >said");
    forget(made);
}

TEST(a_shell_reads_the_repeating_command_as_it_was_given)
{
    char *const words[] = {"/bin/x",      "sweep",  "it's $HOME",   "--out", "o",
                           "--workers=2", "--vary", "a.b=f(1);`c`", "",      NULL};
    char *command = shell_words_join(words);
    assert_non_null(command);
    write_file("command", command);
    free(command);
    assert_string_equal(output_of("throng() { printf '%s|' \"$@\"; }; . ./command >said"),
                        "sweep|it's $HOME|--vary|a.b=f(1);`c`||--out|again|");
}

TEST(a_control_is_not_joined_to_the_line)
{
    made_up *made = GRID(4);
    static const double values[] = {9, 1, 2, 3};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        made->values[i][0].number = values[i];
    sweep_plate figure;
    sweep_plate_make(&figure, &made->sweep, SWEEP_MEANS, 0);
    const graph_line *line = figure.shown.panels[0].lines;
    assert_int_equal(line->count, 5);
    assert_close(line->points[2].value, 103, 0);
    assert_true(isnan(line->points[3].value));
    assert_close(line->points[4].value, 100, 0);
    sweep_plate_free(&figure);
    forget(made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_form_follows_the_design),
        PROGRAM_TEST(each_mean_stands_at_its_own_values),
        PROGRAM_TEST(a_bare_number_is_labelled_with_the_unit_of_its_key),
        PROGRAM_TEST(the_series_of_two_keys_get_a_line_and_a_panel_each),
        PROGRAM_TEST(a_report_keeps_names_as_text_and_is_the_same_each_time),
        PROGRAM_TEST(a_shell_reads_the_repeating_command_as_it_was_given),
        PROGRAM_TEST(a_control_is_not_joined_to_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
