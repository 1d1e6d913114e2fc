/* The memory of all agents: one reserved range, so that records never move and a handle is an
 * offset. Lanes take and return records in batches. */
#ifndef KERNEL_POOL_H
#define KERNEL_POOL_H

#include "kernel/lane.h"

typedef struct {
    char *base;
    size_t reserved;

    uint32_t lock; /* guards the rest, and each kind's slabs and spare batches */
    size_t used, usable;
} pool;

enum { HUGE_PAGE = 2 << 20 };

/* Gives the simulation its pool and its allowance of memory: its lodging's, if it has one. */
bool pool_open(throng_sim *sim);
void pool_close(throng_sim *sim);

/* A record of which only the kind is set, or nobody after failing the run. */
throng_handle pool_take(throng_agent *lane, throng_kind *kind);
/* The same in two halves, if the lane has one of its own. */
bool pool_has_spare(const throng_agent *lane, const throng_kind *kind);
record *pool_take_spare(const throng_agent *lane, const throng_kind *kind);
void pool_return(throng_agent *lane, record *spent);
/* Before taking a record of a user's kind: lets those that came back lately rest, so that a stale
 * handle is seen for what it is, and does not at once name somebody else. */
void pool_rest(throng_agent *lane, throng_kind *kind);
/* Whether a record is spare. Where nothing is locked, one that another lane has just returned may
 * be missed. */
bool pool_is_spare(const throng_agent *lane, const record *agent);
/* At a safepoint: appends the agents of a kind that are alive or retained. False if memory runs
 * out. */
bool pool_list_held(const throng_sim *sim, const throng_kind *kind, handle_array *held);
/* The record, spare or not, of the agent whose memory has this address in it; or NULL. */
record *pool_record_around(throng_sim *sim, const void *address);

#endif
