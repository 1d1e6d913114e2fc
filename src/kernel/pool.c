/* Records of one kind are cut from slabs, and are reused most recent first. */
#include "kernel/pool.h"

#include "base/allowance.h"
#include "base/futex.h"
#include "base/sanitizer.h"
#include "kernel/sim.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { BATCH = 128, STRETCH = 64, MOST_RESTING = 256 };

/* Invariant: between simulations, all that is usable is zero. */
struct throng_lodging {
    pool vacant;
    size_t allowance;
};

/* Under a cap on address space it takes half of what there is, and leaves the rest for stacks,
 * layers and other simulations. */
static bool reserve(pool *memory, size_t size)
{
    if (size > (size_t)UINT32_MAX * HANDLE_UNIT)
        size = (size_t)UINT32_MAX * HANDLE_UNIT;
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0 && size > cap.rlim_cur / 2)
        size = cap.rlim_cur / 2;
    for (; size >= HUGE_PAGE; size /= 2) {
        size -= size % HUGE_PAGE;
        char *base =
            mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (base != MAP_FAILED) {
            *memory =
                (pool){.base = base, .reserved = size, .used = CACHE_LINE /* no handle is 0 */};
            return true;
        }
    }
    return false;
}

throng_lodging *throng_lodging_create(void)
{
    throng_lodging *lodging = malloc(sizeof *lodging);
    if (!lodging)
        return NULL;
    lodging->allowance = memory_allowance();
    if (reserve(&lodging->vacant, lodging->allowance))
        return lodging;
    free(lodging);
    return NULL;
}

void throng_lodging_destroy(throng_lodging *lodging)
{
    if (lodging)
        munmap(lodging->vacant.base, lodging->vacant.reserved);
    free(lodging);
}

bool pool_open(throng_sim *sim)
{
    const throng_lodging *lodging = sim->def.lodging;
    if (!lodging) {
        sim->memory_left = memory_allowance();
        return reserve(&sim->pool, sim->memory_left);
    }
    sim->pool = lodging->vacant;
    sim->memory_left = lodging->allowance - sim->pool.usable;
    return true;
}

void pool_close(throng_sim *sim)
{
    const pool *memory = &sim->pool;
    if (!memory->base)
        return;
    UNPOISON(memory->base, memory->used < memory->usable ? memory->used : memory->usable);
    if (!sim->def.lodging) {
        munmap(memory->base, memory->reserved);
    } else if (memory->usable) {
        memset(memory->base, 0, memory->used);
        sim->def.lodging->vacant.usable = memory->usable;
    }
}

/* Huge pages start after the first stretch, so that a small model stays small. */
static bool make_usable(throng_sim *sim, size_t end)
{
    pool *memory = &sim->pool;
    while (memory->usable < end) {
        const size_t more = memory->usable ? 4 * HUGE_PAGE : HUGE_PAGE;
        char *start = memory->base + memory->usable;
        if (memory->usable + more > memory->reserved || !sim_spend_memory(sim, more) ||
            mprotect(start, more, PROT_READ | PROT_WRITE) != 0)
            return false;
        if (memory->usable)
            madvise(start, more, MADV_HUGEPAGE);
        memory->usable += more;
    }
    return true;
}

static throng_handle slot_in(const throng_kind *kind, throng_handle slab, size_t slot)
{
    return slab + (throng_handle)(slot * kind->size / HANDLE_UNIT);
}

static throng_handle cut_slab(throng_sim *sim, throng_kind *kind)
{
    pool *memory = &sim->pool;
    const size_t end = memory->used + (size_t)BATCH * kind->size;
    const throng_handle slab = (throng_handle)((memory->used + kind->prefix) / HANDLE_UNIT);
    if (!make_usable(sim, end) || !ARRAY_PUSH(kind->slabs, slab))
        return THRONG_NOBODY;
    memory->used = end;
    return slab;
}

