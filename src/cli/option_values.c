/* Reading each option's value. */
#include "base/append.h"
#include "base/shortage.h"
#include "cli/commands.h"
#include "cli/option_table.h"
#include "cli/video_options.h"
#include "draw/snapshot.h"
#include "experiment/kind_registry.h"
#include "experiment/sampling.h"
#include "experiment/variance.h"
#include "throng/model.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void add_words(option_words *words, const char *const *more, size_t count)
{
    memcpy(words->items + words->count, more, count * sizeof *more);
    words->count += count;
}

option_words option_words_of(option_id option)
{
    _Static_assert(THRONG_LOCK_KINDS + THRONG_GRAINS <= OPTION_MOST_WORDS, "the longest list");
    option_words words = {0};
    switch (option) {
    case OPTION_ENGINE:
        return (option_words){{[THRONG_THREADS] = throng_engine_name(THRONG_THREADS),
                               [THRONG_REALTIME] = throng_engine_name(THRONG_REALTIME),
                               [THRONG_FIBERS] = throng_engine_name(THRONG_FIBERS)},
                              3};
    case OPTION_HEAT:
        return (option_words){
            {[THRONG_HEAT_OF_WAITS] = "waits", [THRONG_HEAT_OF_ACQUISITIONS] = "acquisitions"},
            THRONG_HEATS};
    case OPTION_VIEW:
        return (option_words){{"window", "terminal", "none"}, 3};
    case OPTION_LOCKS:
        add_words(&words, throng_lock_kind_names, THRONG_LOCK_KINDS);
        add_words(&words, throng_grain_names, THRONG_GRAINS);
        return words;
    case OPTION_SEARCH:
        add_words(&words, search_method_names, SEARCH_METHODS);
        return words;
    case OPTION_CONTENTION:
        add_words(&words, stress_level_names, STRESS_LEVELS);
        return words;
    default:
        return words;
    }
}

static bool choose(option_id option, const char *text, size_t *chosen, throng_error *error)
{
    const option_words offered = option_words_of(option);
    const char *const *words = offered.items;
    const size_t count = offered.count;
    throng_suggestion guess = {.word = text};
    char choices[128] = "";
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *chosen = i;
            return true;
        }
        throng_suggest(&guess, words[i]);
        const char *joint = i + 1 < count ? ", " : " or ";
        APPEND_TEXT(choices, "%s%s", i ? joint : "", words[i]);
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
        return shortage_refuse(error);
    given->overrides.items[given->overrides.count++] = override;
    if (option != OPTION_SET && asprintf(&origin, "--%s %s", option_defs[option].name, text) < 0)
        return shortage_refuse(error);
    given->origins.items[given->origins.count++] = origin;
    return true;
}

static bool take_engine(options *given, const char *text, throng_error *error)
{
    size_t chosen = 0;
    if (!choose(OPTION_ENGINE, text, &chosen, error))
        return false;
    given->engine = (throng_engine)chosen;
    given->engine_named = true;
    return true;
}

/* A kind, a grain, or both in either order. */
static bool take_locks(throng_locking *locking, const char *text, throng_error *error)
{
    bool has_kind = false, has_grain = false;
    for (const char *rest = text; rest == text || *rest; rest += strspn(rest, ", ")) {
        char word[81];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(rest, ", "), rest);
        rest += strlen(word);
        size_t chosen = 0;
        if (!choose(OPTION_LOCKS, word, &chosen, error))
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
    size_t chosen = 0;
    if (!choose(OPTION_HEAT, text, &chosen, error))
        return false;
    given->heat = (throng_heat)chosen;
    given->lock_report = true;
    return true;
}

