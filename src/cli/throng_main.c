/* The whole program: reads the command line and hands it to a command. */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/process_reset.h"
#include "cli/signals.h"
#include "experiment/kind_registry.h"
#include "throng/plugin.h"

int throng_main(int argc, char **argv, const throng_section_kind *const *kinds)
{
    process_reset();
    signals_install();

    throng_error error = {0};
    if (!registry_add_program(kinds, &error))
        return output_error(&error);
    options given;
    const int status =
        options_parse(&given, argc, argv, &error) ? given.action(&given) : output_error(&error);
    options_free(&given);
    return status;
}
