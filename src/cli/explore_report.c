/* The report of an exploration, for people and as JSON. It claims no more than was shown. */
#include "cli/explore_report.h"

#include "cli/figure.h"
#include "experiment/json.h"
#include "experiment/kind_registry.h"
#include "screen/page.h"

#include <stdio.h>
#include <string.h>

enum { FORMAT = 1 };

static const char *const finding_names[] = {[FOUND_DEADLOCK] = "deadlock",
                                            [FOUND_BROKEN_INVARIANT] = "invariant",
                                            [FOUND_UNMET_REQUIREMENT] = "requirement"};

static const char *const method_phrases[SEARCH_METHODS] = {
    [SEARCH_EXHAUSTIVE] = "exhaustive", [SEARCH_RANDOM] = "random", [SEARCH_PCT] = "PCT"};

static void print_safely(const char *text)
{
    char safe[THRONG_MESSAGE_SIZE];
    snprintf(safe, sizeof safe, "%s", text);
    page_make_safe(safe, true);
    puts(safe);
}

/* ---- A finding ---- */

static void print_story(const exploration *done)
{
    int64_t told = 0;
    int width = 0;
    for (size_t i = 0; i < done->told.count; i++) {
        const int length =
            (int)strlen(figure_of_ticks(done->settings, done->told.items[i].time).text);
        width = length > width ? length : width;
    }
    for (size_t i = 0; i < done->told.count; i++) {
        const story_line *line = &done->told.items[i];
        if (line->move > told + 1)
            printf("%8s  (%s)\n", "", figure_of_count(line->move - told - 1, "move").text);
        printf("%8s  %*s %c ", figure_of((double)line->move).text, width,
               figure_of_ticks(done->settings, line->time).text, line->detour ? '*' : ' ');
        print_safely(line->text);
        told = line->move;
    }
    if (done->told.count)
        putchar('\n');
}

static void print_finding(const exploration *done)
{
    static const char *const headlines[] = {[FOUND_DEADLOCK] = "can deadlock",
                                            [FOUND_BROKEN_INVARIANT] = "can break an invariant",
                                            [FOUND_UNMET_REQUIREMENT] = "can fail a requirement"};
    const counterexample *example = &done->search.example;
    const attempt *outcome = &example->outcome;
    printf("%s %s. Schedule %s of the %s search shows it.\n", done->title,
           headlines[outcome->found], figure_of((double)done->search.number).text,
           method_phrases[done->search.finder]);
    if (example->route.count == 0)
        puts("It needs no detour: agents who go in the plain order, undisturbed, come to it.");
    else
        printf("It needs %s from the plain order, marked *%s.\n",
               figure_of_count((int64_t)example->route.count, "detour").text,
               done->shortest ? "" : ", or fewer: shortening was cut short");
    putchar('\n');
    print_story(done);
    printf("%s at %s: ", outcome->found == FOUND_DEADLOCK ? "Deadlock" : "Failure",
           figure_of_ticks(done->settings, outcome->time).text);
    print_safely(outcome->error.message);
    if (done->record)
        printf("\n`%s replay %s` repeats it.\n", registry_program(), done->record);
}

/* ---- No finding ---- */

static void print_proof(const exploration *done)
{
    const search_result *search = &done->search;
    printf("%s has no schedule that deadlocks or fails a check.\n", done->title);
    if (search->raced && search->tried[SEARCH_EXHAUSTIVE] == 1)
        puts("The search was exhaustive: agents who race share nothing, so all schedules end "
             "alike.");
    else if (search->raced)
        printf("The search was exhaustive: every schedule is equivalent to one of the %s tried.\n",
               figure_of((double)search->tried[SEARCH_EXHAUSTIVE]).text);
    else
        puts("The search was exhaustive: no two agents ever race, so there is only one schedule.");
    printf("That holds for seed %ju and these settings", (uintmax_t)done->settings->seed);
    if (done->settings->until != THRONG_NEVER)
        printf(", up to %s", figure_of_ticks(done->settings, done->settings->until).text);
    puts(".");
}

static void print_doubt(const exploration *done)
{
    static const char *const reasons[] = {
        [SEARCH_PARTIAL] = "it tried all the schedules that it can make, and there are others",
        [SEARCH_OUT_OF_TIME] = "its time ran out. --seconds gives it more",
        [SEARCH_OUT_OF_SCHEDULES] = "it stopped at the limit of --schedules",
        [SEARCH_DISMISSED] = "it was interrupted",
        [SEARCH_INCONCLUSIVE] = "a run had too many choices, or did not repeat"};
    const search_result *search = &done->search;
    printf("%s showed no fault, but may have one.\n", done->title);
    if (done->asked.method > SEARCH_EXHAUSTIVE && search->ending != SEARCH_DISMISSED)
        puts("The search was not exhaustive: it only drew schedules by lot.");
    else
        printf("The search was not exhaustive: %s.\n", reasons[search->ending]);
    if (search->tried[SEARCH_ALL] == 0)
        printf("Not even one schedule was finished; the first got to %s. Shorten the run with "
               "--until.\n",
               figure_of_ticks(done->settings, search->reached).text);
}

