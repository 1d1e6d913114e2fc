/* Model files. A section kind declares its keys once, and reading, errors and help follow. */
#ifndef THRONG_MODEL_H
#define THRONG_MODEL_H

#include "throng/entity.h"
#include "throng/keep.h"
#include "throng/labels.h"
#include "throng/painting.h"
#include "throng/races.h"
#include "throng/raster.h"
#include "throng/sim.h"

#include <stdio.h>

THRONG_BEGIN_API

typedef struct throng_model throng_model;
typedef struct throng_section throng_section;
typedef struct throng_formula throng_formula;
typedef struct throng_measure throng_measure;
typedef struct throng_vocabulary throng_vocabulary;

/* ---- The schema ---- */

#define THRONG_UNLIMITED INT64_MAX

typedef struct {
    throng_section *target;
    double share;
} throng_share;

typedef struct {
    const throng_share *items;
    size_t count;
    bool weighted; /* numbers were given; `a, b` has equal shares without them */
} throng_shares;

typedef struct {
    const throng_time *items; /* never falling */
    size_t count;
} throng_times;

typedef struct {
    throng_time from;
    double value;
} throng_period;

typedef struct {
    const throng_period *items; /* `from` rises strictly; the first need not be 0 */
    size_t count;
    /* It was written across the end of a cycle, as in `22:00: 1, 6:00: 0`, and has been put in
     * order. Only a kind with the key "cycle" gets one, and must refuse it if nothing repeats. */
    bool wraps;
    /* In place of any items, for a key that `is_awaited`: a rate that follows metrics or signals.
     */
    const throng_formula *formula;
} throng_schedule;

/* In a time unit. Those who await a rate are roused before it is twice what it was, or twice this.
 * It is no round number, so that no signal comes to rest where they would be. */
#define THRONG_LEAST_RATE 1.3e-6

/* Each type names what is stored at the key's offset. All but formulas are constant expressions. */
typedef enum {
    THRONG_KEY_NUMBER,    /* double */
    THRONG_KEY_INTEGER,   /* int64_t */
    THRONG_KEY_LIMIT,     /* int64_t, or THRONG_UNLIMITED for `unlimited` */
    THRONG_KEY_TIME,      /* throng_time, not negative */
    THRONG_KEY_TIMES,     /* throng_times, from `0, 1, 2 min` */
    THRONG_KEY_FLAG,      /* bool, from yes or no (also on, off, true, false, 1, 0) */
    THRONG_KEY_CHOICE,    /* an enum or int: the index of one of `words` */
    THRONG_KEY_FORMULA,   /* const throng_formula *, evaluated as the model runs */
    THRONG_KEY_REFERENCE, /* throng_section *, of one of the kinds in `words` */
    THRONG_KEY_SHARES,    /* throng_shares, from `a`, `a, b` or `a: 0.3, b: 0.7`; kinds as above */
    /* throng_shares, from `a, b: 2, a`: repeats stay, a number (in the key's range) defaults to 1,
     * and nothing is scaled; kinds as above */
    THRONG_KEY_LIST,
    /* throng_schedule, from `0: 3, 8 h: 1`; `3` alone is `0: 3`. The key's unit and range are those
     * of the values ("1/time" is a rate a time unit) */
    THRONG_KEY_SCHEDULE,
    /* throng_points, from `3, 4` (one point) or `(0, 0), (10 m, 0)`. With the unit "m" they are on
     * the plan, and a subnet's position moves them; without a unit they are pairs of numbers */
    THRONG_KEY_POINTS,
    THRONG_KEY_UNIT, /* const char *: a unit such as mg/m^3, as a key's own is written */
    THRONG_KEY_TEXT, /* const char *: any text, without the quotes around it */
    /* const throng_raster *, from a PNG or ESRI ASCII file beside the model */
    THRONG_KEY_RASTER,
    THRONG_KEY_NAME,      /* const char *: any name, case-folded */
    THRONG_KEY_TIMES_FILE /* throng_times, from the first column of a CSV file beside the model */
} throng_key_type;

/* A family of keys, `set.work` or `route.north`, is one throng_key_def whose name is the part
 * before the dot. Its type (FORMULA or SHARES) is that of each member, and its field is a
 * throng_family. A plain key of the same name may come before it in the table. */
