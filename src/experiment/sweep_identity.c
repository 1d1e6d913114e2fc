/* Options appear as they were typed, and files and long lists as digests. */
#include "experiment/sweep_identity.h"

#include "experiment/json.h"
#include "experiment/kind_registry.h"
#include "throng/random.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { SWEEP_FORMAT = 1 };

#define LIST_OF(texts) json_of_texts((texts).items, (texts).count, json_of_text)

static json_t *digest_of(uint64_t key)
{
    return json_sprintf("%016" PRIx64, key);
}

static uint64_t with_bytes(uint64_t key, const void *bytes, size_t size)
{
    return throng_key_of_child(throng_key_of_child(key, size), crc32_z(0, bytes, size));
}

static json_t *digest_files(const throng_data_file *files, size_t count)
{
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++)
        key = with_bytes(key, files[i].bytes, files[i].size);
    return digest_of(key);
}

static json_t *digest_points(const sweep_points *points)
{
    uint64_t key = 0;
    for (size_t i = 0; i < points->sheet.rows.count; i++)
        key = throng_key_of_name(key, points->sheet.rows.items[i].label);
    for (size_t i = 0; i < points_key_count(points); i++) {
        const factor *varied = &points->sheet.factors.items[i];
        key = throng_key_of_name(key, varied->name);
        for (size_t level = 0; level < varied->levels.count; level++)
            key = throng_key_of_name(key, varied->levels.items[level].text);
    }
    return digest_of(key);
}

static json_t *digest_names(const sweep_design *design)
{
    const catalogue *const both[] = {&design->metrics, &design->series};
    uint64_t key = 0;
    for (size_t i = 0; i < COUNT_OF(both); i++)
        for (size_t k = 0; k < both[i]->entries.count; k++)
            key = throng_key_of_name(key + i, both[i]->entries.items[k].name);
    return digest_of(key);
}

static json_t *list_targets(const sweep_design *design)
{
    json_t *list = json_array();
    for (size_t i = 0; i < design->target_count; i++) {
        const precision_target *target = &design->targets[i];
        json_t *text =
            json_sprintf("%s=%.15g%s", design->metrics.entries.items[target->metric].name,
                         target->width * (target->relative ? 100 : 1), target->relative ? "%" : "");
        if (json_array_append_new(list, text) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

char *sweep_identity(const sweep_design *design)
{
    const sweep_request *request = &design->request;
    const throng_data_file source = throng_model_source(design->model);
    const struct {
        const char *name;
        json_t *value;
    } members[] = {
        {"format", json_integer(SWEEP_FORMAT)},
        {"version", json_string(THRONG_VERSION)},
        {"engine", json_string(throng_engine_name(request->load.engine))},
        {"model", digest_files(&source, 1)},
        {"restore", request->restore ? digest_of(with_bytes(0, design->saved.file.bytes,
                                                            design->saved.file.size))
                                     : json_null()},
        {"seed", json_sprintf("%" PRIu64, design->seed)},
        {"set", json_of_texts(request->load.overrides, request->load.override_count, json_of_text)},
        {"vary", LIST_OF(request->points.variations)},
        {"hypercube", json_integer((json_int_t)request->points.hypercube)},
        {"points", digest_points(&design->points)},
        {"data_files", digest_files(design->files.items, design->files.count)},
        {"precision", list_targets(design)},
        {"replications", json_integer((json_int_t)design->most)},
        {"require", LIST_OF(request->requirements)},
        {"every", request->series.every ? json_of_text(request->series.every) : json_null()},
        {"series", LIST_OF(request->series.lists)},
        {"metrics", digest_names(design)}};
    json_t *object = json_object();
    bool whole = !registry_digest() ||
                 json_object_set_new(object, "plugins", digest_of(registry_digest())) == 0;
    for (size_t i = 0; i < COUNT_OF(members); i++)
        whole &= json_object_set_new(object, members[i].name, members[i].value) == 0;
    const uint8_t rules = throng_sim_settings(throng_model_sim(design->model))->rules;
    whole &= rules == THRONG_FIRST_RULES ||
             json_object_set_new(object, "rules", json_integer(rules)) == 0;
    char *dumped = whole ? json_as_text(object, JSON_INDENT(2)) : NULL, *text = NULL;
    if (!dumped || asprintf(&text, "%s\n", dumped) < 0)
        text = NULL;
    free(dumped);
    json_decref(object);
    return text;
}

bool identity_difference(const char *own, span other, char *name, size_t size)
{
    json_t *ours = json_from_text(own, strlen(own), 0);
    json_t *theirs = json_from_text(other.start, other.length, 0);
    const bool had_memory = ours && (theirs || errno != ENOMEM);
    const char *key = NULL;
    json_t *value = NULL;
    snprintf(name, size, "%s", json_object_get(theirs, "plugins") ? "plugins" : "format");
    json_object_foreach(ours, key, value)
    {
        if (!json_equal(value, json_object_get(theirs, key))) {
            snprintf(name, size, "%s", key);
            break;
        }
    }
    json_decref(ours);
    json_decref(theirs);
    return had_memory;
}

uint8_t identity_rules(span text)
{
    json_t *identity = json_from_text(text.start, text.length, 0);
    int rules = THRONG_FIRST_RULES;
    const bool is_known = json_unpack(identity, "{s?i}", "rules", &rules) == 0 &&
                          rules >= THRONG_FIRST_RULES && rules <= THRONG_LATEST_RULES;
    json_decref(identity);
    return is_known ? (uint8_t)rules : 0;
}
