/* Lists, ranges, grids, hypercubes and sheets of scenarios, as points. */
#include "experiment/sweep_points.h"
#include "support/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[2 * THRONG_MESSAGE_SIZE];
} listing;

/* As a model would, whose only key for whole numbers is q.servers. */
static throng_status loads(void *context, const char *override)
{
    (void)context;
    return strncmp(override, "q.servers", strlen("q.servers")) ? THRONG_OK : THRONG_BAD_MODEL;
}

static bool place(sweep_points *points, points_request request, uint64_t seed, throng_error *error)
{
    return points_lay_out(points, &request, error) &&
           points_place(points, seed, loads, NULL, error);
}

#define VARYING(...)                                                                               \
    .variations = {(const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})), 0}

/* Each point's label and values, or else the error. */
static listing list(points_request request)
{
    listing made = {""};
    sweep_points points;
    throng_error error = {0};
    FILE *file = fmemopen(made.text, sizeof made.text, "w");
    const bool placed = place(&points, request, 1, &error);
    for (size_t point = 0; placed && point < points.count; point++) {
        fprintf(file, "[%s", points_label(&points, point));
        for (size_t key = 0; key < points_key_count(&points); key++)
            fprintf(file, "%s%s", key || request.scenarios ? "|" : "",
                    points_value(&points, point, key).text);
        fputc(']', file);
    }
    fputs(error.message, file);
    fclose(file);
    assert_true(placed || (error.status == THRONG_BAD_MODEL && strstr(error.message, "\n  ")));
    points_free(&points);
    return made;
}

static listing of_values(const char *variation)
{
    return list((points_request){VARYING(variation)});
}

static listing of_sheet(const char *text)
{
    write_file("s.csv", text);
    return list((points_request){.scenarios = "s.csv"});
}

TEST(a_list_is_split_outside_brackets_and_quotes)
{
    assert_string_equal(of_values("q.k=1,2,4").text, "[1][2][4]");
    assert_string_equal(of_values(" q.k = 30 s, 1.5 min ").text, "[30 s][1.5 min]");
    assert_string_equal(of_values("q.k=uniform(1,2),max(1, min(2,3))").text,
                        "[uniform(1,2)][max(1, min(2,3))]");
    assert_string_equal(of_values("q.k=\"a: 0.3, b: 0.7\",'a, b',c").text,
                        "[a: 0.3, b: 0.7][a, b][c]");
    assert_string_equal(of_values("q.k=../a.csv,empirical(\"../1..2,(.csv\")").text,
                        "[../a.csv][empirical(\"../1..2,(.csv\")]");
}

TEST(a_range_has_both_its_ends_and_no_rounding_error)
{
    assert_string_equal(of_values("q.k=1..3,10").text, "[1][2][3][10]");
    assert_string_equal(of_values("q.k=0.1..0.3:0.1").text, "[0.1][0.2][0.3]");
    assert_string_equal(of_values("q.k=1..-1").text, "[1][0][-1]");
    assert_string_equal(of_values("q.k=-1 .. 4 : 2").text, "[-1][1][3]");
    assert_string_equal(of_values("q.k=1..3 min").text, "[1 min][2 min][3 min]");
    assert_string_equal(of_values("q.k=1h..2h:20min").text, "[60min][80min][100min][120min]");
    assert_string_equal(of_values("q.k=erlang(2..6:2 s, 3)").text,
                        "[erlang(2 s, 3)][erlang(4 s, 3)][erlang(6 s, 3)]");
}

