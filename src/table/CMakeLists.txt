parclust_layer(table SOURCES generate.c table.c USES pc_parallel)
