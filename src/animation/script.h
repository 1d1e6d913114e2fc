/* The script: a bounded ring of cues, which are edited into sequences where they lie, and compiled
 * into a display program.
 *
 * Sequences never leave the simulation's order; only their times are edited. An instruction is
 * compiled once no cue to come can precede it. The rest wait in the tail for the next cycle, so the
 * program is the same wherever cycles are cut. */
#ifndef ANIMATION_SCRIPT_H
#define ANIMATION_SCRIPT_H

#include "animation/sequence.h"

enum { SCRIPT_CAPACITY = 1 << 16 };

typedef struct {
    double seconds_per_tick;
    sequence_durations durations;
    double stretch; /* the seconds that binding may add to each second of the model's */
    bool travels;   /* the model has paths */
} edit_rules;

/* Ties a time of the model to a time of the animation. */
typedef struct {
    throng_time time;
    double instant;
} anchor;

typedef enum {
    INSTRUCTION_SET_OUT, /* a right-bounded sequence starts */
    INSTRUCTION_HAPPEN   /* the state changes, and any other sequence starts */
} instruction_type;

typedef struct {
    double time;
    uint64_t index; /* of its sequence */
    instruction_type type;
} instruction;

/* Indices count from the first cue, and played <= compiled <= edited <= written. */
typedef struct {
    const throng_scenery *scenery;
    edit_rules rules;
    sequence *ring;
    uint64_t played, compiled, edited, written;
    uint64_t set_out; /* the right-bounded sequences below it have had their starts compiled */

    anchor pen;      /* where the latest sequence left the two clocks */
    double credit;   /* seconds that binding may yet add */
    bool unresolved; /* sequence `open` is two-side bounded, and its end is not known */
    uint64_t open;

    instruction *program; /* a ring of twice the capacity */
    uint64_t executed, instructions;
} script;

/* False if memory runs out. Release it either way. It owns no cue's keyframe. */
bool script_make(script *text, const throng_scenery *scenery);
void script_release(script *text);

static inline sequence *script_at(const script *text, uint64_t index)
{
    return &text->ring[index % SCRIPT_CAPACITY];
}

static inline size_t script_room(const script *text)
{
    return SCRIPT_CAPACITY - (size_t)(text->written - text->played);
}

/* There must be room. */
void script_write(script *text, const cue *next);
/* What has not been played is to be edited again, from this anchor and by these rules. */
void script_rewind(script *text, edit_rules rules, anchor from);

/* ---- Edit ---- */

/* Gives every new cue its sequence. No cue to come is before `horizon`. Returns the frontier: the
 * animation time before which nothing can change any more. */
double script_edit(script *text, throng_time horizon);
/* When a time would be displayed, if no more cues came before it. */
double script_instant_of(const script *text, throng_time time);

/* ---- Compile ---- */

/* Compiles what starts before `frontier`. One beyond the sequencing's gives up waiting: an
 * unresolved sequence is cut short, and arrivals to come may set out late. */
void script_compile(script *text, double frontier);

/* The next instruction, or NULL. Its sequence stays in place until the next write. */
const instruction *script_peek(const script *text);
void script_pop(script *text);

#endif
