/* Splits the time of a whole call into its parts. */
#include "analysis/results.h"

const char *pc_part_name(pc_part part) {
    static const char *const names[] = {"copy", "matrix",   "build",
                                        "swap", "the rest", "whole call"};
    return names[part];
}

static double time_of(const pc_reading *reading, pc_part part) {
    if (part < PC_PART_REST)
        return fmax(reading->phases[part], 0); /* which makes 0 of NaN */
    double seconds = reading->sample->seconds;
    for (int phase = 0; part == PC_PART_REST && phase < PC_PART_REST; phase++)
        seconds -= fmax(reading->phases[phase], 0);
    return fmax(seconds, 0); /* each phase is the slowest rank's, so they may add up to more */
}

pc_numbers pc_part_times(pc_pool *pool, const pc_result *result, pc_part part) {
    pc_numbers times = {0};
    PC_EACH(reading, result->readings)
        PC_PUSH(pool, times, time_of(reading, part));
    return times;
}
