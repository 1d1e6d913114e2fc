/* Rewrites a list item by item, so that those which do not change keep their spelling. Shares are
 * reckoned as exact fractions, and written in the way that the list already has. */
#include "editor/stop_list.h"

#include "model/items.h"
#include "model/loaded.h"

#include <stdlib.h>
#include <string.h>

enum { PERCENT = 100, THOUSAND = 1000 };

/* ---- Reading ---- */

span item_share(span item)
{
    const char *colon = memchr(item.start, ':', item.length);
    return span_skip_spaces(span_between(colon ? colon + 1 : span_end(item), span_end(item)));
}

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

/* ---- Shares ---- */

/* 0.3, 30% or 1/3. */
static bool read_share(span text, number *share)
{
    number divisor = number_whole(1);
    if (!number_take(&text, share))
        return false;
    text = span_skip_spaces(text);
    if (span_is(text, "%")) {
        divisor = number_whole(PERCENT);
    } else if (text.length) {
        const bool divides = text.start[0] == '/';
        text = span_skip_spaces(span_after(text, 1));
        if (!divides || !number_take(&text, &divisor) || text.length || divisor.value == 0)
            return false;
    }
    *share = number_divide(*share, divisor);
    return true;
}

static span spell_share(correction *fix, number share, span list)
{
    const bool in_decimals =
        memchr(list.start, '.', list.length) && !memchr(list.start, '%', list.length);
    if (share.bottom && THOUSAND % share.bottom != 0 && share.bottom < THOUSAND)
        return correction_print(fix, "%d/%d", (int)share.top, (int)share.bottom);
    return in_decimals ? correction_print(fix, "%.10g", share.value)
                       : correction_print(fix, "%.10g%%", PERCENT * share.value);
}

/* Makes the items' shares add up to `total`. They keep their proportions, if those can be read. */
static void scale(correction *fix, span_list *items, number total, span list)
{
    number sum = number_whole(0);
    number share = sum;
    bool is_read = true;
    for (size_t i = 0; is_read && i < items->count; i++) {
        is_read = read_share(item_share(items->items[i]), &share);
        sum = number_add(sum, share);
    }
    is_read &= sum.value > 0;
    for (span *item = items->items; item < items->items + items->count; item++) {
        share = is_read && read_share(item_share(*item), &share)
                    ? number_divide(share, sum)
                    : number_ratio(1, (wide_integer)items->count);
        const span spelt = spell_share(fix, number_multiply(share, total), list);
        *item = correction_print(fix, "%.*s: %s", WHOLE(span_path(*item)), spelt.start);
    }
}

/* ---- Changing ---- */

static span_list split(correction *fix, span list, const span_list *dropped)
{
    span_list items = {0};
    for (size_t next = 0; list.length;) {
        const span item = items_take(&list);
        if (next < dropped->count && dropped->items[next].start == item.start)
            next++;
        else if (item.length)
            fix->lacks_memory |= !ARRAY_PUSH(items, item);
    }
    return items;
}

/* Frees the items. */
static span join(correction *fix, span_list *items)
{
    size_t size = 1;
    for (size_t i = 0; i < items->count; i++)
        size += items->items[i].length + strlen(", ");
    char *text = ARENA_NEW(&fix->memory, char, size), *end = text;
    fix->lacks_memory |= !text;
    for (size_t i = 0; text && i < items->count; i++)
        end = mempcpy(stpcpy(end, i ? ", " : ""), items->items[i].start, items->items[i].length);
    free(items->items);
    return text ? span_between(text, end) : span_of("");
}

static bool has_shares(const throng_key_def *key, span list)
{
    return key->type == THRONG_KEY_SHARES && memchr(list.start, ':', list.length);
}

span stops_add(correction *fix, const throng_key_def *key, span list, span name, bool weighs)
{
    span_list items = split(fix, list, &(span_list){0});
    if (items.count && (has_shares(key, list) || (weighs && items.count == 1))) {
        const wide_integer count = (wide_integer)items.count;
        scale(fix, &items, number_ratio(count, count + 1), list);
        name = correction_print(fix, "%.*s: %s", WHOLE(name),
                                spell_share(fix, number_ratio(1, count + 1), list).start);
    }
    fix->lacks_memory |= !ARRAY_PUSH(items, name);
    return join(fix, &items);
}

span stops_drop(correction *fix, const throng_key_def *key, span list, const span_list *dropped)
{
    span_list items = split(fix, list, dropped);
    if (has_shares(key, list) && items.count == 1)
        items.items[0] = span_path(items.items[0]);
    else if (has_shares(key, list) && items.count)
        scale(fix, &items, number_whole(1), list);
    return join(fix, &items);
}

static span with_share(correction *fix, span name, span share)
{
    return share.length ? correction_print(fix, "%.*s: %.*s", WHOLE(name), WHOLE(share)) : name;
}

/* Stops without a share get `implied`, which may be empty. */
static span rewrite(correction *fix, span list, span stop, bool stays, span share, span implied)
{
    span_list items = {0};
    for (stop_item item; stops_take(&list, &item);) {
        if (!names_alike(item.name, stop)) {
            const span kept = item.share.length ? item.whole : with_share(fix, item.whole, implied);
            fix->lacks_memory |= !ARRAY_PUSH(items, kept);
        } else if (stays) {
            fix->lacks_memory |= !ARRAY_PUSH(items, with_share(fix, item.name, share));
            stays = false;
        }
    }
    if (stays)
        fix->lacks_memory |= !ARRAY_PUSH(items, with_share(fix, stop, share));
    return join(fix, &items);
}

span stops_set_share(correction *fix, stop_list list, span stop, span share)
{
    const span none = span_of("");
    const survey found = survey_of(list.text, stop);
    share = span_trim(share);
    if (!share.length || span_is(share, "0"))
        return rewrite(fix, list.text, stop, false, none, none);
    const bool is_alone = found.count == (found.rank > 0) && span_is(share, "1");
    if (is_alone || (list.has_rule && !found.is_weighted))
        return rewrite(fix, list.text, stop, true, none, none);
    share_text room;
    return rewrite(fix, list.text, stop, true, share,
                   found.is_weighted ? none : equal_share(found.count, &room));
}
