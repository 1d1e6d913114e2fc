/* The tables of commands and options, which parsing, suggestions and the usage all read. */
#include "cli/options.h"

#include "cli/commands.h"
#include "cli/video_options.h"
#include "draw/snapshot.h"
#include "experiment/sampling.h"
#include "experiment/variance.h"
#include "throng/model.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name, *operand, *help;
    int (*action)(const options *given);
    bool needs_model;
} command_def;

static const command_def commands[] = {
    {"run", "MODEL", "simulate a model and report its results", command_run, true},
    {"check", "MODEL", "validate it, and warn of what looks wrong", command_check, true},
    {"replay", "FILE", "repeat a recorded run exactly", command_replay, true},
    {"explore", "MODEL", "search its schedules for a deadlock or a failed check", command_explore,
     true},
    {"variance", "MODEL", "split a metric's variance between seed and schedule", command_variance,
     true},
    {"stress", "", "load the machine's cores with locks, and check them", command_stress, false},
    {"help", "[KIND]", "explain the keys of model files", command_help, false},
};

typedef enum {
    OPTION_ENGINE,
    OPTION_WORKERS,
    OPTION_SEED,
    OPTION_SCHEDULE_SEED,
    OPTION_ORDER,
    OPTION_SKEW,
    OPTION_UNTIL,
    OPTION_SET,
    OPTION_VIEW,
    OPTION_PAUSED,
    OPTION_JSON,
    OPTION_OUT,
    OPTION_HISTORY,
    OPTION_SNAPSHOT,
    OPTION_SNAPSHOT_AT,
    OPTION_VIDEO,
    OPTION_VIDEO_SIZE,
    OPTION_VIDEO_FPS,
    OPTION_VIDEO_LENGTH,
    OPTION_RECORD,
    OPTION_UNPROTECTED,
    OPTION_LOCKS,
    OPTION_LOCK_REPORT,
    OPTION_HEAT,
    OPTION_TRACE,
    OPTION_REQUIRE,
    OPTION_SEARCH,
    OPTION_DEPTH,
    OPTION_SCHEDULES,
    OPTION_SECONDS,
    OPTION_METRIC,
    OPTION_SEEDS,
    OPTION_SHUFFLES,
    OPTION_PLOT,
    OPTION_THREADS,
    OPTION_CONTENTION,
    OPTION_PIN,
    OPTION_MARKDOWN,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

typedef struct {
    const char *name, *value, *help;
} option_def;

static const option_def option_defs[OPTION_COUNT] = {
    [OPTION_ENGINE] = {"engine", "NAME",
                       "threads (the default), realtime, or fibers (the fastest)"},
    [OPTION_WORKERS] = {"workers", "N",
                        "lanes for steps (default: cores on fibers, else twice that)"},
    [OPTION_SEED] = {"seed", "N", "the seed of every random stream (default: 1)"},
    [OPTION_SCHEDULE_SEED] = {"schedule-seed", "N",
                              "on fibers, or to explore: other lots, with the same draws"},
    [OPTION_ORDER] = {"order", "ORDER", "of ties: shuffled (the default), oldest, newest or place"},
    [OPTION_SKEW] = {"skew", "TIME", "on threads: let agents' clocks drift that far apart"},
    [OPTION_UNTIL] = {"until", "TIME", "when to stop, such as 500 or 8h"},
    [OPTION_SET] = {"set", "NAME.KEY=VALUE", "override a key of the model; repeatable"},
    [OPTION_VIEW] = {"view", "VIEW", "window (the default at a screen), terminal or none"},
    [OPTION_PAUSED] = {"paused", NULL, "open the window, and wait there at time 0"},
    [OPTION_JSON] = {"json", NULL, "print the results as one JSON object"},
    [OPTION_OUT] = {"out", "DIR", "write results.json and metrics.csv there"},
    [OPTION_HISTORY] = {"history", NULL,
                        "with --out: also history.csv, all that happens to each item"},
    [OPTION_SNAPSHOT] = {"snapshot", "FILE",
                         "save a picture as .png, .svg or .pdf; it needs no display"},
    [OPTION_SNAPSHOT_AT] = {"snapshot-at", "TIME",
                            "take it just before that instant's events (default: the end)"},
    [OPTION_VIDEO] = {"video", "FILE", "record the run as .mp4, .webm or .gif, through ffmpeg"},
    [OPTION_VIDEO_SIZE] = {"video-size", "WxH",
                           "in pixels (default: 1920x1080; 1280x720 for a GIF)"},
    [OPTION_VIDEO_FPS] = {"video-fps", "N", "frames a second (default: 30; 20 for a GIF)"},
    [OPTION_VIDEO_LENGTH] = {"video-length", "N",
                             "in seconds (default: at the model's pace, from 5 to 60)"},
    [OPTION_RECORD] = {"record", "FILE", "store the run and the outcome of each race, for replay"},
    [OPTION_UNPROTECTED] = {"unprotected", NULL,
                            "let updates of stocks and occupancy race, and be lost"},
    [OPTION_LOCKS] = {"locks", "KIND,GRAIN",
                      "spin, mutex or fair; per row, grid, tile or location"},
    [OPTION_LOCK_REPORT] = {"lock-report", NULL,
                            "report contention, with a heat map and a view of the lanes"},
    [OPTION_HEAT] = {"heat", "FIGURE",
                     "the same, with a map of waits (the default) or acquisitions"},
    [OPTION_TRACE] = {"trace", "FILE", "the same, and write steps, waits and holds for Perfetto"},
    [OPTION_REQUIRE] = {"require", "CONDITION",
                        "exit with 3 unless it holds at the end; repeatable"},
    [OPTION_SEARCH] = {"search", "METHOD",
                       "to explore by: exhaustive, random, pct or all (the default)"},
    [OPTION_DEPTH] = {"depth", "N", "of the faults that pct aims at (default: 3)"},
    [OPTION_SCHEDULES] = {"schedules", "N", "explore no more than this many"},
    [OPTION_SECONDS] = {"seconds", "N", "how long to stress, or at most to explore (default: 10)"},
    [OPTION_METRIC] = {"metric", "NAME", "whose variance to split, such as desk.wait.mean"},
    [OPTION_SEEDS] = {"seeds", "N", "for variance: how many seeds (default: 100)"},
    [OPTION_SHUFFLES] = {"shuffles", "N", "for variance: schedules under each seed (default: 4)"},
    [OPTION_PLOT] = {"plot", "FILE", "for variance: draw it as .png, .svg or .pdf"},
    [OPTION_THREADS] = {"threads", "N", "for stress: how many (default: 16 for each core)"},
    [OPTION_CONTENTION] = {"contention", "LEVEL", "for stress: low, medium (the default) or high"},
    [OPTION_PIN] = {"pin", NULL, "for stress: keep each thread on one core"},
    [OPTION_MARKDOWN] = {"markdown", NULL, "with help: the whole reference, as Markdown"},
    [OPTION_HELP] = {"help", NULL, "print this"},
    [OPTION_VERSION] = {"version", NULL, "print the version"},
};

/* What getopt_long returns: 1 for an operand, and our options above every letter. */
enum { CODE_OPERAND = 1, CODE_FIRST_OPTION = 256 };

static bool out_of_memory(throng_error *error)
{
    return throng_error_set(error, THRONG_SYSTEM_FAILURE, "throng: out of memory");
}

/* ---- Values ---- */

static bool choose(option_id option, const char *text, const char *const *words, size_t count,
                   size_t *chosen, throng_error *error)
{
    throng_suggestion guess = {.word = text};
    char choices[128] = "";
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *chosen = i;
            return true;
        }
        throng_suggest(&guess, words[i]);
        const size_t used = strlen(choices);
        const char *joint = i + 1 < count ? ", " : " or ";
        snprintf(choices + used, sizeof choices - used, "%s%s", i ? joint : "", words[i]);
    }
    const char *name = option_defs[option].name;
    if (guess.best)
        return REFUSE(error, "--%s cannot be \"%.80s\"\n  did you mean \"%s\"? It takes %s", name,
                      text, guess.best, choices);
    return REFUSE(error, "--%s cannot be \"%.80s\"\n  it takes %s", name, text, choices);
}

