/* Greedy clustering (Baranov): the open row with the greatest sum of similarities to the open rows
 * becomes a centre, and takes every open row above the threshold; until no row is open.
 *
 * Each rank keeps the sums over its own open rows, and takes a row out of them when it is closed.
 */
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "greedy/grouping.h"

typedef struct {
    pc_grouping grouping;
    int64_t *own_sums; /* for every row */
    int32_t *open;     /* the open rows, rising */
    int64_t open_count;
    int64_t *open_sums; /* over all ranks, for each of those; then the ranks that were cancelled */
    int32_t *own_rows;
} greedy;

static int64_t sums_room(const greedy *self) {
    return pc_round_up(self->grouping.pairwise.pairs.n, PC_PANEL);
}

static void add_own_rows(greedy *self, const int32_t *rows, int64_t count, int sign) {
    const pc_pairwise *pairwise = &self->grouping.pairwise;
    int64_t own = 0;
    for (int64_t i = 0; i < count; i++)
        if (pc_owns(&pairwise->pairs, rows[i]))
            self->own_rows[own++] = rows[i];
    pairwise->backend->greedy->add_rows(pairwise->matrix, self->grouping.rule, self->own_rows, own,
                                        sign, self->own_sums);
}

/* Takes the closed rows out, or adds up the open ones anew if they are fewer. */
static void update_sums(greedy *self) {
    const pc_grouping *grouping = &self->grouping;
    if (grouping->clusters && grouping->closed_count <= self->open_count) {
        add_own_rows(self, grouping->closed, grouping->closed_count, -1);
        return;
    }
    memset(self->own_sums, 0, (size_t)sums_room(self) * sizeof *self->own_sums);
    add_own_rows(self, self->open, self->open_count, 1);
}

static pc_status rank_open_rows(greedy *self, pc_top *best) {
    const pc_pairwise *pairwise = &self->grouping.pairwise;
    int64_t n = pairwise->pairs.n, count = self->open_count, *sums = self->open_sums;
    pc_status status = pc_poll(pairwise->context, PC_ITERATE, n - count, n);
    for (int64_t i = 0; i < count; i++)
        sums[i] = self->own_sums[self->open[i]];
    sums[count] = status != PC_OK;
    pc_sum_integers(pairwise->context, sums, count + 1);
    if (sums[count])
        return pc_agree(pairwise->context, status);
    for (int64_t i = 0, bar = INT64_MIN; i < count; i++)
        if (sums[i] > bar) { /* the rows rise, so one that only ties is behind */
            pc_top_offer(best, (pc_ranked){.key = sums[i], .row = self->open[i]});
            bar = best->count == best->capacity ? best->rows[0].key : INT64_MIN;
        }
    pc_top_sort(best);
    return PC_OK;
}

static void drop_closed_rows(greedy *self) {
    int64_t kept = 0;
    for (int64_t i = 0, count = self->open_count; i < count; i++) {
        int32_t row = self->open[kept] = self->open[i];
        kept += self->grouping.labels[row] < 0;
    }
    self->open_count = kept;
}

/* A round looks at twice as many candidates as the last one could use. */
static pc_status cluster(greedy *self) {
    pc_grouping *grouping = &self->grouping;
    for (int64_t wanted = 1; self->open_count;) {
        pc_ranked ranked[PC_MOST_CANDIDATES + 1];
        pc_top best = {.rows = ranked, .capacity = wanted + 1};
        int64_t before = grouping->clusters;
        update_sums(self);
        PC_TRY(rank_open_rows(self, &best));
        pc_play_round(grouping, &best, (int)wanted);
        drop_closed_rows(self);
        wanted = pc_min(2 * (grouping->clusters - before), grouping->pairwise.pairs.most_lines);
    }
    return PC_OK;
}

