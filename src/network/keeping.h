/* What the `keep` hooks of all parts of a network share.
 *
 * Entities are restored before agents, and all agents exist by then with zeroed states. So whoever
 * has a list of agents writes their links, and their own hooks leave those alone. */
#ifndef NETWORK_KEEPING_H
#define NETWORK_KEEPING_H

#include "throng/keep.h"
#include "throng/model.h"

/* As throng_archive_check, where an analyser is to see that a false answer follows. */
static inline bool keep_finds(throng_archive *archive, bool there)
{
    return throng_archive_check(archive, there) && there;
}

/* An agent that must be there. False after any error. */
bool keep_required_agent(throng_archive *archive, const char *name, const throng_kind *kind,
                         throng_handle *field);
/* A list that is linked through the handle at `offset` in each state. Returns its last. */
throng_handle keep_chain(throng_archive *archive, const char *name, const throng_kind *kind,
                         throng_handle *first, size_t offset);
/* A number that follows from the model, and on which the state rests: whether it is as it was. */
bool keep_is_same(throng_archive *archive, const char *name, uint64_t value);

/* Refuses a branch's change of the key. */
void refuse_change(throng_archive *archive, const throng_section *section, const char *key,
                   const char *cause);
/* For a key that a branch may change and add, but not take away; and one that it may only change.
 */
void keep_lasting_key(throng_archive *archive, const throng_section *section, const char *key,
                      bool given);
void keep_founding_key(throng_archive *archive, const throng_section *section, const char *key,
                       bool given);

#endif
