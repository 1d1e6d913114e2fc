/* The kinds of section that this process knows: the built-in ones, those of a program that called
 * throng_main, and those of plugins. Like the code that they stand for, they belong to the process:
 * they are settled before any thread starts, and last to its end. */
#ifndef EXPERIMENT_KIND_REGISTRY_H
#define EXPERIMENT_KIND_REGISTRY_H

#include "throng/model.h"

/* Each makes a new list of kinds, which takes the place of the last. `own` may be NULL. */
bool registry_add_program(const throng_section_kind *const *own, throng_error *error);
/* The path names a file, and is never searched for. */
bool registry_add_plugin(const char *path, throng_error *error);

/* Ends with NULL. */
const throng_section_kind *const *registry_kinds(void);

/* Of the files that users' kinds came from; 0 if there are none. */
uint64_t registry_digest(void);

/* For a shell, in any folder: the program, as "throng" or by its path, with the plugins. */
const char *registry_program(void);

#endif
