#include "match/credits.h"

#include "base/json.h"
#include "match/addons/addon.h"
#include "match/match_private.h"

static const struct source *source_at(const struct match *match, size_t place) {
    const struct addons *addons = match->context.addons;
    return addons && place < ADDON_SOURCE_COUNT(addons) ? ADDON_SOURCES(addons)[place] : NULL;
}

const struct file *credits_file(const struct match *match, size_t place) {
    const struct source *source = source_at(match, place);
    return source ? source->file : NULL;
}

bool credits_lack_approval(const struct match *match) {
    return match->context.addons && match->context.addons->unapproved;
}

void credits_of_match(struct credits *credits, const struct match *match) {
    struct buffer entry = {0};
    credits->size = credits->unlisted = 0;
    for (size_t i = 0; source_at(match, i); i++) {
        const struct source *source = source_at(match, i);
        entry.size = 0;
        buffer_sized_text(&entry, files_title(source->file->name));
        buffer_append(&entry, &source->digest, sizeof source->digest);
        buffer_byte(&entry, source->off);
        if (credits->unlisted == 0 && credits->size + entry.size <= CREDITS_MAX_SIZE) {
            memcpy(credits->bytes + credits->size, entry.bytes, entry.size);
            credits->size += (uint32_t)entry.size;
        } else {
            credits->unlisted++;
        }
    }
    buffer_free(&entry);
}

void credits_copy(struct credits *to, const struct credits *from) {
    memcpy(to, from, offsetof(struct credits, bytes) + from->size);
}

struct reader credits_reader(const struct credits *credits) {
    return reader_of((struct span){credits->bytes, credits->size});
}

bool credit_read(struct reader *reader, struct credit *credit) {
    if (reader->left == 0) {
        return false;
    }
    credit->name = reader_sized(reader);
    struct span digest = reader_bytes(reader, sizeof credit->digest);
    if (!reader->failed) {
        memcpy(&credit->digest, digest.bytes, digest.size);
    }
    credit->off = reader_bounded(reader, 1);
    return !reader->failed;
}

void credits_encode(struct buffer *out, const struct credits *credits) {
    buffer_sized(out, credits->bytes, credits->size);
    buffer_varint(out, credits->unlisted);
}

void credits_decode(struct reader *reader, struct credits *credits) {
    struct span list = reader_bytes(reader, reader_bounded(reader, CREDITS_MAX_SIZE));
    credits->size = (uint32_t)list.size;
    memcpy(credits->bytes, list.bytes, list.size);
    credits->unlisted = reader_bounded(reader, ADDON_MAX_FILES);
    struct reader entries = credits_reader(credits);
    while (credit_read(&entries, &(struct credit){0})) {
    }
    if (entries.failed) {
        reader_fail(reader);
    }
}

void credits_write_json(struct buffer *out, const struct credits *credits) {
    if (credits_are_empty(credits)) {
        return;
    }
    struct reader reader = credits_reader(credits);
    char digits[DIGEST_DIGITS + 1];
    buffer_text(out, ",\"scripts\":[");
    for (struct credit credit; credit_read(&reader, &credit);) {
        json_open_object(out);
        json_write_key(out, "name");
        json_write_string(out, (const char *)credit.name.bytes, credit.name.size);
        json_member_text(out, "hash", digest_spell(credit.digest, digits));
        json_member_flag(out, "off", credit.off);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
    if (credits->unlisted > 0) {
        json_member_integer(out, "more_scripts", credits->unlisted);
    }
}
