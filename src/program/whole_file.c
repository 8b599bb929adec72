/* Writes a draft, syncs it and renames it. */
#include "program/whole_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static pc_status cannot_write(const char *path, pc_error *error) {
    return PC_FAIL(error, PC_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

static FILE *open_draft(pc_whole_file *file, const struct stat *earlier) {
    int length =
        snprintf(file->draft, sizeof file->draft, "%s.%ld.part", file->path, (long)getpid());
    if (length >= (int)sizeof file->draft) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    unlink(file->draft); /* left by a killed process that had this id */
    FILE *stream = fopen(file->draft, "wxe");
    if (stream && earlier)
        fchmod(fileno(stream), earlier->st_mode & 0777); /* a private file stays private */
    return stream;
}

pc_status pc_whole_file_open(pc_whole_file *file, const char *path, pc_error *error) {
    *file = (pc_whole_file){0};
    if (strcmp(path, "-") == 0) {
        snprintf(file->path, sizeof file->path, "standard output");
        file->stream = stdout;
        return PC_OK;
    }
    struct stat earlier;
    bool exists = stat(path, &earlier) == 0;
    bool in_place = exists && !S_ISREG(earlier.st_mode);
    if (in_place || !realpath(path, file->path)) /* through a link, replace what it points to */
        snprintf(file->path, sizeof file->path, "%s", path);
    file->stream = in_place ? fopen(path, "we") : open_draft(file, exists ? &earlier : NULL);
    return file->stream ? PC_OK : cannot_write(path, error);
}

pc_status pc_whole_file_close(pc_whole_file *file, pc_status status, pc_error *error) {
    FILE *stream = file->stream;
    if (!stream)
        return status;
    file->stream = NULL;
    bool drafted = file->draft[0];
    if (status == PC_OK && (fflush(stream) || ferror(stream) || (drafted && fsync(fileno(stream)))))
        status = cannot_write(file->path, error);
    if (stream != stdout && fclose(stream) && status == PC_OK)
        status = cannot_write(file->path, error);
    if (drafted && status == PC_OK && rename(file->draft, file->path))
        status = cannot_write(file->path, error);
    if (drafted && status != PC_OK)
        unlink(file->draft);
    return status;
}