static void print_effort(const search_result *search)
{
    printf("\nTried %s in %s", figure_of_count(search->tried[SEARCH_ALL], "schedule").text,
           figure_of_wall(search->seconds).text);
    const char *joint = ": ";
    for (size_t method = SEARCH_EXHAUSTIVE; method < SEARCH_METHODS; method++) {
        if (search->tried[method] == 0)
            continue;
        printf("%s%s %s", joint, figure_of((double)search->tried[method]).text,
               method_phrases[method]);
        joint = ", ";
    }
    puts(".");
}

void exploration_print(const exploration *done)
{
    const search_result *search = &done->search;
    if (search->ending == SEARCH_FOUND)
        print_finding(done);
    else if (search->ending == SEARCH_EXHAUSTED)
        print_proof(done);
    else
        print_doubt(done);
    if (search->ending != SEARCH_FOUND && search->crowded && done->settings->skew)
        printf("Under the skew, agents raced on %s, and were dealt to them in one order.\n",
               figure_of_count(search->lanes, "lane").text);
    else if (search->ending != SEARCH_FOUND && search->crowded)
        printf("More agents were due together than the %s, so the others followed in one order, "
               "by lot.\n",
               figure_of_count(search->lanes, "lane").text);
    if (search->ending != SEARCH_FOUND && search->cut_in)
        puts("A step that takes no time followed a race. On `fibers` it can come between its "
             "agents:\n`throng run --schedule-seed N` tries such orders.");
    print_effort(search);
}

/* ---- JSON ---- */

static double in_units(const exploration *done, throng_time time)
{
    return (double)time / (double)done->settings->ticks_per_unit;
}

static json_t *story_to_json(const exploration *done)
{
    json_t *lines = json_array();
    for (size_t i = 0; lines && i < done->told.count; i++) {
        const story_line *line = &done->told.items[i];
        json_t *entry = json_pack("{sI sf sb so}", "move", (json_int_t)line->move, "time",
                                  in_units(done, line->time), "detour", line->detour, "text",
                                  json_of_text(line->text));
        if (json_array_append_new(lines, entry) != 0) {
            json_decref(lines);
            lines = NULL;
        }
    }
    return lines;
}

static json_t *finding_to_json(const exploration *done)
{
    const counterexample *example = &done->search.example;
    const attempt *outcome = &example->outcome;
    if (done->search.ending != SEARCH_FOUND)
        return json_null();
    return json_pack(
        "{ss so sf ss sI sI sI sI sb so so}", "kind", finding_names[outcome->found], "message",
        json_of_text(outcome->error.message), "time", in_units(done, outcome->time), "search",
        search_method_names[done->search.finder], "schedule", (json_int_t)done->search.number,
        "moves", (json_int_t)outcome->moves, "detours_found", (json_int_t)done->detours_found,
        "detours", (json_int_t)example->route.count, "shortest", done->shortest, "recording",
        done->record ? json_of_text(done->record) : json_null(), "story", story_to_json(done));
}

bool exploration_print_json(const exploration *done)
{
    static const char *const endings[] = {
        [SEARCH_FOUND] = "found",           [SEARCH_EXHAUSTED] = "exhausted",
        [SEARCH_OUT_OF_TIME] = "seconds",   [SEARCH_OUT_OF_SCHEDULES] = "schedules",
        [SEARCH_DISMISSED] = "interrupted", [SEARCH_INCONCLUSIVE] = "inconclusive",
        [SEARCH_PARTIAL] = "partial"};
    const search_result *search = &done->search;
    json_t *report = json_pack(
        "{si ss sb si sb ss s{sI sI sI sI} sf so}", "format", FORMAT, "stop",
        endings[search->ending], "exhaustive", search->ending == SEARCH_EXHAUSTED, "lanes",
        search->lanes, "crowded", search->crowded, "time_unit", done->settings->time_unit,
        "schedules", "all", (json_int_t)search->tried[SEARCH_ALL], "exhaustive",
        (json_int_t)search->tried[SEARCH_EXHAUSTIVE], "random",
        (json_int_t)search->tried[SEARCH_RANDOM], "pct", (json_int_t)search->tried[SEARCH_PCT],
        "wall_seconds", search->seconds, "finding", finding_to_json(done));
    const bool printed =
        report && json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0;
    json_decref(report);
    putchar('\n');
    return printed;
}