static bool read_whole(option_id option, const char *text, uint64_t min, uint64_t max,
                       uint64_t *value, throng_error *error)
{
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (*text && !text[strspn(text, "0123456789")] && !errno && *value >= min && *value <= max)
        return true;
    return REFUSE(
        error, "--%s cannot be \"%.80s\"\n  it takes a whole number from %" PRIu64 " to %" PRIu64,
        option_defs[option].name, text, min, max);
}

static bool add_override(options *given, option_id option, const char *prefix, const char *text,
                         throng_error *error)
{
    char *override = NULL;
    char *origin = NULL;
    if (!ARRAY_RESERVE(given->overrides, given->overrides.count + 1) ||
        !ARRAY_RESERVE(given->origins, given->origins.count + 1) ||
        asprintf(&override, "%s%s", prefix, text) < 0)
        return out_of_memory(error);
    given->overrides.items[given->overrides.count++] = override;
    if (option != OPTION_SET && asprintf(&origin, "--%s %s", option_defs[option].name, text) < 0)
        return out_of_memory(error);
    given->origins.items[given->origins.count++] = origin;
    return true;
}

static bool take_engine(options *given, const char *text, throng_error *error)
{
    const char *const names[] = {[THRONG_THREADS] = throng_engine_name(THRONG_THREADS),
                                 [THRONG_REALTIME] = throng_engine_name(THRONG_REALTIME),
                                 [THRONG_FIBERS] = throng_engine_name(THRONG_FIBERS)};
    size_t chosen = 0;
    if (!choose(OPTION_ENGINE, text, names, COUNT_OF(names), &chosen, error))
        return false;
    given->engine = (throng_engine)chosen;
    given->engine_named = true;
    return true;
}

