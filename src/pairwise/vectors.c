/* Gives every rank all the rows, in the form that their formula takes. */
#include <inttypes.h>

#include "base/collective.h"
#include "base/memory.h"
#include "pairwise/pairwise.h"

/* Scaled rows stay below 2^40, so that 2^20 squared differences add up within float32. */
enum { SCALED_BITS = 40 };

PC_WITH_FMA static double length_of(pc_row row, int64_t count) {
    double sum = 0;
    for (int64_t j = 0; j < count; j++)
        sum = fma(pc_row_value(row, j), pc_row_value(row, j), sum);
    return sqrt(sum);
}

/* A row of zeros stays one. */
static void normalise(pc_row row, int64_t count, pc_row unit) {
    double length = length_of(row, count);
    for (int64_t j = 0; j < count; j++)
        pc_row_set(unit, j, length > 0 ? pc_row_value(row, j) / length : 0);
}

void pc_prepare_row(const pc_pairs *pairs, pc_row row, void *prepared) {
    pc_row out = {prepared, pairs->rows.type};
    if (pairs->formula == PC_HALF_OF_SQUARES || pairs->formula == PC_DOT) {
        normalise(row, pairs->rows.d, out);
        return;
    }
    double scale = 1 / pairs->unit;
    for (int64_t j = 0; j < pairs->rows.d; j++)
        pc_row_set(out, j, pc_row_value(row, j) * scale);
}

static void pack_bits(pc_row row, int64_t d, uint8_t *bits) {
    for (int64_t j = 0; j < d; j++)
        bits[j / 8] |= (uint8_t)((pc_row_value(row, j) != 0) << j % 8);
}

static pc_status check_bits(const pc_table *table, pc_error *error) {
    for (int64_t i = 0; i < table->rows; i++)
        for (int64_t j = 0; j < table->d; j++) {
            double value = pc_row_value(pc_table_row(table, i), j);
            if (value * (value - 1) != 0)
                return PC_FAIL(error, PC_BAD_DATA,
                               "row %" PRId64 ", column %" PRId64
                               " is %g; a fingerprint has only 0 and 1, a column for each bit",
                               table->first_row + i, j, value);
        }
    return PC_OK;
}

static pc_status check_directions(const pc_table *table, pc_error *error) {
    for (int64_t i = 0; i < table->rows; i++)
        if (length_of(pc_table_row(table, i), table->d) == 0)
            return PC_FAIL(error, PC_BAD_DATA,
                           "row %" PRId64 " is all zeros, and so has no cosine distance",
                           table->first_row + i);
    return PC_OK;
}

/* Finds the scale, and the precision: float32 if that is what every value is, whatever its type. */
static pc_status survey(pc_pairwise *pairwise, pc_type *type) {
    pc_context *context = pairwise->context;
    const pc_table *table = pairwise->table;
    int64_t largest = 0, wide = 0;
#pragma omp parallel for num_threads(context->settings.threads) reduction(max : largest, wide)
    for (int64_t i = 0; i < table->rows; i++)
        for (int64_t j = 0; j < table->d; j++) {
            double value = pc_row_value(pc_table_row(table, i), j);
            largest = pc_max(largest, pc_bits_of(fabs(value))); /* NaN comes out on top */
            wide = pc_max(wide, (float)value != value);
        }
    pc_status status = PC_OK;
    if (largest > pc_bits_of(PC_LARGEST_VALUE))
        status = pc_table_check_values(table, "row", &context->error);
    else if (pairwise->pairs.formula == PC_HALF_OF_SQUARES)
        status = check_directions(table, &context->error);
    PC_TRY(pc_agree(context, status));

    int64_t found[] = {largest, wide};
    pc_max_integers(context, found, PC_LENGTH(found));
    PC_TRY(pc_check_largest(pc_from_bits(found[0]), &context->error));
    if (found[0] && pairwise->metric != PC_COSINE)
        pairwise->pairs.unit = ldexp(1, ilogb(pc_from_bits(found[0])) + 1 - SCALED_BITS);
    *type = found[1] ? PC_FLOAT64 : PC_FLOAT32;
    return PC_OK;
}

