/* A Greedy call in progress, shared by the files of its driver. */
#ifndef PC_GREEDY_GROUPING_H
#define PC_GREEDY_GROUPING_H

#include "pairwise/pairwise.h"

enum { PC_MOST_CANDIDATES = 256 };

/* Candidates and their neighbours that a round lists, unless the first alone has more. */
enum { PC_MOST_ENTRIES = 1024 };

typedef struct {
    pc_pairwise pairwise;
    pc_greedy_rule rule;

    /* The same on every rank. */
    int32_t *labels;     /* of all rows; -1 while a row is open */
    uint64_t *open_bits; /* the same, a bit each */
    int32_t *centres;
    int64_t clusters;
    int32_t *closed; /* the rows that the last round assigned */
    int64_t closed_count;

    /* A round's scratch space. */
    uint64_t *neighbours; /* a bit for each row, for each candidate */
    int32_t *entries;
    float *cells;
} pc_grouping;

/* Checks the threshold against an open matrix, and puts it in terms of its cells. */
pc_status pc_find_rule(const pc_pairwise *pairwise, const pc_greedy_options *options,
                       pc_greedy_rule *rule);

/* Makes as many clusters as it can prove, and at least one. `best` holds the best-ranked open rows
 * in order: `wanted` candidates and one row more, if there are as many. Collective. */
void pc_play_round(pc_grouping *grouping, pc_top *best, int wanted);

#endif
