// The statements of a shader script: each is a line of words. Any that Fray has no use for, or that
// makes no sense, is passed over.
#pragma once

#include "assets/bsp/shaders.h"

enum {
    STATEMENT_MAX_WORDS = LOOK_MAX_FRAMES + 2
};

// Words that it lacks are NULL.
struct statement {
    const char *words[STATEMENT_MAX_WORDS];
};

void statement_apply_to_shader(const struct statement *statement, struct shader *shader);
void statement_apply_to_stage(const struct statement *statement, struct stage *stage);
