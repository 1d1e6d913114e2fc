/* The command line as a whole: its words, and whether they go together. */
#include "cli/commands.h"
#include "cli/example_options.h"
#include "cli/option_table.h"
#include "cli/video_options.h"
#include "throng/model.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What getopt_long returns: 1 for an operand, and our options above every letter. */
enum { CODE_OPERAND = 1, CODE_FIRST_OPTION = 256 };

/* ---- Words that mean nothing ---- */

static bool refuse_option(const char *typed, throng_error *error)
{
    const char *bare = typed + strspn(typed, "-");
    char name[81];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);

    throng_suggestion guess = {.word = name};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        throng_suggest(&guess, option_defs[i].name);
    for (size_t i = 0; i < OPTION_COUNT && !guess.best; i++)
        if (*name && strncmp(option_defs[i].name, name, strlen(name)) == 0)
            guess.best = option_defs[i].name;

    const char *dashes = bare - typed > 1 ? "--" : "-";
    if (guess.best)
        return REFUSE(error, "there is no option %s%s\n  did you mean --%s?", dashes, name,
                      guess.best);
    return REFUSE(error, "there is no option %s%s\n  `throng --help` lists them", dashes, name);
}

static bool refuse_command(const char *typed, throng_error *error)
{
    if (strpbrk(typed, "./"))
        return REFUSE(error, "a command must come before the model\n  try `throng run %.200s`",
                      typed);
    throng_suggestion guess = {.word = typed};
    for (size_t i = 0; i < COMMAND_DEFS; i++)
        throng_suggest(&guess, command_defs[i].name);
    if (guess.best)
        return REFUSE(error, "there is no command \"%.80s\"\n  did you mean \"%s\"?", typed,
                      guess.best);
    return REFUSE(error, "there is no command \"%.80s\"\n  `throng --help` lists them", typed);
}

/* ---- The whole line ---- */

static bool take_operand(options *given, const command_def **command, const char *text,
                         throng_error *error)
{
    if (!*command) {
        for (size_t i = 0; i < COMMAND_DEFS; i++)
            if (strcmp(text, command_defs[i].name) == 0)
                *command = &command_defs[i];
        return *command || refuse_command(text, error);
    }
    if (given->operand)
        return REFUSE(error,
                      "%s already has \"%.200s\", so \"%.200s\" is one word too many\n"
                      "  put quotes around a value that has spaces",
                      (*command)->name, given->operand, text);
    given->operand = text;
    return true;
}

/* A model on threads takes no such seed, so for explore it goes to the search alone. */
static void withhold_schedule_seed(options *given)
{
    size_t kept = 0;
    for (size_t i = 0; i < given->overrides.count; i++) {
        char *override = given->overrides.items[i], *origin = given->origins.items[i];
        if (origin && strstr(origin, "--schedule-seed ") == origin) {
            free(override);
            free(origin);
        } else {
            given->overrides.items[kept] = override;
            given->origins.items[kept++] = origin;
        }
    }
    given->overrides.count = given->origins.count = kept;
}

static bool settle_exploring(options *given, throng_error *error)
{
    if (given->engine != THRONG_THREADS)
        return REFUSE(error, "explore searches the schedules of threads\n  leave out --engine");
    if (given->workers > ATTEMPT_MAX_LANES)
        return REFUSE(error, "explore lets at most %d agents race\n  give fewer --workers, or none",
                      ATTEMPT_MAX_LANES);
    withhold_schedule_seed(given);
    return true;
}

static bool settle_variance(options *given, throng_error *error)
{
    if (given->engine_named && given->engine != THRONG_FIBERS)
        return REFUSE(error, "variance shuffles the schedules of fibers\n  leave out --engine");
    given->engine = THRONG_FIBERS;
    return given->metric || REFUSE(error, "variance needs a metric\n  add --metric NAME; `throng "
                                          "run MODEL --json` lists them");
}

static bool settle_sweep(options *given, throng_error *error)
{
    if (!given->engine_named)
        given->engine = THRONG_FIBERS;
    if (given->view == VIEW_WINDOW || given->view == VIEW_TERMINAL)
        return REFUSE(error,
                      "a sweep shows none of its runs\n  leave out --view, or use `throng run`");
    if (given->series.lists.count && !given->series.every)
        return REFUSE(error, "a sweep's time series needs an interval\n  add --every TIME");
    return !given->sweep.points.hypercube || given->sweep.points.variations.count ||
           REFUSE(error, "--hypercube has nothing to sample\n  add --vary NAME.KEY=LOW..HIGH");
}

static bool settle_stress(options *given, throng_error *error)
{
    if (given->operand)
        return REFUSE(error,
                      "stress has a load of its own, and takes no \"%.200s\"\n  try `throng stress "
                      "--seconds 10`",
                      given->operand);
    if (given->locking.grain)
        return REFUSE(error, "stress has no grid to lock by %s\n  give --locks spin, mutex or fair",
                      throng_grain_names[given->locking.grain]);
    given->action = command_stress;
    return true;
}

static bool settle_checkpoints(const options *given, throng_error *error)
{
    if (given->save_every && !given->save)
        return REFUSE(error, "--save-every has no file to write\n  add --save FILE");
    if (given->record && given->restore)
        return REFUSE(error, "a recording begins at time 0, and a restored run does not\n"
                             "  record the run from its start");
    if ((given->save || given->restore) && given->engine == THRONG_REALTIME)
        return REFUSE(error, "a checkpoint holds one instant, and on realtime clocks never agree "
                             "on one\n  use --engine fibers or --engine threads");
    return true;
}

