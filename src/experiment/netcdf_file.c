/* Calls libnetcdf through dlopen. The Makefile defines NETCDF_LIBRARY if it is installed. */
#include "experiment/netcdf_file.h"

#ifdef NETCDF_LIBRARY

#include "base/array.h"
#include "base/shortage.h"
#include "base/utf8.h"

#include <dlfcn.h>
#include <errno.h>
#include <netcdf.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_VALUES = 1 << 18, FASTEST_DEFLATION = 1, LONGEST_NAME = 200 };
/* HDF5 crashes if an allocation fails, so it is called only with room to spare. */
enum { ROOM_TO_LOAD = 192 << 20, ROOM_TO_WORK = 16 << 20 };

/* clang-format off */
#define NETCDF_CALLS(each)                                                                         \
    each(nc_create) each(nc_close) each(nc_sync) each(nc_strerror) each(nc_def_dim)                \
    each(nc_def_var) each(nc_def_var_chunking) each(nc_def_var_deflate)                            \
    each(nc_set_var_chunk_cache) each(nc_put_att_text) each(nc_put_att_double)                     \
    each(nc_put_vara_double)
#define DECLARE(name) __typeof__(name) *(name);
#define FIND(name) && (file->call.name = (__typeof__(name) *)dlsym(library, #name))
/* clang-format on */

static const nc_type TYPES[] = {[NETCDF_BYTE] = NC_BYTE,
                                [NETCDF_SHORT] = NC_SHORT,
                                [NETCDF_INT] = NC_INT,
                                [NETCDF_DOUBLE] = NC_DOUBLE};

struct netcdf_file {
    struct {
        NETCDF_CALLS(DECLARE)
    } call;
    int (*set_error_printer)(int64_t stack, void *printer, void *context); /* may be NULL */
    int id;
    const char *destination;
    throng_error *failure;
    netcdf_shape shape;
    int dimensions[NETCDF_AXES];
    ARRAY_OF(unsigned) axes; /* of each variable */
    void *room_to_close;
};

/* It stays loaded, for HDF5 has handlers that run as threads end. Its handler for the end of the
 * process would crash on a file that could not be closed. */
static bool load(netcdf_file *file)
{
    /* Nobody else has the draft, and a disk that grants no locks would refuse it. */
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", false); /* NOLINT(concurrency-mt-unsafe): no run yet */
    void *library = dlopen(NETCDF_LIBRARY, RTLD_LAZY);
    if (!(library NETCDF_CALLS(FIND))) {
        const char *reason = dlerror(); /* NOLINT(concurrency-mt-unsafe): each thread has its own */
        throng_error_set(
            file->failure, THRONG_SYSTEM_FAILURE,
            "throng: --netcdf cannot load its library: %.500s\n  install libnetcdf-dev", reason);
        return false;
    }
    int (*forgo_exit_handler)(void) = (int (*)(void))dlsym(library, "H5dont_atexit");
    if (forgo_exit_handler)
        forgo_exit_handler();
    file->set_error_printer = (int (*)(int64_t, void *, void *))dlsym(library, "H5Eset_auto2");
    return true;
}

static bool is_sound(const netcdf_file *file)
{
    return file->failure->status == THRONG_OK;
}

/* NetCDF turns off HDF5's own report of an error only on the first thread that calls it. */
static void hush(const netcdf_file *file)
{
    if (file->set_error_printer)
        file->set_error_printer(0, NULL, NULL);
}

static bool has_room(const netcdf_file *file, size_t bytes)
{
    return shortage_spares(bytes) ||
           draft_refuse(file->failure, "the grids", file->destination, ENOMEM);
}

/* HDF5 gives no reason for a write that failed, and nc_create always gives EACCES; but errno still
 * has the true one. */
static bool check(const netcdf_file *file, int status)
{
    if (status == NC_NOERR)
        return true;
    const bool is_full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    if (is_full || status > 0)
        return draft_refuse(file->failure, "the grids", file->destination,
                            is_full ? errno : status);
    return throng_error_set(file->failure, THRONG_SYSTEM_FAILURE,
                            "throng: cannot write the grids %.500s: %s\n"
                            "  choose a place on another disk, or leave out --netcdf",
                            file->destination, file->call.nc_strerror(status));
}

netcdf_file *netcdf_create(const draft *into, const netcdf_shape *shape, throng_error *failure)
{
    netcdf_file *file = malloc(sizeof *file);
    if (!file) {
        draft_refuse(failure, "the grids", into->destination, ENOMEM);
        return NULL;
    }
    *file = (netcdf_file){.destination = into->destination, .failure = failure, .shape = *shape};
    /* The library would take some paths for URLs, and a backslash for a slash. */
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(into->file));
    file->room_to_close = malloc(ROOM_TO_WORK);
    if (!check(file, file->room_to_close ? NC_NOERR : ENOMEM) || !has_room(file, ROOM_TO_LOAD) ||
        !load(file) || !check(file, file->call.nc_create(path, NC_NETCDF4, &file->id))) {
        free(file->room_to_close);
        free(file);
        return NULL;
    }
    for (netcdf_axis axis = 0; axis < NETCDF_AXES; axis++)
        if (shape->names[axis])
            check(file,
                  file->call.nc_def_dim(file->id, shape->names[axis],
                                        axis == NETCDF_TIME ? NC_UNLIMITED : shape->lengths[axis],
                                        &file->dimensions[axis]));
    return file;
}

