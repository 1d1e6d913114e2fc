/* Every command and option, and the usage that lists them. */
#include "cli/option_table.h"

#include "cli/commands.h"

#include <stdio.h>
#include <strings.h>

const command_def command_defs[COMMAND_DEFS] = {
    {"run", "MODEL", "simulate a model and report its results", command_run, true, FOR_RUN, NULL},
    {"check", "MODEL", "validate it, and warn of what looks wrong", command_check, true, FOR_RUN,
     NULL},
    {"edit", "[MODEL]", "draw a model, check it and run it in one window", command_edit, false,
     FOR_EDIT, "it is for a run; set its key in the builder, or use `throng run`"},
    {"sweep", "MODEL", "run it many times, over values of its keys, with intervals", command_sweep,
     true, FOR_SWEEP,
     "it is for one run; give it to `throng run`, with a seed from the sweep's runs.csv"},
    {"debug", "MODEL", "step it, or a recording, forwards and backwards", command_debug, true,
     FOR_DEBUG, "it is for a whole run; leave it out, or use `throng run`"},
    {"replay", "FILE", "repeat a recorded run exactly", command_replay, true, FOR_REPLAY,
     "it would change the run, which a replay repeats exactly; leave it out, or record another"},
    {"explore", "MODEL", "search its schedules for a deadlock or a failed check", command_explore,
     true, FOR_EXPLORE,
     "it is for one run; use --record FILE, and give it to `throng replay FILE`"},
    {"variance", "MODEL", "split a metric's variance between seed and schedule", command_variance,
     true, FOR_VARIANCE, "leave it out; variance takes --metric, --seeds, --shuffles and --plot"},
    {"stress", "", "load the machine's cores with locks, and check them", command_stress, false,
     FOR_STRESS,
     "stress takes --seconds, --threads, --contention, --locks, --pin, --workers, --unprotected "
     "and --json"},
    {"help", "[KIND]", "explain the keys of model files", command_help, false, FOR_RUN, NULL},
};

