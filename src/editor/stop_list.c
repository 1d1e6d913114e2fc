/* Rewrites a list item by item, so that those which do not change keep their spelling. */
#include "editor/stop_list.h"

#include "base/memory_file.h"
#include "editor/shares.h"
#include "model/items.h"
#include "model/loaded.h"

#include <stdlib.h>
#include <string.h>

stop_list stops_of(const text_section *section, const char *key)
{

    const text_entry *rule = text_entry_named(section, "choose");
    const throng_key_def *def = section->kind ? kind_find_key(section->kind, span_of(key)) : NULL;
    return (stop_list){
        text_section_value(section, key),
        (def && def->type == THRONG_KEY_LIST) ||
            (rule && !span_is(rule->value, "share") && !span_is(span_of(key), "destinations"))};
}

bool stops_take(span *rest, stop_item *item)
{
    if (!span_trim(*rest).length)
        return false;
    const span whole = items_take(rest);
    const char *colon = memchr(whole.start, ':', whole.length);
    *item = (stop_item){whole, colon ? span_trim(span_between(whole.start, colon)) : whole,
                        item_share(whole)};
    return true;
}

typedef struct {
    size_t count, rank; /* the second is that of the stop, from 1; or 0 */
    span share;
    bool is_weighted;
} survey;

static survey survey_of(span list, span stop)
{
    survey found = {0};
    for (stop_item item; stops_take(&list, &item);) {
        found.count++;
        found.is_weighted |= item.share.length > 0;
        if (!found.rank && names_alike(item.name, stop)) {
            found.rank = found.count;
            found.share = item.share;
        }
    }
    return found;
}

bool stops_hold(span list, span stop)
{
    return survey_of(list, stop).rank > 0;
}

static span equal_share(size_t count, share_text *room)
{
    snprintf(room->text, sizeof room->text, count > 1 ? "1/%zu" : "%zu", count);
    return span_of(room->text);
}

span stops_share(stop_list list, span stop, share_text *room)
{
    const survey found = survey_of(list.text, stop);
    if (!found.rank)
        return span_of("");
    if (found.share.length)
        return found.share;
    if (!list.has_rule)
        return found.is_weighted ? span_of("?") : equal_share(found.count, room);
    snprintf(room->text, sizeof room->text, "no. %zu", found.rank);
    return span_of(room->text);
}

static void put_item(FILE *out, span name, span share)
{
    fprintf(out, "%s%.*s%s%.*s", ftell(out) > 0 ? ", " : "", (int)name.length, name.start,
            share.length ? ": " : "", (int)share.length, share.start);
}

/* Stops without a share get `implied`, which may be empty. */
static char *rewrite(span list, span stop, bool stays, span share, span implied)
{
    memory_file text;
    if (!memory_file_open(&text))
        return NULL;
    FILE *out = text.file;
    for (stop_item item; stops_take(&list, &item);) {
        if (!names_alike(item.name, stop)) {
            put_item(out, item.whole, item.share.length ? span_of("") : implied);
        } else if (stays) {
            put_item(out, item.name, share);
            stays = false;
        }
    }
    if (stays)
        put_item(out, stop, share);
    return memory_file_take(&text);
}

char *stops_with(stop_list list, span stop, span share)
{
    const span none = span_of("");
    const survey found = survey_of(list.text, stop);
    share = span_trim(share);
    if (!share.length || span_is(share, "0"))
        return rewrite(list.text, stop, false, none, none);
    const bool is_alone = found.count == (found.rank > 0) && span_is(share, "1");
    if (is_alone || (list.has_rule && !found.is_weighted))
        return rewrite(list.text, stop, true, none, none);
    share_text room;
    return rewrite(list.text, stop, true, share,
                   found.is_weighted ? none : equal_share(found.count, &room));
}
