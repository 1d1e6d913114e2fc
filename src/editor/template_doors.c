/* Items come in where no sibling leads, and go out where a part leads nowhere. */
#include "editor/template_doors.h"

#include "editor/mentions.h"
#include "model/targets.h"

static void note_fed(void *context, const mention *found)
{
    const passage **candidate = context;
    if (found->target == *candidate && found->section != found->target &&
        found->role == MENTION_ITEM && span_is(found->entry->key, "to"))
        *candidate = NULL;
}

static bool is_fed(const manuscript *script, const passage *part)
{
    mention_reader index = {.script = script};
    const passage_id plan = part->container;
    for (size_t i = 0; part && i < manuscript_count(script); i++) {
        const passage *sibling = manuscript_at(script, i);
        const passage_entry *onward =
            sibling->container == plan ? passage_entry_named(sibling, "to") : NULL;
        if (onward)
            mentions_in_entry(&index, sibling, onward, note_fed, (void *)&part);
    }
    mention_reader_free(&index);
    return !part;
}

const passage *door_in(const manuscript *script, const passage *subnet, const throng_key_def *key)
{
    enum { MOST_TRIED = 50 };
    const passage *plan = template_of(script, subnet);
    const passage *first = NULL;
    if (!plan || passage_entry_named(plan, "entry") || !span_is(span_of(key->name), "to"))
        return NULL;
    for (size_t i = 0, tried = 0; i < manuscript_count(script) && tried < MOST_TRIED; i++) {
        const passage *part = manuscript_at(script, i);
        if (part->container != plan->id || !part->kind || !kind_is_among(part->kind, key->words))
            continue;
        if (!is_fed(script, part))
            return part;
        first = tried++ ? first : part;
    }
    return first;
}

const throng_key_def *loose_end(const passage *plan, const passage *part)
{
    if (part->container != plan->id || !part->kind || passage_entry_named(part, "to"))
        return NULL;
    const throng_key_def *key = kind_find_key(part->kind, span_of("to"));
    return key && key->type == THRONG_KEY_SHARES ? key : NULL;
}

span door_out_name(const manuscript *script, const passage *plan)
{
    static const char *const names[] = {"out", "onward", "way_out"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!passage_entry_named(plan, names[i]) &&
            !passage_seen_from(script, plan, span_of(names[i])))
            return span_of(names[i]);
    return span_of("");
}
