/* `throng check`: all that `run` does before it runs, and the kinds' own reviews. */
#include "cli/commands.h"
#include "cli/figure.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/plan.h"

#include <stdio.h>

static void print_contents(const throng_model *model)
{
    const throng_section *any = throng_model_section(model, 0);
    const char *joint = ": ";
    for (const throng_section_kind *const *kind = throng_builtin_kinds(); *kind; kind++) {
        size_t count = 0;
        for (const throng_section *section = throng_section_first(any, (*kind)->name); section;
             section = throng_section_next(section))
            count++;
        if (count) {
            printf("%s%s [%s]", joint, figure_of((double)count).text, (*kind)->name);
            joint = ", ";
        }
    }
}

static int report(const run_plan *plan)
{
    plan_print_warnings(plan);
    if (plan->given->json)
        return output_finish(json_print_review(plan->model));

    const size_t warnings = throng_model_warning_count(plan->model);
    printf("%s is valid", plan->given->operand);
    if (warnings)
        printf(", with %zu warning%s", warnings, warnings == 1 ? "" : "s");
    print_contents(plan->model);
    putchar('\n');
    return output_finish(true);
}

int command_check(const options *given)
{
    run_plan plan;
    throng_error error = {0};
    int status = THRONG_OK;
    if (!plan_make(&plan, given, &error))
        status = output_error(&error);
    else if (!throng_model_review(plan.model))
        status = output_error(throng_failure(plan.sim));
    else
        status = report(&plan);
    plan_free(&plan);
    return status;
}