typedef enum {
    THRONG_ONE_KEY,
    THRONG_BY_ATTRIBUTE,
    THRONG_BY_SECTION,
    THRONG_BY_NAME, /* any name, as in `mortality.fishing` */
    /* As in `food.y12`. Its type is TEXT, its range that of the amounts, and its field a
     * throng_painting. */
    THRONG_BY_ROW
} throng_key_family;

typedef struct {
    const char *key;         /* in full, for throng_section_error */
    size_t attribute;        /* BY_ATTRIBUTE */
    throng_section *section; /* BY_SECTION */
    const char *name;        /* BY_NAME: case-folded */
    const throng_formula *formula;
    throng_shares shares;
} throng_member;

typedef struct {
    const throng_member *items; /* in file order */
    size_t count;
} throng_family;

/* An item's attributes are doubles. Those that `set.NAME` keys name follow these, and start as NAN,
 * which means unset: reading one then fails the run with a message that names it. A time is in time
 * units, a length in metres. set.priority, set.size and set.speed write the built-in ones. */
typedef enum {
    THRONG_ITEM_PRIORITY, /* pure; starts as 0 */
    THRONG_ITEM_SIZE,     /* a length; starts as 0 */
    THRONG_ITEM_SPEED,    /* its own top speed, in metres a time unit; starts unset */
    THRONG_ITEM_BORN,     /* read only; item.age is now - item.born */
    THRONG_ITEM_NUMBER,   /* read only: 1 for the first of its origin */
    THRONG_ITEM_COUNT,    /* read only: how many a pack holds; else 1 */
    THRONG_ITEM_ATTRIBUTES
} throng_attribute;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): ordered as tables are written */
typedef struct {
    const char *name;
    throng_key_type type;
    size_t offset; /* in the section's object */
    /* Of a number or formula: the unit that it is stored in, and that a bare number has, such as
     * "ug" or "mL/ug/day". "time" is the model's time unit. NULL is a pure number. */
    const char *unit;
    const char *fallback; /* the default, as a user would type it; NULL leaves the field zeroed */
    bool required;
    double min, max;   /* inclusive; checked if max > min, or if only a min above 0 is given */
    const char *words; /* separated by spaces */
    const char *help;  /* one plain sentence */
    throng_key_family family;
    const char *member_kinds; /* BY_SECTION: the kinds that may follow the dot */
    bool of_item;             /* its formula may read item.NAME, from throng_subject */
    bool is_condition;        /* its formula is true or false, so a constant must be 1 or 0 */
    bool is_score;            /* its formula's values are only compared, so any dimension will do */
    bool strict_units;        /* TIMES: `6, 12, 18 h` is refused, not just warned of */
    /* Such as "routing": keys that many kinds share, which help and the reference describe once. */
    const char *group;
    /* A restored run may not change it: it shapes the state, or acts only at the start. */
    bool fixed;
    /* Its formula is evaluated at a site, and reads these local names: see vocabulary.h. */
    const throng_vocabulary *vocabulary;
    /* With a vocabulary: gives its unit in place of `unit`, from the section's other keys. */
    const char *(*unit_in)(const throng_section *section);
    bool is_equation; /* its formula is left for its kind to compile: see equations.h */
    /* An agent waits for its formula's truth to change or, if it is no condition, for the nearest
     * whole number to; for a SCHEDULE, see THRONG_LEAST_RATE. Where it reads signals, their diagram
     * finds those instants. */
    bool is_awaited;
    throng_pigment pigment; /* BY_ROW */
    /* For the builder: the heading that it comes under among its kind's keys, such as "Feeding";
     * and where its slider ends, if that is not `max` or a few times its default. */
    const char *topic;
    double usual_max;
    /* In a user's kind, every key but a formula is `fixed` unless it has this. */
    bool changeable;
} throng_key_def;

/* How the builder offers a kind, and how the builder and the window draw one of a user's own.
 * Zeroed, it is a box with the kind's name, under the heading "Your own". */
typedef struct throng_palette_entry {
    const char *heading;   /* in the palette, such as "Queues" */
    const char *starter;   /* the keys that a new section begins with, a line for each */
    throng_points outline; /* a closed shape, within 1 of the origin; y runs down */
    const char *glyph;     /* a character or two of any script, in the middle */
    uint32_t colour;       /* 0xRRGGBB */
} throng_palette_entry;

/* Loading fills every section's object from its keys, then runs each hook over all sections before
 * the next hook: kinds in the order that they were given, sections of a kind in file order. Metrics
 * in formulas are looked up last. A hook returns false after throng_section_error or a failure of
 * the simulation. */
