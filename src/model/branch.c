/* Digests of a model's settings, and their comparison with a checkpoint's. */
#include "model/branch.h"

#include "base/mix.h"
#include "kernel/archive.h"
#include "kernel/sim.h"
#include "model/formula.h"
#include "throng/keep.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { DEEPEST_PARAMETER = 200 };

/* Of a key that does not have its default. */
struct key_digest {
    uint64_t key, value;
};

static uint64_t stir(uint64_t digest, uint64_t more)
{
    return mix(digest + GOLDEN_STEP) ^ more;
}

/* Spaces and the case of ASCII letters make no difference. */
static uint64_t stir_text(uint64_t digest, span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] != ' ')
            digest = stir(digest, (uint8_t)ascii_lower(text.start[i]));
    return digest;
}

static uint64_t stir_value(uint64_t digest, const throng_model *model, const setting *given,
                           int depth)
{
    const span text = given->value;
    digest = stir_text(digest, text);
    const throng_data_file *file = NULL;
    for (size_t i = 0; (file = throng_model_data_file(model, i)); i++)
        if (memmem(text.start, text.length, file->name, strlen(file->name)))
            digest = stir(digest, crc32_z(0, (const Bytef *)file->bytes, file->size));
    for (span rest = text; given->scope.instance && depth < DEEPEST_PARAMETER && rest.length;) {
        const span word = span_name(rest);
        const setting *parameter = word.length ? scope_parameter(given->scope, word) : NULL;
        if (parameter)
            digest = stir_value(digest, model, parameter, depth + 1);
        rest = span_after(rest, word.length ? word.length : 1);
    }
    return digest;
}

static bool is_member(const setting *given, const throng_key_def *family)
{
    return span_is(span_head(span_of(given->key->name)), family->name);
}

static struct key_digest digest_of(const throng_section *section, const throng_key_def *key)
{
    struct key_digest digest = {
        stir_text(stir(stir_text(0, span_of(section->folded_name)), key->family),
                  span_of(key->name)),
        0};
    const setting *given = key->family ? NULL : section_setting(section, key);
    if (given)
        digest.value = stir_value(1, section->model, given, 0);
    if (key->fallback && digest.value == stir_text(1, span_of(key->fallback)))
        digest.value = 0;
    for (given = key->family ? section->members : NULL; given; given = given->next)
        if (is_member(given, key))
            digest.value = stir_value(stir_text(digest.value, span_of(given->key->name)),
                                      section->model, given, 0);
    return digest;
}

static int by_key(const void *left, const void *right)
{
    const uint64_t a = ((const struct key_digest *)left)->key;
    const uint64_t b = ((const struct key_digest *)right)->key;
    return (a > b) - (a < b);
}

static bool make_digests(throng_model *model)
{
    for (size_t i = 0; i < model->sections.count; i++) {
        const throng_section *section = model->sections.items[i];
        for (const throng_key_def *key = section->kind->keys; key->name; key++) {
            const struct key_digest digest = digest_of(section, key);
            if (digest.value && !ARRAY_PUSH(model->digests, digest)) {
                model->digests.count = 0;
                return false;
            }
        }
    }
    if (model->digests.count)
        qsort(model->digests.items, model->digests.count, sizeof(struct key_digest), by_key);
    return true;
}

static bool note_change(throng_section *section, const throng_key_def *key)
{
    const throng_key_def *keys = section->kind->keys;
    if (key->fixed)
        return throng_section_error(section, key->name,
                                    "it is not what it was in the saved run, whose state rests on "
                                    "it\n  leave it as it was, or run the model from the start");
    size_t count = 0;
    while (keys[count].name)
        count++;
    if (!section->changed)
        section->changed = ARENA_NEW(&section->model->memory, bool, count);
    if (!section->changed)
        return model_out_of_memory(section->model);
    section->changed[key - keys] = true;
    return true;
}

/* Whether it changes what agents do, and not only how long they go on. */
static bool compare(throng_model *model, const struct key_digest *saved, size_t count)
{
    bool branches = false;
    size_t found = 0;
    for (size_t i = 0; i < model->sections.count; i++) {
        throng_section *section = model->sections.items[i];
        for (const throng_key_def *key = section->kind->keys; key->name; key++) {
            const struct key_digest now = digest_of(section, key);
            const struct key_digest *then = bsearch(&now, saved, count, sizeof now, by_key);
            found += then != NULL;
            if (now.value == (then ? then->value : 0))
                continue;
            if (!note_change(section, key))
                return false;
            branches |= section->kind != &throng_run_kind;
        }
    }
    if (found < count)
        model_error_at(model, 1,
                       "the model lacks a section that the saved run had\n"
                       "  put it back, or run the model from the start");
    return branches;
}

static bool keep_settings(throng_archive *archive, void *object)
{
    throng_model *model = object;
    const bool restoring = throng_is_restoring(archive);
    if (!restoring && !model->digests.count && !archive_had_memory(archive, make_digests(model)))
        return false;
    const size_t count =
        throng_keep_list(archive, "settings", restoring ? 0 : model->digests.count);
    struct key_digest *digests =
        restoring ? ARENA_NEW(&model->memory, struct key_digest, count + 1) : model->digests.items;
    for (size_t i = 0; digests && i < count; i++) {
        throng_keep_next(archive);
        throng_keep(archive, "key", &digests[i].key);
        throng_keep(archive, "value", &digests[i].value);
    }
    throng_keep_close(archive);
    if (!restoring || !throng_archive_check(archive, true))
        return false;
    const bool branches = digests ? compare(model, digests, count) : model_out_of_memory(model);
    throng_archive_check(archive, !model_failure(model));
    return branches;
}

void branch_enlist(throng_model *model)
{
    model->sim->settings.keep = keep_settings;
    model->sim->settings.object = model;
}

bool throng_section_changed(const throng_section *section, const char *key)
{
    const throng_key_def *found =
        section->changed ? kind_find_key(section->kind, span_of(key)) : NULL;
    return found && section->changed[found - section->kind->keys];
}

bool throng_formula_changed(const throng_formula *formula)
{
    return throng_section_changed(formula->section, formula->given.key->name);
}

void throng_keep_durations(throng_archive *archive, const char *name, throng_durations *supply,
                           const throng_formula *formula)
{
    throng_keep_group(archive, name);
    supply->left = throng_keep_choice(archive, "left", supply->left, THRONG_DURATIONS_AHEAD + 1);
    throng_keep(archive, "refused", &supply->refused);
    throng_keep_array(archive, "ahead", supply->ahead, supply->left, sizeof *supply->ahead);
    throng_keep_close(archive);
    if (throng_is_restoring(archive) &&
        (!formula || throng_formula_changed(formula) || throng_is_reseeding(archive)))
        supply->left = 0;
}
