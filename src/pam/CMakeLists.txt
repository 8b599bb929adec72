parclust_layer(pam SOURCES labels.c nearest.c pam.c USES pc_pairwise)