/* Its own if it can: another core's cache is further off than main memory. */
static throng_handle take_batch(const throng_agent *lane, const throng_kind *kind, spares *own)
{
    spares *from = own;
    for (int i = 0; !from->batches && i <= lane->sim->def.workers; i++)
        from = &spares_of_kind(kind)[i];
    const throng_handle batch = from->batches;
    if (batch)
        from->batches = record_of(lane, batch)->next_batch;
    return batch;
}

static COLD bool refill(throng_agent *lane, throng_kind *kind, spares *own)
{
    pool *memory = &lane->sim->pool;
    word_lock(&memory->lock);
    own->first = take_batch(lane, kind, own);
    const throng_handle slab = own->first ? THRONG_NOBODY : cut_slab(lane->sim, kind);
    word_unlock(&memory->lock);

    for (size_t slot = slab ? BATCH : 0; slot-- > 0;) {
        record *fresh = record_of(lane, slot_in(kind, slab, slot));
        fresh->kind = kind;
        fresh->next_spare = own->first;
        own->first = handle_of(lane, fresh);
    }
    if (!own->first) {
        throng_out_of_memory(lane->sim);
        return false;
    }
    own->count = BATCH;
    return true;
}

/* Giving up the last hold does not always count it down. */
static void disown(const throng_agent *lane, throng_handle spare)
{
    for (; spare; spare = record_of(lane, spare)->next_spare)
        record_of(lane, spare)->retains = 0;
}

static COLD void hand_back(throng_agent *lane, throng_kind *kind, spares *own)
{
    pool *memory = &lane->sim->pool;
    if (kind->users_step)
        disown(lane, own->first);
    word_lock(&memory->lock);
    record_of(lane, own->first)->next_batch = own->batches;
    own->batches = own->first;
    word_unlock(&memory->lock);
    own->first = THRONG_NOBODY;
    own->count = 0;
}

static inline spares *spares_of(const throng_agent *lane, const throng_kind *kind)
{
    return (spares *)((char *)spares_of_kind(kind) + lane->spares_offset);
}

HOT bool pool_has_spare(const throng_agent *lane, const throng_kind *kind)
{
    return spares_of(lane, kind)->first;
}

static HOT throng_handle take_first(const throng_agent *lane, spares *own, const throng_kind *kind)
{
    (void)kind;
    const throng_handle taken = own->first;
    ASSUME(taken != THRONG_NOBODY);
    own->first = record_of(lane, taken)->next_spare;
    own->count--;
    prefetch(record_of(lane, own->first));
    UNPOISON(record_of(lane, taken) + 1, kind->def.state_size);
    return taken;
}

HOT record *pool_take_spare(const throng_agent *lane, const throng_kind *kind)
{
    return record_of(lane, take_first(lane, spares_of(lane, kind), kind));
}

HOT throng_handle pool_take(throng_agent *lane, throng_kind *kind)
{
    spares *own = spares_of(lane, kind);
    return UNLIKELY(!own->first) && !refill(lane, kind, own) ? THRONG_NOBODY
                                                             : take_first(lane, own, kind);
}

HOT void pool_return(throng_agent *lane, record *spent)
{
    spares *own = spares_of(lane, spent->kind);
    if (UNLIKELY(own->count == BATCH))
        hand_back(lane, spent->kind, own);
    POISON(spent + 1, spent->kind->def.state_size);
    spent->next_spare = own->first;
    own->first = handle_of(lane, spent);
    own->count++;
}

void pool_rest(throng_agent *lane, throng_kind *kind)
{
    spares *own = spares_of(lane, kind);
    for (; own->first && own->resting <= MOST_RESTING; own->count--) {
        const throng_handle tired = own->first;
        own->first = record_of(lane, tired)->next_spare;
        record_of(lane, tired)->retains = 0;
        *(own->resting++ ? &record_of(lane, own->last_resting)->next_spare : &own->first_resting) =
            tired;
        own->last_resting = tired;
    }
    if (own->resting > MOST_RESTING) {
        record *rested = record_of(lane, own->first_resting);
        own->first_resting = rested->next_spare;
        own->resting--;
        pool_return(lane, rested);
    }
}

