// Footing: what is safe for a body to do, wherever it is.
#pragma once

#include "navigation/graph.h"

// As fray_is_safe_to_run.
bool footing_is_safe(const struct graph *graph, struct terrain *terrain, fray_vector from,
                     fray_vector offset);

// For a body in the air: the spot to come down on, or the gate that has just launched it. Or 0.
uint32_t footing_landing(const struct graph *graph, const struct terrain *terrain,
                         const fray_body *body);
uint32_t footing_launcher(const struct graph *graph, const struct terrain *terrain,
                          const fray_body *body);

// The nearest spot on a body's level where it neither holds a lift up nor is in its way; or 0.
uint32_t footing_clear_of(const struct graph *graph, struct terrain *terrain,
                          const struct feature *lift, fray_vector origin);
