/* Keeps the rows that lie farthest from their centres, for empty clusters to take. */
#ifndef PC_BACKENDS_FARTHEST_H
#define PC_BACKENDS_FARTHEST_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double distance;
    int64_t row; /* global */
    int64_t cluster;
} pc_far_row;

/* Of equally far rows, the lowest goes first. */
static inline bool pc_is_farther(pc_far_row a, pc_far_row b) {
    return a.distance > b.distance || (a.distance == b.distance && a.row < b.row);
}

typedef struct {
    pc_far_row *rows; /* a heap with the nearest on top, until it is sorted */
    int64_t count, capacity;
    const int64_t *sizes; /* of the clusters */
} pc_farthest;

/* Passes over a row that sits on its centre, or is its cluster's only one. One thread at a time. */
void pc_farthest_offer(pc_farthest *farthest, pc_far_row row);

/* No row nearer than this would still be kept. */
static inline double pc_farthest_threshold(const pc_farthest *farthest) {
    return farthest->count == farthest->capacity ? farthest->rows[0].distance : 0;
}

/* Puts the farthest first. */
void pc_farthest_sort(pc_farthest *farthest);

#endif