static pc_status open_all_rows(greedy *self) {
    pc_grouping *grouping = &self->grouping;
    pc_error *error = &grouping->pairwise.context->error;
    int64_t n = grouping->pairwise.pairs.n, words = pc_divide_up(n, 64),
            lines = grouping->pairwise.pairs.most_lines;
    PC_TRY(PC_ALLOCATE(error, grouping->labels, n));
    PC_TRY(PC_ALLOCATE(error, grouping->open_bits, words));
    PC_TRY(PC_ALLOCATE(error, grouping->centres, n));
    PC_TRY(PC_ALLOCATE(error, grouping->closed, n));
    PC_TRY(PC_ALLOCATE(error, grouping->neighbours, lines * words));
    PC_TRY(PC_ALLOCATE(error, grouping->entries, pc_max(n, PC_MOST_ENTRIES)));
    PC_TRY(PC_ALLOCATE(error, grouping->cells, lines * PC_MOST_ENTRIES));
    PC_TRY(PC_ALLOCATE(error, self->own_sums, sums_room(self)));
    PC_TRY(PC_ALLOCATE(error, self->open, n));
    PC_TRY(PC_ALLOCATE(error, self->open_sums, n + 1));
    PC_TRY(PC_ALLOCATE(error, self->own_rows, n));
    memset(grouping->labels, -1, (size_t)n * sizeof *grouping->labels);
    memset(grouping->open_bits, -1, (size_t)words * sizeof *grouping->open_bits);
    for (; self->open_count < n; self->open_count++)
        self->open[self->open_count] = (int32_t)self->open_count;
    return PC_OK;
}

static pc_status report(const pc_grouping *grouping, pc_medoids_result *result) {
    PC_TRY(pc_medoids_allocate(&grouping->pairwise, grouping->clusters, result));
    memcpy(result->labels, grouping->labels + result->first_row,
           (size_t)result->rows * sizeof *result->labels);
    for (int64_t c = 0; c < result->k; c++)
        result->medoids[c] = grouping->centres[c];
    for (int64_t row = 0; row < result->n; row++)
        result->sizes[grouping->labels[row]]++;
    result->iterations = result->k;
    result->ending = PC_CONVERGED;
    return PC_OK;
}

static pc_matrix_use use_of(const pc_pairwise *pairwise) {
    enum { HELD_CELLS = 1 << 24, FEWEST_LINES = 16 };
    int64_t n = pairwise->pairs.n,
            lines = pc_min(pairwise->backend->greedy->most_candidates, PC_MOST_CANDIDATES);
    if (pairwise->pairs.formula != PC_GIVEN)
        lines = pc_min(lines, pc_max(HELD_CELLS / n, FEWEST_LINES));
    return (pc_matrix_use){
        .passes = 3, .most_lines = lines, .other_bytes = (double)n * (48 + (double)lines / 8)};
}

static pc_status run(greedy *self, const pc_greedy_options *options, pc_medoids_result *result) {
    pc_pairwise *pairwise = &self->grouping.pairwise;
    pc_context *context = pairwise->context;
    double mark = pc_now();
    PC_TRY(pc_pairwise_open(pairwise));
    PC_TRY(pc_find_rule(pairwise, options, &self->grouping.rule));
    pc_charge(context, PC_PREPARE, &mark);
    PC_TRY(pc_pairwise_start(pairwise, use_of(pairwise)));
    PC_TRY(pc_agree(context, open_all_rows(self)));
    pc_charge(context, PC_MATRIX, &mark);
    PC_TRY(cluster(self));
    pc_charge(context, PC_ITERATE, &mark);
    PC_TRY(pc_agree(context, report(&self->grouping, result)));
    pc_charge(context, PC_FINISH, &mark);
    return PC_OK;
}

pc_status pc_greedy(pc_context *context, const pc_table *table, const pc_greedy_options *options,
                    pc_medoids_result *result) {
    double start = pc_begin_call(context);
    greedy self = {.grouping.pairwise = {context, table, options->metric, .similarity = true}};
    pc_grouping *grouping = &self.grouping;
    *result = (pc_medoids_result){0};
    pc_status status = run(&self, options, result);
    void *arrays[] = {grouping->labels, grouping->open_bits,  grouping->centres,
                      grouping->closed, grouping->neighbours, grouping->entries,
                      grouping->cells,  self.own_sums,        self.open,
                      self.open_sums,   self.own_rows};
    for (int64_t i = 0; i < PC_LENGTH(arrays); i++)
        free(arrays[i]);
    return pc_medoids_finish(&grouping->pairwise, status, start, result);
}
