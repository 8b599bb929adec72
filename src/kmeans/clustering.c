/* Sets up and takes down a k-means call. */
#include "kmeans/clustering.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/collective.h"
#include "base/memory.h"

/* Within these, squared distances and their sums neither overflow nor all vanish. */
static const double LARGEST_VALUE = 1e100, SMALLEST_RANGE = 1e-100;

static pc_status check_options(const pc_kmeans_options *options, pc_error *error) {
    if (options->k < 1 || options->k > PC_MAX_CLUSTERS)
        return PC_FAIL(error, PC_WRONG_CALL, "k must be from 1 to %d, not %" PRId64,
                       PC_MAX_CLUSTERS, options->k);
    if (options->runs < 1 || options->runs > INT32_MAX || options->max_iterations < 0)
        return PC_FAIL(error, PC_WRONG_CALL, "runs must be from 1 to %d, and iterations from 0 up",
                       INT32_MAX);
    if (options->init > PC_INIT_GIVEN || options->method > PC_METHOD_PRUNED ||
        options->stop > PC_STOP_ERROR)
        return PC_FAIL(error, PC_WRONG_CALL, "unknown init, method or stopping rule");
    if (options->init == PC_INIT_GIVEN && !options->start)
        return PC_FAIL(error, PC_WRONG_CALL, "PC_INIT_GIVEN needs a start");
    return PC_OK;
}

/* Names the first value that is out of range. */
static pc_status check_values(const pc_table *table, const char *what, pc_error *error) {
    for (int64_t i = 0; i < table->rows; i++)
        for (int64_t j = 0; j < table->d; j++) {
            double value = pc_row_value(pc_table_row(table, i), j);
            if (!(fabs(value) <= LARGEST_VALUE))
                return PC_FAIL(error, PC_BAD_DATA,
                               "%s %" PRId64 ", column %" PRId64
                               " is %g; values must be numbers from -%g to %g",
                               what, table->first_row + i, j, value, LARGEST_VALUE, LARGEST_VALUE);
        }
    return PC_OK;
}

static pc_status survey_start(const pc_clustering *clustering, double *largest) {
    const pc_kmeans_options *options = clustering->options;
    int64_t d = clustering->table->d;
    if (options->init != PC_INIT_GIVEN)
        return PC_OK;
    pc_table start = {
        .values = options->start, .type = PC_FLOAT64, .d = d, .rows = options->k, .stride = d};
    PC_TRY(check_values(&start, "centre", &clustering->context->error));
    for (int64_t i = 0; i < options->k * d; i++)
        if (fabs(options->start[i]) > *largest)
            *largest = fabs(options->start[i]);
    return PC_OK;
}

static pc_status survey(pc_clustering *clustering, pc_range *range, double *largest_start) {
    pc_context *context = clustering->context;
    const pc_backend *backend = NULL;
    PC_TRY(check_options(clustering->options, &context->error));
    PC_TRY(survey_start(clustering, largest_start));
    PC_TRY(pc_find_backend(clustering->backend_name, &backend, &context->error));
    clustering->backend_name = backend->name;
    clustering->backend = backend->kmeans;
    pc_kmeans_task task = {.table = clustering->table,
                           .k = clustering->options->k,
                           .method = clustering->options->method,
                           .settings = context->settings,
                           .error = &context->error};
    PC_TRY(clustering->backend->create(&task, &clustering->state, range));
    return range->largest > LARGEST_VALUE ? check_values(clustering->table, "row", &context->error)
                                          : PC_OK;
}

static pc_status prepare(pc_clustering *clustering, pc_range range, double largest_start) {
    pc_error *error = &clustering->context->error;
    int64_t k = clustering->options->k, d = clustering->table->d;
    clustering->grid = pc_grid_for(range, clustering->table->n);
    clustering->words = pc_sums_words(&clustering->grid, d);
    int64_t news_bytes =
        (int64_t)sizeof(pc_news) + k * clustering->words * (int64_t)sizeof(int64_t);
    if (!(clustering->news = pc_allocate_zeros(error, news_bytes, 1)))
        return PC_NO_MEMORY;
    PC_TRY(PC_ALLOCATE(error, clustering->sums, k * clustering->words));
    PC_TRY(PC_ALLOCATE(error, clustering->centres, k * d));
    PC_TRY(PC_ALLOCATE(error, clustering->sizes, k));
    double reach = fmax(fmax(range.largest, largest_start), SMALLEST_RANGE);
    return clustering->backend->prepare(clustering->state, &clustering->grid, reach);
}

pc_status pc_clustering_open(pc_clustering *clustering) {
    pc_context *context = clustering->context;
    pc_range range = PC_EMPTY_RANGE;
    double largest_start = 0;
    PC_TRY(pc_agree(context, survey(clustering, &range, &largest_start)));

    double extremes[] = {range.largest, -range.finest};
    pc_max_doubles(context, extremes, PC_LENGTH(extremes));
    range = (pc_range){extremes[0], -extremes[1]};
    if (range.largest > 0 && range.largest < SMALLEST_RANGE)
        return PC_FAIL(
            &context->error, PC_BAD_DATA,
            "the largest value is %g; scale the data above %g, so that it can be squared",
            range.largest, SMALLEST_RANGE);
    return pc_agree(context, prepare(clustering, range, largest_start));
}

void pc_clustering_close(pc_clustering *clustering) {
    if (clustering->backend)
        clustering->backend->destroy(clustering->state);
    free(clustering->centres);
    free(clustering->sizes);
    free(clustering->sums);
    free(clustering->news);
}

pc_status pc_clustering_poll(pc_clustering *clustering, pc_phase phase, int64_t step,
                             int64_t most) {
    if (pc_keep_going(clustering->context, phase, step, most))
        return PC_OK;
    return PC_FAIL(&clustering->context->error, PC_CANCELLED, "cancelled");
}

double pc_sum_total(pc_context *context, pc_total total) {
    pc_total_carry(&total);
    pc_sum_integers(context, total.digits, PC_DIGITS);
    return pc_total_round(total);
}
