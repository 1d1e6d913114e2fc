/* Users' own kinds of section: in a plugin, in a program that has all the commands, or in a model
 * that a program loads. */
#ifndef THRONG_PLUGIN_H
#define THRONG_PLUGIN_H

#include "throng/creatures.h"
#include "throng/events.h"
#include "throng/process.h"
#include "throng/stations.h"

THRONG_BEGIN_API

/* A digest of the sizes of what a plugin lays out for throng, in case THRONG_ABI has not risen. */
#define THRONG_LAYOUT                                                                              \
    (2 * sizeof(throng_section_kind) + 3 * sizeof(throng_key_def) +                                \
     5 * sizeof(throng_metric_def) + 7 * sizeof(throng_kind_def) +                                 \
     11 * sizeof(throng_entity_def) + 13 * sizeof(throng_process_def) +                            \
     17 * sizeof(throng_callback_def) + 19 * sizeof(throng_species_def) +                          \
     23 * sizeof(throng_species) + 29 * sizeof(throng_station) + 31 * sizeof(throng_protected) +   \
     37 * sizeof(throng_entry) + 41 * sizeof(throng_level) + 43 * sizeof(throng_tally))

typedef struct {
    uint32_t abi, layout; /* as it was compiled; `abi` stays first for good */
    const throng_section_kind *const *kinds;
} throng_plugin;

/* What `--plugin FILE` looks for. */
extern const throng_plugin throng_plugin_kinds;

/* Once in a shared object, outside any function: THRONG_PLUGIN(&bank, &branch_office); */
#define THRONG_PLUGIN(...)                                                                         \
    static const throng_section_kind *const throng_plugin_list[] = {__VA_ARGS__, NULL};            \
    const throng_plugin throng_plugin_kinds = {THRONG_ABI, THRONG_LAYOUT, throng_plugin_list}

/* The whole of the program `throng`, which also knows these kinds; the list ends with NULL, or is
 * NULL. Returns the exit status. It takes over the process's signals, and is called once. */
int throng_main(int argc, char **argv, const throng_section_kind *const *kinds);

/* A list for throng_load_options: the built-in kinds, and completed copies of the user's, which
 * must outlast it. So tell a section's kind by its name, not its address. NULL if a name is taken
 * or a schema is malformed. */
const throng_section_kind *const *throng_kinds_with(const throng_section_kind *const *own,
                                                    throng_error *error);
/* After all models that were loaded with it. */
void throng_kinds_free(const throng_section_kind *const *kinds);

THRONG_END_API

#endif
