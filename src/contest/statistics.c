#include "contest/statistics.h"

#include <float.h>
#include <math.h>

enum {
    LEAST_DEPTH = 100,
    HALVINGS = 60,
};

// Student's t with one degree of freedom passes 12.7 in one case of twenty. No other gets as far.
static const double WIDEST_T = 13;

// The regularised incomplete beta function, by its continued fraction, from the far end.
static double beta_share(double x, double a, double b) {
    if (x <= 0) {
        return 0;
    }
    if (x > (a + 1) / (a + b + 2)) { // The fraction converges quickly only on one side of the peak.
        return 1 - beta_share(1 - x, b, a);
    }
    double fraction = 1;
    for (int depth = LEAST_DEPTH + (int)sqrt(a + b); depth >= 0; depth--) {
        double top = a + 2 * depth;
        double even = (depth + 1) * (b - depth - 1) * x / ((top + 1) * (top + 2));
        double odd = -(a + depth) * (a + b + depth) * x / (top * (top + 1));
        fraction = 1 + odd / (1 + even / fraction);
    }
    double scale = lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x);
    return exp(scale) / (a * fraction);
}

// The chance that Student's t is further than this from zero.
static double t_tails(double t, double freedom) {
    return beta_share(freedom / (freedom + t * t), freedom / 2, 0.5);
}

double statistics_t_at_level(double freedom) {
    double low = 0;
    double high = WIDEST_T;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(t_tails(middle, freedom) > STATISTICS_LEVEL ? &low : &high) = middle;
    }
    return high;
}

// Wide numbers, because a score may be as large as any double.
static double mean_of(const double *numbers, size_t count) {
    long double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += numbers[i];
    }
    return count > 0 ? (double)(sum / count) : 0;
}

static double error_of_mean(const double *numbers, size_t count, long double mean) {
    long double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (numbers[i] - mean) * (numbers[i] - mean);
    }
    return (double)sqrtl(squares / (count - 1) / count);
}

struct estimate statistics_mean(const double *numbers, size_t count) {
    double mean = mean_of(numbers, count);
    if (count < 2) {
        return (struct estimate){mean, mean, mean};
    }
    double margin = statistics_t_at_level((double)count - 1) * error_of_mean(numbers, count, mean);
    return (struct estimate){mean, fmax(mean - margin, -DBL_MAX), fmin(mean + margin, DBL_MAX)};
}

double statistics_t_test(const double *numbers, size_t count) {
    double mean = mean_of(numbers, count);
    if (count < 2 || mean == 0) {
        return 1;
    }
    double error = error_of_mean(numbers, count, mean);
    return error > 0 ? t_tails(mean / error, (double)count - 1) : 0;
}

double statistics_sign_test(uint64_t heads, uint64_t tails) {
    double more = (double)(heads > tails ? heads : tails);
    double fewer = (double)(heads > tails ? tails : heads);
    return more - fewer > 1 ? 2 * beta_share(0.5, more, fewer + 1) : 1;
}
