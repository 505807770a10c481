// The class Loikka in Godot: a static method for each call of loikka.h, and its constants.
//
// A struct crosses as a PackedFloat64Array of its fields, and a list of them as one after another. A failure prints its
// message as Godot's own errors do, and gives its status in place of a number, or else an empty result.
#include <stdlib.h>
#include <string.h>

#include "interface.h"
#include "loikka.h"

enum { MOST = 8 }; // parameters

// AS_ROOM is a list that the call fills: its capacity is the argument, and the list is the result.
// AS_SOME is the result of a call that fills only as much of that as it returns.
typedef enum { AS_INT, AS_FLOAT, AS_BOOL, AS_TEXT, AS_BYTES, AS_INTS, AS_RECORD, AS_RECORDS, AS_ROOM, AS_SOME } Form;
typedef struct { const char *name; Form form; int floats, ints; } Value;
typedef union { int32_t i; double f; void *p; } Slot;
typedef struct { const char *name; int32_t (*invoke)(const Slot *); Value result; int count; Value params[MOST]; } Call;
typedef struct { const char *name; int32_t value; } Constant;

#include "table.h"

void loikka_keep_error(const char *message);

#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
static struct { GODOT_FUNCTIONS(DECLARE) } godot;
static void *library;
static Builtin size_methods[PACKED_FLOAT64S + 1], resize_methods[PACKED_FLOAT64S + 1];
static _Thread_local int32_t last_status;

static int32_t result_type(Value v) {
    static const int32_t types[] = {INT, FLOAT, BOOL, STRING, PACKED_BYTES, PACKED_INT32S};
    return v.form < AS_RECORD ? types[v.form] : PACKED_FLOAT64S;
}

static int32_t param_type(Value v) { return v.form == AS_ROOM ? INT : result_type(v); }
static size_t record_size(Value v) { return 8 * (size_t)v.floats + 4 * (size_t)v.ints; }

static int64_t size_of(int32_t type, const void *array) {
    int64_t size;
    size_methods[type](array, NULL, &size, 0);
    return size;
}

// Returns an array's memory, or null if it is empty.
static void *resize(int32_t type, void *array, int64_t size) {
    int64_t error;
    resize_methods[type](array, (const void *[]){&size}, &error, 1);
    if (size == 0 || error != 0) return NULL;
    return (type == PACKED_BYTES ? godot.packed_byte_array_operator_index : type == PACKED_INT32S ? godot.packed_int32_array_operator_index
                                                                                                  : godot.packed_float64_array_operator_index)(array, 0);
}

static void set_text(void *string, const char *text) {
    godot.variant_get_ptr_destructor(STRING)(string);
    godot.string_new_with_utf8_chars(string, text);
}

static int32_t refuse(int32_t status, const char *message) {
    loikka_keep_error(message);
    return status;
}

static int32_t no_memory(void) { return refuse(LOIKKA_BAD_INPUT, "there is no memory for an argument or a result"); }

// The arguments of one call, and the memory that they need.
typedef struct { Slot slots[2 * MOST + 2]; int used; void *owned[MOST + 1]; int owns; Slot *room; } Frame;

static void *own(Frame *frame, size_t size) { return frame->owned[frame->owns++] = malloc(size + 1); }

static int32_t take_records(Frame *frame, Value v, const void *array) {
    int64_t size = size_of(PACKED_FLOAT64S, array), fields = v.floats + v.ints, count = size / fields;
    if (size % fields != 0 || (v.form == AS_RECORD && count != 1) || count > INT32_MAX)
        return refuse(size < fields ? LOIKKA_SHORT_BUFFER : LOIKKA_BAD_INPUT, "an array does not hold a number for each field of its struct");
    char *to = frame->slots[frame->used++].p = own(frame, (size_t)count * record_size(v));
    if (!to) return no_memory();
    if (v.form == AS_RECORDS) frame->slots[frame->used++].i = (int32_t)count;
    const double *from = size ? godot.packed_float64_array_operator_index_const(array, 0) : NULL;
    for (int64_t i = 0; i < count; i++, from += fields, to += record_size(v)) {
        memcpy(to, from, 8 * (size_t)v.floats);
        for (int n = 0; n < v.ints; n++) {
            double whole = from[v.floats + n];
            if (!(whole >= INT32_MIN && whole <= INT32_MAX) || whole != (int32_t)whole) return refuse(LOIKKA_BAD_INPUT, "a field of a struct needs a whole number");
            ((int32_t *)(to + 8 * v.floats))[n] = (int32_t)whole;
        }
    }
    return 0;
}

