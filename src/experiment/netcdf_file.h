/* A NetCDF-4 file that grows by records. The library is optional when building, and is loaded only
 * when a file is made, since it brings some forty others with it. */
#ifndef EXPERIMENT_NETCDF_FILE_H
#define EXPERIMENT_NETCDF_FILE_H

#include "base/draft.h"

typedef struct netcdf_file netcdf_file;

typedef enum { NETCDF_BYTE, NETCDF_SHORT, NETCDF_INT, NETCDF_DOUBLE } netcdf_type;

/* In the order in which a variable has them. The first grows, and the last varies fastest. */
typedef enum { NETCDF_TIME, NETCDF_DEPTH, NETCDF_Y, NETCDF_X, NETCDF_AXES } netcdf_axis;

enum { NETCDF_GLOBAL = -1 };

typedef struct {
    const char *names[NETCDF_AXES]; /* NULL for one that the file lacks */
    size_t lengths[NETCDF_AXES];
} netcdf_shape;

/* Writes into the draft, which must be published only after netcdf_close. NULL after an error.
 * The other calls do nothing once one has failed, and `failure`, which must outlive the file,
 * tells why. */
netcdf_file *netcdf_create(const draft *into, const netcdf_shape *shape, throng_error *failure);
void netcdf_close(netcdf_file *file);

/* `axes` has the bit 1 << axis for each that it spans. Maps are compressed. A name that is taken
 * gets underscores at its end. Returns its number. */
int netcdf_define(netcdf_file *file, const char *name, netcdf_type type, unsigned axes);
/* Attributes of a variable, or of NETCDF_GLOBAL. */
void netcdf_set_text(netcdf_file *file, int variable, const char *name, const char *text);
void netcdf_set_numbers(netcdf_file *file, int variable, const char *name, netcdf_type type,
                        const double *values, size_t count);

/* All of a variable, or one record of it. This needs a stack of ordinary size. */
void netcdf_put(netcdf_file *file, int variable, size_t record, const double *values);
/* Leaves what has been put readable, whatever becomes of the process. */
void netcdf_flush(netcdf_file *file);

#endif
