/* Lists the fields of a model and the sea's food, for whoever writes them out. */
#include "ecology/dilemma.h"
#include "ecology/field.h"
#include "ecology/field_set.h"
#include "ecology/sea.h"
#include "throng/fields.h"

#include <math.h>

/* Each [field], then a [dilemma], then the first [salps], which stands for the food; or NULL. */
static const throng_section *section_at(const throng_model *model, size_t index)
{
    const throng_section *any = throng_model_section(model, 0);
    const throng_section *section = throng_section_first(any, field_kind.name);
    const throng_section *game = throng_section_first(any, dilemma_kind.name);

    for (; section && index > 0; index--)
        section = throng_section_next(section);
    if (!section && game && index-- == 0)
        return game;
    return section || index > 0 ? section : throng_section_first(any, "salps");
}

bool throng_field_describe(const throng_model *model, size_t index, throng_field_info *info)
{
    const throng_section *section = section_at(model, index);
    if (!section)
        return false;
    const numeric_field *numbers = numeric_field_of(section);
    const char *name = throng_section_name(section);

    if (numbers)
        *info = (throng_field_info){name, numbers->keys.unit, name};
    else if (throng_section_kind_of(section) == &field_kind)
        *info = (throng_field_info){name, NULL, "1 where it is ripe, and else 0"};
    else if (throng_section_kind_of(section) == &dilemma_kind)
        *info = (throng_field_info){name, NULL, "1 for a defector, and 0 for a cooperator"};
    else
        *info = (throng_field_info){"food", "ug", "carbon in the food of a location"};
    return true;
}

void throng_field_read(const throng_model *model, size_t index, throng_agent *self, double *values)
{
    const throng_section *section = section_at(model, index);
    const throng_grid *grid = throng_grid_of(section);
    const numeric_field *numbers = numeric_field_of(section);
    const bool is_game = throng_section_kind_of(section) == &dilemma_kind;
    const salp_sea *sea =
        is_game || throng_section_kind_of(section) == &field_kind ? NULL : sea_of(section);

    for (size_t i = 0; i < throng_grid_extent(grid)->locations; i++) {
        const throng_place place = throng_grid_place(grid, i);
        if (!throng_grid_is_water(grid, place))
            values[i] = NAN;
        else if (numbers)
            values[i] = numbers->values[i];
        else if (is_game)
            values[i] = dilemma_stance(throng_section_object(section), i).now == DEFECT;
        else if (sea)
            values[i] = (double)throng_stock_get(&sea->food[i]) / THOUSAND;
        else
            values[i] = field_is_ripe(self, throng_section_object(section), place);
    }
}
