foreach(name batch calls kmeans one_answer)
  parclust_program_test(${name})
endforeach()