/* A kind, a grain, or both in either order. */
static bool take_locks(throng_locking *locking, const char *text, throng_error *error)
{
    const char *names[THRONG_LOCK_KINDS + THRONG_GRAINS];
    memcpy(names, throng_lock_kind_names, sizeof throng_lock_kind_names);
    memcpy(names + THRONG_LOCK_KINDS, throng_grain_names, sizeof throng_grain_names);
    bool has_kind = false, has_grain = false;
    for (const char *rest = text; rest == text || *rest; rest += strspn(rest, ", ")) {
        char word[81];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(rest, ", "), rest);
        rest += strlen(word);
        size_t chosen = 0;
        if (!choose(OPTION_LOCKS, word, names, COUNT_OF(names), &chosen, error))
            return false;
        bool *has = chosen < THRONG_LOCK_KINDS ? &has_kind : &has_grain;
        if (*has)
            return REFUSE(error,
                          "--locks cannot be \"%.80s\"\n  give one kind and one grain at most, "
                          "such as fair,tile",
                          text);
        *has = true;
        if (chosen < THRONG_LOCK_KINDS)
            locking->kind = (throng_lock_kind)chosen;
        else
            locking->grain = (throng_grain)(chosen - THRONG_LOCK_KINDS);
    }
    return true;
}

static bool take_heat(options *given, const char *text, throng_error *error)
{
    static const char *const names[THRONG_HEATS] = {
        [THRONG_HEAT_OF_WAITS] = "waits", [THRONG_HEAT_OF_ACQUISITIONS] = "acquisitions"};
    size_t chosen = 0;
    if (!choose(OPTION_HEAT, text, names, THRONG_HEATS, &chosen, error))
        return false;
    given->heat = (throng_heat)chosen;
    given->lock_report = true;
    return true;
}

