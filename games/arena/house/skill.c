#include "house/skill.h"

#include "arena.h"

static const struct skill SKILLS[] = {
    {0.65, 180, 6.0, 0.2, 0.0, 0.3, false}, {0.48, 260, 4.2, 0.5, 0.2, 0.6, false},
    {0.34, 380, 2.8, 0.7, 0.4, 0.8, true},  {0.24, 560, 1.8, 0.9, 0.7, 0.95, true},
    {0.16, 800, 1.0, 1.0, 0.95, 1.0, true},
};

// In pairs, so that two teams are even, and from the middle outward.
static const int MIXED[] = {3, 3, 2, 2, 4, 4, 1, 1, 5, 5};

const struct skill *skill_of(const fray_context *fray, int seat) {
    int level = option_of(fray, OPTION_SKILL).integer;
    return &SKILLS[(level ? level : MIXED[(size_t)(seat - 1) % (sizeof MIXED / sizeof *MIXED)]) -
                   1];
}
