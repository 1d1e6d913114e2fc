/* Causal block diagrams and fluids: their section kinds, and the structure of a model's diagram. */
#ifndef THRONG_SIGNALS_H
#define THRONG_SIGNALS_H

#include "throng/equations.h"

THRONG_BEGIN_API

extern const throng_section_kind throng_signal_kind, throng_integrator_kind, throng_derivative_kind,
    throng_delay_kind, throng_sample_kind, throng_wave_kind, throng_table_kind, throng_pid_kind,
    throng_relay_kind, throng_breakpoint_kind;
extern const throng_section_kind throng_tank_kind, throng_pipe_kind, throng_valve_kind,
    throng_pump_kind;

/* ---- The structure, from any thread once the model has loaded ----
 *
 * A model whose algebraic loop cannot be solved still loads. It fails when it is reviewed or run,
 * and its blocks have no values. */

#define THRONG_NO_BLOCK SIZE_MAX

typedef struct {
    const throng_section *section; /* which has its name and its kind */
    bool is_placed;
    throng_point position;
    const char *metric;          /* its chief one, such as "value", "level" or "flow" */
    char unit[THRONG_UNIT_SIZE]; /* of that; empty for a pure number */
    bool is_faulty;              /* it is in a loop that cannot be solved, or became singular */
    double height;               /* of a tank, in metres, or INFINITY; else 0 */
} throng_block_info;

/* A formula's reading of a metric, or a fluid's way from one block to the next. */
typedef struct {
    const throng_section *from, *to; /* `from` is NULL for a metric that has no section */
    size_t from_block, to_block;     /* THRONG_NO_BLOCK for another section, such as a queue */
    const char *key;                 /* of `to`, whose formula reads; NULL for a fluid */
    throng_metric metric;            /* what it reads; not for a fluid or a series */
} throng_link;

/* Count up from 0 until they return false or NULL. A formula that names a metric twice has two
 * links. Formulas outside the diagram that read signals have links too. */
bool throng_block_describe(const throng_sim *sim, size_t index, throng_block_info *info);
const throng_link *throng_link_at(const throng_sim *sim, size_t index);

THRONG_END_API

#endif
