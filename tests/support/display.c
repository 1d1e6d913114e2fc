/* Xvfb picks a free display, and keeps its screen in a file, which is mapped here. */
#include "support/display.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 4096, POLL_MICROSECONDS = 20000 };
/* Of the XWD format: indices of big-endian words in its header, and the size of a colour after it.
 */
enum { XWD_HEADER_SIZE = 0, XWD_COLOURS = 19, XWD_COLOUR_SIZE = 12 };

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "cannot %s; `make deps` installs xvfb and xdotool\n", what);
    _exit(EXIT_FAILURE);
}

pid_t display_launch(const display *screen, const char *const *command, int out)
{
    const char *all[MAX_ARGUMENTS] = {"env", screen->variable, NO_MESSAGE_BUS};
    for (size_t i = 0; command[i] && i + 4 < MAX_ARGUMENTS; i++)
        all[i + 3] = command[i];
    const pid_t child = fork();
    require(child >= 0, "start a process");
    if (child > 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (out >= 0)
        dup2(out, STDOUT_FILENO);
    execvp(all[0], (char *const *)all);
    _exit(EXIT_FAILURE);
}

double processor_seconds(pid_t program)
{
    clockid_t clock = 0;
    struct timespec used;
    if (clock_getcpuclockid(program, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return NAN;
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

/* Up to the first line end, which is left out. */
static pid_t read_line_of(const display *screen, const char *const *command, xdotool_output *line)
{
    int ends[2];
    require(pipe2(ends, O_CLOEXEC) == 0, "make a pipe");
    const pid_t child = display_launch(screen, command, ends[1]);
    close(ends[1]);
    size_t length = 0;
    for (char byte = 0;
         length + 1 < sizeof line->text && read(ends[0], &byte, 1) == 1 && byte != '\n';)
        line->text[length++] = byte;
    line->text[length] = '\0';
    close(ends[0]);
    return child;
}

display display_open(int width, int height)
{
    display screen = {
        .variable = "DISPLAY=", .folder = "/tmp/throng-XXXXXX", .width = width, .height = height};
    require(mkdtemp(screen.folder), "make a folder");
    char size[32], path[64];
    snprintf(size, sizeof size, "%dx%dx24", width, height);
    xdotool_output number;
    screen.server = read_line_of(&screen,
                                 (const char *const[]){"Xvfb", "-displayfd", "1", "-screen", "0",
                                                       size, "-fbdir", screen.folder, "-nolisten",
                                                       "tcp", "-noreset", "-nocursor", NULL},
                                 &number);
    require(number.text[0], "start Xvfb");
    snprintf(screen.variable, sizeof screen.variable, "DISPLAY=:%.8s", number.text);

    snprintf(path, sizeof path, "%s/Xvfb_screen0", screen.folder);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    require(file >= 0, "open Xvfb's screen");
    screen.size = (size_t)lseek(file, 0, SEEK_END);
    screen.mapping = mmap(NULL, screen.size, PROT_READ, MAP_SHARED, file, 0);
    require(screen.mapping != MAP_FAILED, "map Xvfb's screen");
    close(file);
    const uint32_t *words = screen.mapping;
    screen.pixels =
        words + (ntohl(words[XWD_HEADER_SIZE]) + XWD_COLOUR_SIZE * ntohl(words[XWD_COLOURS])) /
                    sizeof *words;
    require(XDOTOOL(&screen, "getdisplaygeometry").text[0], "run xdotool");
    return screen;
}

void display_close(display *screen)
{
    munmap(screen->mapping, screen->size);
    kill(screen->server, SIGTERM);
    waitpid(screen->server, NULL, 0);
    rmdir(screen->folder);
}

xdotool_output display_drive(const display *screen, const char *const *arguments)
{
    const char *command[MAX_ARGUMENTS] = {"xdotool"};
    for (size_t i = 0; arguments[i] && i + 2 < MAX_ARGUMENTS; i++)
        command[i + 1] = arguments[i];
    xdotool_output line;
    waitpid(read_line_of(screen, command, &line), NULL, 0);
    return line;
}

void display_attach(display *screen)
{
    xdotool_output found;
    while (!(found = XDOTOOL(screen, "search", "--onlyvisible", "--name", " - throng$")).text[0])
        usleep(POLL_MICROSECONDS);
    snprintf(screen->window, sizeof screen->window, "%.31s", found.text);
    XDOTOOL(screen, "windowmove", screen->window, "0", "0", "mousemove", "2", "2", "windowfocus",
            "--sync", screen->window);
}

void display_await_title(const display *screen, const char *part)
{
    while (!strstr(XDOTOOL(screen, "getwindowname", screen->window).text, part))
        usleep(POLL_MICROSECONDS);
}

void display_point(const display *screen, int x, int y)
{
    char across[16], down[16];
    snprintf(across, sizeof across, "%d", x);
    snprintf(down, sizeof down, "%d", y);
    XDOTOOL(screen, "mousemove", across, down);
}

void display_click(const display *screen, int x, int y)
{
    display_point(screen, x, y);
    XDOTOOL(screen, "click", "1");
}

uint32_t display_pixel(const display *screen, int x, int y)
{
    return screen->pixels[y * screen->width + x] & 0xffffff;
}