static bool take_view(options *given, const char *text, throng_error *error)
{
    size_t chosen = 0;
    if (!choose(OPTION_VIEW, text, &chosen, error))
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

bool option_refuse_missing_value(option_id option, throng_error *error)
{
    const option_def *def = &option_defs[option];
    return REFUSE(error, "--%s needs a value\n  --%s %s: %s", def->name, def->name, def->value,
                  def->help);
}

static bool take_search_option(options *given, option_id option, const char *text,
                               throng_error *error)
{
    enum { MOST_SECONDS = 1000000 };
    size_t chosen = 0;
    uint64_t number = 0;
    if (option == OPTION_SEARCH && choose(option, text, &chosen, error))
        given->search = (search_method)chosen;
    if (option == OPTION_DEPTH && read_whole(option, text, 1, PCT_MAX_DEPTH, &number, error))
        given->depth = (int)number;
    if (option == OPTION_SCHEDULES && read_whole(option, text, 1, INT64_MAX, &number, error))
        given->schedules = (int64_t)number;
    if (option == OPTION_SECONDS && read_whole(option, text, 1, MOST_SECONDS, &number, error))
        given->seconds = (int)number;
    return !error->status;
}

static bool take_study_option(options *given, option_id option, const char *text,
                              throng_error *error)
{
    sweep_request *sweep = &given->sweep;
    switch (option) {
    case OPTION_VARY:
        return ARRAY_PUSH(sweep->points.variations, text) || shortage_refuse(error);
    case OPTION_SCENARIOS:
        if (sweep->points.scenarios)
            return REFUSE(error, "--scenarios is given twice\n  put all scenarios into one file");
        sweep->points.scenarios = text;
        return true;
    case OPTION_HYPERCUBE:
        return read_whole(option, text, 2, MOST_HYPERCUBE_POINTS, &sweep->points.hypercube, error);
    case OPTION_REPLICATIONS:
        return read_whole(option, text, 1, MOST_REPLICATIONS, &sweep->replications, error);
    case OPTION_PRECISION:
        return ARRAY_PUSH(sweep->precisions, text) || shortage_refuse(error);
    case OPTION_LABEL:
        return ARRAY_PUSH(sweep->labels, text) || shortage_refuse(error);
    case OPTION_METRIC:
        given->metric = text;
        return ARRAY_PUSH(sweep->metrics, text) || shortage_refuse(error);
    case OPTION_SEEDS:
        return read_whole(option, text, FEWEST_ROWS, MOST_SEEDS, &given->seeds, error);
    case OPTION_SHUFFLES:
        return read_whole(option, text, FEWEST_SHUFFLES, MOST_SHUFFLES, &given->shuffles, error);
    default:
        return take_picture(option, &given->plot, text, error);
    }
}

static bool take_stress_option(options *given, option_id option, const char *text,
                               throng_error *error)
{
    size_t chosen = 0;
    uint64_t number = 0;
    if (option == OPTION_THREADS &&
        read_whole(option, text, 1, STRESS_MOST_THREADS, &number, error))
        given->stress.threads = (int)number;
    if (option == OPTION_CONTENTION && choose(option, text, &chosen, error))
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
    case OPTION_LINEAGE:
        given->lineage = true;
        break;
    case OPTION_NETCDF:
        given->netcdf = true;
        break;
    case OPTION_EVERY:
        given->series.every = text;
        break;
    case OPTION_SERIES:
        return ARRAY_PUSH(given->series.lists, text) || shortage_refuse(error);
    case OPTION_BATCH_MEANS:
        given->batch_means = true;
        break;
    case OPTION_SNAPSHOT:
        return take_picture(option, &given->snapshot, text, error);
    case OPTION_SNAPSHOT_AT:
        given->snapshot_at = text;
        break;
    case OPTION_VIEWPOINT:
        given->viewpoint = text;
        break;
    case OPTION_SHOW_FIELD:
        given->shown_field = text;
        break;
    case OPTION_SAVE:
        given->save = text;
        break;
    case OPTION_SAVE_EVERY:
        given->save_every = text;
        break;
    case OPTION_RESTORE:
        given->restore = text;
        break;
    case OPTION_RECORD:
        given->record = text;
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

bool option_take(options *given, option_id option, const char *text, throng_error *error)
{
    /* getopt_long would take the next option for a value that was left out. */
    if (option_defs[option].value && (!*text || strncmp(text, "--", 2) == 0))
        return option_refuse_missing_value(option, error);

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
    case OPTION_VIEW ... OPTION_VIDEO_LENGTH:
    case OPTION_SAVE:
    case OPTION_SAVE_EVERY:
    case OPTION_RESTORE:
    case OPTION_RECORD:
        return take_output_option(given, option, text, error);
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
        return ARRAY_PUSH(given->requirements, text) || shortage_refuse(error);
    case OPTION_SEARCH:
    case OPTION_DEPTH:
    case OPTION_SCHEDULES:
    case OPTION_SECONDS:
        return take_search_option(given, option, text, error);
    case OPTION_VARY:
    case OPTION_SCENARIOS:
    case OPTION_HYPERCUBE:
    case OPTION_REPLICATIONS:
    case OPTION_PRECISION:
    case OPTION_LABEL:
    case OPTION_METRIC:
    case OPTION_SEEDS:
    case OPTION_SHUFFLES:
    case OPTION_PLOT:
        return take_study_option(given, option, text, error);
    case OPTION_THREADS:
    case OPTION_CONTENTION:
    case OPTION_PIN:
        return take_stress_option(given, option, text, error);
    case OPTION_MARKDOWN:
        given->markdown = true;
        break;
    case OPTION_PLUGIN:
        return registry_add_plugin(text, error);
    case OPTION_EXAMPLE:
        given->example = text;
        break;
    case OPTION_MAN_PAGE:
        given->action = command_man_page;
        break;
    case OPTION_COMPLETE:
        given->action = command_complete;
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
