parclust_layer(backends
  SOURCES backend.c reference/kmeans.c reference/pairs.c cpu/isa.c
          cpu/kmeans/assignment.c cpu/kmeans/kmeans.c cpu/kmeans/pass.c cpu/kmeans/screening.c
          cpu/kmeans/seeding.c
          cpu/pairs/greedy.c cpu/pairs/pam.c cpu/pairs/pam_costs.c cpu/pairs/store.c cpu/pairs/tiles.c
  USES pc_definitions)

# The kernels are written once, and compiled for each instruction set.
function(parclust_kernels isa)
  add_library(pc_kernels_${isa} OBJECT cpu/kmeans/kernels/table.c cpu/pairs/kernels/table.c)
  target_compile_options(pc_kernels_${isa} PRIVATE ${ARGN})
  target_compile_definitions(pc_kernels_${isa} PRIVATE PC_ISA=${isa})
  target_include_directories(pc_kernels_${isa} PRIVATE ${PROJECT_BINARY_DIR}/layers/backends)
  target_link_libraries(pc_kernels_${isa} PRIVATE pc_definitions)
  target_sources(pc_backends PRIVATE $<TARGET_OBJECTS:pc_kernels_${isa}>)
endfunction()

parclust_kernels(portable -DPC_PORTABLE)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
  set(avx512 ${avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
  parclust_kernels(avx2 ${avx2})
  parclust_kernels(avx512 ${avx512})
  parclust_kernels(avx512vnni ${avx512} -mavx512vnni)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  parclust_kernels(neon)
endif()
