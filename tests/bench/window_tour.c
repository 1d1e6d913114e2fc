/* Takes the real window through some steps, on an X server of its own, and measures each.
 *
 * usage: window_tour PREFIX THRONG-COMMAND... <STEPS
 * A step is a line with a name, and then a command of xdotool. For the opening and for each step it
 * prints the name, the processor seconds that the program used until it was idle again, and its
 * peak memory in MiB; and it saves the screen as PREFIX-NAME.png. */
#include "support/display.h"

#include <cairo.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 1600, HEIGHT = 1020, MAX_WORDS = 64, LINE_SIZE = 512 };
/* A program is idle once it uses under a hundredth of a core for a glance. */
enum { GLANCE_MICROSECONDS = 400000, MOST_GLANCES = 50 };

typedef struct {
    display screen;
    pid_t program;
    const char *prefix;
    double used; /* processor seconds, when the last step ended */
} tour;

static double seconds_once_idle(pid_t program)
{
    double used = processor_seconds(program), before = -1;
    for (int i = 0; i < MOST_GLANCES && used - before > 1e-8 * GLANCE_MICROSECONDS; i++) {
        usleep(GLANCE_MICROSECONDS);
        before = used;
        used = processor_seconds(program);
    }
    return used;
}

static long peak_mebibytes(pid_t program)
{
    static const char label[] = "VmHWM:";
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "/proc/%d/status", program);
    FILE *status = fopen(line, "re");
    long kibibytes = 0;
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, label, strlen(label)) == 0)
            kibibytes = strtol(line + strlen(label), NULL, 10);
    if (status)
        fclose(status);
    return kibibytes / 1024;
}

static void save_screen(const tour *it, const char *step)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s-%s.png", it->prefix, step);
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (unsigned char *)it->screen.pixels, CAIRO_FORMAT_RGB24, WIDTH, HEIGHT, 4 * WIDTH);
    cairo_surface_write_to_png(image, path);
    cairo_surface_destroy(image);
}

/* False if the program has ended. */
static bool end_step(tour *it, const char *step)
{
    const double used = seconds_once_idle(it->program);
    printf("%s %.3f %ld\n", step, used - it->used, peak_mebibytes(it->program));
    fflush(stdout);
    it->used = used;
    save_screen(it, step);
    return waitpid(it->program, NULL, WNOHANG) == 0;
}

static bool take_step(tour *it, char *line)
{
    const char *words[MAX_WORDS] = {0};
    char *rest = NULL;
    for (size_t i = 0; i + 1 < MAX_WORDS; i++)
        words[i] = strtok_r(i ? NULL : line, " \n", &rest);
    display_drive(&it->screen, words + 1);
    return end_step(it, words[0]);
}

int main(int count, char **words)
{
    if (count < 3) {
        fputs("usage: window_tour PREFIX COMMAND... <STEPS\n", stderr);
        return 2;
    }
    tour it = {display_open(WIDTH, HEIGHT), .prefix = words[1]};
    it.program = display_launch(&it.screen, (const char *const *)words + 2,
                                open("/dev/null", O_WRONLY | O_CLOEXEC));
    seconds_once_idle(it.program);
    bool lives = waitpid(it.program, NULL, WNOHANG) == 0;
    if (lives) {
        display_attach(&it.screen);
        lives = end_step(&it, "open");
    }
    for (char line[LINE_SIZE]; lives && fgets(line, sizeof line, stdin);)
        lives = take_step(&it, line);
    if (lives) {
        kill(it.program, SIGKILL);
        waitpid(it.program, NULL, 0);
    }
    display_close(&it.screen);
    return !lives;
}
