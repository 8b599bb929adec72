/* A bounded heap of far rows. */
#include "backends/farthest.h"

/* Puts `row` in place of the top of a heap of `count` rows. */
static void replace_top(pc_far_row *heap, int64_t count, pc_far_row row) {
    int64_t place = 0;
    for (int64_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && pc_is_farther(heap[child], heap[child + 1]);
        if (!pc_is_farther(row, heap[child]))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = row;
}

void pc_farthest_offer(pc_farthest *farthest, pc_far_row row) {
    pc_far_row *heap = farthest->rows;
    if (row.distance == 0 || farthest->sizes[row.cluster] < 2)
        return;
    if (farthest->count < farthest->capacity) {
        int64_t place = farthest->count++;
        for (; place > 0 && pc_is_farther(heap[(place - 1) / 2], row); place = (place - 1) / 2)
            heap[place] = heap[(place - 1) / 2];
        heap[place] = row;
    } else if (pc_is_farther(row, heap[0])) {
        replace_top(heap, farthest->count, row);
    }
}

void pc_farthest_sort(pc_farthest *farthest) {
    for (int64_t last = farthest->count - 1; last > 0; last--) {
        pc_far_row nearest = farthest->rows[0];
        replace_top(farthest->rows, last, farthest->rows[last]);
        farthest->rows[last] = nearest;
    }
}
