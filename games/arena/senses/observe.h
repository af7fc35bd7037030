// A seat's `PlayerState`: all that any bot knows of the match.
#pragma once

#include <fray/fray.h>

fray_value observe(fray_context *fray, const void *state, int seat);
