/* What the JSON of every run has, and its parts. Each is false if memory ran out or a write failed.
 */
#ifndef EXTENSION_JSON_RUN_H
#define EXTENSION_JSON_RUN_H

#include "throng/sim.h"

#include <jansson.h>
#include <stdio.h>

enum { JSON_FORMAT = 1 };

/* Up to the end of its metrics, and without the closing brace. */
bool json_open_run(FILE *file, throng_sim *sim, const throng_result *result);

/* A further member, unless there is no text. */
bool json_print_member(FILE *file, const char *name, const char *text);
/* One string of those that are not empty, joined by dots. */
bool json_print_name(FILE *file, const char *first, const char *second, const char *third);
bool json_print_text(FILE *file, const char *text);
/* One that is not finite is null. */
bool json_print_number(FILE *file, double value);

/* A string, with ? for each byte that is not UTF-8. NULL if memory runs out. */
json_t *json_of_text(const char *text);

#endif
