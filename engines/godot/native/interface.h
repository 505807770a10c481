// The part of Godot's GDExtension interface, as of 4.4, that the addon calls. Declaring it here lets the library be
// built with no Godot at hand. `godot --dump-gdextension-interface` writes the whole.
#include <stdint.h>

enum { NIL, BOOL, INT, FLOAT, STRING, OBJECT = 24, PACKED_BYTES = 29, PACKED_INT32S = 30, PACKED_FLOAT64S = 33 };
enum { INVALID_ARGUMENT = 2, TOO_MANY_ARGUMENTS, TOO_FEW_ARGUMENTS };
enum { SCENE_LEVEL = 2, NORMAL_METHOD = 1, STATIC_METHOD = 32, DEFAULT_USAGE = 6 };

// The hashes of size and resize, which all packed arrays share.
#define SIZE_HASH 3173160232
#define RESIZE_HASH 848867239
// Those of any getter and setter of a Vector2.
#define GET_VECTOR2_HASH 3341600327
#define SET_VECTOR2_HASH 743155724

// Room for a Variant or any value in one.
typedef struct { uint64_t opaque[5]; } Opaque;

typedef struct { int32_t error, argument, expected; } CallError;

typedef struct {
    int32_t type;
    void *name, *class_name;
    uint32_t hint;
    void *hint_string;
    uint32_t usage;
} PropertyInfo;

typedef struct {
    void *name, *userdata;
    void (*call)(void *userdata, void *instance, const void *const *args, int64_t count, void *result, CallError *error);
    void (*ptrcall)(void *userdata, void *instance, const void *const *args, void *result);
    uint32_t flags;
    uint8_t has_result;
    PropertyInfo *result;
    int32_t result_metadata;
    uint32_t argument_count;
    PropertyInfo *arguments;
    int32_t *argument_metadata;
    uint32_t default_count;
    void **defaults;
} MethodInfo;

typedef struct {
    uint8_t is_virtual, is_abstract, is_exposed, is_runtime;
    void *icon_path, *callbacks[17], *userdata;
} ClassInfo;

typedef struct {
    int32_t minimum_level;
    void *userdata;
    void (*initialize)(void *userdata, int32_t level);
    void (*deinitialize)(void *userdata, int32_t level);
} Initialization;

typedef void (*Function)(void);
typedef void (*Converter)(void *to, const void *from);
typedef void (*Destructor)(void *value);
typedef void (*Builtin)(const void *self, const void *const *args, void *result, int32_t count);

#define GODOT_FUNCTIONS(F) \
    F(void, print_error, const char *, const char *, const char *, int32_t, uint8_t) \
    F(void, string_name_new_with_latin1_chars, void *, const char *, uint8_t) \
    F(void, string_new_with_utf8_chars, void *, const char *) \
    F(int64_t, string_to_utf8_chars, const void *, char *, int64_t) \
    F(void *, packed_byte_array_operator_index, void *, int64_t) \
    F(void *, packed_int32_array_operator_index, void *, int64_t) \
    F(void *, packed_float64_array_operator_index, void *, int64_t) \
    F(const void *, packed_byte_array_operator_index_const, const void *, int64_t) \
    F(const void *, packed_int32_array_operator_index_const, const void *, int64_t) \
    F(const void *, packed_float64_array_operator_index_const, const void *, int64_t) \
    F(int32_t, variant_get_type, const void *) \
    F(uint8_t, variant_can_convert_strict, int32_t, int32_t) \
    F(void, variant_construct, int32_t, void *, const void *const *, int32_t, CallError *) \
    F(void, variant_get_named, const void *, const void *, void *, uint8_t *) \
    F(void, variant_destroy, void *) \
    F(Converter, get_variant_from_type_constructor, int32_t) \
    F(Converter, get_variant_to_type_constructor, int32_t) \
    F(Destructor, variant_get_ptr_destructor, int32_t) \
    F(Builtin, variant_get_ptr_builtin_method, int32_t, const void *, int64_t) \
    F(void *, object_get_instance_from_id, uint64_t) \
    F(void, object_method_bind_ptrcall, const void *, void *, const void *const *, void *) \
    F(const void *, classdb_get_method_bind, const void *, const void *, int64_t) \
    F(void, classdb_register_extension_class4, void *, const void *, const void *, const ClassInfo *) \
    F(void, classdb_register_extension_class_method, void *, const void *, const MethodInfo *) \
    F(void, classdb_register_extension_class_integer_constant, void *, const void *, const void *, const void *, int64_t, uint8_t) \
    F(void, classdb_unregister_extension_class, void *, const void *)
