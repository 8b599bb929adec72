parclust_layer(greedy SOURCES borrow.c greedy.c rule.c USES pc_pairwise)
