/* Closed streams, an ignored signal and a foreign locale each spoil results without an error. */
#include "cli/process_reset.h"

#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

/* A file would get the number of a closed stream, and then all that is printed. What takes the
 * number is open the wrong way round, so using the stream still fails. */
static void plug_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void process_reset(void)
{
    plug_closed_streams();
    /* While it is ignored, waitpid cannot tell how a child ended. */
    signal(SIGCHLD, SIG_DFL);
    setlocale(LC_NUMERIC, "C"); /* NOLINT(concurrency-mt-unsafe): there is one thread */
}
