// The usher: the first process of a container, which starts the program there.
//
// Docker passes no descriptors, so the usher fetches them from the keeper, through a socket that is
// mounted in the container: the door. When the door closes the usher exits, and the kernel kills
// the rest. It is linked statically, and needs nothing of the image.
//
//   usher FOLDER NAME=VALUE... -- PROGRAM ARGUMENT...
//
// 1. The usher connects. The keeper sends a `struct limits`, with the descriptors below.
// 2. The program's process confines itself, sends a byte, and starts once it has one back.
// 3. When it has ended, the usher kills what is left, and sends an int: the exit status, or 128
//    plus the signal.
//
// If anything fails before that, the usher says why on the engine's standard error, and exits
// with 1.
#pragma once

#define USHER_PATH "/fray/usher"
#define USHER_DOOR "/fray/door"

enum usher_descriptor {
    USHER_OUTPUT,
    USHER_SOCKET,
    USHER_ANSWERS,
    USHER_FILTER, // As from filter_compile.
    USHER_DESCRIPTORS,
};
