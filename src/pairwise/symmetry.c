/* Compares a matrix's triangles, a square at a time. A rank sends each lower rank the block that
 * mirrors one of that rank's own, so half the matrix travels once. */
#include <omp.h>
#include <stdlib.h>

#include "base/collective.h"
#include "base/memory.h"
#include "base/transpose.h"
#include "pairwise/pairwise.h"

/* A square's rows are this long, and a turned square's a cache line further apart. */
enum { SIDE_BYTES = 512, TURNED_STEP = SIDE_BYTES + PC_CACHE_LINE };

/* Keys order as their cells do, with NaN beyond the infinities. Converting is its own inverse. */
PC_INLINE int32_t flip_negative(int32_t bits) {
    return bits ^ (int32_t)((uint32_t)(bits >> 31) >> 1);
}

typedef union {
    float cell;
    int32_t bits;
} float_bits;

typedef struct {
    int32_t least, most; /* keys */
    pc_symmetry worst;
} findings;

static const findings NOTHING = {.least = INT32_MAX, .most = INT32_MIN};

static void note_difference(pc_symmetry *worst, pc_symmetry other) {
    bool earlier =
        other.row < worst->row || (other.row == worst->row && other.column < worst->column);
    if (other.difference > worst->difference || (other.difference == worst->difference && earlier))
        *worst = other;
}

static void join(findings *all, findings part) {
    all->least = (int32_t)pc_min(all->least, part.least);
    all->most = (int32_t)pc_max(all->most, part.most);
    note_difference(&all->worst, part.worst);
}

static findings findings_of(float least, float most) {
    return (findings){.least = flip_negative((float_bits){least}.bits),
                      .most = flip_negative((float_bits){most}.bits)};
}

typedef struct {
    pc_context *context;
    const pc_table *rows;
    int64_t size, side;
    bool mend;
    char *turned; /* a square for each thread */
    char *outgoing, *incoming;
    pc_table *shares; /* every rank's view; only the rows' numbers mean anything here */
    findings found, *of_ranks;
} comparison;

/* Some of this rank's cells above the diagonal, from (row, column) on, and their mirror images. */
typedef struct {
    int64_t row, column;
    pc_block upper;
    const char *turned;
} square;

/* The usual case, in loops that vectorise: whether the two agree, and the range of their cells. */
PC_WITH_AVX2 static bool bytes_agree(square at, findings *found) {
    uint8_t least = UINT8_MAX, most = 0, differing = 0;
    for (int64_t i = 0; i < at.upper.rows; i++) {
        const uint8_t *upper = (const uint8_t *)at.upper.cells + i * at.upper.step;
        const uint8_t *lower = (const uint8_t *)at.turned + i * TURNED_STEP;
        for (int64_t j = 0; j < at.upper.columns; j++) {
            differing |= upper[j] ^ lower[j];
            least = lower[j] < least ? lower[j] : least;
            most = lower[j] > most ? lower[j] : most;
        }
    }
    join(found, findings_of(least, most));
    return !differing;
}

PC_WITH_AVX2 static bool floats_agree(square at, findings *found) {
    int32_t least = INT32_MAX, most = INT32_MIN, differing = 0;
    for (int64_t i = 0; i < at.upper.rows; i++) {
        const float *upper = (const float *)(at.upper.cells + i * at.upper.step);
        const float *lower = (const float *)(at.turned + i * TURNED_STEP);
        for (int64_t j = 0; j < at.upper.columns; j++) {
            int32_t bits = (float_bits){lower[j]}.bits, key = flip_negative(bits);
            differing |= bits ^ (float_bits) { upper[j] }.bits;
            least = key < least ? key : least;
            most = key > most ? key : most;
        }
    }
    join(found, (findings){.least = least, .most = most});
    return !differing;
}

static void go_through_differences(const comparison *job, square at, findings *found) {
    for (int64_t i = 0; i < at.upper.rows; i++) {
        pc_row upper = {at.upper.cells + i * at.upper.step, job->rows->type};
        pc_row lower = {at.turned + i * TURNED_STEP, job->rows->type};
        if (memcmp(upper.values, lower.values, (size_t)(at.upper.columns * job->size)) == 0)
            continue;
        for (int64_t j = pc_max(at.row + i + 1 - at.column, 0); j < at.upper.columns; j++) {
            float above = (float)pc_row_value(upper, j), below = (float)pc_row_value(lower, j);
            if (above == below)
                continue;
            findings cell = findings_of(above, above);
            cell.worst = (pc_symmetry){
                .difference = fabsf(above - below), .row = at.column + j, .column = at.row + i};
            join(found, cell);
            if (job->mend)
                pc_row_set(upper, j, below);
        }
    }
}

