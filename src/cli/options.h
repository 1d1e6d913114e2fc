/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/array.h"
#include "experiment/search.h"
#include "experiment/series.h"
#include "experiment/stress.h"
#include "experiment/sweep_design.h"
#include "screen/video.h"
#include "throng/sim.h"

typedef enum { VIEW_AUTOMATIC, VIEW_WINDOW, VIEW_TERMINAL, VIEW_NONE } view_choice;

typedef struct options options;
struct options {
    int (*action)(const options *given);
    char *const *words;  /* main's */
    const char *operand; /* the model's path, or a topic of help */
    const char *example;
    char *example_path; /* owned */
    throng_engine engine;
    int workers;
    throng_locking locking;
    bool lock_report;
    throng_heat heat;
    const char *trace;
    view_choice view;
    bool json, markdown, history, lineage, netcdf, paused;
    const char *out, *record;
    series_request series;
    bool batch_means;
    const char *save, *save_every, *restore;
    search_method search;
    int depth, seconds; /* 0 unless given, as is the next */
    int64_t schedules;
    uint64_t schedule_seed;
    stress_def stress;   /* what no other command takes */
    sweep_request sweep; /* likewise */
    bool engine_named;
    const char *metric, *plot;
    uint64_t seeds, shuffles; /* 0 unless given */
    const char *snapshot, *snapshot_at;
    const char *viewpoint, *shown_field;
    video_options video;        /* there is none without a path */
    ARRAY_OF(char *) overrides; /* owned; --seed and --until are among them */
    ARRAY_OF(char *) origins; /* owned; for each override, the option as typed, or NULL for --set */
    ARRAY_OF(const char *) requirements;
};

#define REFUSE(error, ...) throng_error_set((error), THRONG_BAD_MODEL, "throng: " __VA_ARGS__)

/* Call options_free afterwards, whatever it returns. */
bool options_parse(options *given, int argc, char **argv, throng_error *error);
void options_free(options *given);

/* By --view, or else if there is a display, a terminal and no --json. */
bool options_want_window(const options *given);

/* Lists the commands and options on standard output. */
void options_print_usage(void);
/* The same for one command. False if there is none of that name. */
bool options_explain_command(const char *name);

#endif
