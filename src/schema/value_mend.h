// Making a valid value of one that is not.
#pragma once

#include "schema/value.h"

// A copy in which each number is within its range and each list within its length, and anything
// else that is wrong is blank. It is still to be validated, which fills in defaults.
fray_value value_mend(const struct type *type, fray_value value, struct arena *arena);
