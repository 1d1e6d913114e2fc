/* The table of run control, and its picture. */
#include "engine/statechart.h"

#include "base/array.h"

/* All but the first two are states. GO is PACED if a pace is set, else RUNNING. */
typedef enum {
    NO = -2,
    GO,
    PAUSE = THRONG_PAUSED,
    STEP = THRONG_STEPPING,
    SMALL = THRONG_SMALL_STEPPING,
    SEEK = THRONG_SEEKING,
    BACK = THRONG_REWINDING,
    END = THRONG_ENDED
} transition;

// clang-format off
static const transition statechart[][CONTROL_COUNT] = {
    /*                         pause  resume next  step   goto  back  arrive break  pace end */
    [THRONG_RUNNING]        = {PAUSE, NO,    NO,   NO,    NO,   NO,   NO,    PAUSE, GO,  END},
    [THRONG_PACED]          = {PAUSE, NO,    NO,   NO,    NO,   NO,   NO,    PAUSE, GO,  END},
    [THRONG_PAUSED]         = {NO,    GO,    STEP, SMALL, SEEK, BACK, NO,    NO,    NO,  END},
    [THRONG_STEPPING]       = {PAUSE, GO,    NO,   NO,    NO,   NO,   PAUSE, PAUSE, NO,  END},
    [THRONG_SMALL_STEPPING] = {PAUSE, NO,    NO,   NO,    NO,   NO,   PAUSE, PAUSE, NO,  END},
    [THRONG_SEEKING]        = {PAUSE, NO,    NO,   NO,    NO,   NO,   PAUSE, NO,    NO,  END},
    [THRONG_REWINDING]      = {PAUSE, NO,    NO,   NO,    NO,   NO,   PAUSE, NO,    NO,  END},
    [THRONG_ENDED]          = {NO,    NO,    NO,   NO,    NO,   BACK, NO,    NO,    NO,  NO},
};
// clang-format on

bool statechart_follow(throng_run_state *state, run_command command, bool has_pace)
{
    const transition way = statechart[*state][command];
    if (way == GO)
        *state = has_pace ? THRONG_PACED : THRONG_RUNNING;
    else if (way != NO)
        *state = (throng_run_state)way;
    return way != NO;
}

const char *throng_run_state_name(throng_run_state state)
{
    static const char *const names[] = {
        [THRONG_RUNNING] = "running", [THRONG_PACED] = "paced",
        [THRONG_PAUSED] = "paused",   [THRONG_STEPPING] = "big step",
        [THRONG_SEEKING] = "seeking", [THRONG_SMALL_STEPPING] = "small step",
        [THRONG_ENDED] = "ended",     [THRONG_REWINDING] = "rewinding"};
    return names[state];
}

static void print_arrow(FILE *file, throng_run_state from, throng_run_state to)
{
    static const char *const words[CONTROL_COUNT] = {
        [CONTROL_PAUSE] = "pause",    [CONTROL_RESUME] = "continue",
        [CONTROL_STEP] = "next",      [CONTROL_SMALL_STEP] = "step",
        [CONTROL_SEEK] = "goto",      [CONTROL_REWIND] = "back, goto, reverse, reset, set",
        [CONTROL_ARRIVE] = "arrives", [CONTROL_BREAK] = "breakpoint",
        [CONTROL_NEW_PACE] = "pace",  [CONTROL_END] = "ends"};
    bool begun = false;
    for (run_command command = 0; command < CONTROL_COUNT; command++) {
        throng_run_state reached = from;
        if (!statechart_follow(&reached, command, to == THRONG_PACED) || reached != to)
            continue;
        if (!begun)
            fprintf(file, "    \"%s\" -> \"%s\" [label=\"", throng_run_state_name(from),
                    throng_run_state_name(to));
        fprintf(file, "%s%s", begun ? ", " : "", words[command]);
        begun = true;
    }
    if (begun)
        fprintf(file, "\"%s];\n",
                to == THRONG_PAUSED      ? ", color=darkorange3, fontcolor=darkorange3"
                : from == THRONG_RUNNING ? ", dir=both"
                                         : "");
}

static bool can_end(throng_run_state state)
{
    return statechart_follow(&state, CONTROL_END, false);
}

/* The states that can end form a box, which has one arrow for them all. The two speeds share
 * an arrow too. */
void statechart_print(FILE *file)
{
    fputs("digraph \"run control\" {\n"
          "    graph [bgcolor=white, compound=true, newrank=true, rankdir=LR, ranksep=0.7];\n"
          "    node [shape=box, style=\"rounded,filled\", fillcolor=aliceblue, fontname=sans];\n"
          "    edge [fontname=sans, fontsize=10];\n"
          "    subgraph cluster_live {\n"
          "        graph [style=rounded, color=gray60];\n"
          "        paused;\n"
          "        {rank=same;",
          file);
    for (throng_run_state each = 0; each < COUNT_OF(statechart); each++)
        if (can_end(each) && each != THRONG_PAUSED)
            fprintf(file, " \"%s\";", throng_run_state_name(each));
    fputs("}\n    }\n    seeking -> ended [ltail=cluster_live, label=\"ends\"];\n", file);
    for (throng_run_state from = 0; from < COUNT_OF(statechart); from++)
        for (throng_run_state to = 0; to < COUNT_OF(statechart); to++)
            if (to != from && to != THRONG_ENDED && (from != THRONG_PACED || to != THRONG_RUNNING))
                print_arrow(file, from, to);
    fputs("}\n", file);
}
