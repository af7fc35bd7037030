#include "sdk/kit.h"

#include <sys/stat.h>
#include <zip.h>

#include "base/memory.h"
#include "sdk/language.h"

// Each has its README in sdk/kits.
static const struct {
    const struct sdk_language *language;
    const char *pin_name;
} KITS[] = {
    {&SDK_PYTHON, "fray_bot/server.pem"}, {&SDK_TYPESCRIPT, "fray-bot/server.pem"},
    {&SDK_CSHARP, "Fray/server.pem"},     {&SDK_C, "server.pem"},
    {&SDK_PROTO, "server.pem"},
};

// Any fixed time keeps the bytes the same. This one is in January 2000.
static const time_t FILE_TIME = 946771200;

static const char *pin_name_of(const struct sdk_language *language) {
    for (size_t i = 0; i < COUNT_OF(KITS); i++) {
        if (KITS[i].language == language) {
            return KITS[i].pin_name;
        }
    }
    return "server.pem";
}

static bool add_readme(struct sdk_output *output, const struct sdk_language *language, bool pinned,
                       struct error *error) {
    struct buffer *readme = sdk_add_file(output, "README.md");
    const struct sdk_blank blanks[] = {
        {"{game}", output->game->name}, {"{pin}", pin_name_of(language)}, {0}};
    const char *own = arena_format(&output->arena, "kits/%s.md", language->name);
    return sdk_append_template(readme, own, blanks, error) &&
           sdk_append_template(readme, "kits/seat.md", blanks, error) &&
           (!pinned || sdk_append_template(readme, "kits/pin.md", blanks, error));
}

static bool generate(struct sdk_output *output, const struct sdk_language *language,
                     struct span pin, struct error *error) {
    if (pin.size) {
        buffer_append(sdk_add_file(output, pin_name_of(language)), pin.bytes, pin.size);
    }
    return add_readme(output, language, pin.size, error) &&
           (!language->generate_starter || sdk_add_starter(output, language, error)) &&
           language->generate(output, error);
}

static bool add_file(zip_t *zip, const struct sdk_file *file) {
    zip_source_t *source = zip_source_buffer(zip, file->content.bytes, file->content.size, 0);
    zip_int64_t added = source ? zip_file_add(zip, file->name, source, ZIP_FL_ENC_UTF_8) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    zip_uint64_t place = (zip_uint64_t)added;
    return zip_file_set_mtime(zip, place, FILE_TIME, 0) == 0 &&
           zip_file_set_external_attributes(zip, place, 0, ZIP_OPSYS_UNIX,
                                            (zip_uint32_t)(S_IFREG | 0644) << 16) == 0;
}

static bool fill(zip_source_t *archive, const struct sdk_file *files) {
    zip_t *zip = zip_open_from_source(archive, ZIP_TRUNCATE, NULL);
    if (!zip) {
        return false;
    }
    zip_source_keep(archive);
    bool filled = true;
    for (const struct sdk_file *file = files; filled && file; file = file->next) {
        filled = add_file(zip, file);
    }
    if (!filled || zip_close(zip) != 0) {
        zip_discard(zip);
        return false;
    }
    return true;
}

static bool drain(zip_source_t *archive, struct buffer *out) {
    zip_stat_t status;
    if (zip_source_stat(archive, &status) != 0 || zip_source_open(archive) != 0) {
        return false;
    }
    zip_int64_t size = zip_source_read(archive, buffer_reserve(out, status.size), status.size);
    out->size += size > 0 ? (size_t)size : 0;
    return zip_source_close(archive) == 0 && size == (zip_int64_t)status.size;
}

static bool pack(struct buffer *out, const struct sdk_file *files, struct error *error) {
    zip_source_t *archive = zip_source_buffer_create(NULL, 0, 0, NULL);
    bool packed = archive && fill(archive, files) && drain(archive, out);
    zip_source_free(archive);
    return packed || error_set(error, ERROR_SYSTEM, "cannot pack the SDK as a zip");
}

bool kit_write(struct buffer *out, const struct sdk_language *language, const struct sdk_game *game,
               struct span pin, struct error *error) {
    struct sdk_output output = {.game = game};
    bool written = generate(&output, language, pin, error) && pack(out, output.files, error);
    sdk_free_output(&output);
    return written;
}
