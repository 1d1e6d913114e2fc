/* Items come in where no sibling leads, and go out where a part leads nowhere. */
#include "editor/template_doors.h"

#include "editor/mentions.h"
#include "model/targets.h"

static void note_fed(void *context, const mention *found)
{
    const text_section **candidate = context;
    if (found->target == *candidate && found->section != found->target &&
        found->role == MENTION_ITEM && span_is(found->entry->key, "to"))
        *candidate = NULL;
}

static bool is_fed(const model_text *ini, const text_section *part)
{
    mention_reader index = {.ini = ini};
    const section_id plan = part->container;
    for (size_t i = 0; part && i < model_text_count(ini); i++) {
        const text_section *sibling = model_text_at(ini, i);
        const text_entry *onward =
            sibling->container == plan ? text_entry_named(sibling, "to") : NULL;
        if (onward)
            mentions_in_entry(&index, sibling, onward, note_fed, (void *)&part);
    }
    mention_reader_free(&index);
    return !part;
}

const text_section *door_in(const model_text *ini, const text_section *subnet,
                            const throng_key_def *key)
{
    enum { MOST_TRIED = 50 };
    const text_section *plan = template_of(ini, subnet);
    const text_section *first = NULL;
    if (!plan || text_entry_named(plan, "entry") || !span_is(span_of(key->name), "to"))
        return NULL;
    for (size_t i = 0, tried = 0; i < model_text_count(ini) && tried < MOST_TRIED; i++) {
        const text_section *part = model_text_at(ini, i);
        if (part->container != plan->id || !part->kind || !kind_is_among(part->kind, key->words))
            continue;
        if (!is_fed(ini, part))
            return part;
        first = tried++ ? first : part;
    }
    return first;
}

const throng_key_def *loose_end(const text_section *plan, const text_section *part)
{
    if (part->container != plan->id || !part->kind || text_entry_named(part, "to"))
        return NULL;
    const throng_key_def *key = kind_find_key(part->kind, span_of("to"));
    return key && key->type == THRONG_KEY_SHARES ? key : NULL;
}

span door_out_name(const model_text *ini, const text_section *plan)
{
    static const char *const names[] = {"out", "onward", "way_out"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!text_entry_named(plan, names[i]) &&
            !text_section_seen_from(ini, plan, span_of(names[i])))
            return span_of(names[i]);
    return span_of("");
}
