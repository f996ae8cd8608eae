#include "registry.h"

#include <errno.h>
#include <string.h>

#include "fork.h"
#include "os.h"
#include "settings.h"
#include "several.h"
#include "store.h"

static backend_opener *const openers[BACKEND_COUNT] = {
    [BACKEND_CHECK] = rangegen_open_check,
    [BACKEND_NVTX] = rangegen_open_nvtx,
    [BACKEND_ROCTX] = rangegen_open_roctx,
};

static const backend *listeners[BACKEND_COUNT + 1];
static bool ready;

/* Returns false only to a call from within set-up itself. */
static bool set_up(void) {
    if (__atomic_load_n(&ready, __ATOMIC_ACQUIRE)) {
        return true;
    }
    /* Loading a tool needs the dynamic loader's lock. A thread in dlopen holds that, and may have a
     * range in a constructor, which needs ours. */
    if (rangegen_may_load_tool()) {
        rangegen_os_wait_for_loader();
    }
    if (!rangegen_lock()) {
        return false;
    }
    if (!ready) {
        const int caller_errno = errno;
        rangegen_read_settings();
        for (size_t slot = 0, count = 0; slot < BACKEND_COUNT; slot++) {
            listeners[count] = openers[slot]();
            count += listeners[count] != NULL;
        }
        rangegen_watch_forks(listeners);
        errno = caller_errno;
        __atomic_store_n(&ready, true, __ATOMIC_RELEASE);
    }
    rangegen_unlock();
    return true;
}

const backend *const *rangegen_listeners(void) {
    return set_up() ? listeners : &listeners[BACKEND_COUNT];
}

static void close_gate(rangegen_range *range) {
    __atomic_store_n(&range->gate, 0, __ATOMIC_RELAXED);
}

static const char *join_path(const entry *item) {
    const char *const parts[] = {item->group.domain, item->group.category, item->name};
    char *path = rangegen_allocate(strlen(parts[0]) + strlen(parts[1]) + strlen(parts[2]) + 3);
    if (path) {
        stpcpy(stpcpy(stpcpy(stpcpy(stpcpy(path, parts[0]), "/"), parts[1]), "/"), parts[2]);
    }
    return rangegen_intern(path);
}

static void set_names(entry *item, rangegen_impl_group group, const char *name, const char *label) {
    item->group = (rangegen_impl_group){
        rangegen_intern(group.domain), rangegen_intern(group.domain_label),
        rangegen_intern(group.category), rangegen_intern(group.category_label)};
    item->name = rangegen_intern(name);
    item->label = rangegen_intern(label);
    item->path = join_path(item);
}

/* Gives the range its entry if anybody wants it, and closes its gate otherwise. */
static void offer(rangegen_range *range, entry *item, int verbosity, int default_verbosity) {
    const int level = rangegen_settings.verbosity;
    const int caller_errno = errno;
    size_t count = 0;
    if (verbosity <= (level == VERBOSITY_UNSET ? default_verbosity : level) &&
        rangegen_filter_passes(item->group.domain, item->group.category, item->name, item->path)) {
        for (const backend *const *next = listeners; *next; next++) {
            item->backends[count] = (*next)->admit(item);
            count += item->backends[count] != NULL;
        }
    }
    if (count) {
        const senders *first = item->backends[0];
        if (!item->usual) {
            rangegen_connect(item,
                             count == 1 && !first->ended_twice ? first : &rangegen_to_several);
        }
        __atomic_store_n(&range->state, item, __ATOMIC_RELEASE);
    } else {
        close_gate(range);
    }
    errno = caller_errno;
}

/* ---- Ranges from a spec ---- */

static const rangegen_impl_enumeration *copy_enum(const rangegen_impl_spec *spec, uint32_t index) {
    static table copies;
    const uint64_t key[] = {spec->hash, index};
    const rangegen_impl_enumeration *source = &spec->enums[index];
    rangegen_impl_enumeration *copy = rangegen_record(
        &copies, key, sizeof key, sizeof *copy + source->count * sizeof *source->values);
    if (copy && !copy->name) {
        rangegen_impl_enum_value *values = (rangegen_impl_enum_value *)(copy + 1);
        for (size_t i = 0; i < source->count; i++) {
            values[i].name = rangegen_intern(source->values[i].name);
            values[i].number = source->values[i].number;
        }
        *copy = (rangegen_impl_enumeration){rangegen_intern(source->name), values, source->count};
    }
    return copy;
}

