/* The selection, and the notice. */
#include "editor/workbench.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static size_t rank_of(const workbench *bench, section_id id)
{
    size_t rank = 0;
    while (rank < bench->selection.count && bench->selection.items[rank] != id)
        rank++;
    return rank;
}

bool workbench_is_selected(const workbench *bench, section_id id)
{
    return rank_of(bench, id) < bench->selection.count;
}

const text_section *workbench_current(const workbench *bench)
{
    const section_ids *chosen = &bench->selection;
    return chosen->count ? model_text_section(bench->ini, chosen->items[chosen->count - 1]) : NULL;
}

void workbench_select(workbench *bench, const section_id *ids, size_t count)
{
    bench->selections++;
    bench->selection.count = ARRAY_RESERVE(bench->selection, count) ? count : 0;
    if (bench->selection.count)
        memmove(bench->selection.items, ids, count * sizeof *ids);
}

void workbench_toggle(workbench *bench, section_id id)
{
    section_ids *chosen = &bench->selection;
    const size_t rank = rank_of(bench, id);
    bench->selections++;
    if (rank < chosen->count)
        memmove(&chosen->items[rank], &chosen->items[rank + 1],
                (--chosen->count - rank) * sizeof id);
    else if (!ARRAY_PUSH(*chosen, id))
        chosen->count = 0;
}

void workbench_reveal(workbench *bench, section_id id, const char *key)
{
    const text_section *section = model_text_section(bench->ini, id);
    if (!section)
        return;
    workbench_select(bench, &id, 1);
    bench->inside = section->container;
    bench->revelations++;
    snprintf(bench->revealed_key, sizeof bench->revealed_key, "%s", key ? key : "");
}

void workbench_tidy(workbench *bench)
{
    section_ids *chosen = &bench->selection;
    size_t kept = 0;
    for (size_t i = 0; i < chosen->count; i++)
        if (model_text_section(bench->ini, chosen->items[i]))
            chosen->items[kept++] = chosen->items[i];
    bench->selections += kept != chosen->count;
    chosen->count = kept;
    if (!model_text_section(bench->ini, bench->inside))
        bench->inside = NO_SECTION;
}

bool text_section_rename_as_typed(model_text *ini, section_id id, const char *typed)
{
    const span trimmed = span_trim(span_of(typed));
    char *name = strndup(trimmed.start, trimmed.length);
    for (char *space = name; space && (space = strchr(space, ' '));)
        *space = '_';
    const bool renamed = name && text_section_rename(ini, id, name);
    free(name);
    return renamed;
}

void workbench_say(workbench *bench, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(bench->notice, sizeof bench->notice, format, values);
    va_end(values);
    bench->notice_is_refusal = false;
}

bool workbench_report(workbench *bench, bool done)
{
    if (!done) {
        workbench_say(bench, "%s", model_text_refusal(bench->ini));
        bench->notice_is_refusal = true;
    }
    return done;
}
