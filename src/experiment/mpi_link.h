/* Messages between the ranks that mpirun has started. Open MPI is loaded only then. */
#ifndef EXPERIMENT_MPI_LINK_H
#define EXPERIMENT_MPI_LINK_H

#include "throng/base.h"

typedef struct mpi_link mpi_link;

enum { ANY_RANK = -1, ANY_TAG = -1 };

typedef struct {
    int rank, tag;
    size_t size;
} envelope;

/* Whether this process is one of several that mpirun has started. */
bool mpi_is_launched(void);
/* NULL, with `error`, if Open MPI is not to be had. After that, any failure of its own ends all
 * ranks. */
mpi_link *mpi_open(throng_error *error);
/* It waits for all ranks. */
void mpi_close(mpi_link *link);

int mpi_rank(const mpi_link *link);
int mpi_size(const mpi_link *link);

/* Any thread may call these three. */
void mpi_send(mpi_link *link, envelope to, const void *bytes);
/* Whether a message of that rank and tag is waiting, and if so fills in its envelope. */
bool mpi_peek(mpi_link *link, envelope *from);
void mpi_receive(mpi_link *link, envelope from, void *bytes);
/* Ends all ranks. */
void mpi_abandon(mpi_link *link, throng_status status);

#endif
