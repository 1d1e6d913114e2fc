/* The spatial dilemma, against a plain implementation and against the published findings. */
#include "base/sanitizer.h"
#include "support/trial.h"
#include "support/workshop.h"

#include <stdio.h>
#include <string.h>

enum { MOST = 100 };

/* Scores are whole numbers: the temptation is `top` / `bottom`, and all are times `bottom`. */
typedef struct {
    int width, height;
    bool wraps;
    int top, bottom;
    bool defects[MOST][MOST], defected[MOST][MOST];
} board;

static bool neighbour(const board *game, int *x, int *y, int which)
{
    *x += which % 3 - 1;
    *y += which / 3 - 1;
    if (game->wraps) {
        *x = (*x + game->width) % game->width;
        *y = (*y + game->height) % game->height;
    }
    return *x >= 0 && *y >= 0 && *x < game->width && *y < game->height;
}

static int score(const board *game, int x, int y)
{
    int sum = 0;
    for (int i = 0; i < 9; i++) {
        int u = x, v = y;
        if (neighbour(game, &u, &v, i) && !game->defects[v][u])
            sum += game->defects[y][x] ? game->top : game->bottom;
    }
    return sum;
}

static bool would_defect(const board *game, int x, int y)
{
    bool choice = game->defects[y][x];
    int best = score(game, x, y);
    for (int i = 0; i < 9; i++) {
        int u = x, v = y;
        if (!neighbour(game, &u, &v, i))
            continue;
        const int theirs = score(game, u, v);
        if (theirs > best || (theirs == best && game->defects[v][u] == game->defects[y][x])) {
            best = theirs;
            choice = game->defects[v][u];
        }
    }
    return choice;
}

static int play_generation(board *game)
{
    const board before = *game;
    int switches = 0;
    for (int y = 0; y < game->height; y++) {
        for (int x = 0; x < game->width; x++) {
            game->defected[y][x] = before.defects[y][x];
            game->defects[y][x] = would_defect(&before, x, y);
            switches += game->defects[y][x] != before.defects[y][x];
        }
    }
    return switches;
}

static const char *label_at(trial run, const throng_keyframe *frame, int x, int y)
{
    return throng_scenery_of(run.sim)->looks[frame->looks[y * frame->columns + x]].label;
}

static trial run_board(const board *game, const char *update, int until, trial_setup setup)
{
    char text[400];
    snprintf(text, sizeof text,
             "[run]\nuntil = %d\npace = 1 ms\n[grid]\nwidth = %d\nheight = %d\nedges = %s\n"
             "[dilemma]\ntemptation = %d / %d\ndefectors = random\nshare = 0.15\nupdate = %s\n",
             until, game->width, game->height, game->wraps ? "wrap" : "reflect", game->top,
             game->bottom, update);
    trial run = trial_load(text, setup);
    throng_keyframe_book(run.sim, 0);
    run.result = throng_run(run.sim);
    assert_int_equal(run.result->stop, THRONG_STOP_UNTIL);
    return run;
}

static void copy_start(board *game, trial run)
{
    throng_keyframe *start = throng_keyframe_collect(run.sim);
    assert_non_null(start);
    int defectors = 0;
    for (int y = 0; y < game->height; y++)
        for (int x = 0; x < game->width; x++)
            defectors += game->defects[y][x] = !strcmp(label_at(run, start, x, y), "defector");
    assert_close(defectors, 0.15 * game->width * game->height, 0.5);
    throng_keyframe_free(start);
}

static void check_against_plain(board game, int generations, trial_setup setup)
{
    static const char *const labels[2][2] = {{"cooperator", "new defector"},
                                             {"new cooperator", "defector"}};
    const trial run = run_board(&game, "synchronous", generations, setup);
    copy_start(&game, run);
    int switches = 0;
    for (int i = 0; i < generations; i++)
        switches += play_generation(&game);
    assert_true(switches > 0);
    assert_close(trial_metric(run, "dilemma.switches"), switches, 0);
    throng_keyframe *end = throng_keyframe_make(run.sim);
    for (int y = 0; y < game.height; y++)
        for (int x = 0; x < game.width; x++)
            assert_string_equal(label_at(run, end, x, y),
                                labels[game.defected[y][x]][game.defects[y][x]]);
    throng_keyframe_free(end);
    trial_end(run);
}

/* All but the first temptation make scores tie. */
TEST(each_location_is_as_in_a_plain_implementation_on_all_engines)
{
    static const int temptations[][2] = {{37, 20}, {9, 5}, {7, 6}, {3, 2}, {9, 7}, {2, 1}};
    for (int i = 0; i < 6; i++) {
        const board game = {17, 12, i % 2, temptations[i][0], temptations[i][1], {{0}}, {{0}}};
        for (int e = 0; e < ENGINE_COUNT; e++)
            check_against_plain(game, 8, (trial_setup){.engine = all_engines[e], .seed = i + 1u});
    }
}

TEST(a_synchronous_game_is_the_same_for_any_workers_and_order)
{
    const board game = {.width = 90, .height = 70, .wraps = true, .top = 37, .bottom = 20};
    static const char *const orders[] = {"run.order=shuffled", "run.schedule_seed=5",
                                         "run.order=place", "run.order=newest"};
    for (int i = 0; i < 4; i++)
        check_against_plain(
            game, 4, (trial_setup){.engine = THRONG_FIBERS, .workers = 4 - i, .set = {orders[i]}});
}

