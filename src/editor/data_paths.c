/* Finds the names of data files in keys, parameters and formulas, and writes them anew. */
#include "editor/data_paths.h"

#include "editor/file_style.h"
#include "model/column.h"
#include "model/data_file.h"
#include "model/loaded.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    correction fix;
    const char *from, *to;
} removal;

static bool is_file(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

static bool have_same_content(const char *one, const char *other)
{
    file_bytes first = {0};
    file_bytes second = {0};
    const bool same = is_file(other) && file_read_bounded(one, &first) &&
                      file_read_bounded(other, &second) && first.count == second.count &&
                      memcmp(first.items, second.items, first.count) == 0;
    free(first.items);
    free(second.items);
    return same;
}

/* It is absolute if the two have only the root in common. */
static span path_from(correction *fix, const char *folder, const char *file)
{
    const char *start = correction_print(fix, "%s/", folder).start;
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == file[i]; i++)
        shared = start[i] == '/' ? i + 1 : shared;
    if (shared <= 1)
        return correction_print(fix, "%s", file);
    span path = correction_print(fix, "%s", file + shared);
    for (const char *at = start + shared; *at; at++)
        if (*at == '/')
            path = correction_print(fix, "../%s", path.start);
    return path;
}

/* Empty if the name needs no change. */
static span new_name(removal *job, span name)
{
    correction *fix = &job->fix;
    const char *old = correction_print(fix, "%s/%.*s", job->from, WHOLE(name)).start;
    char real[PATH_MAX];
    if (span_at(name, 0) == '/' || !is_file(old) || !realpath(old, real) ||
        have_same_content(old, correction_print(fix, "%s/%.*s", job->to, WHOLE(name)).start))
        return span_of("");
    return path_from(fix, job->to, real);
}

static bool refuse(removal *job, span path)
{
    return model_text_refuse(job->fix.ini,
                             "from there, a data file's path would be %.*s, which a model cannot "
                             "hold\n  copy the data file to that folder first",
                             SHOWN(path));
}

static bool shift_value(removal *job, const text_section *section, const text_entry *entry)
{
    const span name = span_unquote(entry->value);
    const span path = new_name(job, name);
    if (!path.length)
        return true;
    if (strpbrk(path.start, "\"\r\n"))
        return refuse(job, path);
    const char *quote = name.length < entry->value.length || strpbrk(path.start, ";#") ? "\"" : "";
    entry_rewrite(&job->fix, section, entry,
                  correction_print(&job->fix, "%s%s%s", quote, path.start, quote));
    return true;
}

/* A file is a call's first argument, in quotes. */
static bool shift_arguments(removal *job, span formula)
{
    for (const char *open; (open = memchr(formula.start, '(', formula.length));) {
        formula = span_skip_spaces(span_between(open + 1, span_end(formula)));
        span name;
        const span path = quoted_take(&formula, &name) ? new_name(job, name) : span_of("");
        if (strpbrk(path.start, ";#\"'\r\n"))
            return refuse(job, path);
        if (path.length)
            correction_replace(&job->fix, name, path);
    }
    return true;
}

bool key_names_file(const throng_key_def *key)
{
    return key->type == THRONG_KEY_RASTER || key->type == THRONG_KEY_TIMES_FILE ||
           (key->type == THRONG_KEY_TEXT && !strcmp(key->name, "file"));
}

/* Only its use tells what a parameter or an override is, so its ending has to. */
static bool shift_entry(removal *job, const text_section *section, const text_entry *entry)
{
    const throng_key_def *key = section->kind ? kind_find_key(section->kind, entry->key) : NULL;
    const bool names_file = key ? key_names_file(key) : span_tail(entry->value).length > 0;
    return (!names_file || shift_value(job, section, entry)) &&
           ((key && key->type != THRONG_KEY_FORMULA) || shift_arguments(job, entry->value));
}

bool data_paths_shift(model_text *ini, const char *from, const char *to)
{
    removal job = {{.ini = ini}, from, to};
    for (size_t i = 0; strcmp(from, to) != 0 && i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        for (size_t k = 0; k < section->entry_count; k++) {
            if (!shift_entry(&job, section, &section->entries[k])) {
                correction_discard(&job.fix);
                return false;
            }
        }
    }
    return correction_apply(&job.fix, "follow the data files");
}