typedef struct {
    const char *name;
    const char *help;
    bool single; /* at most one in a model */
    size_t object_size;
    const throng_key_def *keys;       /* ends with a NULL name */
    const throng_metric_def *metrics; /* for help; may be NULL */
    /* For help: tables that only some sections have, ending with NULL; may be NULL. */
    const throng_metric_def *const *more_metrics;
    /* For help: an entity that comes with the kind and has no section of its own, if any. */
    struct {
        const char *name;
        const throng_metric_def *metrics;
    } companion;
    /* A section that stands for others, as a [subnet] does, writes their text here as a template's
     * body would have it (`[path east_0_0]` becomes NAME.east_0_0). Its keys are filled by then,
     * but for formulas and those that name sections. Errors in the parts point at its own header.
     */
    bool (*expand)(throng_section *section, FILE *parts);
    bool (*build)(throng_section *section);
    bool (*connect)(throng_section *section);
    /* Warns of what is legal but suspect. Every run waits for it, so keep it cheap. */
    void (*review)(throng_section *section);

    /* May be NULL: the metric, such as "value", that a section's name alone means in a formula. */
    const char *bare_metric;
    /* May be NULL: the dimension and unit of a metric, such as "level.mean". */
    throng_measure (*measure)(const throng_section *section, const char *metric);
    /* After `connect`, when all metrics exist, and before the formulas that read them are compiled.
     */
    bool (*finish)(throng_section *section);

    throng_palette_entry palette;

    /* A user's section that adds no entity of its name gets one, with `metrics` and these hooks of
     * throng_entity_def. If it has metrics and no role, its object must begin with their
     * throng_protected. That, and the counters among them, are set up before `build`. */
    void (*start)(throng_agent *self, void *object);
    void (*verify)(throng_agent *self, const void *object);
    void (*keep)(throng_archive *archive, void *object);
    /* NULL, THRONG_STATION or THRONG_SPECIES. A key whose `words` have it may name the section. */
    const char *role;
} throng_section_kind;

/* ---- For hooks ---- */

void *throng_section_object(const throng_section *section);
const throng_section_kind *throng_section_kind_of(const throng_section *section);
/* As the file spells it; the kind's name if it has none. */
const char *throng_section_name(const throng_section *section);
/* From the seed and the name, whatever its letter case. */
throng_key throng_section_key(const throng_section *section);
throng_sim *throng_section_sim(const throng_section *section);
/* The model's time unit, in seconds. */
double throng_section_unit_seconds(const throng_section *any);
/* Whether the file or an override gives the key. */
bool throng_section_has(const throng_section *section, const char *key);
/* Its value as it was written, cut to fit; empty if it is not given. */
void throng_section_quote(const throng_section *section, const char *key, char *text, size_t size);

/* From `prepare` hooks on: whether a restored run has another value for it than the saved one. */
bool throng_section_changed(const throng_section *section, const char *key);

/* The [subnet], or the section with an `expand` hook, that it is a part of; or NULL. */
throng_section *throng_section_parent(const throng_section *section);

/* The first section of a kind ("run" too) in the same model, or NULL; and the next of its kind. */
throng_section *throng_section_first(const throng_section *any, const char *kind);
throng_section *throng_section_next(const throng_section *section);
/* The section in the same model whose metric a probe reads, or NULL. */
throng_section *throng_section_probed(const throng_section *any, const throng_probe *probe);

/* From `build` hooks on: how many attributes an item has, built-in ones included; 0 if the model
 * has no set.NAME key and no formula that reads item.NAME. */
size_t throng_section_attribute_count(const throng_section *any);
const char *throng_section_attribute_name(const throng_section *any, size_t index);

/* Fills a zeroed object with the defaults of a kind that the model leaves out. */
bool throng_section_defaults(const throng_section *any, const throng_section_kind *kind,
                             void *object);

/* Fails the simulation, while loading or running, with "FILE:LINE: [kind name] key: " and the text:
 * the cause, then "\n  " and the cure. A NULL or absent key points at the header. Returns false. */
bool throng_section_error(const throng_section *section, const char *key, const char *format, ...)
    THRONG_PRINTF(3, 4);
void throng_section_warn(const throng_section *section, const char *key, const char *format, ...)
    THRONG_PRINTF(3, 4);

/* Draws come from `stream`. A value that is not a finite number within the key's range fails the
 * run with the key's file and line, and a harmless one is returned. Call outside any lock, and
 * after throng_set_subject if the key is `of_item`. */
