/* Messages, and the check that standard output arrived. */
#include "cli/output.h"

#include <errno.h>
#include <stdio.h>

int output_error(const throng_error *error)
{
    fprintf(stderr, "%s\n", error->message);
    return (int)error->status;
}

int output_finish(bool complete)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        const bool unread = errno == EPIPE;
        fprintf(stderr, "throng: cannot write to standard output: %m\n  %s\n",
                unread ? "the program that was reading it stopped early"
                       : "make room on the disk, or send the output elsewhere");
        return THRONG_SYSTEM_FAILURE;
    }
    if (!complete) {
        fputs("throng: out of memory, so the output is incomplete\n"
              "  free some memory, or raise `ulimit -v`\n",
              stderr);
        return THRONG_SYSTEM_FAILURE;
    }
    return THRONG_OK;
}
