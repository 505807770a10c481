@tool
extends RefCounted
## What a scene holds that a body can meet. The world that is played and the level that is solved are both made of this.

const Outlines := preload("outlines.gd")
## The name of a node's metadata, or of a tile set's custom data layer, that holds a meaning.
const MEANING: StringName = &"loikka"
## A node in one of these groups has that meaning.
const GROUPS: Array[StringName] = [&"goal", &"hazard", &"ladder", &"water", &"spring"]


## Something off the grid, with its shape in its meaning.
class Thing:
	var node: Node2D
	var meaning: String
	var bounds: Rect2


## The size of a cell and the top left corner of the map's cell 0,0, in global pixels.
var cell: Vector2
var origin: Vector2
## The meaning of each cell, by the map's coordinates.
var tiles: Dictionary[Vector2i, String] = {}
var things: Array[Thing] = []
## The nodes that may do what no meaning says.
var unknown: Array[Node] = []
## The layers with tiles that are scenes, which Godot makes later.
var scene_layers: Array[TileMapLayer] = []

var _map: TileMapLayer
var _mask: int
var _layers: Array[TileMapLayer] = []
var _animated: Array[Node] = []
var _known: Dictionary[Array, String] = {}


func _init(map: TileMapLayer, mask: int) -> void:
	_map = map
	_mask = mask
	cell = Vector2(map.tile_set.tile_size) * map.global_scale.abs()
	origin = map.global_position
	var root: Node = map
	while root.owner:
		root = root.owner
	_visit(root if root != map or Engine.is_editor_hint() else map.get_parent())
	for thing: Thing in things:
		if thing.node not in unknown and _may_change(thing):
			unknown.append(thing.node)
	for layer: TileMapLayer in _layers:
		for at: Vector2i in layer.get_used_cells():
			if at not in tiles:
				var meaning: String = meaning_at(at)
				if meaning:
					tiles[at] = meaning


## Returns what the layers on the grid now have in a cell, or nothing.
func meaning_at(at: Vector2i) -> String:
	var parts: PackedStringArray = []
	for layer: TileMapLayer in _layers:
		var key: Array = [layer.get_cell_tile_data(at), layer.get_cell_alternative_tile(at)] if is_instance_valid(layer) else [null]
		if key[0] and key not in _known:
			_known[key] = _tile_meaning(layer, at)
		if key[0] and _known[key]:
			parts.append(_known[key])
	return " + ".join(parts)


## Returns a grid for the calls that make a world or a level, which covers those of the map's cells.
func grid(cells: Rect2i) -> PackedFloat64Array:
	return [origin.x + cells.position.x * cell.x, origin.y + cells.position.y * cell.y, cell.x, cell.y, cells.size.x, cells.size.y]


func used_cells() -> Rect2i:
	var rect: Rect2i = _map.get_used_rect()
	for layer: TileMapLayer in _layers:
		rect = rect.merge(layer.get_used_rect())
	return rect


## Returns the columns and rows of each meaning's cells, counted from [param first].
func cells_by_meaning(first: Vector2i) -> Dictionary[String, PackedFloat64Array]:
	var groups: Dictionary[String, PackedFloat64Array] = {}
	for at: Vector2i in tiles:
		if tiles[at] not in groups:
			groups[tiles[at]] = PackedFloat64Array()
		groups[tiles[at]].append_array([at.x - first.x, at.y - first.y])
	return groups


## Returns the box of a body's collision shapes, from its global position. It is empty if there are none.
static func box_of(body: Node2D) -> Rect2:
	var points: PackedVector2Array = []
	for child: Node in body.get_children():
		for outline: PackedVector2Array in Outlines.of_node(child):
			points.append_array(outline)
	if points.is_empty():
		return Rect2()
	# The same shape has the same size wherever it is, whatever the rounding there.
	var box: Rect2 = Outlines.bounds(points)
	return Rect2((box.position - body.global_position).snappedf(1.0 / 64), box.size.snappedf(1.0 / 64))


static func feet_of(box: Rect2) -> Vector2:
	return Vector2(box.get_center().x, box.end.y)


## Returns a new handle of a preset, for this map's tiles, the project's ticks and a body's size.
func fit(preset: LoikkaPreset, size: Vector2) -> int:
	var handle: int = preset.make() if preset else Loikka.preset_new("default")
	Loikka.preset_scale(handle, cell.y)
	Loikka.preset_set_number(handle, "tick_rate", tick_rate())
	if size:
		var crouched: float = Loikka.preset_number(handle, "crouch.height") / Loikka.preset_number(handle, "body.height")
		Loikka.preset_set_number(handle, "body.width", size.x)
		Loikka.preset_set_number(handle, "body.height", size.y)
		Loikka.preset_set_number(handle, "crouch.height", size.y * minf(crouched, 1))
	return handle


static func tick_rate() -> int:
	return ProjectSettings.get_setting("physics/common/physics_ticks_per_second") if Engine.is_editor_hint() else Engine.physics_ticks_per_second


