// What must hold for every valid value.
#pragma once

#include "schema/value.h"

// Protobuf and JSON must each give it back as it was.
void values_require_round_trips(const struct type *type, const fray_value *record);