/* Players on their own clocks, taken together, are one clock that picks a player at random. */
TEST(own_clocks_switch_as_often_as_a_plain_random_sequence)
{
    enum { RUNS = 40, UNTIL = 2 };
    throng_stream lots = throng_stream_from(1);
    double sum = 0, squares = 0;
    for (uint64_t seed = 1; seed <= RUNS; seed++) {
        board game = {.width = 20, .height = 20, .top = 37, .bottom = 20};
        const trial run = run_board(&game, "poisson", UNTIL,
                                    (trial_setup){.engine = THRONG_FIBERS, .seed = seed});
        copy_start(&game, run);
        double excess = trial_metric(run, "dilemma.switches");
        for (double now = 0; (now += throng_draw_exponential(&lots) / 400) < UNTIL;) {
            const int x = (int)throng_draw_below(&lots, 20), y = (int)throng_draw_below(&lots, 20);
            const bool choice = would_defect(&game, x, y);
            excess -= choice != game.defects[y][x];
            game.defects[y][x] = choice;
        }
        sum += excess;
        squares += excess * excess;
        trial_end(run);
    }
    assert_true(squares > 0 && sum * sum < 3 * 3 * squares);
}

TEST(own_clocks_never_tie_so_threads_and_fibers_agree)
{
    const board game = {.width = 14, .height = 11, .top = 37, .bottom = 20};
    const trial fibers = run_board(&game, "poisson", 6, (trial_setup){.engine = THRONG_FIBERS});
    const trial threads = run_board(&game, "poisson", 6, (trial_setup){.engine = THRONG_THREADS});
    const trial free = run_board(&game, "poisson", 6, (trial_setup){.engine = THRONG_REALTIME});
    assert_same_metrics(fibers, threads);
    assert_int_equal(free.result->steps, fibers.result->steps);
    assert_true(trial_metric(free, "dilemma.switches") > 20);
    trial_end(fibers);
    trial_end(threads);
    trial_end(free);
}

/* Three million turns each, which would take a sanitizer minutes. */
TEST(cooperators_settle_near_a_third_in_step_and_die_out_on_their_own_clocks)
{
    if (SANITIZED)
        skip();
    const trial together = trial_run_file(
        "config/dilemma.ini", (trial_setup){.engine = THRONG_FIBERS, .set = {"run.warmup=100"}});
    assert_close(trial_metric(together, "dilemma.mean_cooperation"), 0.32, 0.03);
    trial_end(together);
    const trial apart = trial_run_file(
        "config/dilemma.ini",
        (trial_setup){.engine = THRONG_FIBERS, .set = {"dilemma.update=poisson", "run.until=200"}});
    assert_close(trial_metric(apart, "dilemma.cooperators"), 0, 0);
    trial_end(apart);
}

/* After one generation 3 x 3 defect. A corner of those plays five cooperators. */
TEST(a_player_tells_its_strategy_and_its_score)
{
    const trial run = trial_run("[run]\nuntil = 1\n[grid]\nwidth = 9\nheight = 9\n[dilemma]\n",
                                (trial_setup){.engine = THRONG_FIBERS});
    assert_close(trial_metric(run, "dilemma.defectors"), 9, 0);
    const throng_handle corner =
        throng_find_agent(run.sim, (throng_target){THRONG_ROLE_CREATURE, .place = {3, 3, 0}});
    assert_true(corner != THRONG_NOBODY);
    throng_report report;
    throng_describe(run.sim, corner, &report);
    assert_string_equal(report.title, "defector");
    assert_string_equal(report.facts[0].text, "cooperator");
    assert_close(report.facts[1].number, 5 * 1.85, 1e-12);
    assert_close(report.facts[2].number, 8, 0);
    trial_end(run);
}

TEST(the_plot_follows_the_game_under_both_updates)
{
    static const char *const updates[] = {"dilemma.update=synchronous", "dilemma.update=poisson"};
    for (int i = 0; i < 2; i++) {
        const trial run =
            trial_load("[run]\nuntil = 12\n[grid]\nwidth = 21\nheight = 21\n[dilemma]\n",
                       (trial_setup){.engine = THRONG_FIBERS, .set = {updates[i]}});
        const throng_focus usual = throng_usual_focus(run.sim);
        throng_set_focus(run.sim, &usual);
        throng_run(run.sim);
        throng_keyframe *frame = throng_keyframe_make(run.sim);
        const throng_plot *plot = frame->plots;
        assert_string_equal(plot->name.metric, "cooperation");
        assert_true(plot->sample_count >= 12 && plot->samples[0].value > 0.97);
        assert_close(plot->samples[plot->sample_count - 1].value,
                     trial_metric(run, "dilemma.cooperation"), 0);
        throng_keyframe_free(frame);
        trial_end(run);
    }
}

TEST(a_grid_that_cannot_hold_the_game_is_refused)
{
    assert_contains(trial_error("[dilemma]", (trial_setup){0}).message, "add a [grid]");
    assert_contains(
        trial_error("[grid]\nwidth = 2\nheight = 9\nedges = wrap\n[dilemma]", (trial_setup){0})
            .message,
        "at least 3 x 3");
    assert_contains(
        trial_error("[grid]\nwidth = 9000\nheight = 9000\n[dilemma]", (trial_setup){0}).message,
        "max_agents");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_location_is_as_in_a_plain_implementation_on_all_engines),
        cmocka_unit_test(a_synchronous_game_is_the_same_for_any_workers_and_order),
        cmocka_unit_test(own_clocks_switch_as_often_as_a_plain_random_sequence),
        cmocka_unit_test(own_clocks_never_tie_so_threads_and_fibers_agree),
        cmocka_unit_test(cooperators_settle_near_a_third_in_step_and_die_out_on_their_own_clocks),
        cmocka_unit_test(a_player_tells_its_strategy_and_its_score),
        cmocka_unit_test(the_plot_follows_the_game_under_both_updates),
        cmocka_unit_test(a_grid_that_cannot_hold_the_game_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