static bool take_view(options *given, const char *text, throng_error *error)
{
    static const char *const names[] = {"window", "terminal", "none"};
    size_t chosen = 0;
    if (!choose(OPTION_VIEW, text, names, COUNT_OF(names), &chosen, error))
        return false;
    given->view = (view_choice)(VIEW_WINDOW + chosen);
    return true;
}

static bool take_picture(option_id option, const char **kept, const char *path, throng_error *error)
{
    *kept = path;
    return snapshot_format_of(path) != SNAPSHOT_FORMATS ||
           REFUSE(error,
                  "--%s writes PNG, SVG or PDF, not \"%.80s\"\n"
                  "  end the file's name with .png, .svg or .pdf",
                  option_defs[option].name, strrchr(path, '.'));
}

static bool refuse_missing_value(option_id option, throng_error *error)
{
    const option_def *def = &option_defs[option];
    return REFUSE(error, "--%s needs a value\n  --%s %s: %s", def->name, def->name, def->value,
                  def->help);
}

/* Whether it only says how a run is shown and reported. */
static bool suits_a_replay(option_id option)
{
    static const option_id suitable[] = {OPTION_VIEW,        OPTION_PAUSED,       OPTION_JSON,
                                         OPTION_OUT,         OPTION_HISTORY,      OPTION_SNAPSHOT,
                                         OPTION_SNAPSHOT_AT, OPTION_VIDEO,        OPTION_VIDEO_SIZE,
                                         OPTION_VIDEO_FPS,   OPTION_VIDEO_LENGTH, OPTION_REQUIRE,
                                         OPTION_LOCK_REPORT, OPTION_HEAT,         OPTION_TRACE};
    for (size_t i = 0; i < COUNT_OF(suitable); i++)
        if (option == suitable[i])
            return true;
    return false;
}

static void note_for_exploring(options *given, option_id option)
{
    static const option_id for_one_run[] = {OPTION_VIEW,     OPTION_PAUSED, OPTION_OUT,
                                            OPTION_SNAPSHOT, OPTION_VIDEO,  OPTION_LOCK_REPORT,
                                            OPTION_HEAT,     OPTION_TRACE};
    if (option >= OPTION_SEARCH && option <= OPTION_SECONDS)
        given->only_for_exploring = option_defs[option].name;
    for (size_t i = 0; i < COUNT_OF(for_one_run); i++)
        if (option == for_one_run[i])
            given->not_for_exploring = option_defs[option].name;
}

static bool take_search_option(options *given, option_id option, const char *text,
                               throng_error *error)
{
    enum { MOST_SECONDS = 1000000 };
    size_t chosen = 0;
    uint64_t number = 0;
    if (option == OPTION_SEARCH &&
        choose(option, text, search_method_names, SEARCH_METHODS, &chosen, error))
        given->search = (search_method)chosen;
    if (option == OPTION_DEPTH && read_whole(option, text, 1, PCT_MAX_DEPTH, &number, error))
        given->depth = (int)number;
    if (option == OPTION_SCHEDULES && read_whole(option, text, 1, INT64_MAX, &number, error))
        given->schedules = (int64_t)number;
    if (option == OPTION_SECONDS && read_whole(option, text, 1, MOST_SECONDS, &number, error))
        given->seconds = (int)number;
    return !error->status;
}

static void note_for_variance(options *given, option_id option)
{
    static const option_id shared[] = {OPTION_ENGINE,        OPTION_WORKERS, OPTION_SEED,
                                       OPTION_SCHEDULE_SEED, OPTION_ORDER,   OPTION_UNTIL,
                                       OPTION_SET,           OPTION_JSON};
    bool suits = option >= OPTION_METRIC && option <= OPTION_PLOT;
    if (suits)
        given->only_for_variance = option_defs[option].name;
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        suits |= option == shared[i];
    if (!suits)
        given->not_for_variance = option_defs[option].name;
}