TEST(a_slip_in_a_list_is_named)
{
    static const char *const cases[][2] = {{"servers=1,2", "not NAME.KEY=VALUES"},
                                           {"q.k=", "a value is missing"},
                                           {"q.k=1,,2", "a value is missing"},
                                           {"q.k=1,2,", "a value is missing"},
                                           {"q.k=uniform(1,2", "is not closed"},
                                           {"q.k=0,5, 1,5", "comma inside a number"},
                                           {"q.k=0.5..2", "needs a step"},
                                           {"q.k=1..5:0", "step of 0"},
                                           {"q.k=1...5", "not one range"},
                                           {"q.k=1..9 by 2", "not one range"},
                                           {"q.k=1 m..5 s", "units of two kinds"},
                                           {"q.k=1..1e18", "1,000,000 values"},
                                           {"q.k=uniform(1..2,3..4)", "not one range"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(of_values(cases[i][0]).text, cases[i][1]);
    assert_contains(list((points_request){VARYING("q.k=1", "Q.K=2")}).text, "varied twice");
    assert_contains(list((points_request){VARYING("q.a=1..1001", "q.b=1..1000")}).text,
                    "1,000,000 points");
}

TEST(in_a_grid_the_last_key_varies_fastest)
{
    assert_string_equal(list((points_request){VARYING("q.a=1,2", "q.b=x,y,z")}).text,
                        "[1|x][1|y][1|z][2|x][2|y][2|z]");
    write_file("s.csv", "name,q.a\nlow,1\nhigh,2\n");
    assert_string_equal(list((points_request){VARYING("q.b=x,y"), .scenarios = "s.csv"}).text,
                        "[low|1|x][low|1|y][high|2|x][high|2|y]");
}

TEST(values_that_differ_in_one_number_lie_on_an_axis)
{
    sweep_points points;
    assert_true(
        place(&points,
              (points_request){VARYING("q.a=10 min,15 min", "q.b=erlang(11, 2),erlang(12, 2)",
                                       "q.c=1 min,90 s")},
              1, &(throng_error){0}));
    assert_string_equal(points.keys[0].unit, "min");
    assert_string_equal(points.keys[1].unit, "");
    assert_null(points.keys[2].unit);
    assert_close(points_value(&points, 7, 0).number, 15, 0);
    assert_close(points_value(&points, 7, 1).number, 12, 0);
    assert_true(isnan(points_value(&points, 7, 2).number));
    points_free(&points);
}

TEST(a_hypercube_has_one_point_in_each_stratum_of_each_key)
{
    enum { N = 600 };
    const points_request request = {
        VARYING("q.a=0..3", "q.b=exponential(10..20 min)", "q.servers=1..4", "q.c=7,8,9"),
        .hypercube = N};
    sweep_points points, reseeded;
    assert_true(place(&points, request, 1, &(throng_error){0}));
    assert_true(place(&reseeded, request, 2, &(throng_error){0}));
    int of_a[N] = {0}, of_b[N] = {0}, of_whole[10] = {0}, same = 0;
    double covariance = 0;
    for (size_t i = 0; i < N; i++) {
        const double a = points_value(&points, i, 0).number / 3;
        const double b = (points_value(&points, i, 1).number - 10) / 10;
        of_a[(int)(a * N)]++;
        of_b[(int)(b * N)]++;
        of_whole[strtol(points_value(&points, i, 2).text, NULL, 10)]++;
        of_whole[strtol(points_value(&points, i, 3).text, NULL, 10)]++;
        assert_int_equal(strlen(points_value(&points, i, 2).text), 1);
        covariance += (a - 0.5) * (b - 0.5) / N;
        same += points_value(&points, i, 0).number == points_value(&reseeded, i, 0).number;
    }
    for (size_t i = 0; i < N; i++)
        assert_true(of_a[i] == 1 && of_b[i] == 1);
    assert_memory_equal(of_whole, ((int[]){0, 150, 150, 150, 150, 0, 0, 200, 200, 200}),
                        sizeof of_whole);
    assert_close(12 * covariance, 0, 4 / sqrt(N));
    assert_true(same < 3);
    points_free(&points);
    points_free(&reseeded);
}

TEST(a_sheet_reads_the_same_however_it_was_saved)
{
    static const char *const sheets[] = {
        "scenario,q.a,q.b\nbase,1.5,1200\ncafé,2.25,\n",
        "\uFEFFScenario,q.a,q.b\r\nbase,1.5,1200\r\n\r\ncafé,2.25\r\n,,\r\n",
        "Plans for bank.ini;;\n;;\nname;q.a;q.b\nbase;1,5;1.200\ncaf\xE9;2,25;\n",
        "sep=\t\nid\tq.a\tq.b\tnotes\nbase\t1,5\t1\u00A0200\tas now\ncafé\t2,25\t\t\n",
        "bank.ini\n\"\",\"q.a\",\"q.b\"\n\"base\",1.5,\"1,200\"\n\"café\",+2.25,\n",
        "scenario,q.a,q.b\nbase,1.5,1200\nscenario,q.a,q.b\ncafé,2.25,"};
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        assert_string_equal(of_sheet(sheets[i]).text, "[base|1.5|1200][café|2.25|]");
    assert_string_equal(of_sheet("q.a;q.b\nfifo;uniform(1, 2)\n").text, "[|fifo|uniform(1, 2)]");
    assert_string_equal(of_sheet("q.a (min);q.b\n1,5;2,5 h\n90 s;1 h 30 min\n").text,
                        "[|1.5 min|2.5 h][|90 s|1 h 30 min]");
}

TEST(a_sheet_that_reads_two_ways_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "s.csv:1: no row has headings"},
        {"q.a,q.b\n", "s.csv:1: no scenario follows"},
        {"q.a,servers\n1,2\n", "s.csv:1: the heading \"servers\""},
        {"q.a (fast)\n1\n", "s.csv:1: the heading \"q.a (fast)\" has no unit"},
        {"q.a (min)\nexponential(2)\n", "s.csv:2: \"exponential(2)\" is no number"},
        {"q.a;q.b\n1;2\n1,250;3\n", "s.csv:3: \"1,250\" could have decimals or thousands"},
        {"q.a,q.b\n1,2\n1,5,2\n", "s.csv:3: in \"1,5,2\", a comma could be"},
        {"q.a,q.b\nuniform(a, b),2\n", "s.csv:2: \"2\" is in a column that has no heading"},
        {"q.a;q.b\n1;01. Mai\n", "s.csv:2: \"01. Mai\" is a date"},
        {"name,q.a\na,1\nb,2\nTotal,3\n", "s.csv:4: the last row looks like a total"},
        {"name,q.a\na,1\n\nMade in May,\n", "s.csv:4: \"Made in May,\" could be a footnote"},
        {"q.a\n\"1\n2\n", "s.csv:2: a quotation mark opens a cell"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(of_sheet(cases[i][0]).text, cases[i][1]);
    assert_contains(list((points_request){.scenarios = "none.csv"}).text,
                    "--scenarios: cannot read none.csv: No such file");
}

TEST(values_that_would_be_misread_are_refused)
{
    const char *const foreign[] = {"q.k=2-4",   "q.k=1:3",   "q.k=1:9:2",
                                   "q.k=[1,2]", "q.k=1 2 3", "q.k=1;2"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        assert_contains(of_values(foreign[i]).text, "write a list as 1,2,4");
    assert_contains(of_values("q.k=60,90,120 s").text, "only the last value has a unit");
    assert_contains(of_values("q.k=10,20,30%").text, "only the last value has a unit");
    assert_string_equal(of_values("q.k=0,30 s").text, "[0][30 s]");
    assert_string_equal(of_values("q.k=8:30").text, "[8:30]");
    assert_string_equal(of_values("q.k=1e-3").text, "[1e-3]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_is_split_outside_brackets_and_quotes),
        cmocka_unit_test(a_range_has_both_its_ends_and_no_rounding_error),
        cmocka_unit_test(a_slip_in_a_list_is_named),
        PROGRAM_TEST(in_a_grid_the_last_key_varies_fastest),
        cmocka_unit_test(values_that_differ_in_one_number_lie_on_an_axis),
        cmocka_unit_test(a_hypercube_has_one_point_in_each_stratum_of_each_key),
        PROGRAM_TEST(a_sheet_reads_the_same_however_it_was_saved),
        PROGRAM_TEST(a_sheet_that_reads_two_ways_is_refused_with_its_line),
        PROGRAM_TEST(values_that_would_be_misread_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
