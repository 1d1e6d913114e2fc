/* What a careful process needs besides: a lane of its own, and C++'s exceptions and destructors. */
#include "kernel/process.h"

#include <unwind.h>

/* As the C++ ABI lays it out for each thread. */
struct __cxa_eh_globals { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    void *caught;
    unsigned uncaught;
};

/* What a careful process keeps beside its stack. It may meet another lane at each step, so its
 * `self` is a lane of its own, which stands in for that one. */
typedef struct {
    struct _Unwind_Exception end;
    struct __cxa_eh_globals exceptions;
    throng_agent self;
} luggage;

const size_t process_luggage_size = sizeof(luggage);

static luggage *luggage_of(const process *own)
{
    return (luggage *)own->stack->extra;
}

static _Unwind_Reason_Code pass_frame(int version, _Unwind_Action actions,
                                      _Unwind_Exception_Class language,
                                      struct _Unwind_Exception *exception,
                                      struct _Unwind_Context *frame, void *self)
{
    (void)version, (void)language, (void)exception, (void)frame;
    if (actions & _UA_END_OF_STACK)
        process_leave_stack(self);
    return _URC_NO_REASON;
}

static void refuse_catching(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception)
{
    (void)reason;
    throng_agent *self = &((luggage *)exception)->self;
    lane_refuse(self, "catches its own end with catch (...)\n  end that handler with `throw;`");
    process_leave_stack(self);
}

void process_unwind(throng_agent *self, process *own)
{
    struct _Unwind_Exception *end = &luggage_of(own)->end;
    *end = (struct _Unwind_Exception){.exception_cleanup = refuse_catching};
    _Unwind_ForcedUnwind(end, pass_frame, self);
}

static void swap_exceptions(const throng_process_def *def, luggage *kept)
{
    if (!def->exceptions)
        return;
    struct __cxa_eh_globals *of_thread = def->exceptions();
    const struct __cxa_eh_globals other = *of_thread;
    *of_thread = kept->exceptions;
    kept->exceptions = other;
}

throng_wait process_run_with_care(throng_agent *lane, record *agent, throng_outcome outcome)
{
    process *own = process_of(agent);
    luggage *kept = luggage_of(own);
    const throng_process_def *def = &agent->kind->process->def;
    kept->self = *lane;
    swap_exceptions(def, kept);
    const throng_wait wait = process_run(&kept->self, agent, outcome);
    swap_exceptions(def, kept);
    lane_take_over(lane, &kept->self);
    return wait;
}

/* False after failing the run. */
static bool find_stack(throng_agent *lane, process *own)
{
    own->stack = stack_take(lane->sim, own->stacks);
    if (own->stack)
        luggage_of(own)->exceptions = (struct __cxa_eh_globals){0};
    return own->stack;
}

throng_wait process_step_with_care(throng_agent *lane)
{
    record *agent = lane->current;
    process *own = process_of(agent);
    for (;;) {
        const throng_outcome outcome = process_end_wait(lane, agent);
        if (!own->stack && outcome == THRONG_REFUSED)
            return process_finish(lane, agent);
        if (!own->stack && !find_stack(lane, own))
            return throng_kept();
        throng_wait wait = process_run_with_care(lane, agent, outcome);
        if (wait.until == WAIT_END)
            return process_finish(lane, agent);
        if (wait.until != WAIT_KEPT)
            wait = process_begin_wait(lane, agent, wait);
        if (wait.until != WAIT_GO_ON)
            return wait;
    }
}
