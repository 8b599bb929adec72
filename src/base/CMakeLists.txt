# pc_base needs no MPI, so parclust-bench can use it. pc_parallel adds ranks and threads.
parclust_layer(base SOURCES error.c memory.c top.c USES m)
foreach(header parclust.h parclust_mpi.h)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${header} ${PROJECT_BINARY_DIR}/layers/base/${header}
       SYMBOLIC)
endforeach()

parclust_layer(parallel
  SOURCES budget.c collective.c context.c cores.c
  USES pc_base MPI::MPI_C OpenMP::OpenMP_C PkgConfig::HWLOC)
