/* Starts the program with its streams and limits arranged, and collects what it leaves. */
#include "support/program.h"

#include "base/array.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 24, MAX_RUNS = 128, NOBODY = 65534, CANNOT_START = 127 };

/* All that the current test owns, so that one which fails halfway leaves nothing behind. */
static struct scratch {
    char folder[PATH_MAX];
    int home, program;
    outcome runs[MAX_RUNS];
    size_t run_count;
    ARRAY_OF(char *) texts;
    json_t *reports;
} scratch;

/* ---- The scratch folder ---- */

int scratch_enter(void **state)
{
    (void)state;
    scratch = (struct scratch){.folder = P_tmpdir "/throng-test-XXXXXX",
                               .home = open(".", O_PATH | O_CLOEXEC),
                               .program = open(THRONG_PROGRAM, O_RDONLY | O_CLOEXEC),
                               .reports = json_array()};
    umask(022);
    if (scratch.program < 0 || !mkdtemp(scratch.folder) || chmod(scratch.folder, 0755) != 0)
        return -1;
    char states[PATH_MAX + 8];
    snprintf(states, sizeof states, "%s/state", scratch.folder);
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no thread outlives a test */
    return setenv("XDG_STATE_HOME", states, true) || chdir(scratch.folder);
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place)
{
    (void)about, (void)type, (void)place;
    return remove(path);
}

