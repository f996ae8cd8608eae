/* A registered string for each call site of a label such as "{function}".
 *
 * A static variable at the call site would not compile in C99 inline and constexpr functions, and
 * under g++ it would keep a plugin from being unloaded. So each range has a table, keyed by the
 * addresses of __func__ and __FILE__. Reading it takes no lock: it is only added to, or replaced.
 */
#include <string.h>

#include "format.h"
#include "nvtx.h"
#include "os.h"
#include "store.h"

typedef struct {
    uint64_t where[SITE_WORDS];
    nvtxEventAttributes_t attributes;
} site;

typedef struct site_table {
    size_t mask;
    size_t count;
    site *slots[];
} site_table;

/* Returns the site, or NULL with `*slot` the empty one where it belongs. */
static inline site *find(site_table *sites, const uint64_t *where, site ***slot) {
    const uint64_t mixed = (where[SITE_FUNCTION] + where[SITE_FILE] + (where[SITE_LINE] << 20)) *
                           UINT64_C(0x9e3779b97f4a7c15);
    for (size_t index = (size_t)(mixed >> 40);; index++) {
        *slot = &sites->slots[index & sites->mask];
        site *found = __atomic_load_n(*slot, __ATOMIC_ACQUIRE);
        if (!found || (found->where[SITE_FUNCTION] == where[SITE_FUNCTION] &&
                       found->where[SITE_FILE] == where[SITE_FILE] &&
                       found->where[SITE_LINE] == where[SITE_LINE])) {
            return found;
        }
    }
}

static site_table *with_room(nvtx_entry *state) {
    site_table *old = state->sites;
    if (old && 2 * old->count < old->mask) {
        return old;
    }
    const size_t size = old ? 4 * (old->mask + 1) : 16;
    site_table *sites = rangegen_allocate(sizeof *sites + size * sizeof(site *));
    if (!sites) {
        return NULL;
    }
    sites->mask = size - 1;
    for (size_t i = 0; old && i <= old->mask; i++) {
        site **slot;
        if (old->slots[i] && !find(sites, old->slots[i]->where, &slot)) {
            *slot = old->slots[i];
            sites->count++;
        }
    }
    __atomic_store_n(&state->sites, sites, __ATOMIC_RELEASE);
    return sites;
}

static __attribute__((noinline)) site *add(const entry *item, const uint64_t *values) {
    if (!rangegen_lock()) {
        return NULL;
    }
    const uint64_t *where = values + item->start.count;
    site_table *sites = with_room(item->nvtx);
    site **slot;
    site *added = sites ? find(sites, where, &slot) : NULL;
    if (sites && !added && (added = rangegen_allocate(sizeof *added))) {
        char label[LABEL_SIZE];
        writer out = WRITER(label);
        rangegen_write_label(&out, item, NULL, values);
        memcpy(added->where, where, sizeof added->where);
        added->attributes = item->nvtx->attributes;
        rangegen_nvtx_register(&added->attributes, item->nvtx->domain, rangegen_intern(label));
        sites->count++;
        __atomic_store_n(slot, added, __ATOMIC_RELEASE);
    }
    rangegen_unlock();
    return added;
}

static inline const site *known_site(const entry *item, const uint64_t *values) {
    site_table *sites = __atomic_load_n(&item->nvtx->sites, __ATOMIC_ACQUIRE);
    site **slot;
    return sites ? find(sites, values + item->start.count, &slot) : NULL;
}

const nvtxEventAttributes_t *rangegen_nvtx_site(const entry *item, const uint64_t *values) {
    const site *found = known_site(item, values);
    found = found ? found : add(item, values);
    return found ? &found->attributes : NULL;
}

/* Most code is annotated this way, with no payload. The site's event then goes out as it is. */
void rangegen_nvtx_push_site(const entry *item, const uint64_t *values) {
    const site *found = known_site(item, values);
    if (found) {
        SEND(RangePushEx, item->nvtx->domain, &found->attributes);
    } else {
        rangegen_nvtx_push_built(item, NULL, values);
    }
}

/* In a module that was loaded anew, the same addresses may hold other names. */
void rangegen_nvtx_forget_sites(nvtx_entry *state) {
    if (state->sites) {
        memset(state->sites->slots, 0, (state->sites->mask + 1) * sizeof(site *));
        state->sites->count = 0;
    }
}