const option_def option_defs[OPTION_COUNT] = {
    [OPTION_EXAMPLE] = {"example", "NAME",
                        FOR_RUN | FOR_EDIT | FOR_SWEEP | FOR_DEBUG | FOR_EXPLORE | FOR_VARIANCE,
                        "in place of MODEL: one that comes with throng, such as salps"},
    [OPTION_PLUGIN] = {"plugin", "FILE", FOR_ALL & ~FOR_STRESS,
                       "load your own kinds of section from a shared object; repeatable"},
    [OPTION_ENGINE] = {"engine", "NAME",
                       FOR_RUN | FOR_EDIT | FOR_SWEEP | FOR_DEBUG | FOR_EXPLORE | FOR_VARIANCE,
                       "threads (the default), realtime, or fibers (the fastest)"},
    [OPTION_WORKERS] = {"workers", "N",
                        FOR_RUN | FOR_EDIT | FOR_SWEEP | FOR_DEBUG | FOR_EXPLORE | FOR_VARIANCE |
                            FOR_STRESS,
                        "lanes for steps (default: cores on fibers, else twice that)"},
    [OPTION_SEED] = {"seed", "N", FOR_RUN | FOR_SWEEP | FOR_DEBUG | FOR_EXPLORE | FOR_VARIANCE,
                     "the seed of every random stream (default: 1)"},
    [OPTION_SCHEDULE_SEED] = {"schedule-seed", "N",
                              FOR_RUN | FOR_SWEEP | FOR_DEBUG | FOR_EXPLORE | FOR_VARIANCE,
                              "on fibers, or to explore: other lots, with the same draws"},
    [OPTION_ORDER] = {"order", "ORDER",
                      FOR_RUN | FOR_SWEEP | FOR_DEBUG | FOR_EXPLORE | FOR_VARIANCE,
                      "of ties: shuffled (the default), oldest, newest or place"},
    [OPTION_SKEW] = {"skew", "TIME", FOR_RUN | FOR_DEBUG | FOR_EXPLORE,
                     "on threads: let agents' clocks drift that far apart"},
    [OPTION_UNTIL] = {"until", "TIME", FOR_RUN | FOR_SWEEP | FOR_DEBUG | FOR_EXPLORE | FOR_VARIANCE,
                      "when to stop, such as 500 or 8h"},
    [OPTION_SET] = {"set", "NAME.KEY=VALUE",
                    FOR_RUN | FOR_SWEEP | FOR_DEBUG | FOR_EXPLORE | FOR_VARIANCE,
                    "override a key of the model; repeatable"},
    [OPTION_VIEW] = {"view", "VIEW", FOR_RUN | FOR_SWEEP | FOR_DEBUG | FOR_REPLAY,
                     "window (the default at a screen), terminal or none"},
    [OPTION_PAUSED] = {"paused", NULL, FOR_RUN | FOR_REPLAY,
                       "open the window, and wait there at time 0"},
    [OPTION_JSON] = {"json", NULL, FOR_ALL, "print the results as one JSON object"},
    [OPTION_OUT] = {"out", "DIR", FOR_RUN | FOR_REPLAY | FOR_SWEEP,
                    "write CSV, plots, the model and report.html there"},
    [OPTION_HISTORY] = {"history", NULL, FOR_RUN | FOR_REPLAY,
                        "with --out: also history.csv, all that happens to each item"},
    [OPTION_LINEAGE] = {"lineage", NULL, FOR_RUN | FOR_REPLAY,
                        "with --out: also every creature's life, as CSV and Newick"},
    [OPTION_NETCDF] = {"netcdf", NULL, FOR_RUN | FOR_REPLAY,
                       "with --out: also grids.nc, maps of creatures and fields"},
    [OPTION_EVERY] = {"every", "TIME", FOR_RUN | FOR_REPLAY | FOR_SWEEP,
                      "with --out: the time between rows of the time series"},
    [OPTION_SERIES] = {"series", "NAMES", FOR_RUN | FOR_REPLAY | FOR_SWEEP,
                       "with --out: its metrics, such as 'desk.length,*.count'"},
    [OPTION_BATCH_MEANS] = {"batch-means", NULL, FOR_RUN | FOR_REPLAY,
                            "for one long run: 95% intervals, and a warm-up to use"},
    [OPTION_SNAPSHOT] = {"snapshot", "FILE", FOR_RUN | FOR_REPLAY,
                         "save a picture as .png, .svg or .pdf; it needs no display"},
    [OPTION_SNAPSHOT_AT] = {"snapshot-at", "TIME", FOR_RUN | FOR_REPLAY,
                            "take it just before that instant's events (default: the end)"},
    [OPTION_VIEWPOINT] = {"viewpoint", "SIDE[:N]", FOR_RUN | FOR_REPLAY,
                          "see a grid from above, south or west; with N, only that slice"},
    [OPTION_SHOW_FIELD] = {"show-field", "FIELD", FOR_RUN | FOR_REPLAY,
                           "the field that is drawn under the creatures, or none"},
    [OPTION_VIDEO] = {"video", "FILE", FOR_RUN | FOR_REPLAY,
                      "record the run as .mp4, .webm or .gif, through ffmpeg"},
    [OPTION_VIDEO_SIZE] = {"video-size", "WxH", FOR_RUN | FOR_REPLAY,
                           "in pixels (default: 1920x1080; 1280x720 for a GIF)"},
    [OPTION_VIDEO_FPS] = {"video-fps", "N", FOR_RUN | FOR_REPLAY,
                          "frames a second (default: 30; 20 for a GIF)"},
    [OPTION_VIDEO_LENGTH] = {"video-length", "N", FOR_RUN | FOR_REPLAY,
                             "in seconds (default: at the model's pace, from 5 to 60)"},
    [OPTION_SAVE] = {"save", "FILE", FOR_RUN,
                     "keep a checkpoint: each minute, on Ctrl-C and at the end"},
    [OPTION_SAVE_EVERY] = {"save-every", "TIME", FOR_RUN, "save by the model's clock instead"},
    [OPTION_RESTORE] = {"restore", "FILE", FOR_RUN | FOR_SWEEP | FOR_DEBUG,
                        "go on from a checkpoint; --set or --seed makes a branch"},
    [OPTION_RECORD] = {"record", "FILE", FOR_RUN | FOR_EXPLORE,
                       "store the run and the outcome of each race, for replay"},
    [OPTION_UNPROTECTED] = {"unprotected", NULL, FOR_RUN | FOR_DEBUG | FOR_EXPLORE | FOR_STRESS,
                            "let updates of stocks and occupancy race, and be lost"},
    [OPTION_LOCKS] = {"locks", "KIND,GRAIN", FOR_RUN | FOR_DEBUG | FOR_EXPLORE | FOR_STRESS,
                      "spin, mutex or fair; per row, grid, tile or location"},
    [OPTION_LOCK_REPORT] = {"lock-report", NULL, FOR_RUN | FOR_REPLAY,
                            "report contention, with a heat map and a view of the lanes"},
    [OPTION_HEAT] = {"heat", "FIGURE", FOR_RUN | FOR_REPLAY,
                     "the same, with a map of waits (the default) or acquisitions"},
    [OPTION_TRACE] = {"trace", "FILE", FOR_RUN | FOR_REPLAY,
                      "the same, and write steps, waits and holds for Perfetto"},
    [OPTION_REQUIRE] = {"require", "CONDITION",
                        FOR_RUN | FOR_SWEEP | FOR_DEBUG | FOR_REPLAY | FOR_EXPLORE,
                        "exit with 3 unless it holds at the end; repeatable"},
    [OPTION_SEARCH] = {"search", "METHOD", FOR_EXPLORE,
                       "to explore by: exhaustive, random, pct or all (the default)"},
    [OPTION_DEPTH] = {"depth", "N", FOR_EXPLORE, "of the faults that pct aims at (default: 3)"},
    [OPTION_SCHEDULES] = {"schedules", "N", FOR_EXPLORE, "explore no more than this many"},
    [OPTION_SECONDS] = {"seconds", "N", FOR_EXPLORE | FOR_STRESS,
                        "how long to stress, or at most to explore (default: 10)"},
    [OPTION_VARY] = {"vary", "NAME.KEY=A,B", FOR_SWEEP,
                     "to sweep: values, and ranges as 1..5 or 0..1:0.25; repeatable"},
    [OPTION_SCENARIOS] = {"scenarios", "FILE", FOR_SWEEP,
                          "to sweep: a CSV file, with a column for each NAME.KEY"},
    [OPTION_HYPERCUBE] = {"hypercube", "N", FOR_SWEEP,
                          "sweep a Latin hypercube of N points, not the full grid"},
    [OPTION_REPLICATIONS] = {"replications", "N", FOR_SWEEP,
                             "of each point (default: 10); with --precision, the most"},
    [OPTION_PRECISION] = {"precision", "METRIC=W", FOR_SWEEP,
                          "replicate until its interval is within W, such as 5% or 30s"},
    [OPTION_LABEL] = {"label", "NAME=TEXT", FOR_SWEEP,
                      "what plots and the report call a key or a metric; repeatable"},
    [OPTION_METRIC] = {"metric", "NAME", FOR_VARIANCE | FOR_SWEEP,
                       "for a sweep to show, or whose variance to split"},
    [OPTION_SEEDS] = {"seeds", "N", FOR_VARIANCE, "for variance: how many seeds (default: 100)"},
    [OPTION_SHUFFLES] = {"shuffles", "N", FOR_VARIANCE,
                         "for variance: schedules under each seed (default: 4)"},
    [OPTION_PLOT] = {"plot", "FILE", FOR_VARIANCE | FOR_SWEEP,
                     "draw a sweep or a variance as .png, .svg or .pdf"},
    [OPTION_THREADS] = {"threads", "N", FOR_STRESS,
                        "for stress: how many (default: 16 for each core)"},
    [OPTION_CONTENTION] = {"contention", "LEVEL", FOR_STRESS,
                           "for stress: low, medium (the default) or high"},
    [OPTION_PIN] = {"pin", NULL, FOR_STRESS, "for stress: keep each thread on one core"},
    [OPTION_MARKDOWN] = {"markdown", NULL, FOR_ALL, "with help: the whole reference, as Markdown"},
    [OPTION_MAN_PAGE] = {"man-page", NULL, FOR_ALL, "print the manual page, for man"},
    [OPTION_COMPLETE] = {"complete", NULL, FOR_ALL, "for shells: complete the words that follow"},
    [OPTION_HELP] = {"help", NULL, FOR_ALL, "print this"},
    [OPTION_VERSION] = {"version", NULL, FOR_ALL, "print the version"},
};

static void print_command(const command_def *command)
{
    char form[64];
    snprintf(form, sizeof form, "throng %s %s", command->name, command->operand);
    printf("  %-22s%s\n", form, command->help);
}

static void print_options(option_set taken)
{
    puts("\nOptions");
    for (const option_def *def = option_defs; def < option_defs + OPTION_COUNT; def++) {
        char form[64];
        snprintf(form, sizeof form, "--%s %s", def->name, def->value ? def->value : "");
        if (def->in & taken)
            printf("  %-22s%s\n", form, def->help);
    }
}

void options_print_usage(void)
{
    puts("Commands");
    for (size_t i = 0; i < COMMAND_DEFS; i++)
        print_command(&command_defs[i]);
    print_options(FOR_ALL);
}

bool options_explain_command(const char *name)
{
    for (size_t i = 0; i < COMMAND_DEFS; i++) {
        if (strcasecmp(name, command_defs[i].name) == 0) {
            print_command(&command_defs[i]);
            print_options(command_defs[i].takes);
            return true;
        }
    }
    return false;
}
