/* Edits the model's own text, so that its comments and order stay. An override takes the place of
 * a line where that is sure to mean the same, and otherwise goes under [set]. */
#include "experiment/resolved_model.h"

#include "base/memory_file.h"
#include "experiment/folder.h"
#include "model/data_file.h"
#include "model/overrides.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    char copy[NAME_MAX + 1];
} renaming;

typedef struct {
    const throng_section *section; /* NULL under [set] */
    const throng_key_def *key;
    span name, value;
    bool done; /* it has been written, or a later one has taken its place */
} change;

typedef struct {
    const throng_model *model;
    document parsed;
    ARRAY_OF(renaming) renamed;
    ARRAY_OF(change) changes;
    memory_file text;
} resolution;

/* ---- Data files ---- */

static bool stays_within(const char *name)
{
    return *name != '/' && !strstr(name, "..") && !strpbrk(name, ";#") &&
           strcmp(name, RESOLVED_MODEL_NAME) != 0;
}

static bool holds_same(const char *folder, const char *name, const throng_data_file *file)
{
    file_bytes content = {0};
    const bool same = file_read_bounded(folder_path(folder, name).text, &content) &&
                      content.count == file->size &&
                      memcmp(content.items, file->bytes, file->size) == 0;
    free(content.items);
    return same;
}

static bool may_use(const char *folder, const char *name, const throng_data_file *file)
{
    return !folder_has(folder, name) || holds_same(folder, name, file);
}

static renaming rename_for(const char *folder, const throng_data_file *file)
{
    renaming made = {.name = file->name};
    for (unsigned serial = 1; serial == 1 || !may_use(folder, made.copy, file); serial++) {
        snprintf(made.copy, sizeof made.copy, "data%u-%.100s", serial, basename(file->name));
        for (char *at = made.copy; *at; at++)
            if (*at < '-' || *at == ';' || *at > 'z')
                *at = '_';
    }
    return made;
}

static bool copy_data(resolution *job, const char *folder, throng_error *error)
{
    const throng_data_file *file = NULL;
    for (size_t i = 0; (file = throng_model_data_file(job->model, i)); i++) {
        const char *name = file->name;
        if (!stays_within(name) || !may_use(folder, name, file)) {
            if (!ARRAY_PUSH(job->renamed, rename_for(folder, file)))
                return draft_refuse(error, "a copy of", name, ENOMEM);
            name = job->renamed.items[job->renamed.count - 1].copy;
        }
        if (!folder_has(folder, name) && !folder_put(folder, name, file->bytes, file->size, error))
            return false;
    }
    return true;
}

static bool ends_a_name(char letter)
{
    return strchr(" \t\"'(),", letter) != NULL;
}

static const renaming *renamed_at(const resolution *job, span value, size_t at)
{
    if (at && !ends_a_name(value.start[at - 1]))
        return NULL;
    for (size_t i = 0; i < job->renamed.count; i++) {
        const renaming *each = &job->renamed.items[i];
        const size_t length = strlen(each->name);
        if (length <= value.length - at && memcmp(value.start + at, each->name, length) == 0 &&
            ends_a_name(span_at(value, at + length)))
            return each;
    }
    return NULL;
}

/* On one line, and with the names that the copies have. */
static void put_value(const resolution *job, span value)
{
    for (size_t at = 0; at < value.length;) {
        const renaming *file = renamed_at(job, value, at);
        if (file)
            fputs(file->copy, job->text.file);
        else
            putc(strchr("\r\n", value.start[at]) ? ' ' : value.start[at], job->text.file);
        at += file ? strlen(file->name) : 1;
    }
}

/* ---- Overrides ---- */

static bool is_run(const throng_section *section)
{
    return section && section->kind == &throng_run_kind;
}

/* The section, if the name is that of one of its plain keys and the file has a place for it. */
static const throng_section *section_to_edit(const throng_model *model, span name)
{
    char head[THRONG_MESSAGE_SIZE];
    const span owner = span_trim(span_head(name)), key = span_trim(span_tail(name));
    snprintf(head, sizeof head, "%.*s", (int)owner.length, owner.start);
    const throng_section *section = throng_model_find(model, head);
    const throng_key_def *found = section ? kind_find_key(section->kind, key) : NULL;
    return found && !found->family && !span_tail(key).length ? section : NULL;
}

/* A later override wins, and [set] beats the rest of the file. So once anything is under [set],
 * what follows goes there too, unless it is for [run], which no other name can mean. */
