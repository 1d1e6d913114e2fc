/* A loaded model and its sections, as the files of this folder share them. */
#ifndef MODEL_LOADED_H
#define MODEL_LOADED_H

#include "base/array.h"
#include "model/attributes.h"
#include "model/audit.h"
#include "model/names.h"
#include "model/number.h"
#include "model/scope.h"
#include "throng/model.h"

/* The value that the file or an override gives a key. */
typedef struct setting {
    struct setting *next;
    const throng_key_def *key; /* a member of a family has its own, with its name in full */
    span value;
    const char *override; /* what messages call it, or NULL if it is from the file */
    scope scope;          /* of the value, which may have come from a parameter */
    uint32_t line;
    bool cut_by_semicolon;
} setting;

struct throng_section {
    throng_model *model;
    const throng_section_kind *kind;
    const char *name, *folded_name;
    void *object;
    setting *settings;              /* in file order */
    setting *members, *last_member; /* of families, or a subnet's parameters; overrides come last */
    throng_section *next_of_kind;
    throng_section *parent;
    struct assembly *assembly;     /* once it has been expanded into parts */
    const throng_share *listed_in; /* the latest shares that name it, to catch a repeat */
    size_t member_mark;            /* the same for the keys of a family */
    uint32_t line;                 /* 0 for a [run] that the file leaves out */
    bool named;
    bool *changed; /* for each key, if a restored run has changed any */
};

typedef struct {
    const throng_section_kind *kind;
    throng_section *first, *last;
} kind_roll;

struct throng_model {
    arena memory;
    const char *path;
    span text;
    bool sealed;
    const throng_data_file *given_files;
    size_t given_file_count;
    throng_sim *sim;
    throng_error early_failure; /* until there is a simulation to fail */
    const auditor *auditor;     /* NULL if the first fault ends the loading */
    bool has_faults;            /* which it has heard of */

    kind_roll *rolls; /* [run] comes first, and [subnet] second */
    size_t roll_count;
    ARRAY_OF(throng_section *) sections; /* a level at a time, the outermost first */
    throng_section **in_order;           /* the same, each followed by its parts */
    name_index section_names;
    struct template_table *templates;
    size_t written_out; /* the bytes that parts and parameters have stood for so far */

    number time_unit; /* in seconds */
    throng_time ticks_per_unit;
    const char *time_unit_name;

    ARRAY_OF(throng_formula *) unfinished;     /* formulas that read metrics or attributes */
    ARRAY_OF(throng_formula *) local_formulas; /* those of keys with a vocabulary */
    bool has_series;
    bool has_keys;                      /* all sections have been filled */
    bool has_metrics;                   /* all hooks have run */
    struct metric_directory *directory; /* made on first use */
    attribute_table attributes;

    struct data_file *data_files; /* in the order that they were first named */

    ARRAY_OF(struct key_digest) digests; /* once it has been saved */

    ARRAY_OF(const char *) warnings;
    bool reviewed;
    bool has_equations;
};

/* These two return false. */
bool model_fail(throng_model *model, throng_status status, const char *format, ...)
    THRONG_PRINTF(3, 4);
bool model_out_of_memory(throng_model *model);
/* The first failure so far, or NULL. */
const throng_error *model_failure(const throng_model *model);
/* After a step has failed that the next ones do not rest on: whether they may go on. If so, an
 * auditor has heard of the failure, and it is gone. */
bool model_goes_on(throng_model *model);

/* Fails the model at a line of the file. Returns false. */
bool model_error_at(throng_model *model, uint32_t line, const char *format, ...)
    THRONG_PRINTF(3, 4);
/* Passes on the failure of something that read the key's value. Returns false. */
bool section_blame(const throng_section *section, const char *key, const throng_error *cause);
/* The same, at the line of the parameter in whose value the fault lies; at the key's if that is
 * NULL. */
bool section_blame_parameter(const throng_section *section, const char *key,
                             const setting *parameter, const throng_error *cause);
/* Of a key that is given again on `line`. Returns false. */
bool section_refuse_repeat(const throng_section *section, const setting *earlier, uint32_t line);

/* Whatever its letter case. NULL if there is none, or if memory runs out. */
throng_section *model_find_section(throng_model *model, span name);
/* The section called OUTER.NAME, or NULL. */
throng_section *section_find_part(const throng_section *outer, span name);
setting *section_setting(const throng_section *section, const throng_key_def *key);
/* The name of a family stands for its first member. */
const setting *setting_named(const throng_section *section, const char *key);
/* The family, if the name has a dot. */
const throng_key_def *kind_find_key(const throng_section_kind *kind, span name);

/* "[kind name]", or "[kind]". */
typedef struct {
    char text[256];
} section_title;
section_title section_title_of(const throng_section *section);

#endif