double throng_formula_value(const throng_formula *formula, throng_agent *self,
                            throng_stream *stream);
/* The same in ticks, for a formula whose unit is "time". It must not be negative, and must fit when
 * added to throng_now. */
throng_time throng_formula_duration(const throng_formula *formula, throng_agent *self,
                                    throng_stream *stream);

/* One agent's durations from one formula, which starts zeroed; the fields are private. The values
 * are those of throng_formula_duration, if nothing else draws from the stream in between. A plain
 * distribution is drawn a block ahead, which is cheaper and is ready when the engine needs it. */
enum { THRONG_DURATIONS_AHEAD = 60 };
typedef struct {
    size_t left;
    double refused;
    throng_time ahead[THRONG_DURATIONS_AHEAD];
} throng_durations;

throng_time throng_next_duration(throng_durations *supply, const throng_formula *formula,
                                 throng_agent *self, throng_stream *stream);

/* A branch drops what was drawn ahead from another formula or seed. `formula` may be NULL. */
void throng_keep_durations(throng_archive *archive, const char *name, throng_durations *supply,
                           const throng_formula *formula);
/* As throng_section_changed, of its key. */
bool throng_formula_changed(const throng_formula *formula);

/* Whether it always has one value, and if so which. */
bool throng_formula_constant(const throng_formula *formula, double *value);
/* Its expected value if that is known without running, else NAN. */
double throng_formula_mean(const throng_formula *formula);
/* Once the model has loaded: a value that it never exceeds, which may be INFINITY. */
double throng_formula_ceiling(const throng_formula *formula);
/* From `build` hooks on: whether it reads item.NAME. */
bool throng_formula_reads_item(const throng_formula *formula);

/* ---- For a condition that an agent waits on. Valid once the model has loaded. ---- */

/* Whether it reads `now`, or an age. */
bool throng_formula_reads_clock(const throng_formula *formula);
/* Whether it draws from a stream. */
bool throng_formula_draws(const throng_formula *formula);
/* Its value for the subject if that rests on nothing but constants and attributes that are set;
 * else NAN. It never fails the run. */
double throng_formula_foresee(const throng_formula *formula, throng_agent *self);
/* Whether it reads a metric that moves between events, such as a mean over time. run.time does not
 * count, as it is `now`. */
bool throng_formula_drifts(const throng_formula *formula);
/* The probes of the metrics that it reads: count up from 0 until NULL. */
const throng_probe *throng_formula_probe(const throng_formula *formula, size_t index);
/* The constant with which it compares one of those; NAN if it does anything else with it. */
double throng_formula_limit(const throng_formula *formula, const throng_probe *probe);
/* While no metric jumps: a time after throng_now before which the formula's truth surely stays as
 * it is now, or THRONG_NEVER. It is the very tick of the change if a bounded search finds it, as
 * for `now >= 10` or `mod(now, 24) < 8`; else an earlier one, from which the caller asks again. */
throng_time throng_formula_next_change(const throng_formula *formula, throng_agent *self);

/* One agent's last search of one formula, which starts zeroed; the fields are private. */
enum { THRONG_FORECAST_READINGS = 16 };
typedef struct {
    throng_time change;
    size_t fruitless; /* searches in a row that gave up */
    size_t count;
    struct {
        const struct node *of;
        double value;
    } readings[THRONG_FORECAST_READINGS];
} throng_forecast;

/* As throng_formula_next_change, for one who asks often: it searches again only when the time has
 * come, or a part of the formula that does not read the clock has another value. It fails the
 * run if the searches keep giving up, at a pace that would never reach the run's end. */
throng_time throng_forecast_change(throng_forecast *last, const throng_formula *formula,
                                   throng_agent *self);

/* ---- Loading ---- */

typedef enum { THRONG_DEADLOCK_CONTINUE, THRONG_DEADLOCK_STOP } throng_on_deadlock;
/* [run] on_deadlock. */
throng_on_deadlock throng_section_on_deadlock(const throng_section *any);

typedef struct {
    int64_t arrivals, entries, exits;
} throng_counts;
/* [run] until_arrivals, until_entries and until_exits. */
throng_counts throng_section_limits(const throng_section *any);

/* A file that the model read as it loaded, byte for byte. */
typedef struct {
    const char *name; /* as the model gives it */
    const char *bytes;
    size_t size;
} throng_data_file;

