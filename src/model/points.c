/* Values that are points on the plan: `3, 4`, or `(0, 0), (10 m, 0)`. A point has two numbers, so a
 * decimal comma always shows as a third. */
#include "model/points.h"

#include "model/items.h"
#include "model/keys.h"
#include "model/last_unit.h"

#include <string.h>

span point_inside_brackets(span item)
{
    if (item.length < 2 || item.start[0] != '(' || span_end(item)[-1] != ')')
        return (span){item.start, 0};
    const span inside = {item.start + 1, item.length - 2};
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < inside.length && depth >= 0; i++)
        depth += (inside.start[i] == '(') - (inside.start[i] == ')');
    comma_habits commas = {0};
    return !depth && items_count(inside, &commas) > 1 ? inside : (span){item.start, 0};
}

static bool refuse_point(const throng_section *section, const setting *given, span text)
{
    return throng_section_error(section, given->key->name,
                                "\"%.*s\" is not a point\n"
                                "  write one as `3, 4`, and several as `(0, 0), (10, 4.5)`",
                                SHOWN(text));
}

static bool read_point(const throng_section *section, const setting *given, span pair,
                       throng_point *point)
{
    comma_habits commas = {0};
    if (items_count(pair, &commas) != 2)
        return commas.suspect.length && !memchr(pair.start, ')', pair.length)
                   ? items_refuse_commas(section, given, &commas)
                   : refuse_point(section, given, pair);
    number x = {0};
    number y = {0};
    const span across = items_take(&pair);
    const span down = items_take(&pair);
    if (!setting_read_number(section, given, across, &x) ||
        !setting_read_number(section, given, down, &y))
        return false;
    *point = (throng_point){x.value, y.value};
    unit_habits units = {0};
    last_unit_note(&units, section->model, across, x);
    last_unit_note(&units, section->model, down, y);
    throng_error cause = {0};
    return last_unit_is_clear(&units, &cause) || section_blame(section, given->key->name, &cause);
}

bool points_read(const throng_section *section, const setting *given, throng_points *field)
{
    if (!items_are_whole(section, given))
        return false;
    comma_habits commas = {0};
    span rest = given->value;
    const bool bracketed =
        point_inside_brackets(items_take(&(span){rest.start, rest.length})).length;
    const size_t count = bracketed ? items_count(rest, &commas) : 1;
    throng_point *points = ARENA_NEW(&section->model->memory, throng_point, count);
    if (!points)
        return model_out_of_memory(section->model);
    for (size_t i = 0; i < count; i++) {
        const span item = bracketed ? items_take(&rest) : rest;
        const span pair = bracketed ? point_inside_brackets(item) : item;
        if (!pair.length)
            return refuse_point(section, given, item);
        if (!read_point(section, given, pair, &points[i]))
            return false;
    }
    *field = (throng_points){.items = points, .count = count};
    return true;
}

bool points_shift(throng_model *model, throng_point by, throng_points *field)
{
    if (!field->count || (by.x == 0 && by.y == 0))
        return true;
    throng_point *points = ARENA_NEW(&model->memory, throng_point, field->count);
    if (!points)
        return model_out_of_memory(model);
    for (size_t i = 0; i < field->count; i++)
        points[i] = (throng_point){field->items[i].x + by.x, field->items[i].y + by.y};
    field->items = points;
    return true;
}
