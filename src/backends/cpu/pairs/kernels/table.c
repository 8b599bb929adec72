/* One instruction set's table of kernels. */
#include "backends/cpu/pairs/kernels/compute.h"
#include "backends/cpu/pairs/kernels/greedy.h"
#include "backends/cpu/pairs/kernels/mirror.h"
#include "backends/cpu/pairs/kernels/pam.h"

const pc_pairs_kernels PC_FOR_ISA(pc_pairs) = {
    .compute = compute,
    .check_mirror = check_mirror,
    .update_costs = update_costs,
    .least_sum = least_sum,
    .add_deviation = add_deviation,
    .add_terms = add_terms,
    .greatest = find_greatest,
    .neighbours = find_neighbours,
};
