/* The selection, and the notice. */
#include "editor/workbench.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static size_t rank_of(const workbench *bench, passage_id id)
{
    size_t rank = 0;
    while (rank < bench->selection.count && bench->selection.items[rank] != id)
        rank++;
    return rank;
}

bool workbench_is_selected(const workbench *bench, passage_id id)
{
    return rank_of(bench, id) < bench->selection.count;
}

const passage *workbench_current(const workbench *bench)
{
    const passage_list *chosen = &bench->selection;
    return chosen->count ? manuscript_passage(bench->script, chosen->items[chosen->count - 1])
                         : NULL;
}

void workbench_select(workbench *bench, const passage_id *ids, size_t count)
{
    bench->selections++;
    bench->selection.count = ARRAY_RESERVE(bench->selection, count) ? count : 0;
    if (bench->selection.count)
        memmove(bench->selection.items, ids, count * sizeof *ids);
}

void workbench_toggle(workbench *bench, passage_id id)
{
    passage_list *chosen = &bench->selection;
    const size_t rank = rank_of(bench, id);
    bench->selections++;
    if (rank < chosen->count)
        memmove(&chosen->items[rank], &chosen->items[rank + 1],
                (--chosen->count - rank) * sizeof id);
    else if (!ARRAY_PUSH(*chosen, id))
        chosen->count = 0;
}

void workbench_reveal(workbench *bench, passage_id id, const char *key)
{
    const passage *section = manuscript_passage(bench->script, id);
    if (!section)
        return;
    workbench_select(bench, &id, 1);
    bench->inside = section->container;
    bench->revelations++;
    snprintf(bench->revealed_key, sizeof bench->revealed_key, "%s", key ? key : "");
}

void workbench_tidy(workbench *bench)
{
    passage_list *chosen = &bench->selection;
    size_t kept = 0;
    for (size_t i = 0; i < chosen->count; i++)
        if (manuscript_passage(bench->script, chosen->items[i]))
            chosen->items[kept++] = chosen->items[i];
    bench->selections += kept != chosen->count;
    chosen->count = kept;
    if (!manuscript_passage(bench->script, bench->inside))
        bench->inside = NO_PASSAGE;
}

bool passage_rename_as_typed(manuscript *script, passage_id id, const char *typed)
{
    const span trimmed = span_trim(span_of(typed));
    char *name = strndup(trimmed.start, trimmed.length);
    for (char *space = name; space && (space = strchr(space, ' '));)
        *space = '_';
    const bool renamed = name && passage_rename(script, id, name);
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
        workbench_say(bench, "%s", manuscript_refusal(bench->script));
        bench->notice_is_refusal = true;
    }
    return done;
}
