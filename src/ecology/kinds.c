/* The section kinds that come with throng, in the order in which they are built. */
#include "ecology/salp_kinds.h"
#include "ecology/species.h"
#include "throng/network.h"

const throng_section_kind *const *throng_builtin_kinds(void)
{
    static const throng_section_kind *const kinds[] = {&throng_source_kind,
                                                       &throng_queue_kind,
                                                       &throng_sink_kind, // the network
                                                       &throng_grid_kind,
                                                       &throng_salps_kind,
                                                       &throng_vibilia_kind, // the grid, and its
                                                       &throng_sea_kind,
                                                       &field_kind,
                                                       &species_kind, // inhabitants
                                                       NULL};
    return kinds;
}
