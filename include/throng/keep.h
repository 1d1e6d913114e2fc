/* Checkpoints. A `keep` hook names each piece of state once, and the same calls save and restore
 * it. Whatever follows from the model file is not kept, since a restored model is loaded anew.
 *
 * Names are part of the format, and are unique within a group. A name that a checkpoint lacks is
 * restored as zero. One that it has and no hook asks for is an error, so nothing is lost unseen.
 * After an error all calls restore zeros, and the simulation is only ever destroyed. */
#ifndef THRONG_KEEP_H
#define THRONG_KEEP_H

#include "throng/entity.h"

THRONG_BEGIN_API

bool throng_is_restoring(const throng_archive *archive);
/* Whether the restored run has other settings or another seed than the saved one. */
bool throng_is_branching(const throng_archive *archive);
/* Whether it has another seed. Whatever was drawn ahead must then be dropped. */
bool throng_is_reseeding(const throng_archive *archive);
/* The simulation itself, at the time of the checkpoint. */
throng_agent *throng_archive_self(const throng_archive *archive);

/* Gives the cause, then "\n  " and the cure. The first error is the one reported. */
void throng_archive_refuse(throng_archive *archive, const char *format, ...) THRONG_PRINTF(2, 3);
/* Refuses a checkpoint as damaged unless `sound`. Returns whether there is no error so far. */
bool throng_archive_check(throng_archive *archive, bool sound);

/* ---- Ready-made hooks. Without any hook, a checkpoint is refused. ---- */

/* For an agent whose state is only numbers: no pointer, handle, key, stream, tally or counter. */
void throng_keep_plain(throng_archive *archive, throng_handle agent, void *state);
/* For an entity in which nothing changes but its metrics. */
void throng_keep_nothing(throng_archive *archive, void *object);

/* ---- Values ---- */

/* throng_keep(archive, name, &field) chooses among these by the field's type. */
void throng_keep_flag(throng_archive *archive, const char *name, bool *field);
void throng_keep_uint8(throng_archive *archive, const char *name, uint8_t *field);
void throng_keep_uint16(throng_archive *archive, const char *name, uint16_t *field);
void throng_keep_int32(throng_archive *archive, const char *name, int32_t *field);
void throng_keep_uint32(throng_archive *archive, const char *name, uint32_t *field);
void throng_keep_int64(throng_archive *archive, const char *name, int64_t *field);
void throng_keep_uint64(throng_archive *archive, const char *name, uint64_t *field);
void throng_keep_wide(throng_archive *archive, const char *name, throng_wide *field);
void throng_keep_number(throng_archive *archive, const char *name, double *field);
void throng_keep_stock(throng_archive *archive, const char *name, throng_stock *field);
void throng_keep_stream(throng_archive *archive, const char *name, throng_stream *field);
void throng_keep_place(throng_archive *archive, const char *name, throng_place *field);
/* An entity's metrics are kept for it. These are for the rest, and every counter must be kept. */
void throng_keep_level(throng_archive *archive, const char *name, throng_level *field);
void throng_keep_tally(throng_archive *archive, const char *name, throng_tally *field);
void throng_keep_counter(throng_archive *archive, const char *name, throng_counter *field);

/* A key is no plain number: under another seed it changes, as streams do. */
void throng_keep_key(throng_archive *archive, const char *name, throng_key *field);
/* An enum, a bit-field or an index, below `count` or 0. Assign the result to it. */
unsigned throng_keep_choice(throng_archive *archive, const char *name, size_t value, size_t count);
/* In a buffer of `size` bytes. */
void throng_keep_text(throng_archive *archive, const char *name, char *text, size_t size);
/* A fixed number of whole numbers or doubles, each of 1, 2, 4 or 8 bytes, such as a layer. */
void throng_keep_array(throng_archive *archive, const char *name, void *elements, size_t count,
                       size_t size);
/* On restoring: whether the checkpoint has the name, with a value that is not zero; and passes
 * over it. */
bool throng_has_kept(throng_archive *archive, const char *name);
void throng_keep_ignore(throng_archive *archive, const char *name);

