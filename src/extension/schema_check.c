/* Checks names and offsets, and then tries each unit and default in a model of nothing else. */
#include "extension/schema_check.h"

#include "extension/adopted.h"
#include "extension/roles.h"
#include "model/expression.h"
#include "model/keys.h"

#include <stdarg.h>
#include <string.h>

enum { LARGEST_OBJECT = 1 << 30 };

typedef struct {
    size_t offset, size;
} extent;

typedef struct {
    const throng_section_kind *kind, *base;
    size_t reserved; /* the bytes with which its object must begin */
    throng_error *error;
} inspection;

/* `part` and `name` are empty for the kind as a whole. */
static THRONG_PRINTF(4, 5) bool refuse(const inspection *look, const char *part, const char *name,
                                       const char *format, ...)
{
    char text[THRONG_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return throng_error_set(look->error, THRONG_BAD_MODEL, "the kind [%.80s]%s%.80s: %s",
                            look->kind->name, part, name, text);
}

#define REFUSE_KIND(look, ...) refuse(look, "", "", __VA_ARGS__)
#define REFUSE_KEY(look, key, ...) refuse(look, ", key ", (key)->name, __VA_ARGS__)
#define REFUSE_METRIC(look, metric, ...) refuse(look, ", metric ", (metric)->name, __VA_ARGS__)

#define NAME_RULE                                                                                  \
    "that is no name\n  use small letters a to z, digits and _, and begin with a letter"

static bool is_name(const char *name)
{
    return *name >= 'a' && *name <= 'z' &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

static extent extent_of_key(const throng_key_def *key)
{
    static const size_t sizes[] = {[THRONG_KEY_TIMES] = sizeof(throng_times),
                                   [THRONG_KEY_FLAG] = sizeof(bool),
                                   [THRONG_KEY_CHOICE] = sizeof(int),
                                   [THRONG_KEY_SHARES] = sizeof(throng_shares),
                                   [THRONG_KEY_LIST] = sizeof(throng_shares),
                                   [THRONG_KEY_SCHEDULE] = sizeof(throng_schedule),
                                   [THRONG_KEY_POINTS] = sizeof(throng_points),
                                   [THRONG_KEY_TIMES_FILE] = sizeof(throng_times)};
    const size_t size = sizes[key->type] ? sizes[key->type] : sizeof(int64_t);
    return (extent){key->offset, key->family ? sizeof(throng_family) : size};
}

static extent extent_of_metric(const throng_metric_def *metric)
{
    static const size_t sizes[THRONG_METRIC_DERIVED + 1] = {
        [THRONG_METRIC_COUNT] = sizeof(int64_t),
        [THRONG_METRIC_COUNTER] = sizeof(throng_counter),
        [THRONG_METRIC_LEVEL] = sizeof(throng_level),
        [THRONG_METRIC_TALLY] = sizeof(throng_tally)};
    return (extent){metric->offset, sizes[metric->type]};
}

static bool overlap(extent one, extent other)
{
    return one.size && other.size && one.offset < other.offset + other.size &&
           other.offset < one.offset + one.size;
}

static bool lies_within(const inspection *look, const char *part, const char *name, extent field)
{
    const size_t whole = look->kind->object_size;
    if (field.offset > whole || field.size > whole - field.offset)
        return refuse(look, part, name,
                      "its %zu bytes at offset %zu lie past the object, which has %zu\n"
                      "  check its type and its offsetof, and set object_size to the sizeof",
                      field.size, field.offset, whole);
    if (field.size && field.offset < look->reserved)
        return refuse(look, part, name,
                      "it lies at offset %zu, where the object must have its throng_%s\n"
                      "  make that the first member",
                      field.offset, look->base ? look->base->name : "protected");
    const size_t alignment = field.size < sizeof(int64_t) ? field.size : sizeof(int64_t);
    return !alignment || field.offset % alignment == 0 ||
           refuse(look, part, name,
                  "its offset, %zu, does not suit its type\n  check the type of the member",
                  field.offset);
}

static bool is_new_key(const inspection *look, const throng_key_def *key)
{
    for (const throng_key_def *other = look->base ? look->base->keys : NULL; other && other->name;
         other++)
        if (strcmp(other->name, key->name) == 0)
            return REFUSE_KEY(look, key, "every %s has that key\n  leave it out, or rename it",
                              look->base->name);
    for (const throng_key_def *other = look->kind->keys; other < key; other++) {
        if (strcmp(other->name, key->name) == 0 && (other->family || !key->family))
            return REFUSE_KEY(look, key, "it is there twice\n  rename one");
        if (overlap(extent_of_key(other), extent_of_key(key)))
            return REFUSE_KEY(look, key,
                              "it shares its bytes with the key %s\n"
                              "  check both offsets, and that each member is of its key's type",
                              other->name);
    }
    return true;
}

static bool check_key(const inspection *look, const throng_key_def *key)
{
    if (!is_name(key->name))
        return REFUSE_KEY(look, key, NAME_RULE);
    if ((unsigned)key->type > THRONG_KEY_TIMES_FILE)
        return REFUSE_KEY(look, key, "it has no known type\n  use one of THRONG_KEY_...");
    if (key->type == THRONG_KEY_CHOICE && !key->words)
        return REFUSE_KEY(look, key, "it is a choice without `words`\n  list them, with spaces");
    return lies_within(look, ", key ", key->name, extent_of_key(key)) && is_new_key(look, key);
}

static bool check_metric(const inspection *look, const throng_metric_def *metric)
{
    if (!is_name(metric->name))
        return REFUSE_METRIC(look, metric, NAME_RULE);
    if ((unsigned)metric->type > THRONG_METRIC_DERIVED)
        return REFUSE_METRIC(look, metric, "it has no known type\n  use one of THRONG_METRIC_...");
    if (metric->type >= THRONG_METRIC_COMPUTED && !metric->compute)
        return REFUSE_METRIC(look, metric, "it has no `compute`\n  give it that function");
    if (look->base == &species_role && metric->type != THRONG_METRIC_COUNTER &&
        metric->type < THRONG_METRIC_COMPUTED)
        return REFUSE_METRIC(look, metric,
                             "the turns of a species run at once, and would race for it\n"
                             "  make it a THRONG_METRIC_COUNTER");
    for (const throng_metric_def *other = look->base ? look->base->metrics : NULL;
         other && other->name; other++)
        if (strcmp(other->name, metric->name) == 0)
            return REFUSE_METRIC(look, metric, "every %s has that metric\n  rename it",
                                 look->base->name);
    const extent field = extent_of_metric(metric);
    for (const throng_metric_def *other = look->kind->metrics; other < metric; other++)
        if (strcmp(other->name, metric->name) == 0 || overlap(extent_of_metric(other), field))
            return REFUSE_METRIC(look, metric,
                                 "it shares its name or its bytes with the metric %s\n"
                                 "  give each a name and a member of its own",
                                 other->name);
    for (const throng_key_def *key = look->kind->keys; key && key->name; key++)
        if (overlap(extent_of_key(key), field))
            return REFUSE_METRIC(look, metric,
                                 "it shares its bytes with the key %s\n"
                                 "  give each a member of its own",
                                 key->name);
    return lies_within(look, ", metric ", metric->name, field);
}

/* ---- Units and defaults ---- */

static bool needs_a_model(const throng_key_def *key)
{
    return key->family || key->vocabulary || key->is_equation || key->type == THRONG_KEY_RASTER ||
           key->type == THRONG_KEY_TIMES_FILE ||
           (key->type >= THRONG_KEY_REFERENCE && key->type <= THRONG_KEY_LIST);
}

static bool try_key(const inspection *look, throng_section *trial, const throng_key_def *key)
{
    compilation job;
    if (key->unit && !compilation_start(&job, trial->model, USE_CONSTANT, key->unit))
        return REFUSE_KEY(look, key,
                          "\"%.80s\" is no unit\n"
                          "  write \"time\", one that `throng help units` lists, or none",
                          key->unit);
    if (!key->fallback || key->required || needs_a_model(key) || key_fill(trial, key))
        return true;
    const char *message = model_failure(trial->model)->message, *cause = strstr(message, "] ");
    cause = cause ? strstr(cause, ": ") : NULL;
    return REFUSE_KEY(look, key, "its default, \"%.80s\", is refused: %.300s", key->fallback,
                      cause ? cause + 2 : message);
}

typedef struct {
    throng_section_kind kind;
    const inspection *look;
} trial_kind;

static bool try_keys(throng_section *host)
{
    const inspection *look = ((const trial_kind *)host->kind)->look;
    throng_section trial = *host;
    trial.kind = look->kind;
    for (const throng_key_def *key = look->kind->keys; key && key->name; key++)
        if (!try_key(look, &trial, key))
            return false;
    /* A formula may read metrics that only a real model has. */
    host->model->unfinished.count = 0;
    return true;
}

static bool try_schema(const inspection *look)
{
    static const char text[] = "[run]\ntime_unit = min\n[trial]\n";
    static const throng_key_def no_keys[] = {{0}};
    const trial_kind host = {
        {"trial", .object_size = look->kind->object_size, .keys = no_keys, .build = try_keys},
        look};
    const throng_section_kind *const kinds[] = {&host.kind, NULL};
    throng_model *model =
        throng_model_parse("schema", text, strlen(text),
                           &(throng_load_options){kinds, THRONG_FIBERS, .workers = 1}, look->error);
    throng_model_destroy(model);
    return model;
}

bool schema_check(const throng_section_kind *own, throng_error *error)
{
    if (!own->name)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "a kind has no name\n  set `name` in its throng_section_kind");
    inspection look = {own, base_of(own), .error = error};
    if (look.base)
        look.reserved = look.base->object_size;
    else if (own->metrics && own->metrics->name)
        look.reserved = sizeof(throng_protected);
    if (!is_name(own->name))
        return REFUSE_KIND(&look, NAME_RULE);
    if (own->role && !look.base)
        return REFUSE_KIND(&look, "its role is unknown\n"
                                  "  give THRONG_STATION, THRONG_SPECIES or none");
    if (own->object_size < look.reserved || own->object_size > LARGEST_OBJECT)
        return REFUSE_KIND(&look,
                           "its object_size is %zu\n"
                           "  give the sizeof a struct that begins with a throng_%s",
                           own->object_size, look.base ? look.base->name : "protected");
    for (const throng_key_def *key = own->keys; key && key->name; key++)
        if (!check_key(&look, key))
            return false;
    for (const throng_metric_def *metric = own->metrics; metric && metric->name; metric++)
        if (!check_metric(&look, metric))
            return false;
    return try_schema(&look);
}
