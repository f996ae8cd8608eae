/* Memory that lasts as long as the runtime, and tables in it. Call these with the lock held. */
#ifndef RUNTIME_STORE_H
#define RUNTIME_STORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start it zeroed. */
typedef struct {
    struct table_row **buckets;
    size_t size;
    size_t count;
} table;

/* Zeroed memory, or NULL. */
void *rangegen_allocate(size_t size);

/* The same, with a copy of the first `kept` bytes of `old`. It takes the lock itself. */
void *rangegen_grow(const void *old, size_t kept, size_t size);

/* The record with this key. A new one is zeroed. NULL if memory has run out. */
void *rangegen_record(table *records, const void *key, size_t key_size, size_t size);

/* The runtime's own copy. Equal strings have one address. NULL gives "". */
const char *rangegen_intern(const char *text);

/* Needs no lock. */
uint32_t rangegen_hash(const void *bytes, size_t size);

#endif
