/* Tells numbers from missing values and words. */
#include "io/cell.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "io/number.h"

static const char *const MISSING[] = {"NA", "N/A", "#N/A", "NaN",  "null", "None",
                                      "?",  ".",   "-",    "<NA>", NULL};

/* What may stand around a number, and between its digits. */
static const char *const TRIMMINGS[] = {"+", "-", "−", "$", "€",      "£",      "¥", "%",
                                        "(", ")", " ", "'", "\u00a0", "\u202f", NULL};
static const char *const MARKS[] = {".", ",", "'", "’", "_", " ", "\u00a0", "\u202f", NULL};

bool pc_cell_among(pc_cell cell, const char *const *words) {
    size_t length = (size_t)(cell.end - cell.begin);
    for (; *words; words++)
        if (strlen(*words) == length && strncasecmp(*words, cell.begin, length) == 0)
            return true;
    return false;
}

static bool take_one_of(pc_cursor *text, const char *const *pieces) {
    for (; *pieces; pieces++) {
        size_t length = strlen(*pieces);
        if ((size_t)(text->end - text->at) >= length && memcmp(text->at, *pieces, length) == 0) {
            text->at += length;
            return true;
        }
    }
    return false;
}

static int64_t take_digits(pc_cursor *text) {
    const char *begin = text->at;
    while (text->at < text->end && isdigit((unsigned char)*text->at))
        text->at++;
    return text->at - begin;
}

/* Digits come in threes, but for the first ones and the decimals: so no date or time passes. */
static bool is_dressed(pc_cell cell) {
    static const char *const exponents[] = {"e+", "e-", "e", "E+", "E-", "E", "D+", "D-", NULL};
    pc_cursor text = {cell.begin, cell.end};
    while (take_one_of(&text, TRIMMINGS))
        continue;
    int64_t digits = take_digits(&text);
    for (int64_t group = 3; group == 3; digits += group) {
        pc_cursor rest = text;
        group = take_one_of(&rest, MARKS) ? take_digits(&rest) : 0;
        if (!group || (group != 3 && *text.at != '.' && *text.at != ','))
            break;
        text = rest;
    }
    if (take_one_of(&text, exponents) && !take_digits(&text))
        return false;
    while (take_one_of(&text, TRIMMINGS))
        continue;
    return digits && text.at == text.end;
}

pc_cell_kind pc_classify(pc_cell cell, char decimal_mark, double *value) {
    if (cell.begin == cell.end)
        return PC_CELL_BLANK;
    if (cell.end[-1] != ',' &&
        pc_parse_number(cell.begin, cell.end, decimal_mark, value) == cell.end)
        return isnan(*value) ? PC_CELL_MISSING : PC_CELL_NUMBER;
    if (pc_cell_among(cell, MISSING))
        return PC_CELL_MISSING;
    return is_dressed(cell) ? PC_CELL_DRESSED : PC_CELL_WORD;
}

bool pc_cell_integer(pc_cell cell, int64_t *value) {
    pc_cursor text = {cell.begin, cell.end};
    int64_t digits = take_digits(&text);
    if (!digits || digits > 18 || text.at != text.end)
        return false;
    for (*value = 0; cell.begin < cell.end; cell.begin++)
        *value = *value * 10 + (*cell.begin - '0');
    return true;
}
