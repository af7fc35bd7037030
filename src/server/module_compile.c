// Compiling a client module with esbuild, and holding its imports to the game's own files.
#include "server/module.h"

#include <jansson.h>

#include "base/disk.h"
#include "base/places.h"
#include "fray/game.h"

// No game's file has a hidden name.
#define BUNDLE "./.bundle.js"
#define INVENTORY "./.inventory.json"

static const char IMPORT_RULE[] =
    "a client module can import only its game's .ts files, and only types from \"fray-client\"";

static bool is_outside(const char *path) {
    return path[0] == '/' || strncmp(path, "../", strlen("../")) == 0;
}

// The log has "[ERROR] message", an empty line, and "file:line:column:". What it says of a file
// outside the game would be no business of whoever reads the mistake.
static bool explain(struct module *module, const char *log, struct error *error) {
    static const char MARK[] = "[ERROR] ";
    const char *mark = strstr(log, MARK);
    if (!mark) {
        return error_append(error, ": %s", log);
    }
    const char *message = mark + strlen(MARK);
    const char *rest = message + strcspn(message, "\n");
    message = arena_copy(&module->arena, message, (size_t)(rest - message));
    rest += strspn(rest, " \n");
    char *place = arena_copy(&module->arena, rest, strcspn(rest, "\n"));
    for (int i = 0; i < 2 && strrchr(place, ':'); i++) {
        *strrchr(place, ':') = '\0';
    }
    if (is_outside(place)) {
        return error_set(error, ERROR_GAME, "an import leaves the game's folder: %s", IMPORT_RULE);
    }
    error_set(error, ERROR_GAME, "%s: %s", strchr(place, ':') ? place : MODULE_ENTRY, message);
    return strstr(message, "Could not resolve") == message &&
           error_append(error, ": %s", IMPORT_RULE);
}

// The first line of a file to hold a text in quotes.
static int line_of(struct module *module, const char *name, const char *quoted) {
    struct buffer source = {0};
    struct error ignored;
    disk_read(module_path(module, name), MODULE_MAX_SIZE, &source, &ignored);
    const char *text = buffer_string(&source);
    const char *found = strstr(text, arena_format(&module->arena, "\"%s\"", quoted));
    found = found ? found : strstr(text, arena_format(&module->arena, "'%s'", quoted));
    int line = 1;
    for (; found && text < found; text++) {
        line += *text == '\n';
    }
    buffer_free(&source);
    return line;
}

static bool check_imports_of(struct module *module, const char *name, const json_t *imports,
                             struct error *error) {
    for (size_t i = 0; i < json_array_size(imports); i++) {
        const json_t *import = json_array_get(imports, i);
        const char *path = json_string_value(json_object_get(import, "path"));
        const char *typed = json_string_value(json_object_get(import, "original"));
        if (path && is_outside(path)) {
            typed = typed ? typed : path;
            return error_set(error, ERROR_GAME, "%s:%d: cannot import \"%s\": %s", name,
                             line_of(module, name, typed), typed, IMPORT_RULE);
        }
    }
    return true;
}

// An import that is left in the bundle is of a package or a URL, and would fail in the browser.
static bool refuse_leftover(struct module *module, json_t *inputs, const char *path,
                            struct error *error) {
    const char *name;
    json_t *input;
    json_object_foreach(inputs, name, input) {
        const json_t *imports = json_object_get(input, "imports");
        for (size_t i = 0; i < json_array_size(imports); i++) {
            const char *each =
                json_string_value(json_object_get(json_array_get(imports, i), "path"));
            if (each && strcmp(each, path) == 0) {
                return error_set(error, ERROR_GAME, "%s:%d: cannot import \"%s\": %s", name,
                                 line_of(module, name, path), path, IMPORT_RULE);
            }
        }
    }
    return error_set(error, ERROR_GAME, "cannot import \"%s\": %s", path, IMPORT_RULE);
}

static bool has_default_export(const json_t *output) {
    const json_t *exports = json_object_get(output, "exports");
    for (size_t i = 0; i < json_array_size(exports); i++) {
        if (strcmp(json_string_value(json_array_get(exports, i)), "default") == 0) {
            return true;
        }
    }
    return false;
}

static bool check_inventory(struct module *module, json_t *inventory, struct error *error) {
    json_t *inputs = json_object_get(inventory, "inputs");
    const char *name;
    json_t *input;
    json_object_foreach(inputs, name, input) {
        if (!is_outside(name) &&
            !check_imports_of(module, name, json_object_get(input, "imports"), error)) {
            return false;
        }
    }
    json_object_foreach(inputs, name, input) { // One that a pattern found: import(`../${x}`).
        if (is_outside(name)) {
            return error_set(error, ERROR_GAME, "an import leaves the game's folder: %s",
                             IMPORT_RULE);
        }
    }
    const json_t *output =
        json_object_iter_value(json_object_iter(json_object_get(inventory, "outputs")));
    const json_t *leftover = json_array_get(json_object_get(output, "imports"), 0);
    if (leftover) {
        return refuse_leftover(module, inputs, json_string_value(json_object_get(leftover, "path")),
                               error);
    }
    return has_default_export(output) ||
           error_set(error, ERROR_GAME,
                     MODULE_ENTRY ":1: it must `export default` its ClientModule");
}

bool module_compile(struct module *module, struct buffer *out, struct error *error) {
    const char *const *arguments =
        FRAY_STRINGS(places_shared(&module->arena, "tools/esbuild"), "./" MODULE_ENTRY, "--bundle",
                     "--format=esm", "--target=es2022", "--packages=external", "--tsconfig-raw={}",
                     "--log-level=error", "--log-limit=1", "--color=false", "--outfile=" BUNDLE,
                     "--metafile=" INVENTORY);
    struct buffer log = {0};
    bool compiled = module_run_tool(module, arguments, MODULE_COMPILE_SECONDS, &log, error) ||
                    (error->code == ERROR_GAME && explain(module, buffer_string(&log), error));
    buffer_free(&log);
    json_t *inventory = compiled ? json_load_file(module_path(module, INVENTORY), 0, NULL) : NULL;
    compiled = compiled && check_inventory(module, inventory, error) &&
               disk_read(module_path(module, BUNDLE), MODULE_MAX_SIZE, out, error);
    json_decref(inventory);
    if (!compiled) {
        error_hide_folder(error, module->folder);
    }
    return compiled;
}

bool module_compile_game(const char *game, struct buffer *out, struct error *error) {
    struct module module;
    bool compiled = module_open(&module, game, error) &&
                    (!module.folder || module_compile(&module, out, error));
    module_close(&module);
    return compiled;
}
