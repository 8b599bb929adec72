/* Counts a text table's rows in chunks that ranks and threads share out. With the counts known,
 * each can go straight to its own rows and parse them into their final place. */
#include <stdlib.h>
#include <string.h>

#include "base/collective.h"
#include "base/integers.h"
#include "base/memory.h"
#include "io/text_table.h"

static int64_t chunk_bytes(const pc_text_table *table) {
    enum { LEAST = 1 << 12, MOST = 1 << 20, WANTED_CHUNKS = 1024 };
    return pc_min(pc_max((table->body.end - table->body.at) / WANTED_CHUNKS, LEAST), MOST);
}

/* Chunk i has the records that begin within the i-th stretch of chunk_bytes. */
static pc_stretch count_chunk(const pc_text_table *table, int64_t i, int64_t begin) {
    const char *start = table->body.at;
    const char *limit = start + pc_min((i + 1) * chunk_bytes(table), table->body.end - start);
    pc_cursor cursor = {start + begin, table->body.end};
    int64_t rows = 0;
    while (cursor.at < limit)
        if (!pc_skip_filler(&table->dialect, &cursor)) {
            pc_skip_record(&table->dialect, &cursor);
            rows++;
        }
    pc_source_done_with(table->source, start + begin, cursor.at);
    return (pc_stretch){.begin = begin, .end = cursor.at - start, .rows = rows};
}

static int64_t first_line_of_chunk(const pc_text_table *table, int64_t i) {
    if (i == 0)
        return 0;
    const char *from = table->body.at + i * chunk_bytes(table) - 1, *end = table->body.end;
    const char *newline = memchr(from, table->dialect.newline, (size_t)(end - from));
    return (newline ? newline + 1 : end) - table->body.at;
}

pc_status pc_index_rows(pc_context *context, pc_text_table *table) {
    int64_t count = pc_divide_up(table->body.end - table->body.at, chunk_bytes(table));
    free(table->chunks);
    PC_TRY(pc_agree(context, PC_ALLOCATE_ZEROS(&context->error, table->chunks, count)));
    pc_stretch *chunks = table->chunks;
    int64_t first = pc_share_start(count, context->ranks, context->rank);
    int64_t end = pc_share_start(count, context->ranks, context->rank + 1);
#pragma omp parallel for num_threads(context->settings.threads) if (end - first > 1)
    for (int64_t i = first; i < end; i++)
        chunks[i] = count_chunk(table, i, first_line_of_chunk(table, i));
    pc_merge_bytes(context, chunks, count * (int64_t)sizeof *chunks);

    /* Each chunk took its first line for the start of a record. Where that line was in fact inside
     * a quoted cell, the chunk before ends elsewhere, and the count is made again from there. */
    table->n = 0;
    for (int64_t i = 0; i < count; i++) {
        if (i > 0 && chunks[i].begin != chunks[i - 1].end)
            chunks[i] = count_chunk(table, i, chunks[i - 1].end);
        chunks[i].first_row = table->n;
        table->n += chunks[i].rows;
    }
    return PC_OK;
}

pc_cursor pc_seek_row(const pc_text_table *table, int64_t row) {
    const pc_stretch *chunk = table->chunks;
    while (chunk->first_row + chunk->rows <= row)
        chunk++;
    pc_cursor cursor = {table->body.at + chunk->begin, table->body.end};
    for (int64_t i = chunk->first_row; i < row; i++) {
        pc_find_record(&table->dialect, &cursor);
        pc_skip_record(&table->dialect, &cursor);
    }
    return cursor;
}

int64_t pc_line_number(const pc_text_table *table, const char *at) {
    int64_t line = 1;
    for (const char *byte = table->source->bytes; byte < at; byte++)
        line += *byte == table->dialect.newline;
    return line;
}
