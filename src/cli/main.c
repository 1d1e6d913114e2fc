/* The program: reads the command line and hands it to a command. */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/signals.h"

int main(int argc, char **argv)
{
    signals_install();

    options given;
    throng_error error = {0};
    const int status =
        options_parse(&given, argc, argv, &error) ? given.action(&given) : output_error(&error);
    options_free(&given);
    return status;
}