int scratch_leave(void **state)
{
    (void)state;
    for (const outcome *run = scratch.runs; run < scratch.runs + scratch.run_count; run++) {
        if (run->id > 0) {
            kill(run->id, SIGKILL);
            waitpid(run->id, NULL, 0);
        }
        if (run->live >= 0)
            close(run->live);
    }
    for (size_t i = 0; i < scratch.texts.count; i++)
        free(scratch.texts.items[i]);
    free(scratch.texts.items);
    json_decref(scratch.reports);
    return fchdir(scratch.home) || close(scratch.home) || close(scratch.program) ||
           nftw(scratch.folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void write_bytes(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

const char *model_file(const char *text)
{
    write_file("model.ini", text);
    return "model.ini";
}

const char *output_of(const char *command)
{
    /* NOLINTNEXTLINE(cert-env33-c,concurrency-mt-unsafe): fixed words, and one thread */
    assert_int_equal(system(command), 0);
    return read_file("said", 1);
}

const char *read_file(const char *path, size_t minimum)
{
    struct stat about = {0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || fstat(file, &about) != 0)
        fail_msg("cannot read %s", path);
    assert_true((size_t)about.st_size >= minimum);
    assert_true(ARRAY_RESERVE(scratch.texts, scratch.texts.count + 1));
    char *text = calloc((size_t)about.st_size + 1, 1);
    assert_non_null(text);
    scratch.texts.items[scratch.texts.count++] = text;
    assert_int_equal(read(file, text, (size_t)about.st_size), about.st_size);
    close(file);
    return text;
}

/* ---- Starting ---- */

/* Returns the program's end. The file is always made, so that it can be read afterwards. */
static int open_destination(destination to, const char *path, int *live)
{
    write_file(path, "");
    int ends[2] = {-1, -1};
    switch (to) {
    case TO_FILE:
        return open(path, O_WRONLY | O_CLOEXEC);
    case TO_FULL_DISK:
        return open("/dev/full", O_WRONLY | O_CLOEXEC);
    case TO_TERMINAL:
        assert_int_equal(openpty(&ends[0], &ends[1], NULL, NULL, NULL), 0);
        break;
    case TO_CLOSED_PIPE:
    case TO_PIPE:
        assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
        break;
    }
    if (to == TO_CLOSED_PIPE)
        close(ends[0]);
    else
        *live = ends[0];
    return ends[1];
}

static bool limit(int resource, rlim_t value)
{
    return !value || setrlimit(resource, &(struct rlimit){value, value}) == 0;
}

/* NOLINTBEGIN(concurrency-mt-unsafe): the child of a fork has one thread */
static _Noreturn void become_program(const surroundings *where, char *const *argv, int out, int err)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    for (size_t i = 0; i < COUNT_OF(where->environment) && where->environment[i]; i++)
        putenv((char *)where->environment[i]);
    const int in = open(where->input ? where->input : "/dev/null", O_RDONLY | O_CLOEXEC);
    /* The limit on threads does not bind root. */
    const bool bound = !where->threads || getuid() != 0 || setuid(NOBODY) == 0;
    if (bound && dup2(in, STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0 &&
        dup2(err, STDERR_FILENO) >= 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
        limit(RLIMIT_AS, where->memory) && limit(RLIMIT_NPROC, where->threads) &&
        limit(RLIMIT_FSIZE, where->file_size) && limit(RLIMIT_CPU, where->seconds))
        fexecve(scratch.program, argv, environ);
    perror(THRONG_PROGRAM);
    _exit(CANNOT_START);
}
/* NOLINTEND(concurrency-mt-unsafe) */

outcome *program_start(surroundings where, const char *const *arguments)
{
    char *argv[MAX_ARGUMENTS + 2] = {"throng"};
    for (size_t i = 0; arguments[i]; i++) {
        assert_true(i < MAX_ARGUMENTS);
        argv[i + 1] = (char *)arguments[i];
    }
    assert_true(scratch.run_count < MAX_RUNS);
    outcome *run = &scratch.runs[scratch.run_count++];
    run->live = -1;
    const int out = open_destination(where.out, "stdout", &run->live);
    const int err = open_destination(where.err, "stderr", &run->live);
    run->id = fork();
    if (run->id == 0)
        become_program(&where, argv, out, err);
    assert_true(run->id > 0);
    close(out);
    close(err);
    return run;
}

/* ---- Watching ---- */

void await_text(const outcome *running, const char *text)
{
    char seen[1 << 14] = "";
    for (size_t length = 0; !strstr(seen, text);) {
        const ssize_t more = read(running->live, seen + length, sizeof seen - 1 - length);
        if (more <= 0)
            fail_msg("\"%s\" never came, only:\n%.500s\n%.300s", text, seen,
                     read_file("stderr", 0));
        length += (size_t)more;
    }
}

bool program_has_ended(const outcome *running)
{
    siginfo_t about = {0};
    assert_int_equal(waitid(P_PID, (id_t)running->id, &about, WEXITED | WNOHANG | WNOWAIT), 0);
    return about.si_pid != 0;
}

const outcome *program_finish(outcome *running)
{
    int status = 0;
    assert_int_equal(waitpid(running->id, &status, 0), running->id);
    running->id = 0;
    running->status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    running->out = read_file("stdout", 0);
    running->err = read_file("stderr", 0);
    /* A sanitizer's exit status may be the very one that the test expects. */
    if (strstr(running->err, "Sanitizer") || strstr(running->err, "runtime error")) {
        fputs(running->err, stderr);
        fail();
    }
    return running;
}

void check_status(const outcome *run, int expected, const char *file, int line)
{
    if (run->status == expected)
        return;
    print_error("the exit status is %d, not %d:\n%.900s\n", run->status, expected, run->err);
    _fail(file, line);
}

/* ---- Reports ---- */

const json_t *report_of(const outcome *run)
{
    json_error_t error;
    json_t *report = json_loads(run->out, JSON_REJECT_DUPLICATES, &error);
    json_array_append_new(scratch.reports, report);
    if (!json_is_object(report))
        fail_msg("not one JSON object (%s):\n%.400s\n%.300s", error.text, run->out, run->err);
    return report;
}

const char *text_in(const json_t *object, const char *name)
{
    const json_t *member = json_object_get(object, name);
    if (!json_is_string(member))
        fail_msg("%s is not text", name);
    return json_string_value(member);
}

double number_in(const json_t *object, const char *name)
{
    const json_t *member = json_object_get(object, name);
    if (!json_is_number(member))
        fail_msg("%s is not a number", name);
    return json_number_value(member);
}

double metric_in(const json_t *report, const char *name)
{
    return number_in(json_object_get(report, "metrics"), name);
}

bool same_metrics(const json_t *one, const json_t *other)
{
    return json_equal(json_object_get(one, "metrics"), json_object_get(other, "metrics"));
}
