/* What a cell of text holds. */
#ifndef PC_IO_CELL_H
#define PC_IO_CELL_H

#include "io/tokenizer.h"

typedef enum {
    PC_CELL_BLANK,
    PC_CELL_MISSING,
    PC_CELL_NUMBER,
    PC_CELL_DRESSED, /* meant as a number, but with grouping, a currency or the other decimal mark
                      */
    PC_CELL_WORD,
    PC_CELL_KINDS,
} pc_cell_kind;

/* `*value` is set for a number, and may be infinite. */
pc_cell_kind pc_classify(pc_cell cell, char decimal_mark, double *value);

static inline bool pc_is_numeric(pc_cell_kind kind) {
    return kind == PC_CELL_NUMBER || kind == PC_CELL_DRESSED;
}

/* Whether the cell is a whole number in plain digits, which then goes to `*value`. */
bool pc_cell_integer(pc_cell cell, int64_t *value);

/* Whether the cell is one of the words, in any letter case. The list ends with NULL. */
bool pc_cell_among(pc_cell cell, const char *const *words);

#endif
