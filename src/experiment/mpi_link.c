/* Linking to Open MPI would slow every start of the program, and tie it to a package that few
 * need. So its header gives the types, and its functions are looked up. */
#include "experiment/mpi_link.h"

#include <stdlib.h>
#include <string.h>

bool mpi_is_launched(void)
{
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    return size && strtol(size, NULL, 10) > 1;
}

#if __has_include(<mpi.h>)
#include <mpi.h>
#endif
#ifdef OPEN_MPI

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>

struct mpi_link {
    __typeof__(MPI_Init_thread) *Init_thread;
    __typeof__(MPI_Finalize) *Finalize;
    __typeof__(MPI_Abort) *Abort;
    __typeof__(MPI_Comm_rank) *Comm_rank;
    __typeof__(MPI_Comm_size) *Comm_size;
    __typeof__(MPI_Isend) *Isend;
    __typeof__(MPI_Test) *Test;
    __typeof__(MPI_Request_free) *Request_free;
    __typeof__(MPI_Iprobe) *Iprobe;
    __typeof__(MPI_Get_count) *Get_count;
    __typeof__(MPI_Recv) *Recv;
    MPI_Comm world;
    MPI_Datatype byte;
    int rank, size;
    pthread_mutex_t lock; /* lets one thread at a time into the library */
};

/* `field` is the address of a pointer of any type. */
static bool look_up(void *library, const char *name, void *field)
{
    void *found = dlsym(library, name);
    memcpy(field, &found, sizeof found);
    return found != NULL;
}

#define LOOK_UP(name) look_up(library, "MPI_" #name, &link->name)

static bool load(mpi_link *link)
{
    void *library = dlopen("libmpi.so.40", RTLD_NOW | RTLD_GLOBAL);
    return library && LOOK_UP(Init_thread) && LOOK_UP(Finalize) && LOOK_UP(Abort) &&
           LOOK_UP(Comm_rank) && LOOK_UP(Comm_size) && LOOK_UP(Isend) && LOOK_UP(Test) &&
           LOOK_UP(Request_free) && LOOK_UP(Iprobe) && LOOK_UP(Get_count) && LOOK_UP(Recv) &&
           look_up(library, "ompi_mpi_comm_world", &link->world) &&
           look_up(library, "ompi_mpi_byte", &link->byte);
}

mpi_link *mpi_open(throng_error *error)
{
    mpi_link *link = calloc(1, sizeof *link);
    const char *cause = NULL;
    int granted = 0;
    if (!link)
        cause = "out of memory";
    else if (!load(link))
        cause = dlerror(); /* NOLINT(concurrency-mt-unsafe): there is no other thread yet */
    else if (link->Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &granted) != MPI_SUCCESS ||
             granted < MPI_THREAD_SERIALIZED)
        cause = "it does not start with threads";
    if (!link || cause || !link->byte) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE,
                         "throng: cannot use Open MPI: %.500s\n"
                         "  install openmpi-bin, or add its libraries to LD_LIBRARY_PATH",
                         cause ? cause : "");
        free(link);
        return NULL;
    }
    pthread_mutex_init(&link->lock, NULL);
    link->Comm_rank(link->world, &link->rank);
    link->Comm_size(link->world, &link->size);
    return link;
}

void mpi_close(mpi_link *link)
{
    link->Finalize();
    pthread_mutex_destroy(&link->lock);
    free(link);
}

/* Any send may last until its receiver takes it, and that may need another of our threads to take
 * a message first. So the lock is given up meanwhile, and an empty message is not waited for. */
void mpi_send(mpi_link *link, envelope to, const void *bytes)
{
    MPI_Request sending;
    int sent = to.size == 0;
    pthread_mutex_lock(&link->lock);
    link->Isend(bytes, (int)to.size, link->byte, to.rank, to.tag, link->world, &sending);
    if (sent)
        link->Request_free(&sending);
    while (!sent && link->Test(&sending, &sent, MPI_STATUS_IGNORE) == MPI_SUCCESS && !sent) {
        pthread_mutex_unlock(&link->lock);
        sched_yield();
        pthread_mutex_lock(&link->lock);
    }
    pthread_mutex_unlock(&link->lock);
}

/* A probe that finds nothing lets the library make progress, so a second one may find more. */
bool mpi_peek(mpi_link *link, envelope *from)
{
    MPI_Status status;
    int found = 0, size = 0;
    pthread_mutex_lock(&link->lock);
    for (int probes = 0; probes < 2 && !found; probes++)
        link->Iprobe(from->rank == ANY_RANK ? MPI_ANY_SOURCE : from->rank,
                     from->tag == ANY_TAG ? MPI_ANY_TAG : from->tag, link->world, &found, &status);
    if (found) {
        link->Get_count(&status, link->byte, &size);
        *from = (envelope){status.MPI_SOURCE, status.MPI_TAG, (size_t)size};
    }
    pthread_mutex_unlock(&link->lock);
    return found;
}

void mpi_receive(mpi_link *link, envelope from, void *bytes)
{
    pthread_mutex_lock(&link->lock);
    link->Recv(bytes, (int)from.size, link->byte, from.rank, from.tag, link->world,
               MPI_STATUS_IGNORE);
    pthread_mutex_unlock(&link->lock);
}

void mpi_abandon(mpi_link *link, throng_status status)
{
    link->Abort(link->world, (int)status);
}

#else

/* There is never a link, so nothing below mpi_open is ever called. */
struct mpi_link {
    int rank, size;
};

mpi_link *mpi_open(throng_error *error)
{
    throng_error_set(error, THRONG_BAD_MODEL,
                     "throng: this program was built without Open MPI\n"
                     "  install libopenmpi-dev, and build it again; or leave out mpirun");
    return NULL;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* clang-format off */
void mpi_close(mpi_link *link) { abort(); }
void mpi_send(mpi_link *link, envelope to, const void *bytes) { abort(); }
bool mpi_peek(mpi_link *link, envelope *from) { abort(); }
void mpi_receive(mpi_link *link, envelope from, void *bytes) { abort(); }
void mpi_abandon(mpi_link *link, throng_status status) { abort(); }
/* clang-format on */

#endif

int mpi_rank(const mpi_link *link)
{
    return link->rank;
}

int mpi_size(const mpi_link *link)
{
    return link->size;
}
