// Means, and tests of whether a difference could be luck.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A p-value below this is significant, and an interval misses the truth this often.
#define STATISTICS_LEVEL 0.05

struct estimate {
    double value, low, high;
};

// How many standard errors an interval reaches to each side, with one or more degrees of freedom.
double statistics_t_at_level(double freedom);

// With Student's interval, which has no width if there are fewer than two numbers.
struct estimate statistics_mean(const double *numbers, size_t count);

// Two-sided p-values: that the numbers' true mean is zero, and that a coin is fair.
double statistics_t_test(const double *numbers, size_t count);
double statistics_sign_test(uint64_t heads, uint64_t tails);
