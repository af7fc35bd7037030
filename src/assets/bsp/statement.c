#include "assets/bsp/statement.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "physics/geometry.h"

static const double MAX_NUMBER = 1000;

static bool says(const struct statement *statement, int place, const char *word) {
    return statement->words[place] && strcasecmp(statement->words[place], word) == 0;
}

static double number_at(const struct statement *statement, int place) {
    double number = statement->words[place] ? strtod(statement->words[place], NULL) : 0;
    return fabs(number) <= MAX_NUMBER ? number : 0;
}

static double share_at(const struct statement *statement, int place) {
    return clamped(number_at(statement, place), 0, 1);
}

void statement_apply_to_shader(const struct statement *statement, struct shader *shader) {
    if (says(statement, 0, "skyParms")) {
        bool has_box = !says(statement, 1, "-") && !says(statement, 1, "full");
        shader->sky_box = has_box ? statement->words[1] : NULL;
        shader->is_sky = true;
    } else if (says(statement, 0, "qer_editorImage")) {
        shader->editor_picture = statement->words[1];
    } else if (says(statement, 0, "cull")) {
        shader->is_two_sided |= !says(statement, 1, "front");
    } else if (says(statement, 0, "deformVertexes")) { // A sprite should face every way.
        shader->is_two_sided |=
            says(statement, 1, "autoSprite") || says(statement, 1, "autoSprite2");
    }
    shader->is_decal |= says(statement, 0, "polygonOffset");
    shader->is_portal |= says(statement, 0, "portal");
}

static void take_picture(const struct statement *statement, struct stage *stage) {
    stage->is_lightmap = says(statement, 1, "$lightmap");
    stage->pictures[0] =
        stage->is_lightmap || says(statement, 1, "$whiteImage") ? NULL : statement->words[1];
}

static void take_frames(const struct statement *statement, struct stage *stage) {
    stage->frame_rate = fabs(number_at(statement, 1));
    for (int i = 0; i < LOOK_MAX_FRAMES; i++) {
        stage->pictures[i] = statement->words[2 + i];
    }
}

static void take_blend(const struct statement *statement, struct stage *stage) {
    // The first row that fits counts, and NULL fits any word.
    static const struct {
        const char *source, *destination;
        enum blend blend;
    } BLENDS[] = {
        {"add", NULL, BLEND_ADD},
        {"filter", NULL, BLEND_MULTIPLY},
        {"GL_ONE", "GL_ZERO", BLEND_REPLACE},
        {"GL_DST_COLOR", "GL_ONE", BLEND_BRIGHTEN},
        {"GL_DST_COLOR", "GL_SRC_COLOR", BLEND_GRAIN},
        {"GL_DST_COLOR", NULL, BLEND_MULTIPLY},
        {"GL_ZERO", "GL_SRC_COLOR", BLEND_MULTIPLY},
        {NULL, "GL_ONE", BLEND_ADD},
        {NULL, "GL_ONE_MINUS_SRC_COLOR", BLEND_ADD},
        {NULL, NULL, BLEND_BY_ALPHA},
    };
    size_t row = 0;
    while ((BLENDS[row].source && !says(statement, 1, BLENDS[row].source)) ||
           (BLENDS[row].destination && !says(statement, 2, BLENDS[row].destination))) {
        row++;
    }
    stage->blend = BLENDS[row].blend;
}

// As in "wave sin BASE AMPLITUDE". It is half way between its extremes.
static double mean_of_wave(const struct statement *statement) {
    double base = number_at(statement, 3);
    double amplitude = number_at(statement, 4);
    bool only_rises = says(statement, 2, "sawtooth") || says(statement, 2, "inverseSawtooth");
    return (clamped(base + amplitude, 0, 1) + clamped(only_rises ? base : base - amplitude, 0, 1)) /
           2;
}

static void take_tint(const struct statement *statement, struct stage *stage) {
    stage->is_lit_by_vertices = says(statement, 1, "vertex") || says(statement, 1, "exactVertex") ||
                                says(statement, 1, "lightingDiffuse");
    for (int i = 0; i < 3; i++) {
        if (says(statement, 1, "const")) {
            stage->tint[i] = share_at(statement, 2 + i);
        } else if (says(statement, 1, "wave")) {
            stage->tint[i] = mean_of_wave(statement);
        }
    }
}

static void take_opacity(const struct statement *statement, struct stage *stage) {
    stage->is_faded_by_vertices = says(statement, 1, "vertex");
    if (says(statement, 1, "const")) {
        stage->opacity = share_at(statement, 2);
    } else if (says(statement, 1, "wave")) {
        stage->opacity = mean_of_wave(statement);
    }
}

// Each change applies to the result of those before it.
static void take_motion(const struct statement *statement, struct stage *stage) {
    for (int i = 0; i < 2; i++) {
        double number = number_at(statement, 2 + i);
        if (says(statement, 1, "scroll")) {
            stage->scroll[i] += number;
        } else if (says(statement, 1, "scale")) {
            stage->scale[i] = clamped(stage->scale[i] * number, -MAX_NUMBER, MAX_NUMBER);
            stage->scroll[i] = clamped(stage->scroll[i] * number, -MAX_NUMBER, MAX_NUMBER);
        }
    }
    stage->whirls |= says(statement, 1, "rotate") || says(statement, 1, "stretch");
}

void statement_apply_to_stage(const struct statement *statement, struct stage *stage) {
    static const struct {
        const char *keyword;
        void (*take)(const struct statement *statement, struct stage *stage);
    } KEYWORDS[] = {
        {"map", take_picture},     {"clampMap", take_picture}, {"animMap", take_frames},
        {"blendFunc", take_blend}, {"rgbGen", take_tint},      {"alphaGen", take_opacity},
        {"tcMod", take_motion},
    };
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (says(statement, 0, KEYWORDS[i].keyword)) {
            KEYWORDS[i].take(statement, stage);
        }
    }
    stage->has_holes |= says(statement, 0, "alphaFunc");
    stage->reflects |= says(statement, 0, "tcGen") && says(statement, 1, "environment");
}
