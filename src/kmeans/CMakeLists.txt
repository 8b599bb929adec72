parclust_layer(kmeans SOURCES check.c clustering.c empty.c identity.c kmeans.c start.c
               USES pc_backends)

# The library: every driver, and the layers beneath them.
add_library(parclust INTERFACE)
target_link_libraries(parclust INTERFACE pc_kmeans)
