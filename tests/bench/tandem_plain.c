/* Baseline for queue networks: single exponential servers in line, as a bare event loop.
 * It has no agents, locks or configuration, and keeps one statistic.
 *
 * Build: cc -O2 -o tandem_plain tandem_plain.c -lm
 * Run:   ./tandem_plain STATIONS CUSTOMERS      (arrival rate 0.9, service rate 1)
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double time;
    int station; /* the source is station -1 */
} event;

static event *heap;
static int pending;

static double exponential(double mean)
{
    static uint64_t state;
    uint64_t z = state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return -mean * log((double)(((z ^ z >> 31) >> 11) + 1) * 0x1p-53);
}

static void schedule(double time, int station)
{
    int at = pending++;
    for (; at && heap[(at - 1) / 2].time > time; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = (event){time, station};
}

static event take_next(void)
{
    event next = heap[0], last = heap[--pending];
    int at = 0;
    for (int child; (child = 2 * at + 1) < pending; at = child) {
        child += child + 1 < pending && heap[child + 1].time < heap[child].time;
        if (heap[child].time >= last.time)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return next;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return fputs("usage: tandem_plain STATIONS CUSTOMERS\n", stderr), 2;
    int stations = (int)strtol(argv[1], NULL, 10);
    long customers = strtol(argv[2], NULL, 10), to_come = customers;
    long *present = calloc((size_t)stations, sizeof *present);
    double total_time = 0;

    heap = calloc((size_t)stations + 1, sizeof *heap);
    schedule(0, -1);
    while (pending) {
        event now = take_next();
        int next = now.station + 1;
        if (now.station < 0) {
            total_time -= now.time;
            if (--to_come)
                schedule(now.time + exponential(1 / 0.9), -1);
        } else if (--present[now.station]) {
            schedule(now.time + exponential(1), now.station);
        }
        if (next == stations)
            total_time += now.time;
        else if (!present[next]++)
            schedule(now.time + exponential(1), next);
    }
    printf("mean time in system %.2f\n", total_time / (double)customers);
    free(heap);
    free(present);
}
