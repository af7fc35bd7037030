// The TypeScript SDK: the fixed modules in sdk/typescript/fray-bot, and a generated `messages.ts`
// and `codec.ts` beside them.
#include "sdk/typescript.h"

#include <ctype.h>

#include "base/json.h"
#include "sdk/naming.h"

static const char *const RUNTIME[] = {
    "call.ts", "client.ts", "decode.ts", "draft.ts",  "encode.ts",    "index.ts", "node.ts",
    "play.ts", "relay.ts",  "remote.ts", "server.ts", "transport.ts", NULL};

// The runtime's types, then the standard names that a bot would lose by importing their namesakes.
// clang-format off
static const char *const RESERVED_TYPES[] = {
    "Client", "Draft", "Hooks", "Pass", "Result",
    "Array", "ArrayBuffer", "Atomics", "Awaited", "BigInt", "Boolean", "Buffer", "DataView", "Date",
    "Error", "Exclude", "Extract", "Float32Array", "Float64Array", "Function", "Infinity",
    "Int16Array", "Int32Array", "Int8Array", "Intl", "Iterable", "Iterator", "JSON", "Map", "Math",
    "NaN", "NonNullable", "Number", "Object", "Omit", "Parameters", "Partial", "Pick", "Promise",
    "Proxy", "RangeError", "Readonly", "ReadonlyArray", "Record", "Reflect", "RegExp", "Required",
    "ReturnType", "Set", "String", "Symbol", "TypeError", "Uint16Array", "Uint32Array",
    "Uint8Array", "WeakMap", "WeakRef", "WeakSet", NULL,
};

// What cannot name a variable, as in `const { class_ } = state`; then what every object inherits,
// which an action could never leave out.
static const char *const RESERVED_PROPERTIES[] = {
    "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default",
    "delete", "do", "else", "enum", "export", "extends", "false", "finally", "for", "function",
    "if", "implements", "import", "in", "instanceof", "interface", "let", "new", "null", "package",
    "private", "protected", "public", "return", "static", "super", "switch", "this", "throw",
    "true", "try", "typeof", "var", "void", "while", "with", "yield",
    "constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString",
    "toString", "valueOf", NULL,
};
// clang-format on

const char *typescript_property(const struct member *field, struct arena *arena) {
    return naming_avoid(naming_camel(field->name, arena), RESERVED_PROPERTIES, arena);
}

const char *typescript_type(const struct typescript *typescript, const struct type *type,
                            const char *prefix) {
    switch (type->kind) {
    case FRAY_BOOL:
        return "boolean";
    case FRAY_INT:
    case FRAY_FLOAT:
        return "number";
    case FRAY_STRING:
        return "string";
    case FRAY_LIST:
        return arena_format(typescript->arena, "%s[]",
                            typescript_type(typescript, type->element, prefix));
    default:
        return arena_format(typescript->arena, "%s%s", prefix,
                            glossary_find(typescript->glossary, type)->name);
    }
}

const char *typescript_string(const char *text, struct arena *arena) {
    struct buffer literal = {0};
    json_write_text(&literal, text);
    return sdk_keep(&literal, arena);
}

// To JavaScript, U+2028 and U+2029 end a line.
static bool is_line_separator(const char *text) {
    return strncmp(text, "\u2028", 3) == 0 || strncmp(text, "\u2029", 3) == 0;
}

const char *typescript_comment(const char *text, struct arena *arena) {
    struct buffer comment = {0};
    for (const char *next = text; *next; next++) {
        if (is_line_separator(next) || iscntrl((unsigned char)*next)) {
            buffer_byte(&comment, ' ');
            next += is_line_separator(next) ? 2 : 0;
            continue;
        }
        bool closes = *next == '/' && next > text && next[-1] == '*';
        bool opens = (*next == '@' || *next == '<') && isalpha((unsigned char)next[1]);
        buffer_format(&comment, "%s%c", closes || opens ? "\\" : "", *next);
    }
    return sdk_keep(&comment, arena);
}

static struct typescript start(struct sdk_output *output, struct buffer *out) {
    return (struct typescript){
        .out = out,
        .arena = &output->arena,
        .glossary = glossary_build(output->game->schema, RESERVED_TYPES, &output->arena)};
}

static bool generate(struct sdk_output *output, struct error *error) {
    struct typescript typescript = start(output, sdk_add_file(output, "fray-bot/messages.ts"));
    typescript_write_messages(&typescript, output->game);
    typescript.out = sdk_add_file(output, "fray-bot/codec.ts");
    typescript_write_codec(&typescript, output->game);
    return sdk_add_runtime(output, "typescript", "fray-bot", RUNTIME, error) &&
           sdk_append_template(sdk_offer_file(output, "tsconfig.json"), "typescript/tsconfig.json",
                               NULL, error);
}

static bool generate_starter(struct sdk_output *output, struct buffer *out, struct error *error) {
    struct typescript typescript = start(output, out);
    return typescript_write_starter(&typescript, output->game, error) &&
           sdk_append_template(sdk_offer_file(output, "package.json"), "typescript/package.json",
                               NULL, error);
}

const struct sdk_language SDK_TYPESCRIPT = {
    .name = "typescript",
    .generate = generate,
    .starter_name = "main.ts",
    .generate_starter = generate_starter,
};
