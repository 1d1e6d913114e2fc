/* The tables of commands and options, which parsing, suggestions and the usage all read. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "cli/options.h"

/* The sets of options that commands take. */
typedef enum {
    FOR_RUN = 1,
    FOR_REPLAY = 2,
    FOR_EXPLORE = 4,
    FOR_VARIANCE = 8,
    FOR_STRESS = 16,
    FOR_SWEEP = 32,
    FOR_DEBUG = 64,
    FOR_EDIT = 128,
    FOR_ALL = 255
} option_set;

typedef struct {
    const char *name, *operand, *help;
    int (*action)(const options *given);
    bool needs_model;
    option_set takes;
    const char *misfit; /* the cure for an option that it does not take, but `run` does */
} command_def;

enum { COMMAND_DEFS = 10 };
extern const command_def command_defs[COMMAND_DEFS];

typedef enum {
    OPTION_EXAMPLE,
    OPTION_PLUGIN,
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
    OPTION_LINEAGE,
    OPTION_NETCDF,
    OPTION_EVERY,
    OPTION_SERIES,
    OPTION_BATCH_MEANS,
    OPTION_SNAPSHOT,
    OPTION_SNAPSHOT_AT,
    OPTION_VIEWPOINT,
    OPTION_SHOW_FIELD,
    OPTION_VIDEO,
    OPTION_VIDEO_SIZE,
    OPTION_VIDEO_FPS,
    OPTION_VIDEO_LENGTH,
    OPTION_SAVE,
    OPTION_SAVE_EVERY,
    OPTION_RESTORE,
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
    OPTION_VARY,
    OPTION_SCENARIOS,
    OPTION_HYPERCUBE,
    OPTION_REPLICATIONS,
    OPTION_PRECISION,
    OPTION_LABEL,
    OPTION_METRIC,
    OPTION_SEEDS,
    OPTION_SHUFFLES,
    OPTION_PLOT,
    OPTION_THREADS,
    OPTION_CONTENTION,
    OPTION_PIN,
    OPTION_MARKDOWN,
    OPTION_MAN_PAGE,
    OPTION_COMPLETE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

typedef struct {
    const char *name, *value;
    option_set in;
    const char *help;
} option_def;

extern const option_def option_defs[OPTION_COUNT];

/* The words among which an option's value is chosen. Most have none. */
enum { OPTION_MOST_WORDS = 8 };
typedef struct {
    const char *items[OPTION_MOST_WORDS];
    size_t count;
} option_words;

option_words option_words_of(option_id option);

/* option_values.c. `text` is its value, if it takes one. */
bool option_take(options *given, option_id option, const char *text, throng_error *error);
bool option_refuse_missing_value(option_id option, throng_error *error);

#endif
