// Pictures as shaders name them: in any letter case, and with any ending or none.
#pragma once

#include "assets/space/draft.h"

// Without its ending, and with forward slashes.
const char *picture_stem(struct arena *arena, const char *name);

// Each returns the file's real name, or NULL, as it does for NULL. The second lets clients fetch
// it.
const char *picture_find(struct draft *draft, const char *name);
const char *picture_offer(struct draft *draft, const char *name);