/* `lower` is the matrix's cells from row `column`, column `row` on. */
static void compare_square(const comparison *job, int64_t row, int64_t column, pc_block lower,
                           findings *found) {
    char *turned = job->turned + (int64_t)omp_get_thread_num() * SIDE_BYTES * TURNED_STEP;
    const char *upper = pc_table_row(job->rows, row - job->rows->first_row).values;
    square at = {
        row,
        column,
        {upper + column * job->size, lower.columns, lower.rows, job->rows->stride * job->size},
        turned};
    if (job->size == 1)
        pc_transpose(turned, TURNED_STEP, lower, 1);
    else
        pc_transpose(turned, TURNED_STEP, lower, sizeof(float));
    if (!(job->size == 1 ? bytes_agree(at, found) : floats_agree(at, found)))
        go_through_differences(job, at, found);
}

/* Compares a band of rows from `first` on, in this rank's columns, with this rank's rows. */
static void compare_band(comparison *job, int64_t first, pc_block band) {
#pragma omp parallel num_threads(job->context->settings.threads)
    {
        findings mine = NOTHING;
#pragma omp for schedule(dynamic) nowait
        for (int64_t j = 0; j < band.columns; j += job->side)
            compare_square(job, job->rows->first_row + j, first,
                           (pc_block){band.cells + j * job->size, band.rows,
                                      pc_min(job->side, band.columns - j), band.step},
                           &mine);
#pragma omp critical(pc_symmetry)
        join(&job->found, mine);
    }
}

/* Band `number` of one rank's rows in another's columns, packed; of no rows if there is none. */
static pc_block band_between(const comparison *job, int holder, int owner, int64_t number) {
    if (holder >= job->context->ranks || owner < 0)
        return (pc_block){0};
    int64_t rows = pc_min(job->side, job->shares[holder].rows - number * job->side),
            columns = job->shares[owner].rows;
    return (pc_block){NULL, columns ? pc_max(rows, 0) : 0, columns, columns * job->size};
}

static void compare_with_rank(comparison *job, int shift) {
    int me = job->context->rank;
    for (int64_t number = 0;; number++) {
        pc_block out = band_between(job, me, me - shift, number),
                 in = band_between(job, me + shift, me, number);
        if (!out.rows && !in.rows)
            return;
        for (int64_t i = 0; i < out.rows; i++)
            memcpy(job->outgoing + i * out.step,
                   (const char *)pc_table_row(job->rows, number * job->side + i).values +
                       job->shares[me - shift].first_row * job->size,
                   (size_t)out.step);
        pc_exchange(job->context,
                    (pc_parcel){job->outgoing, (int)(out.rows * out.step), me - shift},
                    (pc_parcel){job->incoming, (int)(in.rows * in.step), me + shift});
        in.cells = job->incoming;
        if (in.rows)
            compare_band(job, job->shares[me + shift].first_row + number * job->side, in);
    }
}

static pc_status allocate(comparison *job) {
    pc_context *context = job->context;
    int64_t band = context->ranks > 1 ? SIDE_BYTES * job->rows->n : 0;
    PC_TRY(PC_ALLOCATE(&context->error, job->turned,
                       (int64_t)context->settings.threads * SIDE_BYTES * TURNED_STEP));
    PC_TRY(PC_ALLOCATE(&context->error, job->outgoing, band));
    PC_TRY(PC_ALLOCATE(&context->error, job->incoming, band));
    PC_TRY(PC_ALLOCATE(&context->error, job->of_ranks, context->ranks));
    return PC_ALLOCATE(&context->error, job->shares, context->ranks);
}

static pc_status compare_all(comparison *job, pc_symmetry *found) {
    pc_context *context = job->context;
    const pc_table *rows = job->rows;
    PC_TRY(pc_agree(context, allocate(job)));
    pc_gather_all(context, rows, sizeof *rows, job->shares);
    for (int shift = 1; shift < context->ranks; shift++)
        compare_with_rank(job, shift);
    for (int64_t i = 0; i < rows->rows; i += job->side) {
        int64_t count = pc_min(job->side, rows->rows - i);
        const char *cells =
            (const char *)pc_table_row(rows, i).values + rows->first_row * job->size;
        compare_band(job, rows->first_row + i,
                     (pc_block){cells, count, i + count, rows->stride * job->size});
    }

    pc_gather_all(context, &job->found, sizeof job->found, job->of_ranks);
    for (int rank = 0; rank < context->ranks; rank++)
        join(&job->found, job->of_ranks[rank]);
    *found = job->found.worst;
    found->least = (float_bits){.bits = flip_negative(job->found.least)}.cell;
    found->most = (float_bits){.bits = flip_negative(job->found.most)}.cell;
    return PC_OK;
}

pc_status pc_compare_triangles(pc_context *context, const pc_table *rows, bool mend,
                               pc_symmetry *found) {
    int64_t size = (int64_t)pc_type_size(rows->type);
    comparison job = {context, rows, size, SIDE_BYTES / size, mend, .found = NOTHING};
    pc_status status = compare_all(&job, found);
    void *arrays[] = {job.turned, job.outgoing, job.incoming, job.shares, job.of_ranks};
    for (int64_t i = 0; i < PC_LENGTH(arrays); i++)
        free(arrays[i]);
    return status;
}
