// The loops of world.gd that touch every body's node, which are several times as fast here. Part of extension.c.
// Each takes the nodes' instance ids, as the bytes of a PackedInt64Array, and positions are those of a PackedVector2Array.

typedef struct { float x, y; } Vector2;
typedef struct { double impact; int32_t index, events; } Eventful;

enum { AT_ONCE = 128 };

static const void *get_position, *set_global_position;
static Converter object_to_variant, variant_to_int;
static Opaque buttons_name;

static void find_node_methods(void) {
    Opaque class = name_of("Node2D"), getter = name_of("get_position"), setter = name_of("set_global_position");
    get_position = godot.classdb_get_method_bind(&class, &getter, GET_VECTOR2_HASH);
    set_global_position = godot.classdb_get_method_bind(&class, &setter, SET_VECTOR2_HASH);
    object_to_variant = godot.get_variant_from_type_constructor(OBJECT);
    variant_to_int = godot.get_variant_to_type_constructor(INT);
    buttons_name = name_of("buttons");
}

static int32_t no_node(void) { return refuse(LOIKKA_STALE_HANDLE, "a body's node has been freed"); }

// Gives the position of each node.
static int32_t node_positions(const Slot *s) {
    const uint64_t *ids = s[0].p;
    Vector2 *positions = s[2].p;
    int32_t count = s[1].i / (int32_t)sizeof *ids;
    for (int32_t i = 0; positions && i < count; i++) {
        void *node = godot.object_get_instance_from_id(ids[i]);
        if (!node) return no_node();
        godot.object_method_bind_ptrcall(get_position, node, NULL, &positions[i]);
    }
    return count * (int32_t)sizeof *positions;
}

static LoikkaInput buttons_of(void *node) {
    Opaque object, value;
    uint8_t found;
    int64_t buttons;
    object_to_variant(&object, &node);
    godot.variant_get_named(&object, &buttons_name, &value, &found);
    variant_to_int(&buttons, &value);
    return (LoikkaInput)buttons; // a node and a number need no destroying
}

// Steps each body with its node's buttons, and puts the node's feet where the body's are. It fills its room with the
// impact, index and events of each that had events, and returns their count.
static int32_t step_nodes(const Slot *s) {
    const uint64_t *ids = s[0].p;
    const Vector2 *feet = s[2].p;
    const LoikkaBody *bodies = s[4].p;
    Eventful *eventful = s[6].p;
    int32_t count = s[5].i, found = 0;
    if (s[1].i / (int32_t)sizeof *ids < count || s[3].i / (int32_t)sizeof *feet < count || s[7].i < count)
        return refuse(LOIKKA_SHORT_BUFFER, "a list is shorter than that of the bodies");
    // A few at a time, so that a node is still in the cache when it is placed.
    for (int32_t first = 0; first < count; first += AT_ONCE) {
        void *nodes[AT_ONCE];
        LoikkaInput inputs[AT_ONCE];
        LoikkaView views[AT_ONCE];
        int32_t size = count - first < AT_ONCE ? count - first : AT_ONCE;
        for (int32_t i = 0; i < size; i++) {
            if (!(nodes[i] = godot.object_get_instance_from_id(ids[first + i]))) return no_node();
            inputs[i] = buttons_of(nodes[i]);
        }
        int32_t status = loikka_step_bodies(bodies + first, size, inputs, size, views, size);
        if (status < 0) return status;
        for (int32_t i = 0; i < size; i++) {
            Vector2 at = {(float)views[i].x - feet[first + i].x, (float)views[i].y - feet[first + i].y};
            godot.object_method_bind_ptrcall(set_global_position, nodes[i], (const void *[]){&at}, NULL);
            if (views[i].events) eventful[found++] = (Eventful){views[i].impact, first + i, views[i].events};
        }
    }
    return found;
}

static const Call node_calls[] = {
    {"_node_positions", node_positions, {"", AS_BYTES, 0, 0}, 1, {{"ids", AS_BYTES, 0, 0}}},
    {"_step_nodes", step_nodes, {"", AS_SOME, 1, 2}, 4, {{"ids", AS_BYTES, 0, 0}, {"feet", AS_BYTES, 0, 0}, {"bodies", AS_INTS, 0, 0}, {"room", AS_ROOM, 1, 2}}},
};
