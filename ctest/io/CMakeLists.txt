parclust_unit_test(tokenizer USES pc_io)
parclust_program_test(arrays)
parclust_program_test(matrices)
parclust_program_test(text)
