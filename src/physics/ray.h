// Rays: whether anything lies between two points. This is far quicker than finding the nearest.
#pragma once

#include "physics/clip.h"

// Whether a brush of the fixed world, with any of these contents, meets the line. `hint` names a
// node to try first, and is set to the one that does; it changes no result, and may start as 0.
bool ray_is_blocked(const struct clip *clip, fray_vector start, fray_vector end, uint32_t mask,
                    uint32_t *hint);
