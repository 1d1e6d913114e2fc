/* Shares are reckoned as exact fractions, and written in the way that the list already has. */
#include "editor/shares.h"

#include "model/items.h"

#include <stdlib.h>
#include <string.h>

enum { PERCENT = 100, THOUSAND = 1000 };

span item_share(span item)
{
    const char *colon = memchr(item.start, ':', item.length);
    return span_skip_spaces(span_between(colon ? colon + 1 : span_end(item), span_end(item)));
}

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

static span join(correction *fix, const span_list *items)
{
    size_t size = 1;
    for (size_t i = 0; i < items->count; i++)
        size += items->items[i].length + strlen(", ");
    char *text = ARENA_NEW(&fix->memory, char, size);
    fix->starved |= !text;
    if (!text)
        return span_of("");
    char *end = text;
    for (size_t i = 0; i < items->count; i++)
        end = mempcpy(stpcpy(end, i ? ", " : ""), items->items[i].start, items->items[i].length);
    return span_between(text, end);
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

static span_list split(correction *fix, span list, const span_list *dropped)
{
    span_list items = {0};
    for (size_t next = 0; list.length;) {
        const span item = items_take(&list);
        if (next < dropped->count && dropped->items[next].start == item.start)
            next++;
        else if (item.length)
            fix->starved |= !ARRAY_PUSH(items, item);
    }
    return items;
}

static bool has_shares(const throng_key_def *key, span list)
{
    return key->type == THRONG_KEY_SHARES && memchr(list.start, ':', list.length);
}

span list_with(correction *fix, const throng_key_def *key, span list, span name, bool weighs)
{
    span_list items = split(fix, list, &(span_list){0});
    if (items.count && (has_shares(key, list) || (weighs && items.count == 1))) {
        const wide_integer count = (wide_integer)items.count;
        scale(fix, &items, number_ratio(count, count + 1), list);
        name = correction_print(fix, "%.*s: %s", WHOLE(name),
                                spell_share(fix, number_ratio(1, count + 1), list).start);
    }
    fix->starved |= !ARRAY_PUSH(items, name);
    list = join(fix, &items);
    free(items.items);
    return list;
}

span list_without(correction *fix, const throng_key_def *key, span list, const span_list *dropped)
{
    span_list items = split(fix, list, dropped);
    if (has_shares(key, list) && items.count == 1)
        items.items[0] = span_path(items.items[0]);
    else if (has_shares(key, list) && items.count)
        scale(fix, &items, number_whole(1), list);
    list = join(fix, &items);
    free(items.items);
    return list;
}
