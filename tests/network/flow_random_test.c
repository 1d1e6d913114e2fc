/* Random models of resources, against a plain search and against what is left at the end. */
#include "network/relay.h"
#include "network/worked.h"

#include <stdio.h>
#include <stdlib.h>

enum { RESOURCES = 3, SEIZES = 12, JOBS_EACH = 6, JOBS = SEIZES * JOBS_EACH };

static int below(throng_stream *dice, int bound)
{
    return (int)throng_draw_below(dice, (uint64_t)bound);
}

typedef struct {
    int units[RESOURCES];
    int priority;
    double work, waited;
} request;

typedef enum { TO_COME, WAITING, WORKING, DONE } progress;

/* Of the waiting jobs that fit, or -1. */
static int best_job(const request *requests, const double *arrivals, const progress *states,
                    const int *free_units)
{
    int best = -1;
    for (int j = 0; j < JOBS; j++) {
        const request *asked = &requests[j / JOBS_EACH];
        bool fits = states[j] == WAITING;
        for (int r = 0; r < RESOURCES; r++)
            fits &= asked->units[r] <= free_units[r];
        const int lead = best < 0 ? -1 : asked->priority - requests[best / JOBS_EACH].priority;
        if (fits && (lead < 0 || (lead == 0 && arrivals[j] < arrivals[best])))
            best = j;
    }
    return best;
}

/* After each arrival or end, tries every waiting job, best first. */
static void allot_by_search(request *requests, const double *arrivals, int *free_units)
{
    double dues[JOBS];
    memcpy(dues, arrivals, sizeof dues);
    progress states[JOBS] = {TO_COME};
    for (int event = 0; event < 2 * JOBS; event++) {
        int next = 0;
        for (int j = 0; j < JOBS; j++)
            next = dues[j] < dues[next] ? j : next;
        const double now = dues[next];
        dues[next] = INFINITY;
        for (int r = 0; states[next] == WORKING && r < RESOURCES; r++)
            free_units[r] += requests[next / JOBS_EACH].units[r];
        states[next]++;
        for (int best; (best = best_job(requests, arrivals, states, free_units)) >= 0;) {
            request *served = &requests[best / JOBS_EACH];
            for (int r = 0; r < RESOURCES; r++)
                free_units[r] -= served->units[r];
            states[best] = WORKING;
            dues[best] = now + served->work;
            served->waited += now - arrivals[best];
        }
    }
}

static void write_request(FILE *text, throng_stream *dice, int s, request *asked, double *arrivals)
{
    *asked = (request){.priority = below(dice, 3), .work = 1 + 3 * throng_draw_unit(dice)};
    fprintf(text, "[source in%d]\nto = s%d\ntimes = ", s, s);
    for (int j = 0; j < JOBS_EACH; j++) {
        arrivals[j] = (j ? arrivals[j - 1] : 0) + 20 * throng_draw_unit(dice);
        fprintf(text, "%s%.9f", j ? ", " : "", arrivals[j]);
    }
    fprintf(text, "\n[queue w%d]\nservers = unlimited\nservice = %.9f\nto = out\n", s, asked->work);
    fprintf(text, "[seize s%d]\nto = w%d\npriority = %d\nresources = ", s, s, asked->priority);
    for (int n = 0, count = 1 + below(dice, 3); n < count; n++) {
        const int r = below(dice, RESOURCES);
        asked->units[r]++;
        fprintf(text, "%sr%d", n ? ", " : "", r);
    }
    fputc('\n', text);
}

TEST(units_go_to_whom_a_search_of_all_waiting_items_would_give_them)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        throng_stream dice = throng_stream_from(throng_key_of_child(1, seed));
        request requests[SEIZES];
        double arrivals[JOBS];
        int free_units[RESOURCES];
        char *model = NULL;
        size_t size = 0;
        FILE *text = open_memstream(&model, &size);
        fputs("[sink out]\n", text);
        for (int r = 0; r < RESOURCES; r++)
            fprintf(text, "[resource r%d]\ncapacity = %d\n", r, free_units[r] = 3 + r / 2);
        for (int s = 0; s < SEIZES; s++)
            write_request(text, &dice, s, &requests[s], &arrivals[s * JOBS_EACH]);
        fclose(text);

        allot_by_search(requests, arrivals, free_units);
        const trial run = trial_run(model, (trial_setup){.engine = all_engines[seed % 10 != 0]});
        for (int s = 0; s < SEIZES; s++) {
            char name[32];
            snprintf(name, sizeof name, "s%d.wait.mean", s);
            assert_close(trial_metric(run, name), requests[s].waited / JOBS_EACH, 1e-6);
        }
        trial_end(run);
        free(model);
    }
}