bool pool_is_spare(const throng_agent *lane, const record *agent)
{
    if (!lane->locking && !agent->alive)
        disown(lane, spares_of(lane, agent->kind)->first);
    return __atomic_load_n(&agent->retains, __ATOMIC_RELAXED) == 0;
}

/* A bit for each of some slots whose agent is alive. Testing them one by one would be mispredicted,
 * and wait for each record in turn. */
static OUT_OF_LINE uint64_t find_living(const throng_agent *self, const throng_kind *kind,
                                        size_t stretch)
{
    const throng_handle slab = kind->slabs.items[stretch * STRETCH / BATCH];
    const char *first = (char *)record_of(self, slot_in(kind, slab, stretch * STRETCH % BATCH));
    uint64_t living = 0;
    for (size_t slot = 0; slot < STRETCH; slot++)
        living |= (uint64_t)((const record *)(first + slot * kind->size))->alive << slot;
    return living;
}

HOT throng_handle throng_next_agent(throng_agent *self, const throng_kind *kind,
                                    throng_cursor *cursor)
{
    for (;;) {
        while (UNLIKELY(!cursor->left)) {
            if (cursor->stretches * STRETCH >= kind->slabs.count * BATCH)
                return THRONG_NOBODY;
            cursor->left = find_living(self, kind, cursor->stretches++);
        }
        const size_t at = (cursor->stretches - 1) * STRETCH + (size_t)__builtin_ctzll(cursor->left);
        const throng_handle agent = slot_in(kind, kind->slabs.items[at / BATCH], at % BATCH);
        cursor->left &= cursor->left - 1;
        if (LIKELY(record_of(self, agent)->alive))
            return agent;
    }
}

bool pool_list_held(const throng_sim *sim, const throng_kind *kind, handle_array *held)
{
    for (int i = 0; i <= sim->def.workers; i++) {
        disown(sim->lanes, spares_of_kind(kind)[i].first);
        for (throng_handle batch = spares_of_kind(kind)[i].batches; batch;
             batch = record_of(sim->lanes, batch)->next_batch)
            disown(sim->lanes, batch);
    }
    for (size_t slab = 0; slab < kind->slabs.count; slab++) {
        for (size_t slot = 0; slot < BATCH; slot++) {
            const throng_handle agent = slot_in(kind, kind->slabs.items[slab], slot);
            if (record_of(sim->lanes, agent)->retains && !ARRAY_PUSH(*held, agent))
                return false;
        }
    }
    return true;
}

/* A kind's slabs are in rising order. */
static throng_handle slot_around(const throng_kind *kind, size_t offset)
{
    const size_t wanted = (offset + kind->prefix) / HANDLE_UNIT;
    size_t after = 0;
    for (size_t end = kind->slabs.count; after < end;) {
        const size_t middle = after + (end - after) / 2;
        if (kind->slabs.items[middle] <= wanted)
            after = middle + 1;
        else
            end = middle;
    }
    if (after == 0)
        return THRONG_NOBODY;
    const throng_handle slab = kind->slabs.items[after - 1];
    const size_t slot = (wanted - slab) * HANDLE_UNIT / kind->size;
    return slot < BATCH ? slot_in(kind, slab, slot) : THRONG_NOBODY;
}

record *pool_record_around(throng_sim *sim, const void *address)
{
    pool *memory = &sim->pool;
    const size_t offset = (uintptr_t)address - (uintptr_t)memory->base;
    if (offset >= memory->reserved)
        return NULL;
    throng_handle found = THRONG_NOBODY;
    word_lock(&memory->lock);
    for (size_t i = 0; !found && i < sim->kinds.count; i++)
        found = slot_around(sim->kinds.items[i], offset);
    word_unlock(&memory->lock);
    return found ? record_of(sim->lanes, found) : NULL;
}
