/* The section kinds that come with throng, in the order in which they are built. */
#include "ecology/current.h"
#include "ecology/dilemma.h"
#include "ecology/salp_kinds.h"
#include "ecology/species.h"
#include "throng/classics.h"
#include "throng/network.h"
#include "throng/series.h"
#include "throng/signals.h"

const throng_section_kind *const *throng_builtin_kinds(void)
{
    /* clang-format off */
    static const throng_section_kind *const kinds[] = {
        /* The network. Sinks come last, when all routes are known. */
        &throng_source_kind,
        &throng_buffer_kind,
        &throng_server_kind,
        &throng_queue_kind,
        &throng_branch_kind,
        &throng_resource_kind,
        &throng_seize_kind,
        &throng_release_kind,
        &throng_gate_kind,
        &throng_pack_kind,
        &throng_unpack_kind,
        &throng_split_kind,
        &throng_join_kind,
        &throng_path_kind, /* after all that can lead to one */
        &throng_streets_kind,
        &throng_sink_kind,
        &throng_timer_kind,
        &throng_label_kind,
        &throng_picture_kind,
        /* Tables of times, which formulas of any kind may read. */
        &throng_series_kind,
        /* Signals and fluids. */
        &throng_signal_kind,
        &throng_integrator_kind,
        &throng_derivative_kind,
        &throng_delay_kind,
        &throng_sample_kind,
        &throng_wave_kind,
        &throng_table_kind,
        &throng_pid_kind,
        &throng_relay_kind,
        &throng_breakpoint_kind,
        &throng_tank_kind,
        &throng_pipe_kind,
        &throng_valve_kind,
        &throng_pump_kind,
        /* The grid, and its inhabitants. */
        &throng_grid_kind,
        &current_kind,
        &throng_salps_kind,
        &throng_vibilia_kind,
        &throng_sea_kind,
        &field_kind,
        &species_kind,
        &stage_kind,
        &dilemma_kind,
        /* The classic problems. */
        &throng_philosophers_kind,
        &throng_bounded_buffer_kind,
        &throng_readers_writers_kind,
        NULL};
    /* clang-format on */
    return kinds;
}
