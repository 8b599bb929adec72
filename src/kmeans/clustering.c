/* Sets up and takes down a k-means call. */
#include "kmeans/clustering.h"

#include <stdlib.h>

#include "base/collective.h"
#include "base/memory.h"

static pc_status check_options(const pc_kmeans_options *options, pc_error *error) {
    PC_TRY(pc_check_clusters(options->k, PC_MAX_CLUSTERS, error));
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

static pc_status survey_start(const pc_clustering *clustering, double *largest) {
    const pc_kmeans_options *options = clustering->options;
    int64_t d = clustering->table->d;
    if (options->init != PC_INIT_GIVEN)
        return PC_OK;
    pc_table start = {
        .values = options->start, .type = PC_FLOAT64, .d = d, .rows = options->k, .stride = d};
    PC_TRY(pc_table_check_values(&start, "centre", &clustering->context->error));
    for (int64_t i = 0; i < options->k * d; i++)
        if (fabs(options->start[i]) > *largest)
            *largest = fabs(options->start[i]);
    return PC_OK;
}

static pc_status survey(pc_clustering *clustering, pc_range *range, double *largest_start) {
    pc_context *context = clustering->context;
    const pc_backend *backend = NULL;
    PC_TRY(check_options(clustering->options, &context->error));
    if (clustering->table->starts || clustering->table->type == PC_UINT8)
        return PC_FAIL(&context->error, PC_UNSUPPORTED,
                       "k-means takes dense float32 or float64 rows");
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
    return range->largest > PC_LARGEST_VALUE
               ? pc_table_check_values(clustering->table, "row", &context->error)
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
    double reach = fmax(fmax(range.largest, largest_start), PC_SMALLEST_RANGE);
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
    PC_TRY(pc_check_largest(range.largest, &context->error));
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
