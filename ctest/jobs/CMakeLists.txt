foreach(name local_slurm under_slurm under_bash building)
  parclust_program_test(${name})
endforeach()
