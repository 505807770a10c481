class_name LoikkaWorld2D
extends Node
## Steps all the bodies of a map together, on each physics tick, after other nodes have had theirs.
##
## The first body makes it, as a hidden child of the map, and the scene is read then.

## Comes before each step, for those who set a body's buttons.
signal steering

const Survey := preload("survey.gd")

## For the calls of the class Loikka.
var handle: int = 0
var tick: int = 0

var _survey: Survey
var _first_cell: Vector2i
var _things: Dictionary[Node2D, Array] = {}
var _movers: Dictionary[Node2D, Vector2] = {}
var _presets: Dictionary[Array, int] = {}
var _graphs: Dictionary[int, int] = {}
var _fields: Dictionary[Array, int] = {}

# An element for each body.
var _bodies: Array[LoikkaBody2D] = []
var _handles: PackedInt32Array = []
var _ids: PackedInt64Array = []
var _feet: PackedVector2Array = []
var _placed: PackedVector2Array = []
# The bodies as they were stepped, while their signals go out. A handler may remove some.
var _announced: Array[LoikkaBody2D] = []


## Returns the world of a map, for bodies with that collision mask.
static func of(map: TileMapLayer, mask: int = 1) -> LoikkaWorld2D:
	var key: StringName = StringName("_loikka_world_%d" % mask)
	if not map.has_meta(key):
		var world: LoikkaWorld2D = LoikkaWorld2D.new()
		world.process_physics_priority = 1000
		world._build(Survey.new(map, mask))
		map.set_meta(key, world)
		var adopt: Callable = map.add_child.bind(world, false, Node.INTERNAL_MODE_BACK)
		if map.is_node_ready():
			adopt.call()
		else: # it takes no child while its own get ready
			map.ready.connect(func() -> void: adopt.call(), CONNECT_ONE_SHOT)
	return map.get_meta(key)


## Reads a cell again, after [method TileMapLayer.set_cell] or [method TileMapLayer.erase_cell].
func update_cell(at: Vector2i) -> void:
	var meaning: String = _survey.meaning_at(at)
	Loikka.world_put(handle, meaning if meaning else "empty", [at.x - _first_cell.x, at.y - _first_cell.y])
	_repair(Rect2(_survey.origin + Vector2(at) * _survey.cell, _survey.cell).grow(_survey.cell.y))


## Reads a body or an area again, after it has been added, or its shapes or layers have changed. One that leaves the tree goes by itself.
func update_node(node: CollisionObject2D) -> void:
	_remove_node(node)
	for thing: Survey.Thing in _survey.read_node(node):
		_add_thing(thing)
		_repair(thing.bounds)


## Advances by one tick. Turn off physics processing to call it yourself.
func step() -> void:
	tick = Loikka.world_advance(handle)
	_move_platforms()
	if _positions() != _placed:
		_follow_nodes()
	_work_fields()
	steering.emit()

	var eventful: PackedFloat64Array = Loikka._step_nodes(_ids.to_byte_array(), _feet.to_byte_array(), _handles, _handles.size())
	_placed = _positions()
	_announced = _bodies
	for at: int in range(0, eventful.size(), 3):
		var body: Variant = _announced[int(eventful[at + 1])]
		if body:
			body._announce(int(eventful[at + 2]), eventful[at])
	_announced = []


func _physics_process(_delta: float) -> void:
	step()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for own: int in _presets.values() + _graphs.values() + _fields.values() + [handle]:
			if own > 0:
				Loikka.release(own)


func _positions() -> PackedVector2Array:
	return Loikka._node_positions(_ids.to_byte_array()).to_vector2_array()


## Teleports each body whose node a script has moved.
func _follow_nodes() -> void:
	for i: int in _bodies.size():
		if _bodies[i].get_position() != _placed[i]:
			var feet: Vector2 = _bodies[i].get_global_position() + _feet[i]
			Loikka.character_teleport(_handles[i], feet.x, feet.y)


func _build(survey: Survey) -> void:
	_survey = survey
	_first_cell = survey.used_cells().position
	handle = Loikka.world_new(survey.grid(survey.used_cells()), Survey.tick_rate())
	var groups: Dictionary[String, PackedFloat64Array] = survey.cells_by_meaning(_first_cell)
	for meaning: String in groups:
		Loikka.world_put(handle, meaning, groups[meaning])
	for thing: Survey.Thing in survey.things:
		_add_thing(thing)
	for layer: TileMapLayer in survey.scene_layers:
		layer.child_entered_tree.connect(_read_scene_tile)


