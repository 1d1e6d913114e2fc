/* Small models whose results can be worked out by hand, for the tests of the command line. */
#ifndef CLI_MODELS_H
#define CLI_MODELS_H

#include "support/program.h"

#include <stdio.h>

/* An arrival every 2 minutes, served in 1: by 25 minutes, 12 have come and 11 have left. */
#define BANK                                                                                       \
    "[run]\ntime_unit = min\nuntil = 25\n"                                                         \
    "[source door]\ninterval = 2\nto = desk\n"                                                     \
    "[queue desk]\nservice = 1\nto = exit\n"                                                       \
    "[sink exit]\n"

#define ENDLESS                                                                                    \
    "[source door]\ninterval = exponential(2)\nto = desk\n"                                        \
    "[queue desk]\nservice = exponential(1)\nto = exit\n"                                          \
    "[sink exit]\n"

#define MEADOW "[run]\nuntil = 10\n[grid]\nwidth = 40\nheight = 30\n[species ants]\ncount = 50\n"

/* One item through stations s1, s2 and so on, for a second each. Returns the file's name. */
static inline const char *production_line(int stations)
{
    FILE *file = fopen("line.ini", "we");
    assert_non_null(file);
    fputs("[source door]\ntimes = 0\nto = s1\n", file);
    for (int i = 1; i <= stations; i++)
        fprintf(file, "[queue s%d]\nservice = 1\nto = s%d\n", i, i + 1);
    fprintf(file, "[sink s%d]\n", stations + 1);
    assert_int_equal(fclose(file), 0);
    return "line.ini";
}

#endif
