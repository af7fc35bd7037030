// Why Jansson has refused a text.
#pragma once

#include <jansson.h>

// In its own words, except that they give no number for its limit. It lasts as long as the fault.
const char *json_fault_text(const json_error_t *fault);