func _read_scene_tile(tile: Node) -> void:
	for node: Node in tile.find_children("*", "CollisionObject2D", true, false) + [tile]:
		if node is CollisionObject2D:
			node.ready.connect(update_node.bind(node), CONNECT_ONE_SHOT)


func _add_thing(thing: Survey.Thing) -> void:
	var number: int = Loikka.world_add(handle, thing.meaning, 0, 0, 1, 1)
	if number < 0:
		push_error("Loikka has left out %s." % thing.node.get_path())
		return
	if thing.node not in _things:
		_things[thing.node] = []
		thing.node.tree_exiting.connect(_remove_node.bind(thing.node))
	_things[thing.node].append([number, thing])
	if thing.node is AnimatableBody2D or thing.node is Area2D or "move=" in thing.meaning:
		_movers[thing.node] = thing.node.global_position


func _remove_node(node: Node2D) -> void:
	if node not in _things:
		return
	node.tree_exiting.disconnect(_remove_node.bind(node))
	for pair: Array in _things[node]:
		Loikka.world_remove(handle, pair[0])
		_repair(pair[1].bounds)
	_things.erase(node)
	_movers.erase(node)


## What has a path in its meaning is moved by Loikka. Anything else is followed, once it has left its place.
func _move_platforms() -> void:
	for node: Node2D in _movers:
		for pair: Array in _things[node]:
			if "move=" in pair[1].meaning:
				var box: PackedFloat64Array = Loikka.world_where(handle, pair[0])
				node.global_position = _movers[node] + Vector2(box[Loikka.THING_X], box[Loikka.THING_Y])
			elif pair.size() > 2 or node.global_position != _movers[node]:
				pair.resize(3)
				var offset: Vector2 = node.global_position - _movers[node]
				Loikka.world_drive(handle, pair[0], offset.x, offset.y)


func _repair(area: Rect2) -> void:
	for graph: int in _graphs.values():
		if is_inside_tree() and graph > 0:
			Loikka.graph_repair(graph, area.position.x, area.position.y, area.size.x, area.size.y)


## Bodies with one preset and size share its handle, and so their agents share a graph.
func _preset_for(preset: LoikkaPreset, size: Vector2) -> int:
	var key: Array = [preset, size]
	if key not in _presets:
		_presets[key] = _survey.fit(preset, size)
		if preset and not preset.changed.is_connected(_retune.bind(preset)):
			preset.changed.connect(_retune.bind(preset))
	return _presets[key]


func _retune(preset: LoikkaPreset) -> void:
	for key: Array in _presets.keys():
		if key[0] == preset:
			var old: int = _presets[key]
			_presets.erase(key)
			_drop_fields(func(pair: Array) -> bool: return pair[0] == old)
			for own: int in [_graphs.get(old, 0), old]:
				if own > 0:
					Loikka.release(own)
			_graphs.erase(old)
	for body: LoikkaBody2D in _bodies:
		if body.preset == preset:
			body._take_preset()


## Agents with one graph and one target share a field.
func _field_for(preset: int, target: Node2D) -> int:
	var key: Array = [preset, target.get_instance_id()]
	if key not in _fields:
		if preset not in _graphs:
			_graphs[preset] = Loikka.graph_new(handle, preset)
		_fields[key] = Loikka.field_new(_graphs[preset])
		_aim(_fields[key], target)
	return _fields[key]


func _drop_fields(unwanted: Callable) -> void:
	for key: Array in _fields.keys().filter(unwanted):
		Loikka.release(_fields[key])
		_fields.erase(key)


func _work_fields() -> void:
	_drop_fields(func(pair: Array) -> bool: return not is_instance_id_valid(pair[1]) or not instance_from_id(pair[1]).is_inside_tree())
	for key: Array in _fields:
		_aim(_fields[key], instance_from_id(key[1]))


func _aim(field: int, target: Node2D) -> void:
	if target is LoikkaBody2D and target.world == self:
		Loikka.field_chase(field, target.handle)
	else:
		Loikka.field_go_to(field, target.global_position.x, target.global_position.y)
	Loikka.field_work(field, 2000 + 6 * _bodies.size())


func _add(body: LoikkaBody2D, feet: Vector2) -> int:
	_bodies.append(body)
	_handles.append(body.handle)
	_ids.append(body.get_instance_id())
	_feet.append(feet)
	_placed.append(body.position)
	return _bodies.size() - 1


func _remove(index: int) -> void:
	if is_same(_announced, _bodies):
		_bodies = _bodies.duplicate()
	_bodies[-1]._index = index
	for list: Variant in [_bodies, _handles, _ids, _feet, _placed]:
		list[index] = list[-1]
		list.resize(list.size() - 1)