static bool takes_all(const command_def *command, const bool *typed, throng_error *error)
{
    for (const option_def *def = option_defs; def < option_defs + OPTION_COUNT; def++) {
        if (!typed[def - option_defs] || def->in & command->takes)
            continue;
        if (def->in & FOR_RUN)
            return REFUSE(error, "--%s is not for %s\n  %s", def->name, command->name,
                          command->misfit);
        const command_def *taker = command_defs;
        while (!(def->in & taker->takes))
            taker++;
        return REFUSE(
            error, "--%s is not for %s\n  leave it out, or use `throng %s`%s", def->name,
            command->name, taker->name,
            def->in == FOR_STRESS
                ? "; a run takes --workers for its lanes, and --lock-report for its contention"
                : "");
    }
    return true;
}

static bool settle_folder(const options *given, throng_error *error)
{
    const char *homeless = NULL;
    if (given->series.every || given->series.lists.count)
        return given->out ||
               REFUSE(error, "the time series has no folder to be written to\n  add --out DIR");
    if (given->history)
        homeless = "history";
    else if (given->lineage)
        homeless = "lineage";
    else if (given->netcdf)
        homeless = "netcdf";
    return given->out || !homeless ||
           REFUSE(error, "--%s has no folder to write to\n  add --out DIR", homeless);
}

static bool settle_own(options *given, const command_def *command, throng_error *error)
{
    if ((command->action == command_debug || command->action == command_edit) &&
        !given->engine_named)
        given->engine = THRONG_FIBERS;
    if (command->action == command_explore)
        return settle_exploring(given, error);
    if (command->action == command_variance)
        return settle_variance(given, error);
    return command->action != command_sweep || settle_sweep(given, error);
}

static bool settle(options *given, const command_def *command, const bool *typed,
                   throng_error *error)
{
    if (!command)
        return REFUSE(error, "a command is needed\n"
                             "  try `throng run MODEL`; `throng --help` lists the others");
    if (!takes_all(command, typed, error) || !settle_checkpoints(given, error))
        return false;
    if (command->action == command_help && given->example)
        return REFUSE(error, "--example is not for help\n  try `throng help examples`");
    if (!example_settle(given, error))
        return false;
    if (command->action == command_stress)
        return settle_stress(given, error);
    if (command->action == command_replay && !given->operand)
        return REFUSE(error,
                      "replay needs a recording\n  make one with `throng run MODEL --record FILE`");
    if (command->needs_model && !given->operand && !given->restore)
        return REFUSE(error, "%s needs a model file\n  try `throng %s --example salps`",
                      command->name, command->name);
    if (!settle_own(given, command, error))
        return false;
    if (given->markdown && (command->needs_model || given->operand))
        return REFUSE(error, "--markdown is for the whole reference\n"
                             "  try `throng help --markdown`");
    if (given->snapshot_at && !given->snapshot)
        return REFUSE(error, "--snapshot-at has no picture to take\n  add --snapshot FILE.png");
    if (given->paused && (given->view > VIEW_WINDOW || given->video.file.path))
        return REFUSE(error, "--paused is for the window\n  leave it out, or use --view window");
    if (given->paused)
        given->view = VIEW_WINDOW;
    given->action = command->action;
    return settle_folder(given, error) && video_settle(given, error);
}

bool options_parse(options *given, int argc, char **argv, throng_error *error)
{
    *given = (options){.words = argv, .engine = THRONG_THREADS};

    struct option known[OPTION_COUNT + 1] = {0};
    for (int i = 0; i < OPTION_COUNT; i++)
        known[i] = (struct option){option_defs[i].name,
                                   option_defs[i].value ? required_argument : no_argument, NULL,
                                   CODE_FIRST_OPTION + i};

    const command_def *command = NULL;
    bool fine = true;
    bool seen[OPTION_COUNT] = {0};
    while (fine && !given->action) {
        const char *typed = argv[optind];
        /* "-" keeps operands in order, and ":" leaves the messages to us.
         * NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other thread yet */
        const int code = getopt_long(argc, argv, "-:h", known, NULL);
        if (code == -1)
            break;
        if (code >= CODE_FIRST_OPTION)
            seen[code - CODE_FIRST_OPTION] = true;
        if (code == CODE_OPERAND)
            fine = take_operand(given, &command, optarg, error);
        else if (code == 'h')
            given->action = command_usage;
        else if (code >= CODE_FIRST_OPTION)
            fine = option_take(given, (option_id)(code - CODE_FIRST_OPTION), optarg, error);
        else if (code == ':')
            fine = option_refuse_missing_value((option_id)(optopt - CODE_FIRST_OPTION), error);
        else if (optopt >= CODE_FIRST_OPTION)
            fine = REFUSE(error, "--%s takes no value\n  leave out the \"=\" and what follows it",
                          option_defs[optopt - CODE_FIRST_OPTION].name);
        else
            fine = refuse_option(typed, error);
    }
    if (given->action)
        return true;
    for (int i = optind; fine && i < argc; i++) /* after "--" */
        fine = take_operand(given, &command, argv[i], error);
    return fine && settle(given, command, seen, error);
}

void options_free(options *given)
{
    for (size_t i = 0; i < given->overrides.count; i++)
        free(given->overrides.items[i]);
    free(given->overrides.items);
    free(given->example_path);
    for (size_t i = 0; i < given->origins.count; i++)
        free(given->origins.items[i]);
    free(given->origins.items);
    free(given->requirements.items);
    free(given->sweep.points.variations.items);
    free(given->sweep.precisions.items);
    free(given->sweep.metrics.items);
    free(given->sweep.labels.items);
    free(given->series.lists.items);
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

bool options_want_window(const options *given)
{
    if (given->view != VIEW_AUTOMATIC)
        return given->view == VIEW_WINDOW;
    return (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")) && isatty(STDOUT_FILENO) &&
           !given->json;
}
