#include "assets/bsp/shaders.h"

#include <stdlib.h>
#include <strings.h>

#include "assets/bsp/pictures.h"
#include "assets/bsp/statement.h"
#include "assets/space/lexer.h"
#include "assets/wording.h"
#include "base/string_list.h"

struct script {
    struct asset_reading *reading;
    const char *name;
    struct lexer lexer;
    struct arena *arena;
};

int shader_compare(const void *first, const void *second) {
    return strcasecmp(((const struct shader *)first)->name, ((const struct shader *)second)->name);
}

// Leaves only words, with braces that stand alone.
static void strip(const char *text, struct buffer *out) {
    while (*text) {
        size_t plain = strcspn(text, "/{}()\"");
        buffer_append(out, text, plain);
        text += plain;
        if (strncmp(text, "//", 2) == 0) {
            text += strcspn(text, "\n");
        } else if (strncmp(text, "/*", 2) == 0) {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : "";
            buffer_byte(out, '\n');
        } else if (*text == '{' || *text == '}') {
            buffer_text(out, *text++ == '{' ? "\n{\n" : "\n}\n");
        } else if (*text) {
            buffer_byte(out, *text++ == '/' ? '/' : ' ');
        }
    }
}

static struct statement take_statement(struct script *script) {
    struct lexer *lexer = &script->lexer;
    struct statement statement = {0};
    uint32_t line = lexer->line;
    for (int count = 0; lexer_peek(lexer) != LEXER_END && lexer->line == line; count++) {
        struct span word = lexer_word(lexer);
        if (count < STATEMENT_MAX_WORDS) {
            statement.words[count] = arena_copy(script->arena, word.bytes, word.size);
        }
    }
    return statement;
}

static bool ends_block(struct lexer *lexer) {
    return lexer_peek(lexer) == LEXER_END || lexer_take(lexer, '}');
}

static void skip_block(struct lexer *lexer) {
    for (size_t depth = 1; depth > 0;) {
        if (ends_block(lexer)) {
            depth--;
        } else {
            depth += *lexer_word(lexer).bytes == '{';
        }
    }
}

static void take_stage(struct script *script, struct stage *stage) {
    *stage = (struct stage){.scale = {1, 1}, .tint = {1, 1, 1}, .opacity = 1};
    while (!ends_block(&script->lexer)) {
        struct statement statement = take_statement(script);
        statement_apply_to_stage(&statement, stage);
    }
}

static void take_shader(struct script *script, struct shader *shader) {
    shader->is_scripted = true;
    while (!lexer_take(&script->lexer, '}')) {
        if (lexer_peek(&script->lexer) == LEXER_END) {
            asset_warn(script->reading, "%s: the shader '%s' has no }", script->name, shader->name);
            return;
        }
        if (!lexer_take(&script->lexer, '{')) {
            struct statement statement = take_statement(script);
            statement_apply_to_shader(&statement, shader);
        } else if (shader->stage_count < SHADER_MAX_STAGES) {
            take_stage(script, &shader->stages[shader->stage_count++]);
        } else {
            skip_block(&script->lexer);
        }
    }
}

static void take_script(struct script *script, struct shader *shaders, size_t count) {
    struct span word = span_of("");
    while (lexer_peek(&script->lexer) != LEXER_END) {
        if (!lexer_take(&script->lexer, '{')) {
            word = lexer_word(&script->lexer);
            continue;
        }
        struct shader wanted = {
            .name = picture_stem(script->arena, arena_copy(script->arena, word.bytes, word.size))};
        word = span_of("");
        struct shader *shader = bsearch(&wanted, shaders, count, sizeof *shaders, shader_compare);
        if (shader && !shader->is_scripted) {
            take_shader(script, shader);
        } else {
            skip_block(&script->lexer);
        }
    }
}

void shaders_read(struct asset_reading *reading, struct shader *shaders, size_t count,
                  struct arena *arena) {
    const char *const *names = files_list(reading->files, "scripts", ".shader", arena);
    struct buffer text = {0};
    struct buffer words = {0};
    for (size_t left = strings_count(names); left-- > 0;) {
        struct error error;
        text.size = words.size = 0;
        if (!files_load(reading->files, names[left], &text, &error) ||
            !wording_clean(&text, &error)) {
            asset_warn(reading, "%s is passed over: %s", names[left], error.message);
            continue;
        }
        strip(buffer_string(&text), &words);
        struct script script = {reading, names[left], lexer_of(buffer_span(&words)), arena};
        take_script(&script, shaders, count);
    }
    buffer_free(&text);
    buffer_free(&words);
}
