find_package(ZLIB REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)

parclust_layer(io
  SOURCES csv_writer.c fill.c formats.c hdf5_file.c input.c npy.c number.cpp output.c schema.c
          source.c
          cell.c claim.c dialect.c heading.c roles.c row_index.c sample.c text.c text_rows.c
          tokenizer.c
  USES pc_table pc_program HDF5::HDF5 ZLIB::ZLIB)
target_include_directories(pc_io SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
