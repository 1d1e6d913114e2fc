/* Any text as a debugger's commands. */
#include "debug/commands.h"

#include <stdlib.h>
#include <string.h>

enum { PATIENCE = 3000 };

static const char MODEL[] =
    "[run]\nuntil = 9\nmax_agents = 500\n[source in]\ninterval = 0.5\nto = desk\n"
    "[queue desk]\nservers = 2\nservice = 2\npatience = 1\nto = out\n[sink out]\n"
    "[grid]\nwidth = 3\nheight = 3\n[species ants]\ncount = 3\n"
    "[integrator x]\ninput = 1 cm/s\nunit = cm\n";

/* A command may ask for an endless run, as a user may, and is then halted. */
static bool halts(void *context, bool runs_free)
{
    (void)runs_free;
    int *asked = context;
    return ++*asked > PATIENCE;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const throng_load_options load = {throng_builtin_kinds(), THRONG_FIBERS, .workers = 1};
    throng_model *model =
        throng_model_parse("fuzz.ini", MODEL, strlen(MODEL), &load, &(throng_error){0});
    int asked = 0;
    navigator nav;
    if (!navigator_open(&nav, &(debug_subject){model, .load = load},
                        (navigator_client){halts, .context = &asked}, &(throng_error){0}))
        abort();
    char *text = strndup((const char *)bytes, size);
    FILE *out = fopen("/dev/null", "we");
    for (char *rest = text, *line = NULL; (line = strsep(&rest, "\n"));) {
        if (strcasestr(line, "grid")) /* a user may ask for a vast one, too */
            continue;
        throng_error error = {0};
        if (command_carry_out(&nav, line, out, &error) == (error.status != THRONG_OK))
            abort();
        throng_set_pace(nav.exec->sim, 0);
    }
    fclose(out);
    free(text);
    navigator_close(&nav);
    throng_model_destroy(model);
    return 0;
}
