/* Streams the ranks' rows to a format's writer on rank 0. */
#include "io/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/collective.h"
#include "base/integers.h"
#include "base/memory.h"
#include "io/formats.h"

static int64_t rows_in_message(const pc_output *output) {
    return pc_divide_up(1 << 20, pc_row_bytes(output));
}

static void send_rows(pc_context *context, const pc_output *output) {
    int64_t step = rows_in_message(output), bytes = pc_row_bytes(output);
    pc_send(context, &output->rows, sizeof output->rows, 0);
    for (int64_t done = 0; done < output->rows; done += step)
        pc_send(context, (const char *)output->values + done * bytes,
                pc_min(step, output->rows - done) * bytes, 0);
}

/* After a failure it still receives, so that no rank is left waiting. */
static pc_status collect_rows(pc_context *context, const pc_format *format, pc_writer *writer,
                              void *message) {
    const pc_output *output = writer->output;
    int64_t step = rows_in_message(output);
    pc_status status = format->write(writer, output->values, output->rows, &context->error);
    writer->written = output->rows;
    for (int rank = 1; rank < context->ranks; rank++) {
        int64_t left = 0;
        pc_receive(context, &left, sizeof left, rank);
        for (; left > 0; left -= step) {
            int64_t rows = pc_min(step, left);
            pc_receive(context, message, rows * pc_row_bytes(output), rank);
            if (status == PC_OK)
                status = format->write(writer, message, rows, &context->error);
            writer->written += rows;
        }
    }
    return status;
}

static pc_status begin(const pc_format *format, const char *path, pc_writer *writer, void **message,
                       pc_error *error) {
    *message = pc_allocate(error, rows_in_message(writer->output), pc_row_bytes(writer->output));
    if (!*message)
        return PC_NO_MEMORY;
    PC_TRY(pc_whole_file_open(&writer->file, path, error));
    return format->begin(writer, error);
}

pc_status pc_write(pc_context *context, const char *path, const pc_output *output) {
    pc_error *error = &context->error;
    const pc_format *format = NULL;
    PC_TRY(pc_format_of_name(path, &format, error));
    pc_writer writer = {.output = output};
    void *message = NULL;
    bool leader = context->rank == 0;
    pc_status status =
        pc_agree(context, leader ? begin(format, path, &writer, &message, error) : PC_OK);
    if (status == PC_OK && leader)
        status = collect_rows(context, format, &writer, message);
    else if (status == PC_OK)
        send_rows(context, output);
    if (format->end)
        status = format->end(&writer, status, error);
    free(message);
    return pc_agree(context, pc_whole_file_close(&writer.file, status, error));
}

static pc_status try_writing(const char *path, pc_error *error) {
    struct stat earlier;
    if (strcmp(path, "-") == 0)
        return PC_OK;
    if (stat(path, &earlier) == 0) {
        if (access(path, W_OK))
            return PC_FAIL(error, PC_SYSTEM, "cannot write %s: %s", path, strerror(errno));
        if (S_ISFIFO(earlier.st_mode)) /* closing it would end its reader's input */
            return PC_OK;
    }
    pc_whole_file file;
    PC_TRY(pc_whole_file_open(&file, path, error));
    pc_whole_file_close(&file, PC_CANCELLED, error);
    return PC_OK;
}

pc_status pc_check_writable(pc_context *context, const char *path) {
    const pc_format *format = NULL;
    PC_TRY(pc_format_of_name(path, &format, &context->error));
    return pc_agree(context, context->rank == 0 ? try_writing(path, &context->error) : PC_OK);
}
