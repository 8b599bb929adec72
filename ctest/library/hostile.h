/* Seeded problems that are made to break an error bound. */
#ifndef PC_CTEST_HOSTILE_H
#define PC_CTEST_HOSTILE_H

#include "parclust.h"

enum { HOSTILE_KINDS = 12 };

typedef struct {
    const char *kind;
    pc_table table; /* release it with pc_table_free */
    pc_kmeans_options options;
} hostile_problem;

/* Consecutive numbers go through the kinds; shape, type and options are drawn from the number. */
hostile_problem make_hostile(pc_context *context, int number);

/* The checksum of k-means with these settings, or 0 if they are not supported here. */
uint64_t solve_hostile(pc_context *context, const hostile_problem *problem, pc_settings settings,
                       pc_method method);

#endif
