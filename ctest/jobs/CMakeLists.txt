foreach(name local_slurm under_slurm under_bash building pam_phases greedy_gpu)
  parclust_program_test(${name})
endforeach()
