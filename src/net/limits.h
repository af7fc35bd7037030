// What a peer may ask of the server. Times are multiples of the listener's patience.
#pragma once

enum {
    NET_DEFAULT_PATIENCE_MS = 15000,
    NET_STALL_PATIENCES = 4,  // For a peer to take some output, or to answer a ping.
    NET_IDLE_PATIENCES = 5,   // For the next request on a connection.
    NET_BODY_PATIENCES = 4,   // That a body may fall behind a pace of a byte a millisecond.
    NET_LINGER_PATIENCES = 2, // For a peer to stop sending, after its last response.

    NET_MAX_LINKS = 16384, // Or three quarters of the process's descriptors, if that is fewer.
    NET_MAX_LINKS_PER_ADDRESS = 1024,
    NET_MAX_EXCHANGES = 32768,
    NET_MAX_EXCHANGES_PER_ADDRESS = 4096,
    NET_MAX_STREAMS = 128, // Of one HTTP/2 connection.

    NET_MAX_TARGET_SIZE = 8 << 10,
    NET_MAX_PARAMETERS = 100,
    NET_MAX_HEAD_SIZE = 32 << 10, // Each header counts 32 bytes more, as in HTTP/2.
    NET_MAX_CONTINUATIONS = 8,    // Frames that follow the first of an HTTP/2 head.
    NET_MAX_FRAGMENTS = 1024,     // Of a WebSocket message. Each takes memory beyond its bytes.
    NET_MAX_PIPELINED_SIZE = 64 << 10,
    NET_MAX_SKIPPED_SIZE = 64 << 10, // Of an unwanted body, for the sake of its connection.
    NET_MAX_TOTAL_INPUT = 256 << 20, // Of all bodies and messages that are being held.
    NET_SMALL_INPUT = 4 << 10,       // What one may hold even past that.

    NET_ROOM = 64 << 10, // How much output may wait before a writer is asked to pause.
    NET_MAX_BACKLOG = 16 << 20,
    NET_MAX_TOTAL_OUTPUT = 512 << 20,

    // HTTP/2 frames that cost work and ask for nothing: pings, settings, resets and the like.
    NET_MAX_NUISANCES = 1000,
    NET_NUISANCES_PER_SECOND = 100,
};
