/* From medoids to labels. Clusters are numbered by their medoids' rows. A row goes to the nearest
 * medoid, of equals the lowest; but a medoid always labels itself. */
#include <omp.h>
#include <stdlib.h>

#include "base/memory.h"
#include "pam/search.h"

typedef struct {
    const pc_search *search;
    pc_medoids_result *result;
    pc_top order;   /* for each cluster, its medoid's row in the matrix, and its slot */
    char *prepared; /* a row for each thread */
} labelling;

static size_t prepared_bytes(const pc_pairs *pairs) {
    return (size_t)pc_round_up(pairs->rows.d, PC_CACHE_LINE) * pc_type_size(pairs->rows.type);
}

static pc_status order_medoids(labelling *job) {
    const pc_pairwise *pairwise = &job->search->pairwise;
    const pc_medoids *medoids = &job->search->medoids;
    pc_error *error = &pairwise->context->error;
    PC_TRY(pc_medoids_allocate(pairwise, medoids->k, job->result));
    PC_TRY(PC_ALLOCATE(error, job->order.rows, job->order.capacity = medoids->k));
    for (int64_t slot = 0; slot < medoids->k; slot++)
        pc_top_offer(&job->order, (pc_ranked){.row = medoids->rows[slot], .group = slot});
    pc_top_sort(&job->order);
    for (int64_t c = 0; c < medoids->k; c++) {
        int64_t row = job->order.rows[c].row;
        job->result->medoids[c] = pairwise->sampled ? pairwise->sampled[row] : row;
    }
    int64_t bytes = pairwise->sampled ? (int64_t)prepared_bytes(&pairwise->pairs) : 0;
    return PC_ALLOCATE(error, job->prepared, bytes * pairwise->context->settings.threads);
}

/* Labels one of this rank's rows, and returns its distance. After a sample that has to be computed.
 */
PC_WITH_FMA static float label_row(const labelling *job, int64_t local, int thread) {
    const pc_pairwise *pairwise = &job->search->pairwise;
    const pc_pairs *pairs = &pairwise->pairs;
    pc_row row = {job->prepared, pairs->rows.type};
    if (pairwise->sampled) {
        row.values = job->prepared + (size_t)thread * prepared_bytes(pairs);
        pc_prepare_row(pairs, pc_table_row(pairwise->table, local), (void *)row.values);
    }
    float least = INFINITY;
    for (int32_t c = 0; c < job->order.count; c++) {
        pc_ranked medoid = job->order.rows[c];
        float distance =
            pairwise->sampled
                ? pc_chain(pairs->formula, row, pc_table_row(&pairs->rows, medoid.row),
                           pairs->rows.d)
                : job->search->distances[medoid.group * pairs->n + pairwise->first_row + local];
        if (distance < least) {
            least = distance;
            job->result->labels[local] = c;
        }
    }
    return least;
}

static pc_status label_all(labelling *job) {
    const pc_pairwise *pairwise = &job->search->pairwise;
    pc_medoids_result *result = job->result;
    PC_TRY(pc_agree(pairwise->context, order_medoids(job)));
    pc_total deviation = {0};
#pragma omp parallel num_threads(pairwise->context->settings.threads)
    {
        pc_total mine = {0};
#pragma omp for
        for (int64_t i = 0; i < result->rows; i++)
            pc_total_add(&mine, label_row(job, i, omp_get_thread_num()));
#pragma omp critical(pc_total)
        pc_total_merge(&deviation, &mine);
    }
    for (int32_t c = 0; c < result->k; c++) {
        int64_t local = result->medoids[c] - result->first_row;
        if (local >= 0 && local < result->rows)
            result->labels[local] = c;
    }
    for (int64_t i = 0; i < result->rows; i++)
        result->sizes[result->labels[i]]++;
    pc_sum_integers(pairwise->context, result->sizes, result->k);
    result->objective = pc_sum_total(pairwise->context, deviation) * pairwise->pairs.unit;
    return PC_OK;
}

pc_status pc_label_rows(pc_search *search, pc_medoids_result *result) {
    labelling job = {.search = search, .result = result};
    pc_status status = label_all(&job);
    free(job.order.rows);
    free(job.prepared);
    return status;
}

PC_WITH_FMA static bool has_nearest_medoid(const pc_pairs *pairs, const pc_medoids_result *result,
                                           int64_t row, const void *unused) {
    (void)unused;
    int64_t own = result->medoids[result->labels[row - result->first_row]];
    float distance = pc_pair(pairs, row, own);
    for (int64_t c = 0; c < result->k && own != row; c++)
        if (pc_pair(pairs, row, result->medoids[c]) < distance)
            return false;
    return true;
}

pc_status pc_pam_check(pc_context *context, const pc_table *table, const pc_pam_options *options,
                       const pc_medoids_result *result, int64_t sample, pc_score *score) {
    pc_pairwise pairwise = {.context = context, .table = table, .metric = options->metric};
    pc_status status = pc_pairwise_open(&pairwise);
    if (status == PC_OK)
        pc_medoids_check(&pairwise, result, sample, has_nearest_medoid, NULL, score);
    pc_pairwise_close(&pairwise);
    return status;
}
