/* Noting births and deaths. Each lane has a notebook of its own, so a note takes no lock. */
#include "kernel/lineage.h"

#include "throng/keep.h"

/* So many notes ask for a safepoint, at which the notebook is emptied. */
enum { FULL_PAGE = 1 << 15 };

void throng_kind_trace(throng_kind *kind, const throng_lineage_def *def)
{
    kind->lineage = *def;
}

bool throng_kind_is_followed(const throng_kind *kind)
{
    return kind->notebooks != NULL;
}

bool throng_traced_at(const throng_sim *sim, size_t index, throng_traced *traced)
{
    for (size_t i = 0; i < sim->kinds.count; i++) {
        const throng_kind *kind = sim->kinds.items[i];
        if (kind->lineage.examine && index-- == 0) {
            *traced = (throng_traced){kind->def.name, kind, &kind->lineage};
            return true;
        }
    }
    return false;
}

bool throng_examine(throng_agent *self, throng_handle creature, throng_vitals *vitals,
                    throng_place *place)
{
    *vitals = (throng_vitals){0};
    const bool lives = record_of(self, creature)->kind->lineage.examine(self, creature, vitals);
    *place = record_of(self, vitals->host ? vitals->host : creature)->place;
    return lives;
}

/* A fresh note with that heading, or NULL after failing the run. */
static void *add_note(throng_agent *self, const record *agent, note_type type, note_heading heading)
{
    note_list *notes = &agent->kind->notebooks[self->index].notes[type];
    if (notes->count == notes->capacity &&
        !array_grow(&notes->items, &notes->capacity, notes->count + 1, NOTE_SIZES[type])) {
        throng_out_of_memory(self->sim);
        return NULL;
    }
    note_heading *note = (note_heading *)(notes->items + notes->count * NOTE_SIZES[type]);
    *note = heading;
    if (++notes->count % FULL_PAGE == 0)
        sim_alert(self->sim);
    return note;
}

void note_arrival(throng_agent *self, record *newcomer, throng_key parent, uint32_t wave)
{
    birth_note *note = add_note(self, newcomer, NOTE_OF_BIRTH,
                                (note_heading){descent_of(newcomer)->birth, newcomer->key, wave});
    if (note)
        note->parent = parent;
}

/* Where clocks run free, a creature's own may be behind that of the guard it was born in. */
static throng_time no_earlier_than_birth(const throng_agent *self, const descent *own)
{
    return self->now > own->birth ? self->now : own->birth;
}

static OUT_OF_LINE void note_founder(throng_agent *self, record *founder)
{
    *descent_of(founder) =
        (descent){.birth = self->now, .birth_is_known = true, .founder_is_known = true};
    note_arrival(self, founder, 0, 0);
}

static OUT_OF_LINE void note_birth(throng_agent *self, record *child)
{
    record *parent = self->current;
    if (!parent->kind->notebooks) {
        note_founder(self, child);
        return;
    }
    const descent *elder = descent_of(parent);
    descent *own = descent_of(child);
    *own = (descent){.parent = parent->key,
                     .birth = no_earlier_than_birth(self, elder),
                     .depth = elder->depth + 1,
                     .birth_is_known = true,
                     .founder_is_known = elder->founder_is_known};
    note_arrival(self, child, parent->key, own->birth == elder->birth ? own->depth : 0);
}

HOT void throng_note_birth(throng_agent *self, throng_handle child)
{
    if (UNLIKELY(record_of(self, child)->kind->notebooks))
        note_birth(self, record_of(self, child));
}

void throng_note_founder(throng_agent *self, throng_handle founder)
{
    if (record_of(self, founder)->kind->notebooks)
        note_founder(self, record_of(self, founder));
}

bool life_of(throng_agent *self, record *agent, throng_life *life)
{
    const descent *own = descent_of(agent);
    *life = (throng_life){.creature = agent->key,
                          .parent = own->parent,
                          .birth = own->birth_is_known ? own->birth : THRONG_NEVER,
                          .death = own->taken ? own->taken_at : THRONG_NEVER,
                          .cause = own->taken ? "eaten" : NULL,
                          .def = &agent->kind->lineage,
                          .generation = own->founder_is_known ? (int32_t)own->depth : -1};
    return throng_examine(self, handle_of(self, agent), &life->vitals, &life->place);
}

static OUT_OF_LINE void note_death(throng_agent *self, const char *cause)
{
    record *agent = self->current;
    descent *own = descent_of(agent);
    if (own->closed)
        return;
    own->closed = true;
    death_note *note =
        add_note(self, agent, NOTE_OF_DEATH, (note_heading){self->now, agent->key, 0});
    if (!note)
        return;
    life_of(self, agent, &note->life);
    if (!own->taken) {
        note->life.death = no_earlier_than_birth(self, own);
        note->life.cause = cause;
    }
}

HOT void throng_note_death(throng_agent *self, const char *cause)
{
    if (UNLIKELY(self->current->kind->notebooks))
        note_death(self, cause);
}

void throng_note_taken(throng_agent *self, throng_handle victim)
{
    if (!record_of(self, victim)->kind->notebooks)
        return;
    descent *own = descent_of(record_of(self, victim));
    own->taken_at = no_earlier_than_birth(self, own);
    own->taken = true;
}

/* Whether its life is over is found anew as a restored run begins. */
void descent_keep(throng_archive *archive, record *agent)
{
    const bool restoring = throng_is_restoring(archive);
    if (!agent->kind->notebooks) {
        if (restoring && agent->kind->lineage.examine)
            throng_keep_ignore(archive, "descent");
        return;
    }
    descent *own = descent_of(agent);
    if (restoring)
        *own = (descent){.restored = true};
    throng_keep_group(archive, "descent");
    throng_keep_key(archive, "parent", &own->parent);
    throng_keep(archive, "birth", &own->birth);
    throng_keep(archive, "depth", &own->depth);
    throng_keep(archive, "birth_is_known", &own->birth_is_known);
    throng_keep(archive, "founder_is_known", &own->founder_is_known);
    throng_keep_close(archive);
    throng_archive_check(archive, own->birth >= 0 && own->depth < INT32_MAX);
}