static void note_for_stress(options *given, option_id option)
{
    if (option >= OPTION_THREADS && option <= OPTION_PIN)
        given->only_for_stress = option_defs[option].name;
    else if (option != OPTION_SECONDS && option != OPTION_WORKERS && option != OPTION_LOCKS &&
             option != OPTION_UNPROTECTED && option != OPTION_JSON)
        given->not_for_stress = option_defs[option].name;
}

static bool take_stress_option(options *given, option_id option, const char *text,
                               throng_error *error)
{
    size_t chosen = 0;
    uint64_t number = 0;
    if (option == OPTION_THREADS &&
        read_whole(option, text, 1, STRESS_MOST_THREADS, &number, error))
        given->stress.threads = (int)number;
    if (option == OPTION_CONTENTION &&
        choose(option, text, stress_level_names, STRESS_LEVELS, &chosen, error))
        given->stress.level = (stress_level)chosen;
    given->stress.pinned |= option == OPTION_PIN;
    return !error->status;
}

static bool take_output_option(options *given, option_id option, const char *text,
                               throng_error *error)
{
    uint64_t number = 0;
    switch (option) {
    case OPTION_VIEW:
        return take_view(given, text, error);
    case OPTION_JSON:
        given->json = true;
        break;
    case OPTION_OUT:
        given->out = text;
        break;
    case OPTION_PAUSED:
        given->paused = true;
        return true;
    case OPTION_HISTORY:
        given->history = true;
        break;
    case OPTION_SNAPSHOT:
        return take_picture(option, &given->snapshot, text, error);
    case OPTION_SNAPSHOT_AT:
        given->snapshot_at = text;
        break;
    case OPTION_VIDEO:
        return video_take_path(&given->video, text, error);
    case OPTION_VIDEO_SIZE:
        return video_take_size(&given->video, text, error);
    case OPTION_VIDEO_FPS:
        if (!read_whole(option, text, 1, VIDEO_MOST_RATE, &number, error))
            return false;
        given->video.file.rate = (int)number;
        break;
    case OPTION_VIDEO_LENGTH:
        return video_take_length(&given->video, text, error);
    default:
        break;
    }
    return true;
}

