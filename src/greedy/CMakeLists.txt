parclust_layer(greedy SOURCES greedy.c round.c rule.c USES pc_pairwise)