void netcdf_close(netcdf_file *file)
{
    if (!file)
        return;
    free(file->room_to_close);
    check(file, file->call.nc_close(file->id));
    free(file->axes.items);
    free(file);
}

static bool spans(const netcdf_file *file, unsigned axes, netcdf_axis axis)
{
    return (axes >> axis & 1) && file->shape.names[axis];
}

static size_t lesser(size_t one, size_t other)
{
    return one < other ? one : other;
}

/* A chunk is a band of rows in one layer. Each is written once and whole, so none is cached. */
static void compress(netcdf_file *file, int variable, int rank)
{
    size_t chunk[NETCDF_AXES] = {1, 1, 1, 1};
    chunk[rank - 1] = lesser(file->shape.lengths[NETCDF_X], CHUNK_VALUES);
    chunk[rank - 2] = lesser(file->shape.lengths[NETCDF_Y], CHUNK_VALUES / chunk[rank - 1]);
    check(file, file->call.nc_def_var_chunking(file->id, variable, NC_CHUNKED, chunk));
    check(file, file->call.nc_def_var_deflate(file->id, variable, true, true, FASTEST_DEFLATION));
    check(file, file->call.nc_set_var_chunk_cache(file->id, variable, 1, 1, 1));
}

int netcdf_define(netcdf_file *file, const char *name, netcdf_type type, unsigned axes)
{
    int dimensions[NETCDF_AXES], rank = 0, variable = 0, status = NC_ENAMEINUSE;
    for (netcdf_axis axis = 0; axis < NETCDF_AXES; axis++)
        if (spans(file, axes, axis))
            dimensions[rank++] = file->dimensions[axis];
    if (!is_sound(file) || !check(file, ARRAY_PUSH(file->axes, axes) ? NC_NOERR : ENOMEM))
        return variable;

    char unique[NC_MAX_NAME + 2] = "";
    size_t end = strnlen(name, LONGEST_NAME);
    while (utf8_continues(name[end]))
        end--;
    for (memcpy(unique, name, end); status == NC_ENAMEINUSE; unique[end++] = '_')
        status = file->call.nc_def_var(file->id, unique, TYPES[type], rank, dimensions, &variable);
    if (check(file, status) && spans(file, axes, NETCDF_X) && spans(file, axes, NETCDF_Y))
        compress(file, variable, rank);
    return variable;
}

void netcdf_set_text(netcdf_file *file, int variable, const char *name, const char *text)
{
    if (is_sound(file))
        check(file, file->call.nc_put_att_text(file->id, variable, name, strlen(text), text));
}

void netcdf_set_numbers(netcdf_file *file, int variable, const char *name, netcdf_type type,
                        const double *values, size_t count)
{
    if (is_sound(file))
        check(file,
              file->call.nc_put_att_double(file->id, variable, name, TYPES[type], count, values));
}

void netcdf_put(netcdf_file *file, int variable, size_t record, const double *values)
{
    size_t starts[NETCDF_AXES] = {0}, counts[NETCDF_AXES] = {0}, rank = 0;
    if (!is_sound(file) || !has_room(file, ROOM_TO_WORK))
        return;
    hush(file);
    for (netcdf_axis axis = 0; axis < NETCDF_AXES; axis++) {
        if (!spans(file, file->axes.items[variable], axis))
            continue;
        starts[rank] = axis == NETCDF_TIME ? record : 0;
        counts[rank++] = axis == NETCDF_TIME ? 1 : file->shape.lengths[axis];
    }
    check(file, file->call.nc_put_vara_double(file->id, variable, starts, counts, values));
}

void netcdf_flush(netcdf_file *file)
{
    if (is_sound(file))
        check(file, file->call.nc_sync(file->id));
}

#else

netcdf_file *netcdf_create(const draft *into, const netcdf_shape *shape, throng_error *failure)
{
    (void)into, (void)shape;
    throng_error_set(failure, THRONG_BAD_MODEL,
                     "throng: --netcdf needs the NetCDF library, and this build has none\n"
                     "  install libnetcdf-dev, and build it again");
    return NULL;
}

/* No file is ever made, so the rest have none to act on. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* clang-format off */
void netcdf_close(netcdf_file *file) {}
int netcdf_define(netcdf_file *file, const char *name, netcdf_type type, unsigned axes) { return 0; }
void netcdf_set_text(netcdf_file *file, int variable, const char *name, const char *text) {}
void netcdf_set_numbers(netcdf_file *file, int variable, const char *name, netcdf_type type,
                        const double *values, size_t count) {}
void netcdf_put(netcdf_file *file, int variable, size_t record, const double *values) {}
void netcdf_flush(netcdf_file *file) {}
/* clang-format on */

#endif
