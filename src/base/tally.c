/* Sample statistics in bounded memory. A sample's bin is the leading bits of its double, which
 * makes 64 bins to an octave. Only the octaves between the extremes are stored, and zeros are
 * whatever the bins leave over. */
#include "base/compiler.h"
#include "base/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OCTAVE = 64, DROPPED_BITS = 46 };

typedef union {
    double value;
    uint64_t bits;
} binary64;

static uint32_t bin_of(double sample)
{
    return (uint32_t)((binary64){.value = sample}.bits >> DROPPED_BITS);
}

static double middle_of(uint32_t bin)
{
    return (binary64){.bits = (2 * (uint64_t)bin + 1) << (DROPPED_BITS - 1)}.value;
}

static int64_t count_in(const throng_tally *tally, uint32_t slot)
{
    return tally->bins[slot] + (tally->first_bin + slot == tally->owed);
}

static COLD bool widen_and_count(throng_tally *tally, uint32_t bin)
{
    uint32_t first = bin - bin % OCTAVE;
    uint32_t end = first + OCTAVE;
    if (tally->bins && bin < tally->first_bin)
        end = tally->first_bin + tally->bin_count;
    else if (tally->bins)
        first = tally->first_bin;

    int64_t *bins = calloc(end - first, sizeof *bins);
    if (!bins)
        return false;
    if (tally->bins)
        memcpy(bins + (tally->first_bin - first), tally->bins, tally->bin_count * sizeof *bins);
    free(tally->bins);
    tally->bins = bins;
    tally->first_bin = first;
    tally->bin_count = end - first;
    bins[bin - first]++;
    return true;
}

static void find_inner_bins(throng_tally *tally)
{
    const uint32_t above_min = bin_of(tally->min) + 1;
    const uint32_t stored_end = tally->first_bin + tally->bin_count;
    const uint32_t first = above_min > tally->first_bin ? above_min : tally->first_bin;
    const uint32_t end = bin_of(tally->max) < stored_end ? bin_of(tally->max) : stored_end;
    tally->first_inner = first;
    tally->inner_count = end > first ? end - first : 0;
    if (tally->inner_count && !tally->owed) {
        tally->owed = first;
        tally->bins[first - tally->first_bin]--;
    }
}

static COLD bool count_extreme(throng_tally *tally, double value)
{
    const uint32_t slot = bin_of(value) - tally->first_bin;
    if (slot < tally->bin_count)
        tally->bins[slot]++;
    else if (value > 0 && !widen_and_count(tally, bin_of(value)))
        return false;
    if (tally->count == 0)
        tally->origin = tally->min = tally->max = value;
    tally->min = fmin(tally->min, value);
    tally->max = fmax(tally->max, value);
    find_inner_bins(tally);
    return true;
}

/* A fresh tally, a settled one and a restored one have yet to find their inner bins. */
static HOT bool count_at_edge(throng_tally *tally, double value)
{
    const uint32_t slot = bin_of(value) - tally->first_bin;
    if (UNLIKELY(!tally->first_inner || value < tally->min || value > tally->max))
        return count_extreme(tally, value);
    if (slot >= tally->bin_count)
        return value == 0 || count_extreme(tally, value);
    tally->bins[slot]++;
    return true;
}

/* Each sample counts the one before. Its own bin is known so late that a store to it would hold up
 * the loads of whatever comes next. */
HOT bool tally_add(throng_tally *tally, int64_t sample)
{
    const double value = (double)sample;
    if (LIKELY(bin_of(value) - tally->first_inner < tally->inner_count)) {
        tally->bins[tally->owed - tally->first_bin]++;
        tally->owed = bin_of(value);
    } else if (!count_at_edge(tally, value)) {
        return false;
    }
    const double offset = value - tally->origin;
    tally->count++;
    tally->sum += offset;
    tally->square_sum += offset * offset;
    return true;
}

int64_t throng_tally_count(const throng_tally *tally)
{
    return tally->count;
}

double throng_tally_mean(const throng_tally *tally)
{
    return tally->count ? tally->origin + tally->sum / (double)tally->count : NAN;
}

double tally_sd(const throng_tally *tally)
{
    if (tally->count < 2)
        return NAN;
    const double count = (double)tally->count;
    return sqrt(fmax(tally->square_sum - tally->sum * tally->sum / count, 0) / (count - 1));
}

double tally_percentile(const throng_tally *tally, double share)
{
    if (tally->count == 0)
        return NAN;
    int64_t larger = tally->count - (int64_t)ceil(share * (double)tally->count);
    for (uint32_t slot = tally->bin_count; slot-- > 0;) {
        larger -= count_in(tally, slot);
        if (larger < 0)
            return fmin(fmax(middle_of(tally->first_bin + slot), tally->min), tally->max);
    }
    return 0;
}

static double start_of(uint32_t bin)
{
    return (binary64){.bits = (uint64_t)bin << DROPPED_BITS}.value;
}

/* A bin that stands far above its neighbours holds one value many times. */
static bool is_spike(const throng_tally *tally, uint32_t slot)
{
    const int64_t before = slot > 0 ? count_in(tally, slot - 1) : 0;
    const int64_t after = slot + 1 < tally->bin_count ? count_in(tally, slot + 1) : 0;
    return count_in(tally, slot) > 2 * (before + after);
}

double tally_share_below(const throng_tally *tally, double value)
{
    if (value <= tally->min || value > tally->max)
        return value > tally->max;
    double rest = 0;
    for (uint32_t slot = tally->bin_count; slot-- > 0;) {
        const double low = fmax(tally->min, start_of(tally->first_bin + slot));
        const double high = fmin(tally->max + 1, start_of(tally->first_bin + slot + 1));
        if (high <= value)
            break;
        const bool whole = low >= value || is_spike(tally, slot);
        rest += (double)count_in(tally, slot) * (whole ? 1 : (high - value) / (high - low));
    }
    return 1 - rest / (double)tally->count;
}

void tally_settle(throng_tally *tally)
{
    if (tally->owed)
        tally->bins[tally->owed - tally->first_bin]++;
    tally->owed = tally->first_inner = tally->inner_count = 0;
}

void tally_restart(throng_tally *tally)
{
    free(tally->bins);
    *tally = (throng_tally){0};
}
