/* A file that is written under another name, and takes its own only when it is whole. */
#ifndef BASE_DRAFT_H
#define BASE_DRAFT_H

#include "throng/base.h"

#include <stdio.h>

/* Zeroed, it is closed. */
typedef struct {
    FILE *file;
    char *path;        /* where `file` is */
    char *destination; /* NULL for a pipe, a device or a nameless file, which is written directly */
    bool replaces;
} draft;

/* All that return an int give an errno, or 0. After a failure nothing is left to close. */
/* For a file that the user has named: it replaces what is there, or what a link there leads to,
 * and keeps its owner and permissions. */
int draft_replace(draft *opened, const char *path);
/* EEXIST if there is a file of that name, or another draft of it, now or when it is published. */
int draft_create(draft *opened, const char *path);
int draft_publish(draft *opened);
/* The same, with the error that draft_refuse gives. */
bool draft_publish_as(draft *opened, const char *what, throng_error *error);
/* Publishes it if `whole`. Else it is discarded: a write has just failed, or memory has run out. */
int draft_conclude(draft *opened, bool whole);
void draft_discard(draft *opened);

/* False, with an error, if `option` would replace a file that does not begin with `signature`, as
 * a `noun` does. An empty file may be replaced. */
bool draft_may_replace(const char *path, const char *signature, const char *option,
                       const char *noun, throng_error *error);

/* Sets "throng: cannot write WHAT PATH: ...", with the cure for that errno. Returns false. */
bool draft_refuse(throng_error *error, const char *what, const char *path, int reason);

#endif
