/* One round of Greedy: many clusters for a few collectives.
 *
 * The ranks share the best-ranked rows' neighbours, and those rows' cells for all of them. With
 * that, each can play the rule among these candidates on its own. The other rows' sums go stale
 * meanwhile, but closing a row lowers them by no less than the least term there is. So the best
 * candidate is the true next centre for as long as it stays above that bound on the best outsider.
 */
#include "greedy/grouping.h"

typedef struct {
    pc_grouping *grouping;
    pc_ranked *candidates;
    int count;
    const void *lines[PC_MOST_CANDIDATES]; /* NULL for another rank's candidate */
    /* Each candidate's entries: itself, and then its open neighbours. */
    int64_t starts[PC_MOST_CANDIDATES + 1];
} game;

static int64_t words_of(const game *play) {
    return pc_divide_up(play->grouping->pairwise.pairs.n, 64);
}

static int threads_for(const game *play) {
    return play->count > 4 ? play->grouping->pairwise.context->settings.threads : 1;
}

static void fetch_lines(game *play) {
    const pc_pairwise *pairwise = &play->grouping->pairwise;
    int32_t rows[PC_MOST_CANDIDATES] = {0};
    const void *lines[PC_MOST_CANDIDATES];
    int own = 0;
    for (int c = 0; c < play->count; c++)
        if (pc_owns(&pairwise->pairs, play->candidates[c].row))
            rows[own++] = (int32_t)play->candidates[c].row;
    pairwise->backend->matrix->lines(pairwise->matrix, rows, own, lines);
    for (int c = play->count - 1; c >= 0; c--)
        play->lines[c] = pc_owns(&pairwise->pairs, play->candidates[c].row) ? lines[--own] : NULL;
}

static int64_t count_entries(const game *play, int c) {
    const pc_grouping *grouping = play->grouping;
    const pc_pairwise *pairwise = &grouping->pairwise;
    int64_t words = words_of(play), row = play->candidates[c].row, count = 1;
    uint64_t *neighbours = grouping->neighbours + c * words;
    pairwise->backend->greedy->neighbours(pairwise->matrix, play->lines[c], grouping->rule.cut,
                                          neighbours);
    neighbours[row / 64] &= ~((uint64_t)1 << row % 64);
    for (int64_t word = 0; word < words; word++)
        if (neighbours[word] &= grouping->open_bits[word])
            count += __builtin_popcountll(neighbours[word]);
    return count;
}

/* Leaves out the candidates whose entries there is no room for. */
static void share_entries(game *play) {
    pc_grouping *grouping = play->grouping;
    int64_t *starts = play->starts, words = words_of(play);
#pragma omp parallel for num_threads(threads_for(play))
    for (int c = 0; c < play->count; c++)
        starts[c + 1] = play->lines[c] ? count_entries(play, c) : 0;
    pc_sum_integers(grouping->pairwise.context, starts + 1, play->count);
    for (int c = 1; c < play->count; c++)
        if ((starts[c + 1] += starts[c]) > PC_MOST_ENTRIES)
            play->count = c;

    bool all_alone = starts[play->count] == play->count;
    memset(grouping->entries, 0, (size_t)starts[play->count] * sizeof *grouping->entries);
    for (int c = 0; c < play->count; c++) {
        int32_t *entry = grouping->entries + starts[c], *end = grouping->entries + starts[c + 1];
        *entry++ = (int32_t)play->candidates[c].row;
        for (int64_t word = 0; play->lines[c] && entry < end; word++)
            for (uint64_t bits = grouping->neighbours[c * words + word]; bits; bits &= bits - 1)
                *entry++ = (int32_t)(word * 64 + __builtin_ctzll(bits));
    }
    if (!all_alone)
        pc_merge_bytes(grouping->pairwise.context, grouping->entries,
                       starts[play->count] * (int64_t)sizeof(int32_t));
}

static void share_cells(const game *play) {
    const pc_grouping *grouping = play->grouping;
    int64_t entries = play->starts[play->count];
    pc_type type = pc_cell_type(&grouping->pairwise.pairs);
#pragma omp parallel for num_threads(threads_for(play))
    for (int c = 0; c < play->count; c++)
        for (int64_t e = 0; e < entries; e++)
            grouping->cells[c * entries + e] =
                play->lines[c]
                    ? (float)pc_row_value((pc_row){play->lines[c], type}, grouping->entries[e])
                    : 0;
    pc_merge_bytes(grouping->pairwise.context, grouping->cells,
                   play->count * entries * (int64_t)sizeof(float));
}

/* The best candidate that is still open; -1 if none is. */
static int leader(const game *play) {
    int best = -1;
    for (int c = 0; c < play->count; c++)
        if (play->grouping->labels[play->candidates[c].row] < 0 &&
            (best < 0 || pc_ranks_above(play->candidates[c], play->candidates[best])))
            best = c;
    return best;
}

static void make_cluster(game *play, int centre) {
    pc_grouping *grouping = play->grouping;
    int64_t entries = play->starts[play->count];
    for (int64_t e = play->starts[centre]; e < play->starts[centre + 1]; e++) {
        int32_t row = grouping->entries[e];
        if (grouping->labels[row] >= 0)
            continue;
        grouping->labels[row] = (int32_t)grouping->clusters;
        grouping->open_bits[row / 64] &= ~((uint64_t)1 << row % 64);
        grouping->closed[grouping->closed_count++] = row;
        for (int c = 0; play->count > 1 && c < play->count; c++)
            play->candidates[c].key -=
                pc_greedy_term(grouping->rule, grouping->cells[c * entries + e]);
    }
    grouping->centres[grouping->clusters++] = (int32_t)play->candidates[centre].row;
}

void pc_play_round(pc_grouping *grouping, pc_top *best, int wanted) {
    game play = {
        .grouping = grouping, .candidates = best->rows, .count = (int)pc_min(wanted, best->count)};
    fetch_lines(&play);
    share_entries(&play);
    if (play.count > 1)
        share_cells(&play);

    int64_t least_term = pc_greedy_term(grouping->rule, grouping->pairwise.pairs.least);
    grouping->closed_count = 0;
    for (int centre = 0; centre >= 0; centre = leader(&play)) {
        if (play.count < best->count) {
            pc_ranked outsider = best->rows[play.count];
            outsider.key -= grouping->closed_count * least_term;
            if (pc_ranks_above(outsider, play.candidates[centre]))
                return;
        }
        make_cluster(&play, centre);
    }
}
