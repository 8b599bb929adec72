parclust_layer(definitions SOURCES bounds.c USES pc_table)
