/* The frame of `explore` and `variance`. */
#include "cli/output.h"
#include "cli/plan.h"
#include "cli/signals.h"

int plan_examine(const options *given, int (*examine)(const run_plan *plan))
{
    run_plan plan;
    throng_error error = {0};
    int status = THRONG_OK;
    if (plan_make(&plan, given, &error)) {
        plan_print_warnings(&plan, USUAL_WARNINGS);
        signals_aim(plan.sim);
        status = examine(&plan);
        signals_aim(NULL);
    } else {
        status = output_error(&error);
    }
    plan_free(&plan);
    return status;
}
