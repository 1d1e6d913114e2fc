/* Lineage: who bore whom, and how each life ended. A model notes births and deaths; unless somebody
 * follows the lineage, a note is one test, and records hold nothing for it. No result changes. */
#ifndef THRONG_LINEAGE_H
#define THRONG_LINEAGE_H

#include "throng/agent.h"

THRONG_BEGIN_API

/* All text here must last as long as the simulation. */

enum { THRONG_MEASURES = 3 };

typedef struct {
    const char *kind;  /* such as "oozooid", or the name of a species */
    const char *state; /* such as "growing", or NULL */
    double measures[THRONG_MEASURES];
    throng_handle host; /* whose place it shares, or THRONG_NOBODY */
} throng_vitals;

typedef struct {
    const char *category;                  /* or NULL */
    const char *measures[THRONG_MEASURES]; /* such as "energy"; the unused ones are NULL */
    /* May be NULL. The kinds or states that maps count apart, and then NULL. */
    const char *const *parts;
    /* Of the running agent as it dies, or of any at a safepoint. It changes nothing. Returns false
     * for a corpse, and for one that has been taken, whose vitals are wanted all the same. */
    bool (*examine)(throng_agent *self, throng_handle agent, throng_vitals *vitals);
} throng_lineage_def;

/* ---- For models ---- */

/* Before the run: the kind's agents are creatures with a lineage. The definition is copied. */
void throng_kind_trace(throng_kind *kind, const throng_lineage_def *def);
/* From the `prepare` hooks on: whether anybody follows it. */
bool throng_kind_is_followed(const throng_kind *kind);

/* One of these two follows each throng_spawn of such a kind, before others can find the newcomer.
 * The parent is the running agent; if that is no creature, the child is a founder. */
void throng_note_birth(throng_agent *self, throng_handle child);
void throng_note_founder(throng_agent *self, throng_handle founder);
/* Of the running agent, while its state and place are still as they were in life. */
void throng_note_death(throng_agent *self, const char *cause);
/* For a hunter, under the guard at which its victim will find out. The victim then notes its own
 * death, which gets this time and the cause "eaten". Herds do both for their members. */
void throng_note_taken(throng_agent *self, throng_handle victim);

/* ---- For whoever writes it down ---- */

typedef struct {
    throng_key creature, parent; /* 0 for a founder, and for one that was restored */
    throng_time time;
} throng_birth;

typedef struct {
    throng_key creature, parent; /* 0 for a founder */
    /* THRONG_NEVER for one from a checkpoint without lineage, whose parent is unknown too. */
    throng_time birth;
    throng_time death; /* THRONG_NEVER for the living */
    const char *cause; /* NULL for the living */
    const throng_lineage_def *def;
    throng_vitals vitals;
    throng_place place;
    int32_t generation; /* 0 for a founder, and -1 where the line begins with an unknown birth */
} throng_life;

/* Both are called at safepoints. On `fibers` their order does not depend on the workers. */
typedef struct {
    /* In order of time, and each after its parent. */
    void (*born)(const throng_birth *birth, void *context);
    /* Once for each: the dead as their deaths become known, and the living as the run ends. */
    void (*lived)(const throng_life *life, void *context);
    void *context;
} throng_registrar;

typedef struct {
    const char *name;
    const throng_kind *kind;
    const throng_lineage_def *def;
} throng_traced;

/* The traced kinds, from index 0. False follows the last. */
bool throng_traced_at(const throng_sim *sim, size_t index, throng_traced *traced);
/* At a safepoint, followed or not: whether a creature lives, how it is and where. */
bool throng_examine(throng_agent *self, throng_handle creature, throng_vitals *vitals,
                    throng_place *place);
/* Once, after the model is built and before it is restored or run. */
bool throng_lineage_follow(throng_sim *sim, throng_registrar registrar);

THRONG_END_API

#endif
