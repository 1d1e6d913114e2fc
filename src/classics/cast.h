/* What the classics share: numbered agents, their pauses, and their reports of a fault. */
#ifndef CLASSICS_CAST_H
#define CLASSICS_CAST_H

#include "throng/classics.h"
#include "throng/watch.h"

#include <inttypes.h>

enum { CAST_LIMIT = 1000 }; /* of one role in one section */

enum {
    CAST_BLUE = 0x56B4E9,
    CAST_ORANGE = 0xE69F00,
    CAST_GREEN = 0x009E73,
    CAST_PINK = 0xCC79A7,
    CAST_GREY = 0xC8CED6
};

/* Every agent's state begins with one. */
typedef struct {
    int64_t number; /* in its role, from 1 */
} member;

/* Where an agent is drawn, and as what. */
typedef struct {
    throng_place place;
    enum { POSE_IDLE, POSE_WAITING, POSE_ACTIVE, POSES } manner;
} pose;

typedef struct {
    const throng_section *section;
    throng_kind *kind;
    const char *name;
    size_t state_size;

    /* NULL unless the section has the picture. */
    pose (*pose_of)(throng_agent *self, throng_handle agent);
    throng_look looks[POSES];
} role;

/* While the section is built. The agents share its object. */
bool role_add(role *part, const throng_section *section, throng_kind_def def);
/* From a `start` hook: so many agents, zeroed but for their numbers, who begin after the pause, or
 * at once if that is NULL. */
void role_fill(throng_agent *self, const role *part, int64_t count, const throng_formula *pause);

/* For a kind's `keep` hook, or as one. */
void member_keep(throng_archive *archive, throng_handle agent, void *state);

/* A section gets the picture, as a small grid, if nothing else in the model needs it. */
bool cast_take_picture(const throng_section *section, int64_t width, int64_t height);
/* Then this gives a role its looks. A manner that it never has needs no label. */
void role_dress(role *part, pose (*pose_of)(throng_agent *, throng_handle), throng_shape shape,
                const char *const labels[POSES]);
/* For `portray` and `describe` hooks. They do nothing for a role that is not dressed. */
void role_paint(throng_agent *self, const role *part, throng_keyframe *frame);
void role_locate(throng_agent *self, const role *part, throng_handle agent, throng_report *report);

/* The running agent sleeps for a time that it draws. Call outside any lock. */
throng_wait cast_pause(throng_agent *self, const throng_formula *pause);
int64_t cast_number(throng_agent *self, throng_handle agent);

/* Makes the section an entity, whose metrics are read under the guard. */
bool cast_enrol(throng_section *section, const throng_entity_def *def, throng_protected *guard);
/* The metric's name is its label. */
void cast_gauge(const throng_section *section, const char *metric, uint32_t colour, bool plotted);

#define CAST_BREAK(self, section, format, ...)                                                     \
    throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT, "%s: " format,                       \
                throng_section_name(section), __VA_ARGS__)

#endif
