// Dates as RFC 3339 spells them. A moment is in milliseconds since 1970.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct date {
    char text[sizeof "2000-01-01T00:00:00Z"]; // Empty for the moment 0, which stands for none.
};

struct date date_of(int64_t moment);

// It needs a time zone. Fractions of a second are dropped.
bool date_parse(const char *text, int64_t *moment);
