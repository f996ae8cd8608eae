#include "payload.h"

static uint64_t read_unsigned(const unsigned char *at, size_t size) {
    union {
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } bits;
    switch (size) {
    case 1:
        return *at;
    case 2:
        memcpy(&bits, at, 2);
        return bits.u16;
    case 4:
        memcpy(&bits, at, 4);
        return bits.u32;
    default:
        memcpy(&bits, at, 8);
        return bits.u64;
    }
}

static uint64_t extend_sign(uint64_t bits, size_t size) {
    const uint64_t sign = (uint64_t)1 << (8 * size - 1);
    return (bits ^ sign) - sign;
}

static void put_real(stream *out, uint32_t name, const unsigned char *at, size_t size) {
    union {
        float single;
        double twice;
        long double extended;
    } real;
    memcpy(&real, at, size);
    const bool single = size == sizeof real.single;
    const double value = single                      ? real.single
                         : size == sizeof real.twice ? real.twice
                                                     : (double)real.extended;
    stream_put_data(out, single ? RECORD_FLOAT_FIELD : RECORD_DOUBLE_FIELD, name, &value,
                    sizeof value);
}

static bool has_flag(uint64_t bits, const type_member *value) {
    return value->flags && value->value && (bits & value->value) == value->value;
}

/* A value is shown as its first name, or else as a list of flags, or else as its number. */
static void put_enum(stream *out, const payload_type *type, uint32_t name, uint64_t bits) {
    uint64_t unnamed = bits;
    for (const type_member *value = type->members; value < type->members + type->count; value++) {
        if (value->value == bits) {
            stream_put(out, RECORD_STRING_FIELD, name, value->name);
            return;
        }
        unnamed &= has_flag(bits, value) ? ~value->value : UINT64_MAX;
    }
    if (unnamed == bits) {
        stream_put_number(out, RECORD_SIGNED_FIELD, name, extend_sign(bits, type->size));
        return;
    }
    stream_put(out, RECORD_LIST, name, 0);
    for (const type_member *value = type->members; value < type->members + type->count; value++) {
        if (has_flag(bits, value)) {
            stream_put(out, RECORD_STRING_FIELD, 0, value->name);
        }
    }
    if (unnamed) {
        stream_put_number(out, RECORD_UNSIGNED_FIELD, 0, unnamed);
    }
    stream_put(out, RECORD_LIST_END, 0, 0);
}

static bool is_message(const type_member *field) {
    return field->flags & NVTX_PAYLOAD_ENTRY_FLAG_EVENT_MESSAGE;
}

static size_t put_struct(stream *out, const payload_type *type, const unsigned char *data,
                         size_t size);

static void put_value(stream *out, const type_member *field, const unsigned char *at) {
    const payload_type *type = field->type;
    if (type->class == TYPE_STRUCT) {
        put_struct(out, type, at, type->size);
        return;
    }
    if (type->class == TYPE_REAL) {
        put_real(out, field->name, at, type->size);
        return;
    }
    const uint64_t bits = read_unsigned(at, type->size);
    switch (type->class) {
    case TYPE_SIGNED:
        stream_put_number(out, RECORD_SIGNED_FIELD, field->name, extend_sign(bits, type->size));
        break;
    case TYPE_ADDRESS:
        stream_put_number(out, RECORD_ADDRESS_FIELD, field->name, bits);
        break;
    case TYPE_STRING_HANDLE:
        if (is_message(field)) {
            stream_put(out, RECORD_LOOK, (uint32_t)bits, 0);
        } else {
            stream_put(out, RECORD_STRING_FIELD, field->name, (uint32_t)bits);
        }
        break;
    case TYPE_CATEGORY:
        stream_put(out, RECORD_CATEGORY, 0, (uint32_t)bits);
        break;
    case TYPE_COLOR:
        stream_put(out, RECORD_LOOK, 0, (uint32_t)bits);
        break;
    case TYPE_ENUM:
        put_enum(out, type, field->name, bits);
        break;
    default:
        stream_put_number(out, RECORD_UNSIGNED_FIELD, field->name, bits);
        break;
    }
}

/* Counts the elements before the first that is all zero, up to `limit`. */
static size_t count_to_zero(const unsigned char *at, size_t size, size_t limit) {
    if (size == 1) {
        return strnlen((const char *)at, limit < PTRDIFF_MAX ? limit : PTRDIFF_MAX);
    }
    size_t count = 0;
    for (; count < limit; count++, at += size) {
        if (!*at && memcmp(at, at + 1, size - 1) == 0) {
            break;
        }
    }
    return count;
}

static void put_elements(stream *out, const type_member *field, const unsigned char *at,
                         size_t count) {
    const size_t size = field->type->size;
    const bool is_text = field->type->class == TYPE_TEXT;
    count = is_text ? count_to_zero(at, size, count) : count;
    if (is_text && (size == sizeof(char) || size == sizeof(wchar_t))) {
        put_text(out, is_message(field) ? RECORD_LABEL : RECORD_TEXT_FIELD, field->name,
                 (text){at, count * size, size == sizeof(wchar_t)});
    } else if (is_text || field->type->class == TYPE_BYTES) {
        stream_put_data(out, RECORD_BYTES_FIELD, field->name, at, count * size);
    } else if (!field_array_kind(field)) {
        put_value(out, field, at);
    } else {
        stream_put(out, RECORD_LIST, field->name, 0);
        for (size_t i = 0; i < count; i++) {
            put_value(out, field, at + i * size);
        }
        stream_put(out, RECORD_LIST_END, 0, 0);
    }
}

