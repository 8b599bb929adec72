/* A record as an HDF5 file. */
#ifndef PC_BENCH_HDF5_FILE_H
#define PC_BENCH_HDF5_FILE_H

#include "record/record.h"

/* Fills an empty record, which has its pool. */
pc_status pc_read_hdf5_record(pc_record *record, const char *path, pc_error *error);

/* Replaces the file, whole or not at all. */
pc_status pc_write_hdf5_record(const pc_record *record, const char *path, pc_error *error);

#endif