/* ---- Groups and lists. Each ends with throng_keep_close. ---- */

void throng_keep_group(throng_archive *archive, const char *name);
/* Returns the count that was saved. Call throng_keep_next before each element, which is a group. */
size_t throng_keep_list(throng_archive *archive, const char *name, size_t count);
/* The same where the model fixes the count, so that any other is an error. Returns it, or 0. */
size_t throng_keep_row(throng_archive *archive, const char *name, size_t count);
void throng_keep_next(throng_archive *archive);
void throng_keep_close(throng_archive *archive);

/* ---- References ---- */

/* All agents exist before any hook is called, but their states are restored after the entities. A
 * handle that is no longer valid becomes THRONG_NOBODY. `kind` may be NULL, for any. */
void throng_keep_agent(throng_archive *archive, const char *name, const throng_kind *kind,
                       throng_handle *field);
void throng_keep_agents(throng_archive *archive, const char *name, const throng_kind *kind,
                        throng_handle *elements, size_t count);

/* Lets pointers of this type, such as "server", lead to the address. Once in a group for a type. */
void throng_keep_landmark(throng_archive *archive, const char *type, const void *address);
/* `field` is the address of a pointer to such a landmark, or of NULL. Unless the landmark was kept
 * earlier, the pointer is set only after all `keep` hooks, and must stay in place until then. */
void throng_keep_pointer(throng_archive *archive, const char *name, const char *type, void *field);

/* The callers of an entry that has been initialised, in order. It is a landmark of type "entry". */
void throng_keep_entry(throng_archive *archive, const char *name, throng_entry *entry);
/* What a lookout has seen. To restore one, first make it anew with throng_probe_watch. */
void throng_keep_lookout(throng_archive *archive, const char *name, throng_lookout *post);

/* From a kind's hook: when the agent's timer fires, or THRONG_NEVER. A branch may move it to any
 * time from now on. */
throng_time *throng_kept_timer(throng_archive *archive);

/* At a safepoint: a branch has ended the deadlock that the saved run reported. */
void throng_withdraw_deadlock(throng_agent *self);

/* ---- A whole simulation ---- */

enum { THRONG_STATE_FORMAT = 1 };

typedef struct {
    uint8_t *bytes;
    size_t size;
} throng_state_image;

/* From a visitor of a virtual-time run. It changes nothing. The caller frees the bytes. */
bool throng_save(throng_sim *sim, throng_state_image *image, throng_error *error);
/* In place of the `start` hooks, before the run of a simulation that is built like the saved one.
 * After a failure it can only be destroyed. `origin`, such as a file's name, opens messages. */
bool throng_restore(throng_sim *sim, const uint8_t *bytes, size_t size, const char *origin,
                    throng_error *error);

THRONG_END_API

/* clang-format off */
#define THRONG_KEPT_TYPES(EACH)                                                                    \
    EACH(bool, flag) EACH(uint8_t, uint8) EACH(uint16_t, uint16) EACH(int32_t, int32)              \
    EACH(uint32_t, uint32) EACH(int64_t, int64) EACH(uint64_t, uint64) EACH(throng_wide, wide)     \
    EACH(double, number) EACH(throng_stock, stock) EACH(throng_stream, stream)                     \
    EACH(throng_place, place) EACH(throng_level, level) EACH(throng_tally, tally)                  \
    EACH(throng_counter, counter)

/* NOLINTBEGIN(bugprone-macro-parentheses): a type can have none */
#ifdef __cplusplus
#define THRONG_KEEP_ONE(type, suffix)                                                              \
    inline void throng_keep(throng_archive *archive, const char *name, type *field)                \
    {                                                                                              \
        throng_keep_##suffix(archive, name, field);                                                \
    }
THRONG_KEPT_TYPES(THRONG_KEEP_ONE)
#else
#define THRONG_KEEP_ONE(type, suffix) , type *: throng_keep_##suffix
#define throng_keep(archive, name, field)                                                          \
    _Generic((field) THRONG_KEPT_TYPES(THRONG_KEEP_ONE))(archive, name, field)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
