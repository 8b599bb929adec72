/* The one part of libparclust's interface that names MPI types. */
#ifndef PARCLUST_MPI_H
#define PARCLUST_MPI_H

#include <mpi.h>

#include "parclust.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A context over a copy of the communicator, or NULL on all ranks if one lacks memory. Only the
 * calling thread uses MPI, so MPI_THREAD_FUNNELED is enough. Collective, as is destroying it. */
pc_context *pc_context_create_mpi(MPI_Comm communicator);

#ifdef __cplusplus
}
#endif
#endif
