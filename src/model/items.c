/* Splits a value into the items between its commas. */
#include "model/items.h"

/* As items_take, with the item's spaces. */
static span take_untrimmed(span *list)
{
    size_t length = 0;
    for (size_t depth = 0; length < list->length; length++) {
        const char byte = list->start[length];
        if (byte == ',' && !depth)
            break;
        depth += byte == '(';
        depth -= byte == ')' && depth;
    }
    const span item = {list->start, length};
    *list = span_after(*list, length + (length < list->length));
    return item;
}

span items_take(span *list)
{
    return span_trim(take_untrimmed(list));
}

size_t items_count(span list, comma_habits *commas)
{
    size_t count = 0;
    for (span rest = list; rest.length; count++) {
        const span item = take_untrimmed(&rest);
        if (rest.length)
            commas_note(commas, list, span_end(item));
    }
    return count;
}

bool items_refuse_commas(const throng_section *section, const setting *given,
                         const comma_habits *commas)
{
    throng_error cause = {0};
    commas_refuse(commas, true, &cause);
    return section_blame(section, given->key->name, &cause);
}

bool items_are_whole(const throng_section *section, const setting *given)
{
    return !given->cut_by_semicolon ||
           throng_section_error(section, given->key->name,
                                "the ; after \"%.*s\" would make the rest of the line a comment\n"
                                "  separate a list with commas, and put a space before a comment",
                                SHOWN(given->value));
}
