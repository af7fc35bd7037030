// A squeezer: one deflate stream through many messages, each of which can be read as it arrives.
#pragma once

#include "base/buffer.h"

struct squeezer;

struct squeezer *squeezer_open(void);
void squeezer_close(struct squeezer *squeezer);

// Begins a new stream.
void squeezer_reset(struct squeezer *squeezer);

// Appends a message, without the four bytes that every flush ends with, as in RFC 7692.
void squeezer_write(struct squeezer *squeezer, struct buffer *out, struct span message);
