foreach(name batch calls documents greedy kmeans long_runs one_answer one_answer_of_pairs pam)
  parclust_program_test(${name})
endforeach()
parclust_program_test(large_matrix LABELS large)