static int32_t take(Frame *frame, Value v, const void *arg) {
    if (v.form == AS_RECORD || v.form == AS_RECORDS) return take_records(frame, v, arg);
    Slot *slot = &frame->slots[frame->used++];
    int64_t n = 0;
    switch (v.form) {
    case AS_FLOAT: slot->f = *(const double *)arg; return 0;
    case AS_BOOL: slot->i = *(const uint8_t *)arg; return 0;
    case AS_TEXT:
        n = godot.string_to_utf8_chars(arg, NULL, 0);
        if (!(slot->p = own(frame, (size_t)n))) return no_memory();
        godot.string_to_utf8_chars(arg, slot->p, n);
        ((char *)slot->p)[n] = 0;
        return 0;
    case AS_BYTES:
    case AS_INTS:
        n = size_of(param_type(v), arg);
        slot->p = n == 0 ? NULL : (void *)(v.form == AS_BYTES ? godot.packed_byte_array_operator_index_const : godot.packed_int32_array_operator_index_const)(arg, 0);
        slot = &frame->slots[frame->used++];
        break;
    case AS_ROOM:
        n = *(const int64_t *)arg;
        if (n < 0 || n > INT32_MAX) return refuse(LOIKKA_BAD_INPUT, "a capacity is out of range");
        if (!(slot->p = own(frame, (size_t)n * record_size(v)))) return no_memory();
        memset(slot->p, 0, (size_t)n * record_size(v));
        frame->room = slot;
        slot = &frame->slots[frame->used++];
        break;
    default: n = *(const int64_t *)arg;
    }
    slot->i = (int32_t)n;
    return n == slot->i ? 0 : refuse(LOIKKA_BAD_INPUT, "a number needs more than 32 bits");
}

static void give_records(void *array, Value v, const char *from, int32_t count) {
    double *to = resize(PACKED_FLOAT64S, array, (int64_t)count * (v.floats + v.ints));
    for (int32_t i = 0; to && i < count; i++, from += record_size(v)) {
        memcpy(to, from, 8 * (size_t)v.floats);
        to += v.floats;
        for (int n = 0; n < v.ints; n++) *to++ = ((const int32_t *)(from + 8 * v.floats))[n];
    }
}

static int32_t invoke(const Call *call, Frame *frame, void *result) {
    Value v = call->result;
    Slot *out = &frame->slots[frame->used];
    int32_t status = 1;
    if (v.form == AS_INT || v.form == AS_BOOL || v.form >= AS_ROOM) {
        status = call->invoke(frame->slots);
        if (v.form == AS_INT) *(int64_t *)result = status;
        else if (v.form == AS_BOOL) *(uint8_t *)result = status > 0;
        else if (status >= 0) give_records(result, v, frame->room[0].p, v.form == AS_SOME ? status : frame->room[1].i);
        return status;
    }
    if (v.form == AS_FLOAT) {
        out->p = result;
        return call->invoke(frame->slots);
    }
    if (v.form != AS_RECORD && (status = call->invoke(frame->slots)) < 0) return status; // with no buffer, for the length
    int32_t count = status;
    if (v.form == AS_BYTES || v.form == AS_INTS) out[0].p = resize(result_type(v), result, count);
    else if (!(out[0].p = own(frame, (size_t)count * (v.form == AS_TEXT ? 1 : record_size(v))))) return no_memory();
    out[1].i = count + (v.form == AS_TEXT);
    if ((status = call->invoke(frame->slots)) < 0) return status;
    if (v.form == AS_TEXT) set_text(result, out->p);
    else if (v.form == AS_RECORD || v.form == AS_RECORDS) give_records(result, v, out->p, count);
    return status;
}

static void give_nothing(int32_t type, void *result, int32_t status) {
    if (type == INT) *(int64_t *)result = status;
    else if (type == FLOAT) *(double *)result = 0;
    else if (type == BOOL) *(uint8_t *)result = 0;
    else if (type == STRING) set_text(result, "");
    else resize(type, result, 0);
}

// Godot's own two calls, which must leave the last status as it is.
static const Call status_call = {"last_status", NULL, {"", AS_INT, 0, 0}, 0, {{0}}}, error_call = {"last_error", NULL, {"", AS_TEXT, 0, 0}, 0, {{0}}};

static void ptrcall(void *userdata, void *instance, const void *const *args, void *result) {
    const Call *call = userdata;
    (void)instance;
    if (call == &status_call) *(int64_t *)result = last_status;
    if (call == &error_call) set_text(result, loikka_error());
    if (!call->invoke) return;

    Frame frame = {0};
    int32_t status = 0;
    for (int i = 0; i < call->count && status == 0; i++) status = take(&frame, call->params[i], args[i]);
    if (status == 0) status = invoke(call, &frame, result);
    while (frame.owns > 0) free(frame.owned[--frame.owns]);
    last_status = status < 0 ? status : 0;
    if (status < 0) {
        give_nothing(result_type(call->result), result, status);
        godot.print_error(loikka_error(), call->name, "Loikka", 0, 0);
    }
}

