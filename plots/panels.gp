# Draws the column `y` against x, a panel for each problem and one key below them all.
# The caller sets `y`, `y_label`, `ideal` (a column, "one" or ""), `x_base` and `logarithmic`.

stats table using 'x':'ideal' nooutput
x_least = STATS_min_x
x_most = STATS_max_x
x_of_base = STATS_max_x / STATS_max_y
stats table using (end_of(y, '_low', 1)):(end_of(y, '_high', 1)) nooutput
y_least = STATS_min_x
y_most = STATS_max_y
if (ideal eq 'ideal' && y_most < x_most / x_of_base) { y_most = x_most / x_of_base }

across = panels > 1 ? 2 : 1
down = (panels + across - 1) / across
width = panels > 1 ? 7.2 : 5.6
entries = curves + (ideal ne '')
key_across = int((width - 0.4) / (0.65 + 0.075 * longest))
key_across = key_across < 1 ? 1 : key_across
key_down = (entries + key_across - 1) / key_across
key_height = 0.2 * key_down + 0.35
height = 0.4 + down * (panels > 1 ? 2.85 : 3.6) + key_height
load folder.'output.gp'

set grid xtics ytics linetype 1 linecolor '#e4e4e4' linewidth 0.6
set logscale x x_base
margin = (x_most / x_least)**0.05
set xrange [x_least / margin:x_most * margin]
short(x) = x >= 1e6 ? sprintf('%gM', x / 1e6) : x >= 1e3 ? sprintf('%gk', x / 1e3) : sprintf('%g', x)
set format '%g'
if (x_base == 10) {
    set xtics (short(x_least) x_least, short(x_most) x_most)
    do for [power = 0:10] { do for [step in x_most / x_least > 50 ? '1' : '1 2 5'] {
        tic = step * 10.0**power
        if (tic > x_least * margin**2 && tic < x_most / margin**2) { set xtics add (short(tic) tic) }
    } }
} else {
    set xtics 1, x_most / x_least > 256 ? 4 : 2
    unset mxtics
}
if (logarithmic && ideal eq 'ideal') {
    set logscale y 2
    set yrange [y_least / 1.15:y_most * 1.15]
    unset mytics
    if (y_least < 0.1 && y_most < 64) { set format y '%.2g' } # long tics would push the label out
}
if (logarithmic && ideal eq '') {
    set logscale y 10
    set yrange [10**floor(log10(y_least)):10**ceil(log10(y_most * 1.01))]
}
if (!logarithmic) { set yrange [0:(y_most > 1 ? y_most : 1) * 1.08] }

ours(p, c) = column('panel') == p && column('curve') == c && column('published') == 0
theirs(p, c) = column('panel') == p && column('curve') == c && column('published') == 1
ideal_at(x) = ideal eq 'ideal' ? x / x_of_base : ideal eq 'one' ? 1 : NaN

footnote = 'Medians; bars, where 6 rounds or more were run, are 95% intervals'
if (ideal ne '') { footnote = footnote.sprintf('. Strong scaling from x = %g', x_of_base) }

set multiplot layout down, across margins 1.0 / width, 1 - 0.2 / width, \
    (key_height + 0.55) / height, 1 - 0.8 / height spacing 0.7 / width, 0.95 / height
set xlabel x_label offset 0, 0.3
do for [p = 1:panels] {
    set ylabel (p - 1) % across == 0 ? y_label : ''
    set title panel_titles[p] font fitted(panel_titles[p], panels > 1 ? 42 : 64) \
        offset 0, sources[p] eq '' ? -0.6 : 0.2
    unset label
    unset key
    if (sources[p] ne '') {
        set label 'dashed: '.sources[p] at graph 0.5, 1 center offset 0, 0.55 \
            textcolor '#555555' font small
    }
    if (p == panels) {
        set key at screen 0.5, screen key_height / height center top vertical maxrows key_down \
            Left reverse samplen 2.5
        set label heading at screen 0.5, screen 1 - 0.16 / height center \
            font fitted(heading, 13 * width)
        set label footnote at screen 0.5, screen 0.12 / height center textcolor '#555555' font small
    }
    plot for [c = 1:curves] table using 'x':(cell(y, theirs(p, c))) with linespoints \
             linecolor rgb colour(c) dashtype (4, 4) linewidth 0.8 pointtype open_mark(c) \
             pointsize 0.7 title measured[c] ? '' : curve_titles[c], \
         for [c = 1:curves] table using 'x':(cell(y, ours(p, c))): \
             (end_of(y, '_low', ours(p, c))):(end_of(y, '_high', ours(p, c))) with yerrorbars \
             linecolor rgb colour(c) pointtype -1 notitle, \
         for [c = 1:curves] table using 'x':(cell(y, ours(p, c))) with linespoints \
             linecolor rgb colour(c) linewidth 1.4 pointtype filled_mark(c) pointsize 0.7 \
             title measured[c] ? curve_titles[c] : '', \
         ideal_at(x) with lines linecolor '#80777777' linewidth 1 \
             title ideal eq '' ? '' : 'ideal'
}
unset multiplot