static bool sort_overrides(resolution *job, const char *const *texts, size_t count)
{
    bool had_set = false, has_set = false;
    for (size_t i = 0; i < job->parsed.sections.count; i++)
        had_set |= overrides_own(&job->parsed.sections.items[i]);
    for (size_t i = 0; i < count; i++) {
        const char *sign = strchr(texts[i], '=');
        change made = {.name = span_trim(span_between(texts[i], sign)),
                       .value = span_trim(span_of(sign + 1))};
        const throng_section *section = section_to_edit(job->model, made.name);
        if (section && !had_set && (!has_set || is_run(section))) {
            made.section = section;
            made.key = kind_find_key(section->kind, span_trim(span_tail(made.name)));
        }
        has_set |= !made.section;
        for (size_t k = 0; made.section && k < job->changes.count; k++)
            job->changes.items[k].done |=
                job->changes.items[k].section == section && job->changes.items[k].key == made.key;
        if (!ARRAY_PUSH(job->changes, made))
            return false;
    }
    return true;
}

/* ---- The text ---- */

/* The value that an entry of the section on that line is to have. */
static span take_value(resolution *job, uint32_t line, const document_entry *entry)
{
    for (size_t i = 0; i < job->changes.count; i++) {
        change *each = &job->changes.items[i];
        if (!each->done && each->section && each->section->line == line &&
            kind_find_key(each->section->kind, entry->key) == each->key) {
            each->done = true;
            return each->value;
        }
    }
    return entry->value;
}

/* Those of the section on that line that took no entry's place, and the seed if nothing names it.
 */
static void put_new_entries(resolution *job, uint32_t line, bool has_seed)
{
    const throng_key_def *seed = kind_find_key(&throng_run_kind, span_of("seed"));
    for (size_t i = 0; i < job->changes.count; i++) {
        const change *each = &job->changes.items[i];
        if (each->done || !each->section || each->section->line != line)
            continue;
        has_seed |= each->key == seed;
        fprintf(job->text.file, "\n%s = ", each->key->name);
        put_value(job, each->value);
    }
    if (!has_seed && throng_model_find(job->model, throng_run_kind.name)->line == line)
        fprintf(job->text.file, "\n%s = %s", seed->name, seed->fallback);
}

static const char *put_up_to(const resolution *job, const char *from, const char *to)
{
    fwrite(from, 1, (size_t)(to - from), job->text.file);
    return to;
}

/* Returns how far the source has been copied. */
static const char *put_section(resolution *job, const document_section *header, const char *from)
{
    bool has_seed = false;
    from = put_up_to(job, from, header->kind.start);
    for (uint32_t i = 0; i < header->entry_count; i++) {
        const document_entry *entry = &job->parsed.entries.items[header->first_entry + i];
        has_seed |= span_is(entry->key, "seed");
        put_up_to(job, from, entry->value.start);
        put_value(job, take_value(job, header->line, entry));
        from = span_end(entry->value);
    }
    from = put_up_to(job, from, from + strcspn(from, "\r\n"));
    put_new_entries(job, header->line, has_seed);
    return from;
}

static void put_set(const resolution *job)
{
    const char *opening = "\n[set]\n";
    for (size_t i = 0; i < job->changes.count; i++) {
        const change *each = &job->changes.items[i];
        if (each->section)
            continue;
        fputs(opening, job->text.file);
        opening = "";
        put_value(job, each->name);
        fputs(" = ", job->text.file);
        put_value(job, each->value);
        putc('\n', job->text.file);
    }
}

static void put_model(resolution *job, span source, const char *command)
{
    FILE *file = job->text.file;
    fputs("# The model as throng " THRONG_VERSION " ran it, with its overrides and seed.\n# ",
          file);
    for (; *command; command++)
        putc(strchr("\r\n", *command) ? ' ' : *command, file);
    fputs("\n\n", file);
    const char *from = span_skip_spaces(source).start;
    for (size_t i = 0; i < job->parsed.sections.count; i++)
        from = put_section(job, &job->parsed.sections.items[i], from);
    put_up_to(job, from, span_end(source));
    if (span_end(source)[-1] != '\n')
        putc('\n', file);
    if (throng_model_find(job->model, throng_run_kind.name)->line == 0) {
        fputs("\n[run]", file);
        put_new_entries(job, 0, false);
        putc('\n', file);
    }
    put_set(job);
}

bool resolved_model_write(const throng_model *model, const char *const *changes, size_t count,
                          const char *command, const char *folder, throng_error *error)
{
    resolution job = {.model = model};
    bool written = copy_data(&job, folder, error) &&
                   document_parse(&job.parsed, model->path, model->text, error);
    if (written) {
        if (sort_overrides(&job, changes, count) && memory_file_open(&job.text))
            put_model(&job, model->text, command);
        written = folder_put_gathered(folder, RESOLVED_MODEL_NAME, &job.text, error);
    }
    free(job.text.bytes);
    free(job.changes.items);
    free(job.renamed.items);
    document_free(&job.parsed);
    return written;
}
