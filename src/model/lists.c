/* Values that list sections, each with a number or without. */
#include "model/lists.h"

#include "model/items.h"
#include "model/keys.h"
#include "model/targets.h"

#include <math.h>
#include <string.h>

/* Thirds written to six places add up to within this. */
static const double SHARE_TOLERANCE = 1.5e-6;

typedef struct {
    throng_share *items;
    size_t count;
    size_t numbered;
    span unnumbered; /* the last name that has no number */
} listing;

static bool read_item(const throng_section *section, const setting *given, span item, listing *list)
{
    const char *colon = memchr(item.start, ':', item.length);
    const span name = span_trim(colon ? span_between(item.start, colon) : item);
    if (!name.length || span_path(name).length != name.length)
        return throng_section_error(section, given->key->name,
                                    "\"%.*s\" is not a name, or a name with its number\n"
                                    "  write one name, or a list such as `left, right` or `%s`",
                                    SHOWN(item),
                                    given->key->type == THRONG_KEY_LIST ? "left: 2, right"
                                                                        : "left: 0.3, right: 0.7");
    throng_share *share = &list->items[list->count++];
    if (!target_of_value(section, given, name, &share->target))
        return false;
    number value = number_whole(1);
    if (!colon)
        list->unnumbered = name;
    else if (!setting_read_number(section, given, span_between(colon + 1, span_end(item)), &value))
        return false;
    list->numbered += colon != NULL;
    share->share = value.value;
    return true;
}

static bool read_items(const throng_section *section, const setting *given, listing *list)
{
    comma_habits commas = {0};
    span rest = given->value;
    const size_t count = items_count(rest, &commas);
    if (!items_are_whole(section, given))
        return false;
    if (commas.suspect.length)
        return items_refuse_commas(section, given, &commas);
    list->items = ARENA_NEW(&section->model->memory, throng_share, count);
    if (!list->items)
        return model_out_of_memory(section->model);
    while (list->count < count)
        if (!read_item(section, given, items_take(&rest), list))
            return false;
    return true;
}

static throng_shares shares_of(const listing *list)
{
    return (throng_shares){list->items, list->count, .weighted = list->numbered > 0};
}

bool list_read(const throng_section *section, const setting *given, throng_shares *field)
{
    listing list = {0};
    if (!read_items(section, given, &list))
        return false;
    *field = shares_of(&list);
    return true;
}

bool list_read_shares(const throng_section *section, const setting *given, throng_shares *field)
{
    const char *key = given->key->name;
    listing list = {0};
    if (!read_items(section, given, &list))
        return false;
    if (list.numbered && list.unnumbered.length)
        return throng_section_error(section, key,
                                    "\"%.*s\" has no share, while others have\n"
                                    "  give each name its share, as in `left: 0.3, right: 0.7`",
                                    SHOWN(list.unnumbered));
    double sum = 0;
    for (size_t i = 0; i < list.count; i++) {
        throng_section *target = list.items[i].target;
        if (list.items[i].share < 0)
            return throng_section_error(
                section, key, "the share of %s is negative\n  give one from 0 to 1", target->name);
        if (target->listed_in == list.items)
            return throng_section_error(section, key, "%s is listed twice\n  list it once",
                                        section_title_of(target).text);
        target->listed_in = list.items;
        sum += list.items[i].share;
    }
    if (list.numbered && fabs(sum - 1) > SHARE_TOLERANCE)
        return throng_section_error(section, key,
                                    "the shares add up to %.9g, not 1\n"
                                    "  make them add up to 1; a share may be written 30%% or 1/3",
                                    sum);
    for (size_t i = 0; i < list.count; i++)
        list.items[i].share /= sum;
    *field = shares_of(&list);
    return true;
}
