/* Maps a file, or reads a stream through zlib. */
#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/collective.h"
#include "base/memory.h"

static pc_status cannot_read(pc_error *error) {
    return PC_FAIL(error, PC_SYSTEM, "cannot read it: %s", strerror(errno));
}

static pc_status read_stream(gzFile stream, pc_source *source, pc_error *error) {
    enum { STEP = 1 << 20 };
    int64_t room = 0;
    for (int got = STEP; got == STEP; source->size += got > 0 ? got : 0) {
        if (source->size + STEP > room) {
            room = 2 * room + STEP;
            char *larger = realloc((void *)source->bytes, (size_t)room);
            if (!larger)
                return PC_FAIL(error, PC_NO_MEMORY, "out of memory");
            source->bytes = larger;
        }
        got = gzread(stream, (char *)source->bytes + source->size, STEP);
    }
    int code = Z_OK;
    gzerror(stream, &code);
    if (code == Z_ERRNO)
        return cannot_read(error);
    if (code != Z_OK)
        return PC_FAIL(error, PC_BAD_DATA, "its gzip data is damaged or cut short");
    source->compressed = !gzdirect(stream);
    return PC_OK;
}

static pc_status copy(int descriptor, pc_source *source, pc_error *error) {
    gzFile stream = gzdopen(dup(descriptor), "r");
    if (!stream)
        return cannot_read(error);
    pc_status status = read_stream(stream, source, error);
    gzclose(stream);
    return status;
}

static pc_status map_or_copy(int descriptor, pc_source *source, pc_error *error) {
    struct stat file;
    char magic[2];
    if (fstat(descriptor, &file))
        return cannot_read(error);
    if (!S_ISREG(file.st_mode) || pread(descriptor, magic, 2, 0) != 2 ||
        memcmp(magic, "\x1f\x8b", 2) == 0)
        return copy(descriptor, source, error);
    void *bytes = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        return cannot_read(error);
    *source = (pc_source){.bytes = bytes, .size = file.st_size, .mapped = true};
    return PC_OK;
}

static pc_status open_here(const char *path, bool may_map, pc_source *source, pc_error *error) {
    if (strcmp(path, "-") == 0)
        return copy(STDIN_FILENO, source, error);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(error);
    pc_status status = (may_map ? map_or_copy : copy)(descriptor, source, error);
    close(descriptor);
    return status;
}

static pc_status follow(pc_context *context, const char *path, pc_source first, pc_source *source) {
    pc_error *error = &context->error;
    if (!first.mapped) {
        *source = first;
        source->bytes = pc_allocate(error, first.size, 1);
        return source->bytes ? PC_OK : PC_NO_MEMORY;
    }
    pc_status status = open_here(path, true, source, error);
    if (status == PC_OK && source->size != first.size)
        status = PC_FAIL(error, PC_BAD_DATA, "it is not the file that rank 0 sees");
    if (status != PC_OK)
        pc_explain(error, "on rank %d, %s", context->rank, error->message);
    return status;
}

static pc_status open_everywhere(pc_context *context, const char *path, bool may_map,
                                 pc_source *source) {
    *source = (pc_source){0};
    bool leader = context->rank == 0;
    PC_TRY(pc_agree(context, leader ? open_here(path, may_map, source, &context->error) : PC_OK));
    pc_source first = *source;
    pc_broadcast(context, &first, sizeof first, 0);
    PC_TRY(pc_agree(context, leader ? PC_OK : follow(context, path, first, source)));
    if (!first.mapped)
        pc_broadcast(context, (void *)source->bytes, source->size, 0);
    return PC_OK;
}

pc_status pc_source_open(pc_context *context, const char *path, pc_source *source) {
    return open_everywhere(context, path, true, source);
}

pc_status pc_source_copy(pc_context *context, const char *path, pc_source *source) {
    return open_everywhere(context, path, false, source);
}

pc_status pc_source_open_alone(const char *path, pc_source *source, pc_error *error) {
    return open_here(path, true, source, error);
}

void pc_source_close(pc_source *source) {
    if (source->mapped)
        munmap((void *)source->bytes, (size_t)source->size);
    else
        free((void *)source->bytes);
    *source = (pc_source){0};
}

void pc_source_done_with(const pc_source *source, const char *begin, const char *end) {
    /* Each call interrupts the other threads, so the pages go in large steps. */
    enum { STEP = 4 << 20 };
    int64_t from = (begin - source->bytes) / STEP * STEP, to = (end - source->bytes) / STEP * STEP;
    if (source->mapped && from < to)
        madvise((char *)source->bytes + from, (size_t)(to - from), MADV_DONTNEED);
}

bool pc_source_begins_with(const pc_source *source, const char *magic) {
    size_t length = strlen(magic);
    return (size_t)source->size >= length && memcmp(source->bytes, magic, length) == 0;
}