typedef struct {
    /* Ends with NULL; if it is NULL, the built-in ones. [run], [template] and [subnet] are always
     * known. */
    const throng_section_kind *const *kinds;
    throng_engine engine;
    int workers;
    throng_lodging *lodging;      /* may be NULL */
    const char *const *overrides; /* NAME.KEY=VALUE; a later one wins */
    /* If it and its entry are not NULL: what messages call an override, such as "--until 8h". */
    const char *const *override_origins;
    size_t override_count;
    /* Data files are first looked for among these, which must outlive the model. A sealed one reads
     * no other. */
    bool sealed;
    const throng_data_file *data_files;
    size_t data_file_count;
    throng_locking locking;
    bool goes_on;  /* the run will be saved, so it may end before its warm-up does */
    uint8_t rules; /* as in throng_sim_def */
} throng_load_options;

throng_model *throng_model_load(const char *path, const throng_load_options *options,
                                throng_error *error);
/* The same from memory; `path` names it in messages. */
throng_model *throng_model_parse(const char *path, const char *text, size_t length,
                                 const throng_load_options *options, throng_error *error);
/* The same from the text that `model` was loaded from, which may be running on another thread. */
throng_model *throng_model_reload(const throng_model *model, const throng_load_options *options,
                                  throng_error *error);
/* Ready to run, and destroyed with the model. */
throng_sim *throng_model_sim(const throng_model *model);
void throng_model_destroy(throng_model *model);

/* Every section in file order, each followed by its parts. Templates are not among them. [run] is,
 * and comes last if the file has none. */
size_t throng_model_section_count(const throng_model *model);
throng_section *throng_model_section(const throng_model *model, size_t index);

/* The model's own path and text. */
throng_data_file throng_model_source(const throng_model *model);
/* Its data files: count up from 0 until NULL. Each comes once. */
const throng_data_file *throng_model_data_file(const throng_model *model, size_t index);
/* By its full name, in any letter case. NULL if there is none. */
throng_section *throng_model_find(const throng_model *model, const char *name);

/* Runs the `review` hooks, and looks for durations that can be negative, once. False if one failed
 * the simulation: see throng_failure. */
bool throng_model_review(throng_model *model);
/* What hooks have warned of so far, each in the form of an error's message. */
size_t throng_model_warning_count(const throng_model *model);
const char *throng_model_warning(const throng_model *model, size_t index);

/* ---- Expressions from outside the file. `origin`, such as "--require", opens their messages. */

typedef struct throng_condition throng_condition;

/* Compiles a test such as `desk.wait.mean < 3 min`, before the run. It lasts as long as the model.
 */
const throng_condition *throng_model_condition(throng_model *model, const char *origin,
                                               const char *text, throng_error *error);
/* After the run. A condition that is false, or that needs a metric without data, gives
 * THRONG_BROKEN_INVARIANT and a message with the values of its metrics. */
bool throng_condition_holds(const throng_condition *condition, throng_error *error);

/* A constant time that is not negative, such as `90 min`, in the model's ticks. */
bool throng_model_time(throng_model *model, const char *origin, const char *text, throng_time *time,
                       throng_error *error);

/* ---- For help ---- */

extern const throng_section_kind throng_run_kind, throng_template_kind, throng_subnet_kind;

typedef struct {
    const char *name;
    const char *parameters; /* such as "low, high" */
    const char *help;
    bool draws; /* from a random stream */
} throng_function_info;

typedef struct {
    const char *symbol;
    const char *spellings; /* the others, separated by spaces */
    const char *measures;  /* such as "time" */
} throng_unit_info;

typedef struct {
    const char *name; /* after "item." */
    const char *help;
} throng_attribute_info;

/* Count up from 0 until they return false. */
bool throng_attribute_describe(size_t index, throng_attribute_info *info);
bool throng_function_describe(size_t index, throng_function_info *info);
bool throng_unit_describe(size_t index, throng_unit_info *info);

/* Finds what a mistyped word most likely meant. Set `word`, zero the rest, and offer each
 * candidate; `best` stays NULL unless one is close. */
typedef struct {
    const char *word;
    const char *best;
    size_t distance;
} throng_suggestion;

/* Whether the candidate is the new best. It is not copied. */
bool throng_suggest(throng_suggestion *suggestion, const char *candidate);

/* The kinds that come with throng, ending with NULL. */
const throng_section_kind *const *throng_builtin_kinds(void);

THRONG_END_API

#endif
