/* `throng check`: all that `run` does before it runs, with every warning. */
#include "cli/commands.h"
#include "cli/figure.h"
#include "cli/output.h"
#include "cli/plan.h"
#include "experiment/json.h"
#include "experiment/kind_registry.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NAMES = 12 };

static void list_sections(const throng_section *first)
{
    const throng_section_kind *kind = throng_section_kind_of(first);
    printf("  [%s]", kind->name);
    size_t count = 0;
    for (const throng_section *section = first; section; section = throng_section_next(section)) {
        const char *name = throng_section_name(section);
        if (count++ < MAX_NAMES && strcmp(name, kind->name) != 0)
            printf("%s %s", section == first ? "" : ",", name);
    }
    if (count > MAX_NAMES)
        printf(" and %s more", figure_of((double)(count - MAX_NAMES)).text);
    putchar('\n');
}

static void print_contents(const throng_model *model)
{
    const throng_section *any = throng_model_section(model, 0);
    for (const throng_section_kind *const *kind = registry_kinds(); *kind; kind++) {
        const throng_section *first = throng_section_first(any, (*kind)->name);
        if (first)
            list_sections(first);
    }
    if (throng_section_first(any, throng_subnet_kind.name))
        list_sections(throng_section_first(any, throng_subnet_kind.name));
}

static int report(const run_plan *plan)
{
    plan_print_warnings(plan, SIZE_MAX);
    if (plan->given->json)
        return output_finish(json_print_review(stdout, plan->model));

    const size_t warnings = throng_model_warning_count(plan->model);
    printf("%s is valid", plan->given->operand ? plan->given->operand : plan->given->restore);
    if (warnings)
        printf(", with %zu warning%s", warnings, warnings == 1 ? "" : "s");
    puts(":");
    print_contents(plan->model);
    return output_finish(true);
}

int command_check(const options *given)
{
    run_plan plan;
    throng_error error = {0};
    const int status = plan_make(&plan, given, &error) && plan_restore(&plan, &error)
                           ? report(&plan)
                           : output_error(&error);
    plan_free(&plan);
    return status;
}
