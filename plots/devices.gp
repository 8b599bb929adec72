# Greedy's time against N on the processor and the GPU, beside Baranov's.
#
#   gnuplot -c plots/devices.gp SERIES_devices.csv FIGURE.png|svg|pdf

call ARG0[1:strlen(ARG0) - strlen('devices.gp')].'time_against_n.gp' ARG1 ARG2