static bool take_option(options *given, option_id option, const char *text, throng_error *error)
{
    /* getopt_long would take the next option for a value that was left out. */
    if (option_defs[option].value && (!*text || strncmp(text, "--", 2) == 0))
        return refuse_missing_value(option, error);

    if (!given->fixed_by_recording && !suits_a_replay(option))
        given->fixed_by_recording = option_defs[option].name;
    note_for_exploring(given, option);
    note_for_variance(given, option);
    note_for_stress(given, option);
    uint64_t number = 0;
    switch (option) {
    case OPTION_ENGINE:
        return take_engine(given, text, error);
    case OPTION_WORKERS:
        if (!read_whole(option, text, 1, THRONG_MAX_WORKERS, &number, error))
            return false;
        given->workers = (int)number;
        break;
    case OPTION_SEED:
        return read_whole(option, text, 0, UINT64_MAX, &number, error) &&
               add_override(given, option, "run.seed=", text, error);
    case OPTION_SCHEDULE_SEED:
        return read_whole(option, text, 0, UINT64_MAX, &given->schedule_seed, error) &&
               add_override(given, option, "run.schedule_seed=", text, error);
    case OPTION_ORDER:
        return add_override(given, option, "run.order=", text, error);
    case OPTION_SKEW:
        return add_override(given, option, "run.skew=", text, error);
    case OPTION_UNTIL:
        return add_override(given, option, "run.until=", text, error);
    case OPTION_SET:
        return add_override(given, option, "", text, error);
    case OPTION_VIEW:
    case OPTION_JSON:
    case OPTION_OUT:
    case OPTION_PAUSED:
    case OPTION_HISTORY:
    case OPTION_SNAPSHOT:
    case OPTION_SNAPSHOT_AT:
    case OPTION_VIDEO:
    case OPTION_VIDEO_SIZE:
    case OPTION_VIDEO_FPS:
    case OPTION_VIDEO_LENGTH:
        return take_output_option(given, option, text, error);
    case OPTION_RECORD:
        given->record = text;
        break;
    case OPTION_UNPROTECTED:
        given->locking.unprotected = true;
        break;
    case OPTION_HEAT:
        return take_heat(given, text, error);
    case OPTION_TRACE:
        given->trace = text;
        given->lock_report = true;
        break;
    case OPTION_LOCK_REPORT:
        given->lock_report = true;
        break;
    case OPTION_LOCKS:
        return take_locks(&given->locking, text, error);
    case OPTION_REQUIRE:
        return ARRAY_PUSH(given->requirements, text) || out_of_memory(error);
    case OPTION_SEARCH:
    case OPTION_DEPTH:
    case OPTION_SCHEDULES:
    case OPTION_SECONDS:
        return take_search_option(given, option, text, error);
    case OPTION_METRIC:
        given->metric = text;
        break;
    case OPTION_SEEDS:
        return read_whole(option, text, FEWEST_ROWS, MOST_SEEDS, &given->seeds, error);
    case OPTION_SHUFFLES:
        return read_whole(option, text, FEWEST_SHUFFLES, MOST_SHUFFLES, &given->shuffles, error);
    case OPTION_PLOT:
        return take_picture(option, &given->plot, text, error);
    case OPTION_THREADS:
    case OPTION_CONTENTION:
    case OPTION_PIN:
        return take_stress_option(given, option, text, error);
    case OPTION_MARKDOWN:
        given->markdown = true;
        break;
    case OPTION_HELP:
        given->action = command_usage;
        break;
    case OPTION_VERSION:
        given->action = command_version;
        break;
    case OPTION_COUNT:
        break;
    }
    return true;
}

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
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        throng_suggest(&guess, commands[i].name);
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
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            if (strcmp(text, commands[i].name) == 0)
                *command = &commands[i];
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

static bool settle_exploring(options *given, const command_def *command, throng_error *error)
{
    if (command->action != command_explore)
        return !given->only_for_exploring ||
               REFUSE(error, "--%s is not for %s\n  leave it out, or use `throng explore`",
                      given->only_for_exploring, command->name);
    if (given->not_for_exploring)
        return REFUSE(error,
                      "--%s is for one run, and explore makes many\n"
                      "  use --record FILE, and give --%s to `throng replay FILE`",
                      given->not_for_exploring, given->not_for_exploring);
    if (given->engine != THRONG_THREADS)
        return REFUSE(error, "explore searches the schedules of threads\n  leave out --engine");
    if (given->workers > ATTEMPT_MAX_LANES)
        return REFUSE(error, "explore lets at most %d agents race\n  give fewer --workers, or none",
                      ATTEMPT_MAX_LANES);
    withhold_schedule_seed(given);
    return true;
}

static bool settle_variance(options *given, const command_def *command, throng_error *error)
{
    if (command->action != command_variance)
        return !given->only_for_variance ||
               REFUSE(error, "--%s is not for %s\n  leave it out, or use `throng variance`",
                      given->only_for_variance, command->name);
    if (given->not_for_variance)
        return REFUSE(error,
                      "--%s is not for variance\n  leave it out; variance takes --metric, --seeds, "
                      "--shuffles and --plot",
                      given->not_for_variance);
    if (given->engine_named && given->engine != THRONG_FIBERS)
        return REFUSE(error, "variance shuffles the schedules of fibers\n  leave out --engine");
    given->engine = THRONG_FIBERS;
    return given->metric || REFUSE(error, "variance needs a metric\n  add --metric NAME; `throng "
                                          "run MODEL --json` lists them");
}