func _visit(node: Node) -> void:
	if node is TileMapLayer and node.tile_set and node.enabled:
		_read_layer(node)
	elif node is CollisionObject2D:
		things.append_array(read_node(node))
	elif node is AnimationMixer:
		_read_animations(node)
	# The layers of the older TileMap are internal children.
	for child: Node in node.get_children(true):
		_visit(child)


func _read_animations(mixer: AnimationMixer) -> void:
	var root: Node = mixer.get_node_or_null(mixer.root_node)
	for name: StringName in mixer.get_animation_list() if root else PackedStringArray():
		var animation: Animation = mixer.get_animation(name)
		for track: int in animation.get_track_count():
			var target: Node = root.get_node_or_null(NodePath(animation.track_get_path(track).get_concatenated_names()))
			if target:
				_animated.append(target.get_parent() if target is CollisionShape2D or target is CollisionPolygon2D else target)


## A goal's script is taken only to end the level.
func _may_change(thing: Thing) -> bool:
	if thing.node.get_script() and not thing.meaning.begins_with("goal"):
		return true
	return _animated.any(func(target: Node) -> bool: return target == thing.node or target.is_ancestor_of(thing.node))


## Returns the things that a body or an area is.
func read_node(node: CollisionObject2D) -> Array[Thing]:
	var found: Array[Thing] = []
	var meaning: String = node.get_meta(MEANING, "")
	for group: StringName in GROUPS:
		if node.is_in_group(group):
			meaning = meaning if meaning else String(group)
	var blocks: bool = node is StaticBody2D and node.collision_layer & _mask != 0
	if node is LoikkaBody2D or meaning == "empty":
		return found
	if not meaning and not node is StaticBody2D or blocks and node is AnimatableBody2D and "move=" not in meaning:
		unknown.append(node)
	if not meaning and not blocks:
		return found
	for child: Node in node.get_children():
		for outline: PackedVector2Array in Outlines.of_node(child):
			found.append(_thing(node, meaning if meaning else "one-way" if child.one_way_collision else "solid", outline))
	return found


func _thing(node: Node2D, meaning: String, outline: PackedVector2Array) -> Thing:
	var thing: Thing = Thing.new()
	thing.node = node
	thing.meaning = Outlines.shaped(meaning, Outlines.text("line" if outline.size() == 2 else "polygon", outline))
	thing.bounds = Outlines.bounds(outline)
	return thing


func _read_layer(layer: TileMapLayer) -> void:
	var upright: bool = layer.global_transform.is_equal_approx(Transform2D(0, _map.global_scale.abs(), 0, origin))
	if upright and layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE and layer.tile_set.tile_size == _map.tile_set.tile_size:
		_layers.append(layer)
	else:
		for at: Vector2i in layer.get_used_cells():
			for part: Array in _tile_parts(layer, at):
				things.append(_thing(layer, part[0], layer.global_transform.translated_local(layer.map_to_local(at)) * part[1]))
	for i: int in layer.tile_set.get_source_count():
		var id: int = layer.tile_set.get_source_id(i)
		if layer.tile_set.get_source(id) is TileSetScenesCollectionSource and layer.get_used_cells_by_id(id):
			unknown.append(layer)
			scene_layers.append(layer)


func _tile_meaning(layer: TileMapLayer, at: Vector2i) -> String:
	var size: Vector2 = layer.tile_set.tile_size
	var whole: PackedVector2Array = Outlines.of_rect(Rect2(-size / 2, size))
	var parts: PackedStringArray = []
	for part: Array in _tile_parts(layer, at):
		var fills: bool = part[1].size() == 4 and Array(whole).all(func(corner: Vector2) -> bool: return corner in part[1])
		parts.append(Outlines.shaped(part[0], "" if fills else Outlines.text("polygon", part[1], size, 0.5)))
	return " + ".join(parts)


## Returns each meaning of a tile with its outline, around the middle of its cell.
func _tile_parts(layer: TileMapLayer, at: Vector2i) -> Array[Array]:
	var parts: Array[Array] = []
	var data: TileData = layer.get_cell_tile_data(at)
	if not data:
		return parts
	var meaning: String = data.get_custom_data(MEANING) if layer.tile_set.get_custom_data_layer_by_name(MEANING) >= 0 else ""
	var turn: Transform2D = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if layer.is_cell_transposed(at) else Transform2D.IDENTITY
	turn = turn.scaled(Vector2(-1 if layer.is_cell_flipped_h(at) else 1, -1 if layer.is_cell_flipped_v(at) else 1))
	for physics: int in layer.tile_set.get_physics_layers_count():
		if not meaning and not (layer.collision_enabled and layer.tile_set.get_physics_layer_collision_layer(physics) & _mask):
			continue
		for i: int in data.get_collision_polygons_count(physics):
			var outline: PackedVector2Array = data.get_collision_polygon_points(physics, i)
			if outline.size() > 2:
				parts.append([meaning if meaning else "one-way" if data.is_collision_polygon_one_way(physics, i) else "solid", turn * outline])
	if meaning and parts.is_empty():
		parts.append([meaning, Outlines.of_rect(Rect2(layer.tile_set.tile_size / -2.0, layer.tile_set.tile_size))])
	return parts