static pc_status gather_dense(pc_pairwise *pairwise) {
    pc_context *context = pairwise->context;
    const pc_table *table = pairwise->table;
    pc_pairs *pairs = &pairwise->pairs;
    bool bits = pairs->formula == PC_SHARED_BITS;
    int64_t d = bits ? pc_divide_up(table->d, 64) * 8 : table->d;
    pc_table all = {.type = PC_UINT8, .n = pairs->n, .d = d, .rows = pairs->n, .stride = d};
    PC_TRY(bits ? pc_agree(context, check_bits(table, &context->error))
                : survey(pairwise, &all.type));

    size_t row_bytes = (size_t)d * pc_type_size(all.type);
    PC_TRY(
        pc_pairwise_afford(pairwise, (double)all.n * (double)row_bytes, "a copy of all the rows"));
    all.values = pc_allocate(&context->error, all.n, row_bytes);
    pairs->rows = pairwise->copy = all;
    PC_TRY(pc_agree(context, all.values ? PC_OK : PC_NO_MEMORY));
#pragma omp parallel for num_threads(context->settings.threads)
    for (int64_t i = 0; i < all.n; i++) {
        int64_t local = (pairwise->sampled ? pairwise->sampled[i] : i) - table->first_row;
        void *row = memset((void *)pc_table_row(&all, i).values, 0, row_bytes);
        if (local >= 0 && local < table->rows && bits)
            pack_bits(pc_table_row(table, local), table->d, row);
        else if (local >= 0 && local < table->rows)
            pc_prepare_row(pairs, pc_table_row(table, local), row);
    }
    pc_merge_bytes(context, (void *)all.values, all.n * (int64_t)row_bytes);
    return PC_OK;
}

static pc_status allocate_sparse(pc_error *error, pc_table *all, int64_t entries) {
    PC_TRY(PC_ALLOCATE_ZEROS(error, all->starts, all->n + 1));
    PC_TRY(PC_ALLOCATE_ZEROS(error, all->columns, entries));
    return (all->values = pc_allocate_zeros(error, entries, sizeof(float))) ? PC_OK : PC_NO_MEMORY;
}

/* Sparse rows are float32 once they are normalised. */
static pc_status gather_sparse(pc_pairwise *pairwise) {
    pc_context *context = pairwise->context;
    const pc_table *table = pairwise->table;
    pc_table *all = &pairwise->copy;
    int64_t mine = table->starts[table->rows], before = pc_sum_before(context, mine),
            entries = mine;
    pc_sum_integers(context, &entries, 1);
    *all = (pc_table){.type = PC_FLOAT32, .n = table->n, .d = table->d, .rows = table->n};
    PC_TRY(pc_agree(context, allocate_sparse(&context->error, all, entries)));

    float *values = (float *)all->values;
    for (int64_t i = 0; i < table->rows; i++) {
        int64_t first = table->starts[i], count = table->starts[i + 1] - first;
        ((int64_t *)all->starts)[table->first_row + i + 1] = before + first + count;
        for (int64_t at = first; at < first + count; at++)
            ((int32_t *)all->columns)[before + at] = table->columns[at];
        if (count)
            normalise(
                (pc_row){(const char *)table->values + (size_t)first * pc_type_size(table->type),
                         table->type},
                count, (pc_row){values + before + first, PC_FLOAT32});
    }
    pc_merge_bytes(context, (void *)all->starts, (all->n + 1) * (int64_t)sizeof *all->starts);
    pc_merge_bytes(context, (void *)all->columns, entries * (int64_t)sizeof *all->columns);
    pc_merge_bytes(context, values, entries * (int64_t)sizeof *values);
    pairwise->pairs.rows = *all;
    for (int64_t at = 0; at < entries; at++)
        if (values[at] < 0)
            pairwise->pairs.least = -1;
    return PC_OK;
}

pc_status pc_gather_vectors(pc_pairwise *pairwise) {
    pairwise->pairs.least = pairwise->pairs.formula == PC_DOT ? -1 : 0;
    pairwise->pairs.most = 1;
    return pairwise->table->starts ? gather_sparse(pairwise) : gather_dense(pairwise);
}
