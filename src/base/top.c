/* A bounded heap. */
#include "base/top.h"

/* Puts `row` in place of the top of a heap of `count` rows. */
static void replace_top(pc_ranked *heap, int64_t count, pc_ranked row) {
    int64_t place = 0;
    for (int64_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && pc_ranks_above(heap[child], heap[child + 1]);
        if (!pc_ranks_above(row, heap[child]))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = row;
}

void pc_top_offer(pc_top *top, pc_ranked row) {
    pc_ranked *heap = top->rows;
    if (top->count < top->capacity) {
        int64_t place = top->count++;
        for (; place > 0 && pc_ranks_above(heap[(place - 1) / 2], row); place = (place - 1) / 2)
            heap[place] = heap[(place - 1) / 2];
        heap[place] = row;
    } else if (pc_ranks_above(row, heap[0])) {
        replace_top(heap, top->count, row);
    }
}

void pc_top_sort(pc_top *top) {
    for (int64_t last = top->count - 1; last > 0; last--) {
        pc_ranked lowest = top->rows[0];
        replace_top(top->rows, last, top->rows[last]);
        top->rows[last] = lowest;
    }
}
