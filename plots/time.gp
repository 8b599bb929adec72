# Time against ranks or threads.
#
#   gnuplot -c plots/time.gp SERIES_scaling.csv FIGURE.png|svg|pdf

folder = ARG0[1:strlen(ARG0) - strlen('time.gp')]
table = ARG1
figure = ARG2
load folder.'common.gp'

y = 'time'
y_label = time_label
ideal = ''
x_base = 2
logarithmic = 1
load folder.'panels.gp'