enum { STOPS = 9, ITEMS = 12 };

/* A stop leads on to the next, and some also to any other, so every item can get out. */
static void write_stop(FILE *text, throng_stream *dice, int i, bool loops)
{
    const int kind = below(dice, 8);
    if (kind < 3)
        fprintf(text, "[seize n%d]\nresources = r%d: %d\n", i, below(dice, 3), 1 + below(dice, 2));
    else if (kind < 5)
        fprintf(text, "[queue n%d]\nservice = exponential(1)\n%s", i,
                below(dice, 3) ? "" : "buffer = room\n");
    else if (kind < 7)
        fprintf(text, "[release n%d]\n", i);
    else
        fprintf(text,
                "[split n%d]\nto = a%d, b%d\n[seize a%d]\nresources = r%d\nto = b%d\n"
                "[queue b%d]\nservice = exponential(1)\ncapacity = 1\nto = %c%d\n"
                "[release c%d]\nto = j%d\n[join j%d]\nof = n%d\n",
                i, i, i, i, below(dice, 3), i, i, "cj"[below(dice, 2)], i, i, i, i, i);
    if (kind < 5 && below(dice, 3) == 0)
        fprintf(text, "capacity = %d\n", below(dice, 2));
    if (below(dice, 3) == 0)
        fprintf(text, "to = n%d: 0.7, n%d: 0.3\n", i + 1,
                loops ? below(dice, i + 1) : STOPS + (i + 1 == STOPS));
    else
        fprintf(text, "to = n%d\n", i + 1);
}

/* Nothing here waits for items that may never come, so whatever stays behind is in a deadlock. */
TEST(a_deadlock_is_reported_just_when_items_are_left_behind)
{
    int deadlocks = 0;
    const int models = 300;
    for (int seed = 0; seed < models; seed++) {
        throng_stream dice = throng_stream_from(throng_key_of_child(2, (uint64_t)seed));
        char *model = NULL;
        size_t size = 0;
        FILE *text = open_memstream(&model, &size);
        fprintf(text,
                "[buffer room]\ncapacity = 2\ncounts = %s\n[branch n%d]\nto = out\n[sink out]\n"
                "[branch n%d]\nto = out\n",
                seed % 3 ? "all" : "waiting", STOPS, STOPS + 1);
        for (int r = 0; r < 3; r++)
            fprintf(text, "[resource r%d]\ncapacity = %d\n", r, 2 + below(&dice, 8));
        for (int s = 0; s < 2; s++)
            fprintf(text,
                    "[source in%d]\ninterval = exponential(1)\nlimit = %d\nwhen_full = wait\n"
                    "to = n%d\n",
                    s, ITEMS / 2, s * below(&dice, STOPS));
        for (int i = 0; i < STOPS; i++)
            write_stop(text, &dice, i, seed % 2);
        fclose(text);

        const trial run = trial_run(model, (trial_setup){.engine = all_engines[seed % 25 != 0]});
        if ((trial_metric(run, "out.count") < ITEMS) != (run.result->deadlock != NULL))
            fail_msg("%g items left, and the deadlock is %s, in\n%s",
                     trial_metric(run, "out.count"),
                     run.result->deadlock ? run.result->deadlock : "unreported", model);
        deadlocks += run.result->deadlock != NULL;
        if (seed % 3 == 1)
            assert_relay_is_exact(
                model, (relay_plan){.seed = (uint64_t)seed, .longest_leg = 6, .legs = 8});
        trial_end(run);
        free(model);
    }
    assert_in_range(deadlocks, models / 5, models * 4 / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_go_to_whom_a_search_of_all_waiting_items_would_give_them),
        cmocka_unit_test(a_deadlock_is_reported_just_when_items_are_left_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
