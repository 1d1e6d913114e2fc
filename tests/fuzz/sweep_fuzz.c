/* Any bytes, as the values of --vary and as a sheet of scenarios, give points or a cause and a
 * cure.
 */
#include "experiment/sweep_points.h"
#include "fuzz/checks.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static throng_status loads(void *context, const char *override)
{
    (void)context;
    return strlen(override) % 2 ? THRONG_OK : THRONG_BAD_MODEL;
}

static void try_points(points_request request)
{
    sweep_points points;
    throng_error error = {0};
    if (points_lay_out(&points, &request, &error) &&
        points_place(&points, 1, loads, NULL, &error)) {
        require(points.count >= 1 && points.count <= MOST_POINTS);
        for (size_t key = 0; key < points_key_count(&points); key++)
            require(*points_value(&points, points.count - 1, key).text || request.scenarios);
    } else {
        require(error.status == THRONG_BAD_MODEL && strstr(error.message, "\n  "));
    }
    points_free(&points);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    const text_list variations = {(const char *[]){text}, 1, 0};
    try_points((points_request){.variations = variations});
    try_points((points_request){.variations = variations, .hypercube = 5});
    free(text);

    const int file = memfd_create("scenarios", 0);
    require(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    try_points((points_request){.scenarios = path});
    close(file);
    return 0;
}
