// A game's .proto file as protoc compiles it: a FileDescriptorProto, which is what reflection
// serves.
#pragma once

#include "base/buffer.h"
#include "sdk/sdk.h"

void descriptor_write(struct buffer *out, const struct sdk_game *game);

// Whether a descriptor declares something of this full name, such as "fray.snake.Turn.tick".
bool descriptor_declares(struct span descriptor, const char *symbol);
