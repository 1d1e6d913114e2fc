/* Messages, and the check that standard output arrived. */
#include "cli/output.h"

#include "screen/page.h"

#include <errno.h>
#include <stdio.h>

void output_message(const char *prefix, const char *message)
{
    char safe[THRONG_MESSAGE_SIZE];
    snprintf(safe, sizeof safe, "%s", message);
    page_make_safe(safe, true);
    fprintf(stderr, "%s%s\n", prefix, safe);
}

int output_error(const throng_error *error)
{
    output_message("", error->message);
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
