#include "base/json_fault.h"

_Static_assert(JSON_PARSER_MAX_DEPTH == 2048, "the refusal names the limit");

const char *json_fault_text(const json_error_t *fault) {
    return json_error_code(fault) == json_error_stack_overflow
               ? "it is nested deeper than the limit of 2048"
               : fault->text;
}