static bool can_be_length(const type_member *field) {
    return (field->type->class == TYPE_SIGNED || field->type->class == TYPE_UNSIGNED) &&
           !field_array_kind(field) && !field_is_pointer(field);
}

/* Where the first fields were found, since they may hold the lengths of later ones. */
enum { MAX_LENGTH_INDEX = 64 };
typedef const unsigned char *field_places[MAX_LENGTH_INDEX];

/* The number of elements in a field, or SIZE_MAX if it cannot be told. */
static size_t count_elements(const payload_type *parent, const type_member *field,
                             const field_places places, const unsigned char *at, size_t room) {
    switch (field_array_kind(field)) {
    case 0:
        return 1;
    case NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_FIXED_SIZE:
        return field->value;
    case NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_ZERO_TERMINATED:
        return count_to_zero(at, field->type->size, room / field->type->size);
    case NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_LENGTH_INDEX:
        if (field->value < (size_t)(field - parent->members) && field->value < MAX_LENGTH_INDEX &&
            places[field->value] && can_be_length(&parent->members[field->value])) {
            return read_unsigned(places[field->value], parent->members[field->value].type->size);
        }
        return SIZE_MAX;
    default:
        return SIZE_MAX;
    }
}

/* Records the field at `at`, with `room` bytes of the payload left. Returns the bytes that it
 * takes, or SIZE_MAX if that cannot be told. */
static size_t put_field(stream *out, const payload_type *parent, const type_member *field,
                        const field_places places, const unsigned char *at, size_t room) {
    const bool hidden = field->flags & NVTX_PAYLOAD_ENTRY_FLAG_HIDE && !is_message(field);
    const size_t element = field->type->size;
    if (field_is_pointer(field)) {
        if (room < sizeof at) {
            return SIZE_MAX;
        }
        const unsigned char *target = (const void *)(uintptr_t)read_unsigned(at, sizeof at);
        /* Only strings are followed: other pointers may lead to a GPU's memory. */
        const size_t count = target && field->type->class == TYPE_TEXT
                                 ? count_elements(parent, field, places, target, SIZE_MAX)
                                 : SIZE_MAX;
        if (!hidden && count != SIZE_MAX) {
            put_elements(out, field, target, count);
        } else if (!hidden) {
            stream_put_number(out, RECORD_ADDRESS_FIELD, field->name, (uintptr_t)target);
        }
        return sizeof at;
    }
    if (field->flags &
        (NVTX_PAYLOAD_ENTRY_FLAG_OFFSET_FROM_BASE | NVTX_PAYLOAD_ENTRY_FLAG_OFFSET_FROM_HERE)) {
        return SIZE_MAX;
    }
    if (!element) {
        return field->type->class == TYPE_STRUCT && !hidden && !field_array_kind(field)
                   ? put_struct(out, field->type, at, room)
                   : SIZE_MAX;
    }
    const size_t count = count_elements(parent, field, places, at, room);
    size_t size = 0;
    if (count == SIZE_MAX || __builtin_mul_overflow(count, element, &size) || size > room) {
        return SIZE_MAX;
    }
    if (!hidden) {
        put_elements(out, field, at, count);
    }
    const bool terminated =
        field_array_kind(field) == NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_ZERO_TERMINATED;
    return terminated ? size + element : size;
}

/* Returns the bytes that the struct takes, or SIZE_MAX. A struct can hold only types that were
 * registered before it, so the recursion ends. */
static size_t put_struct(stream *out, const payload_type *type, const unsigned char *data,
                         size_t size) {
    field_places places;
    size_t end = 0;
    for (size_t i = 0; i < type->count; i++) {
        const type_member *field = &type->members[i];
        const bool plain = i < type->plain_count;
        const size_t offset = plain ? field->offset : field_offset(type, field, end);
        size_t taken = SIZE_MAX;
        if (offset != SIZE_MAX && offset <= size) {
            if (!plain) {
                taken = put_field(out, type, field, places, data + offset, size - offset);
            } else if (field->type->size <= size - offset) {
                put_value(out, field, data + offset);
                taken = field->type->size;
            }
        }
        end = taken == SIZE_MAX ? SIZE_MAX : offset + taken;
        if (i < MAX_LENGTH_INDEX) {
            places[i] = taken != SIZE_MAX ? data + offset : NULL;
        }
    }
    return end;
}

void payload_put(stream *out, const payload_type *type, uint32_t name, const void *data,
                 size_t size) {
    if (!data || type->class == TYPE_UNKNOWN) {
        return;
    }
    if (type->class == TYPE_STRUCT) {
        put_struct(out, type, data, size);
        return;
    }
    /* A size of SIZE_MAX asks the tool to work it out. */
    const size_t count = size != SIZE_MAX || type->class == TYPE_TEXT ? size / type->size : 1;
    const uint64_t flags = count > 1 ? NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_FIXED_SIZE : 0;
    if (count > 0) {
        put_elements(out, &(type_member){.name = name, .flags = flags, .type = type}, data, count);
    }
}

void payload_describe(stream *out, uint32_t domain, const void *list) {
    const payload_list *all = list;
    for (size_t i = 0; all->payloads && i < all->count; i++) {
        const nvtxPayloadData_t *one = &all->payloads[i];
        payload_put(out, schema_find(domain, one->schemaId), 0, one->payload, one->size);
    }
}
