/* The hash function of the tracer's tables. */
#ifndef TRACER_HASH_H
#define TRACER_HASH_H

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

/* Hashes a key, which in these tables is a number and some bytes. */
static inline uint64_t hash_key(uint64_t number, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    uint64_t hash = hash_mix(size, number);
    uint64_t word = 0;
    for (; size >= sizeof word; at += sizeof word, size -= sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; size > 0; size--) {
        word = word << 8 | *at++;
    }
    return hash_mix(hash, word);
}

#endif
