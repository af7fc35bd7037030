// Wide numbers: about 106 bits, as the sum of two doubles. They use only IEEE arithmetic, whose
// results are the same everywhere as long as the compiler fuses nothing.
#pragma once

struct wide {
    double high; // The number, rounded.
    double low;  // What the rounding lost.
};

static inline struct wide wide_of(double number) {
    return (struct wide){number, 0};
}

static inline struct wide wide_negate(struct wide number) {
    return (struct wide){-number.high, -number.low};
}

// Knuth's exact sum.
static inline struct wide wide_sum(double first, double second) {
    double high = first + second;
    double part = high - first;
    return (struct wide){high, (first - (high - part)) + (second - part)};
}

// Cuts a number into two halves of 26 bits, whose products are exact.
static inline struct wide wide_split(double number) {
    double scaled = number * (0x1p27 + 1);
    double high = scaled - (scaled - number);
    return (struct wide){high, number - high};
}

// Dekker's exact product.
static inline struct wide wide_product(double first, double second) {
    struct wide a = wide_split(first);
    struct wide b = wide_split(second);
    double high = first * second;
    double low = ((a.high * b.high - high) + a.high * b.low + a.low * b.high) + a.low * b.low;
    return (struct wide){high, low};
}

static inline struct wide wide_add(struct wide first, struct wide second) {
    struct wide sum = wide_sum(first.high, second.high);
    return wide_sum(sum.high, sum.low + (first.low + second.low));
}

static inline struct wide wide_multiply(struct wide first, struct wide second) {
    struct wide product = wide_product(first.high, second.high);
    double rest = first.high * second.low + first.low * second.high;
    return wide_sum(product.high, product.low + rest);
}

static inline struct wide wide_divide(struct wide top, struct wide bottom) {
    double guess = top.high / bottom.high;
    struct wide rest = wide_add(top, wide_multiply(bottom, wide_of(-guess)));
    return wide_sum(guess, rest.high / bottom.high);
}
