/* Two threads, since the one that reads must wait while the inbox is full. */
#include "cli/debug_input.h"

#include "base/shortage.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

static sigset_t stopping_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

void debug_input_block_signals(void)
{
    const sigset_t signals = stopping_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

/* As `read`, but the end of the session is the end of the file. */
static ssize_t read_until_closing(const debug_input *input, int file, void *bytes, size_t size)
{
    struct pollfd both[] = {{input->closing, POLLIN, 0}, {file, POLLIN, 0}};
    while (poll(both, COUNT_OF(both), -1) < 0)
        continue;
    return both[0].revents ? 0 : read(file, bytes, size);
}

static ssize_t read_input(void *input, char *bytes, size_t size)
{
    return read_until_closing(input, STDIN_FILENO, bytes, size);
}

static bool give_up(debug_input *input)
{
    input->lacked_memory = true;
    debugger_halt(input->session, true);
    return false;
}

static bool post(debug_input *input, const char *line)
{
    for (errno = 0; !debugger_post(input->session, line); errno = 0) {
        if (errno == ENOMEM)
            return give_up(input);
        if (!debugger_await_room(input->session))
            return false;
    }
    return true;
}

/* A line that is too long is posted as far as shows that, and so is refused. */
static void *read_commands(void *argument)
{
    debug_input *input = argument;
    FILE *file = fopencookie(input, "r", (cookie_io_functions_t){.read = read_input});
    char line[LONGEST_COMMAND + 2];
    size_t length = 0;
    for (int byte = 0; file && byte != EOF;) {
        byte = getc(file);
        if (byte != EOF && byte != '\n') {
            line[length] = (char)(byte ? byte : 0xFF);
            length += length <= LONGEST_COMMAND;
            continue;
        }
        line[length] = '\0';
        if ((length || byte != EOF) && !post(input, line))
            break;
        length = 0;
    }
    if (file)
        fclose(file);
    else
        give_up(input);
    if (input->quits_at_end)
        post(input, "quit");
    return NULL;
}

static void *listen_for_signals(void *argument)
{
    debug_input *input = argument;
    const sigset_t signals = stopping_signals();
    const int file = signalfd(-1, &signals, SFD_CLOEXEC);
    for (struct signalfd_siginfo heard;
         read_until_closing(input, file, &heard, sizeof heard) > 0;) {
        const bool ends = heard.ssi_signo != SIGINT || !input->interactive;
        if (ends)
            atomic_store(&input->killed, true);
        debugger_halt(input->session, ends);
    }
    close(file);
    return NULL;
}

bool debug_input_start(debug_input *input, throng_error *error)
{
    input->closing = eventfd(0, EFD_CLOEXEC);
    input->listens = input->closing >= 0 &&
                     pthread_create(&input->listener, NULL, listen_for_signals, input) == 0;
    input->reads =
        input->listens && pthread_create(&input->reader, NULL, read_commands, input) == 0;
    return input->reads || throng_error_set(error, THRONG_SYSTEM_FAILURE,
                                            "throng: out of threads or files for the debugger\n"
                                            "  raise `ulimit -u`, `-v` and `-n`");
}

void debug_input_stop(debug_input *input, throng_error *error)
{
    eventfd_write(input->closing, 1);
    if (input->reads)
        pthread_join(input->reader, NULL);
    if (input->listens)
        pthread_join(input->listener, NULL);
    close(input->closing);
    if (input->lacked_memory)
        shortage_refuse(error);
}