static bool settle_stress(options *given, throng_error *error)
{
    if (given->operand)
        return REFUSE(error,
                      "stress has a load of its own, and takes no \"%.200s\"\n  try `throng stress "
                      "--seconds 10`",
                      given->operand);
    if (given->not_for_stress)
        return REFUSE(error,
                      "--%s is not for stress\n  it takes --seconds, --threads, --contention, "
                      "--locks, --pin, --workers, --unprotected and --json",
                      given->not_for_stress);
    if (given->locking.grain)
        return REFUSE(error, "stress has no grid to lock by %s\n  give --locks spin, mutex or fair",
                      throng_grain_names[given->locking.grain]);
    given->action = command_stress;
    return true;
}

static bool settle(options *given, const command_def *command, throng_error *error)
{
    if (!command)
        return REFUSE(error, "a command is needed\n"
                             "  try `throng run MODEL`; `throng --help` lists the others");
    if (command->action == command_stress)
        return settle_stress(given, error);
    if (given->only_for_stress)
        return REFUSE(error,
                      "--%s is for `throng stress`\n  a run takes --workers for its lanes, and "
                      "--lock-report for its contention",
                      given->only_for_stress);
    if (command->action == command_replay && !given->operand)
        return REFUSE(error,
                      "replay needs a recording\n  make one with `throng run MODEL --record FILE`");
    if (command->action == command_replay && given->fixed_by_recording)
        return REFUSE(error,
                      "--%s would change the run, and a replay repeats it exactly\n"
                      "  leave it out, or record another run with it",
                      given->fixed_by_recording);
    if (command->needs_model && !given->operand)
        return REFUSE(error, "%s needs a model file\n  try `throng %s config/salps.ini`",
                      command->name, command->name);
    if (!settle_exploring(given, command, error))
        return false;
    if (!settle_variance(given, command, error))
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
    if (given->history && !given->out)
        return REFUSE(error, "--history has no folder to write to\n  add --out DIR");
    given->action = command->action;
    return video_settle(given, error);
}

bool options_parse(options *given, int argc, char **argv, throng_error *error)
{
    *given = (options){.engine = THRONG_THREADS};

    struct option known[OPTION_COUNT + 1] = {0};
    for (int i = 0; i < OPTION_COUNT; i++)
        known[i] = (struct option){option_defs[i].name,
                                   option_defs[i].value ? required_argument : no_argument, NULL,
                                   CODE_FIRST_OPTION + i};

    const command_def *command = NULL;
    bool fine = true;
    while (fine && !given->action) {
        const char *typed = argv[optind];
        /* "-" keeps operands in order, and ":" leaves the messages to us.
         * NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other thread yet */
        const int code = getopt_long(argc, argv, "-:h", known, NULL);
        if (code == -1)
            break;
        if (code == CODE_OPERAND)
            fine = take_operand(given, &command, optarg, error);
        else if (code == 'h')
            given->action = command_usage;
        else if (code >= CODE_FIRST_OPTION)
            fine = take_option(given, (option_id)(code - CODE_FIRST_OPTION), optarg, error);
        else if (code == ':')
            fine = refuse_missing_value((option_id)(optopt - CODE_FIRST_OPTION), error);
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
    return fine && settle(given, command, error);
}

void options_free(options *given)
{
    for (size_t i = 0; i < given->overrides.count; i++)
        free(given->overrides.items[i]);
    free(given->overrides.items);
    for (size_t i = 0; i < given->origins.count; i++)
        free(given->origins.items[i]);
    free(given->origins.items);
    free(given->requirements.items);
}

void options_print_usage(void)
{
    char form[64];
    puts("Commands");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        snprintf(form, sizeof form, "throng %s %s", commands[i].name, commands[i].operand);
        printf("  %-22s%s\n", form, commands[i].help);
    }
    puts("\nOptions");
    for (const option_def *def = option_defs; def < option_defs + OPTION_COUNT; def++) {
        snprintf(form, sizeof form, "--%s %s", def->name, def->value ? def->value : "");
        printf("  %-22s%s\n", form, def->help);
    }
}