/* The entry's fields follow it in memory. */
static void copy_row(entry *item, const rangegen_impl_spec *spec, const rangegen_impl_row *row) {
    field *fields = (field *)(item + 1);
    for (size_t i = 0; i < (size_t)row->field_count + row->end_field_count; i++) {
        const rangegen_impl_field *source = &spec->fields[row->fields + i];
        fields[i] = (field){source->type, rangegen_intern(spec->text + source->label),
                            rangegen_intern(spec->text + source->docstring),
                            source->enumeration ? copy_enum(spec, source->enumeration) : NULL};
    }
    if (row->counter) {
        item->unit = fields[0].label;
        fields[0].label = "value";
    }
    item->start = (payload){fields, row->field_count};
    item->end = (payload){fields + row->field_count, row->end_field_count};
    item->color = row->color;
    item->batch = row->batch;
    item->counter = row->counter;
    set_names(item, spec->groups[row->group], spec->text + row->name, spec->text + row->label);
    for (const char *next = item->label; (next = strchr(next, *RANGEGEN_IMPL_PLACEHOLDER));
         next++) {
        *(next[1] <= '9' ? &item->shows_fields : &item->shows_site) = true;
    }
}

/* A plugin that is loaded again finds its entries, so that reloading costs no memory. */
static void register_row(const rangegen_impl_spec *spec, rangegen_range *range) {
    static table entries;
    const rangegen_impl_row *row = &spec->rows[range->index];
    const uint64_t key[] = {spec->hash, range->index, (uintptr_t)range};
    const size_t field_count = (size_t)row->field_count + row->end_field_count;
    entry *item =
        rangegen_record(&entries, key, sizeof key, sizeof *item + field_count * sizeof(field));
    if (!item) {
        close_gate(range);
        return;
    }
    if (!item->name) {
        copy_row(item, spec, row);
    }
    offer(range, item, row->verbosity, spec->default_verbosity);
}

void RANGEGEN_IMPL_RESOLVE(const rangegen_impl_spec *spec, rangegen_range *range) {
    if (!set_up()) {
        return;
    }
    if (!listeners[0] || range->index >= spec->row_count) {
        close_gate(range);
    } else if (rangegen_lock()) {
        if (!range->state && rangegen_impl_maybe(range)) {
            register_row(spec, range);
        }
        rangegen_unlock();
    }
}

const entry *rangegen_settle(const rangegen_range *range) {
    if (rangegen_impl_maybe(range)) {
        const rangegen_impl_spec *spec = (range - range->index)->state;
        spec->resolve(spec, (rangegen_range *)range);
    }
    return __atomic_load_n(&range->state, __ATOMIC_ACQUIRE);
}

/* ---- Ranges defined at run time ---- */

const rangegen_impl_group *rangegen_next_group(group_cursor *cursor, const char *domain) {
    for (; cursor->spec != cursor->end; cursor->spec++, cursor->index = 0) {
        while (cursor->index < cursor->spec->group_count) {
            const rangegen_impl_group *group = &cursor->spec->groups[cursor->index++];
            if (group->domain && strcmp(group->domain, domain) == 0) {
                return group;
            }
        }
    }
    return NULL;
}

static rangegen_impl_group label_group(const char *domain, const char *category,
                                       group_cursor specs) {
    rangegen_impl_group found = {domain, domain, category, category};
    for (const rangegen_impl_group *group; (group = rangegen_next_group(&specs, domain));) {
        if (strcmp(group->category, category) == 0) {
            return *group;
        }
        found.domain_label = group->domain_label;
    }
    return found;
}

const rangegen_range *rangegen_impl_define(const rangegen_range_info *info, const void *specs,
                                           const void *end) {
    static table defined;
    if (!info || !info->name || !set_up() || !rangegen_lock()) {
        return NULL;
    }
    const char *domain = rangegen_intern(info->domain);
    const char *category = rangegen_intern(info->category);
    const char *name = rangegen_intern(info->name);
    const char *label = info->label ? rangegen_intern(info->label) : name;
    const uint32_t color =
        info->color && !(info->color >> 24) ? info->color | 0xff000000U : info->color;
    const uint64_t key[] = {
        (uintptr_t)domain,        (uintptr_t)category, (uintptr_t)name, (uintptr_t)label, color,
        (uint64_t)info->verbosity};
    struct {
        rangegen_range range;
        entry item;
    } *record = rangegen_record(&defined, key, sizeof key, sizeof *record);
    if (record && !record->item.name) {
        record->range.gate = 1;
        record->item.color = color;
        set_names(&record->item, label_group(domain, category, (group_cursor){specs, end, 0}), name,
                  label);
        offer(&record->range, &record->item, info->verbosity, RANGEGEN_NORMAL);
    }
    rangegen_unlock();
    return record ? &record->range : NULL;
}

uint32_t rangegen_impl_category_id(const char *name) {
    if (!name || !*name) {
        return 0;
    }
    const uint32_t id =
        rangegen_hash(name, strlen(name)) & INT32_MAX; /* Some tools print it signed. */
    return id ? id : 1;
}