// Makes a value of a type from a Variant, or the type's default from none.
static void construct(int32_t type, void *value, const void *const *from) {
    Opaque converted;
    CallError error;
    godot.variant_construct(type, &converted, from, from != NULL, &error);
    godot.get_variant_to_type_constructor(type)(value, &converted);
    godot.variant_destroy(&converted);
}

static void destroy(int32_t type, void *value) {
    if (type >= STRING) godot.variant_get_ptr_destructor(type)(value);
}

// How Godot calls when it does not know the arguments' types.
static void call_with_variants(void *userdata, void *instance, const void *const *args, int64_t count, void *result, CallError *error) {
    const Call *call = userdata;
    if (count != call->count) {
        *error = (CallError){count < call->count ? TOO_FEW_ARGUMENTS : TOO_MANY_ARGUMENTS, 0, call->count};
        return;
    }
    for (int i = 0; i < count; i++) {
        if (!godot.variant_can_convert_strict(godot.variant_get_type(args[i]), param_type(call->params[i]))) {
            *error = (CallError){INVALID_ARGUMENT, i, param_type(call->params[i])};
            return;
        }
    }
    Opaque values[MOST], returned;
    const void *pointers[MOST];
    for (int i = 0; i < count; i++) {
        construct(param_type(call->params[i]), &values[i], &args[i]);
        pointers[i] = &values[i];
    }
    int32_t type = result_type(call->result);
    construct(type, &returned, NULL);
    ptrcall(userdata, instance, pointers, &returned);
    godot.get_variant_from_type_constructor(type)(result, &returned);
    destroy(type, &returned);
    for (int i = 0; i < count; i++) destroy(param_type(call->params[i]), &values[i]);
}

static Opaque name_of(const char *text) {
    Opaque name;
    godot.string_name_new_with_latin1_chars(&name, text, 1);
    return name;
}

#include "nodes.h"

static void register_call(const Opaque *class, const Call *call) {
    Opaque name = name_of(call->name), none = name_of(""), hint, names[MOST];
    godot.string_new_with_utf8_chars(&hint, "");
    PropertyInfo result = {result_type(call->result), &none, &none, 0, &hint, DEFAULT_USAGE}, params[MOST];
    int32_t metadata[MOST] = {0};
    for (int i = 0; i < call->count; i++) {
        names[i] = name_of(call->params[i].name);
        params[i] = (PropertyInfo){param_type(call->params[i]), &names[i], &none, 0, &hint, DEFAULT_USAGE};
    }
    MethodInfo method = {&name, (void *)call, call_with_variants, ptrcall, NORMAL_METHOD | STATIC_METHOD, 1, &result, 0, (uint32_t)call->count, params, metadata, 0, NULL};
    godot.classdb_register_extension_class_method(library, class, &method);
    destroy(STRING, &hint);
}

static void initialize(void *userdata, int32_t level) {
    (void)userdata;
    if (level != SCENE_LEVEL) return;
    Opaque class = name_of("Loikka"), parent = name_of("Object"), none = name_of(""), size = name_of("size"), resizing = name_of("resize");
    for (int32_t type = PACKED_BYTES; type <= PACKED_FLOAT64S; type++) {
        size_methods[type] = godot.variant_get_ptr_builtin_method(type, &size, SIZE_HASH);
        resize_methods[type] = godot.variant_get_ptr_builtin_method(type, &resizing, RESIZE_HASH);
    }
    godot.classdb_register_extension_class4(library, &class, &parent, &(ClassInfo){.is_abstract = 1, .is_exposed = 1});
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) register_call(&class, &calls[i]);
    for (size_t i = 0; i < sizeof node_calls / sizeof *node_calls; i++) register_call(&class, &node_calls[i]);
    find_node_methods();
    register_call(&class, &status_call);
    register_call(&class, &error_call);
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++) {
        Opaque name = name_of(constants[i].name);
        godot.classdb_register_extension_class_integer_constant(library, &class, &none, &name, constants[i].value, 0);
    }
}

static void deinitialize(void *userdata, int32_t level) {
    (void)userdata;
    if (level != SCENE_LEVEL) return;
    Opaque class = name_of("Loikka");
    godot.classdb_unregister_extension_class(library, &class);
}

#ifdef _WIN32
__declspec(dllexport)
#endif
uint8_t loikka_godot_entry(Function (*find)(const char *), void *own_library, Initialization *initialization) {
#define FIND(result, name, ...) if (!(godot.name = (result (*)(__VA_ARGS__))find(#name))) return 0;
    GODOT_FUNCTIONS(FIND)
    library = own_library;
    *initialization = (Initialization){SCENE_LEVEL, NULL, initialize, deinitialize};
    return 1;
}
