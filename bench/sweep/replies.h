/* Greetings and replies as rows of a record. Every key is kept, known or not. */
#ifndef PC_BENCH_REPLIES_H
#define PC_BENCH_REPLIES_H

#include "record/record.h"

/* Adds the launch, its provenance and its bindings. The greeting may be NULL. */
void pc_record_launch(pc_record *record, pc_launch launch, json_t *greeting);

/* Both add a sample of the latest launch, and the first returns its error, which is "" if none. */
const char *pc_record_reply(pc_record *record, int64_t point, json_t *reply);
void pc_record_failure(pc_record *record, int64_t point, const char *failure);

#endif
