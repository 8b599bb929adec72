/* Weighs each word of a document by its count there, times scikit-learn's smoothed inverse document
 * frequency: 1 + log((1 + n) / (1 + the documents that have the word)). */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/integers.h"
#include "base/logarithm.h"
#include "base/memory.h"
#include "io/documents.h"
#include "io/words.h"

typedef struct {
    pc_strings words;
    int32_t *slots; /* a hash table, at most half full: a word's column plus one, or 0 */
    int64_t slot_count;

    int64_t *starts;
    int32_t *columns; /* after the finished rows, one for each word of the current document */
    float *values;
    int64_t entries, column_room, value_room;
} weighing;

/* The word's slot, or the free one where it belongs. */
static int32_t *find_slot(const weighing *work, const char *word, int64_t length) {
    uint64_t hash = 0;
    for (int64_t i = 0; i < length; i++)
        hash = pc_hash(hash, (unsigned char)word[i]);
    for (;; hash++) {
        int32_t *slot = &work->slots[hash & (uint64_t)(work->slot_count - 1)];
        if (!*slot || (pc_string_length(&work->words, *slot - 1) == length &&
                       memcmp(pc_string(&work->words, *slot - 1), word, (size_t)length) == 0))
            return slot;
    }
}

static pc_status double_slots(weighing *work, pc_error *error) {
    const pc_strings *words = &work->words;
    if (words->count > INT32_MAX / 2)
        return PC_FAIL(error, PC_BAD_DATA, "it has more than 2^30 different words");
    free(work->slots);
    work->slot_count = pc_max(2 * work->slot_count, 256);
    PC_TRY(PC_ALLOCATE_ZEROS(error, work->slots, work->slot_count));
    for (int32_t j = 0; j < words->count; j++)
        *find_slot(work, pc_string(words, j), pc_string_length(words, j)) = j + 1;
    return PC_OK;
}

static pc_status take_word(void *state, const char *word, int64_t length, pc_error *error) {
    weighing *work = state;
    if (2 * work->words.count >= work->slot_count)
        PC_TRY(double_slots(work, error));
    int32_t *slot = find_slot(work, word, length);
    if (!*slot) {
        PC_TRY(pc_strings_add(&work->words, word, length, error));
        *slot = (int32_t)work->words.count;
    }
    PC_TRY(PC_GROW(error, work->columns, work->column_room, work->entries + 1));
    work->columns[work->entries++] = *slot - 1;
    return PC_OK;
}

static int compare_columns(const void *first, const void *second) {
    return *(const int32_t *)first - *(const int32_t *)second;
}

/* Turns the words from `start` on into rising columns with their counts. */
static pc_status count_words(weighing *work, int64_t start, pc_error *error) {
    int64_t end = work->entries;
    PC_TRY(PC_GROW(error, work->columns, work->column_room, end));
    PC_TRY(PC_GROW(error, work->values, work->value_room, end));
    qsort(work->columns + start, (size_t)(end - start), sizeof *work->columns, compare_columns);
    work->entries = start;
    for (int64_t first = start, next = start; first < end; first = next) {
        while (next < end && work->columns[next] == work->columns[first])
            next++;
        work->columns[work->entries] = work->columns[first];
        work->values[work->entries++] = (float)(next - first);
    }
    return PC_OK;
}

static pc_status weigh_counts(const weighing *work, int64_t n, pc_error *error) {
    double *weights = NULL; /* at first, the documents that have each word */
    PC_TRY(PC_ALLOCATE_ZEROS(error, weights, work->words.count));
    for (int64_t at = 0; at < work->entries; at++)
        weights[work->columns[at]]++;
    for (int64_t j = 0; j < work->words.count; j++)
        weights[j] = 1 + pc_logarithm((double)(1 + n) / (1 + weights[j]));
    for (int64_t at = 0; at < work->entries; at++)
        work->values[at] = (float)(work->values[at] * weights[work->columns[at]]);
    free(weights);
    return PC_OK;
}

static pc_status weigh(weighing *work, const pc_strings *texts, pc_error *error) {
    PC_TRY(PC_ALLOCATE_ZEROS(error, work->starts, texts->count + 1));
    for (int64_t i = 0; i < texts->count; i++) {
        PC_TRY(pc_split_words(pc_string(texts, i), take_word, work, error));
        PC_TRY(count_words(work, work->starts[i], error));
        work->starts[i + 1] = work->entries;
    }
    return weigh_counts(work, texts->count, error);
}

pc_status pc_weigh_words(const pc_strings *texts, pc_table *table, pc_error *error) {
    weighing work = {0};
    pc_status status = weigh(&work, texts, error);
    *table = (pc_table){.values = work.values,
                        .type = PC_FLOAT32,
                        .n = texts->count,
                        .d = pc_max(work.words.count, 1),
                        .rows = texts->count,
                        .starts = work.starts,
                        .columns = work.columns};
    pc_strings_free(&work.words);
    free(work.slots);
    return status;
}
