/* Medians and intervals against values from elsewhere. */
#include "unit.h"

#include "analysis/statistics.h"
#include "base/integers.h"

#define NUMBERS(array) ((pc_numbers){.at = (array), .count = PC_LENGTH(array)})

static void assert_estimate(pc_estimate estimate, double value, double low, double high) {
    assert_true(estimate.value == value && estimate.low == low && estimate.high == high);
}

/* SciPy's binom.ppf(0.025, n, 0.5). */
TEST(interval_ranks_are_those_of_the_sign_test) {
    static const int64_t known[][2] = {{0, 0},  {5, 0},   {6, 1},    {8, 1},      {9, 2},
                                       {12, 3}, {30, 10}, {100, 40}, {1000, 469}, {10000, 4902}};
    for (int64_t i = 0; i < PC_LENGTH(known); i++)
        assert_int_equal(pc_interval_rank(known[i][0]), known[i][1]);
}

TEST(a_median_has_an_interval_from_six_values_up) {
    pc_pool pool = {0};
    double five[] = {5, 1, 4, 2, 3}, six[] = {60, 1, 4, 2, 3, 5};
    double nine[] = {900, 1, 8, 2, 7, 3, 6, 4, 5};
    pc_estimate few = pc_median(&pool, NUMBERS(five));
    assert_true(few.value == 3 && isnan(few.low) && isnan(few.high));
    assert_estimate(pc_median(&pool, NUMBERS(six)), 3.5, 1, 60);
    assert_estimate(pc_median(&pool, NUMBERS(nine)), 5, 2, 8);
    assert_true(isnan(pc_median(&pool, (pc_numbers){0}).value));
    pc_pool_release(&pool);
}

TEST(a_slow_round_that_both_share_leaves_their_ratio_alone) {
    pc_pool pool = {0};
    double above[] = {2, 2, 200, 2, 2, 2.5}, below[] = {1, 1, 100, 1, 1, 1};
    assert_estimate(pc_ratio(&pool, NUMBERS(above), NUMBERS(below)), 2, 2, 2.5);
    pc_pool_release(&pool);
}

TEST(the_geometric_mean_of_1_2_and_32_is_4) {
    double values[] = {1, 2, 32};
    assert_true(fabs(pc_geometric_mean(NUMBERS(values)) - 4) < 1e-14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interval_ranks_are_those_of_the_sign_test),
        cmocka_unit_test(a_median_has_an_interval_from_six_values_up),
        cmocka_unit_test(a_slow_round_that_both_share_leaves_their_ratio_alone),
        cmocka_unit_test(the_geometric_mean_of_1_2_and_32_is_4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
