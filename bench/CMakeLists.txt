# parclust-bench launches programs and reads their replies. It links no MPI and no kernel.
add_library(pc_bench STATIC
  support/column.c support/files.c support/pool.c support/process.c support/text.c
  record/hdf5_file.c record/journal.c record/record.c
  analysis/names.c analysis/parts.c analysis/readings.c analysis/results.c analysis/statistics.c
  analysis/verdicts.c
  sweep/allocation.c sweep/archive.c sweep/batch.c sweep/check.c sweep/command.c sweep/greeting.c
  sweep/grid.c sweep/launch.c sweep/layouts.c sweep/references.c sweep/replies.c sweep/rounds.c
  report/ayramo.c report/baranov.c report/command.c report/comparison.c report/document.c
  report/findings.c report/phases.c report/points.c report/published.c report/rechkalov.c
  report/scaling.c
  plot/command.c plot/export.c plot/figures.c plot/studies.c)
target_compile_definitions(pc_bench PRIVATE PC_PLOTS="${PROJECT_SOURCE_DIR}/plots")
target_include_directories(pc_bench PUBLIC .)
target_link_libraries(pc_bench PUBLIC pc_program PkgConfig::JANSSON PRIVATE HDF5::HDF5 PkgConfig::HWLOC)

add_executable(parclust-bench main.c)
target_link_libraries(parclust-bench PRIVATE pc_bench)
