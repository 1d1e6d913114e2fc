/* The section kinds of the protected queue network, and the history of its items. */
#ifndef THRONG_NETWORK_H
#define THRONG_NETWORK_H

#include "throng/model.h"
#include "throng/watch.h"

THRONG_BEGIN_API

extern const throng_section_kind throng_source_kind, throng_queue_kind, throng_sink_kind;
extern const throng_section_kind throng_server_kind, throng_buffer_kind, throng_branch_kind;
extern const throng_section_kind throng_resource_kind, throng_seize_kind, throng_release_kind;
extern const throng_section_kind throng_gate_kind, throng_pack_kind, throng_unpack_kind;
extern const throng_section_kind throng_split_kind, throng_join_kind, throng_timer_kind;
extern const throng_section_kind throng_path_kind, throng_streets_kind;
extern const throng_section_kind throng_label_kind, throng_picture_kind;

/* One thing that happened to an item. Its texts and attributes last only as long as the call. */
typedef struct {
    throng_time time;
    throng_event_type type;
    throng_key item;
    const char *origin; /* with `number`, the item's name; copies share their original's */
    int64_t number;
    const char *from, *to;
    const char *server;       /* a named server that starts or is interrupted, or NULL */
    uint32_t seat;            /* any server's rank in its queue, from 1; else 0 */
    const double *attributes; /* throng_section_attribute_count of them */
} throng_history_entry;

typedef struct {
    /* Runs on agents' threads, one call at a time, in the order of each item's history. */
    void (*write)(void *context, const throng_history_entry *entry);
    void *context;
} throng_recorder;

/* Before the run. It changes no result. False if the model has no network. */
bool throng_network_record(throng_model *model, throng_recorder recorder);

THRONG_END_API

#endif
