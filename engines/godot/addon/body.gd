class_name LoikkaBody2D
extends AnimatableBody2D
## A platformer character. It takes the place of a CharacterBody2D, and needs no script.
##
## It collides as the box around its collision shapes, or as its preset's body with its feet at its origin. Areas detect it
## as any body. To move it somewhere, set its position.

@warning_ignore_start("unused_signal") # they are emitted by name
signal jumped
signal landed(impact: float)
signal skidded
## It hit a ceiling.
signal bumped
signal hit_wall
signal crushed
signal left_ground
## It dropped through a one-way platform.
signal dropped
signal air_jumped
signal wall_jumped
signal dashed
## It took hold of a wall, a ledge or a ladder.
signal grabbed
signal sprung
signal splashed
## It comes on each tick that the body is in a sensor, such as "hazard" or "goal".
signal touched(tag: String)
@warning_ignore_restore("unused_signal")

const Survey := preload("survey.gd")
const SIGNALS: Dictionary[int, StringName] = {
	Loikka.JUMPED: &"jumped", Loikka.SKIDDED: &"skidded", Loikka.BUMPED: &"bumped", Loikka.HIT_WALL: &"hit_wall",
	Loikka.CRUSHED: &"crushed", Loikka.LEFT_GROUND: &"left_ground", Loikka.DROPPED: &"dropped", Loikka.AIR_JUMPED: &"air_jumped",
	Loikka.WALL_JUMPED: &"wall_jumped", Loikka.DASHED: &"dashed", Loikka.GRABBED: &"grabbed", Loikka.SPRUNG: &"sprung",
	Loikka.SPLASHED: &"splashed",
}

## The map whose tiles give the scale. The scene's other layers and static bodies collide too. Set it before the body is ready.
@export var tile_map: TileMapLayer
## With none, it has the default.
@export var preset: LoikkaPreset:
	set(value):
		preset = value
		_take_preset()
## Whether the actions below set [member buttons]. An agent turns this off.
@export var player_input: bool = true:
	set(value):
		player_input = value
		_listen()

@export_group("Actions", "action_")
@export var action_left: StringName = &"ui_left"
@export var action_right: StringName = &"ui_right"
@export var action_up: StringName = &"ui_up"
@export var action_down: StringName = &"ui_down"
@export var action_jump: StringName = &"ui_accept"
@export var action_run: StringName
@export var action_dash: StringName
@export var action_grab: StringName

## What is held, such as [code]Loikka.RIGHT | Loikka.JUMP[/code].
var buttons: int = 0
## In pixels a second.
var velocity: Vector2:
	get:
		return Vector2(_view(Loikka.VIEW_VX), _view(Loikka.VIEW_VY)) if handle else velocity
	set(value):
		velocity = value
		if handle:
			Loikka.character_set_velocity(handle, value.x, value.y)
## -1 for left and 1 for right.
var facing: int:
	get:
		return -1 if _view(Loikka.VIEW_FACING) < 0 else 1
## One of Loikka's POSE_ constants, to pick an animation by.
var pose: int:
	get:
		return Loikka.character_pose(handle) if handle else Loikka.POSE_IDLE
## These two are set while it is in the tree. The handle is for the calls of the class Loikka.
var world: LoikkaWorld2D
var handle: int = 0

var _index: int = -1
var _size: Vector2
var _fitted: int = 0
# Signals serve where a script that extends this one has a _ready of its own. A _notification would be called on every move.
@warning_ignore("unused_private_class_variable")
var _hooks: Array[int] = [ready.connect(_join), tree_exiting.connect(_leave)]


func is_on_floor() -> bool:
	return _view(Loikka.VIEW_GROUNDED) != 0


func is_on_wall() -> bool:
	return _has_contact(Loikka.SIDE_LEFT) or _has_contact(Loikka.SIDE_RIGHT)


func is_on_ceiling() -> bool:
	return _has_contact(Loikka.SIDE_TOP)


func get_floor_normal() -> Vector2:
	var normal: PackedFloat64Array = Loikka.character_normal(handle) if handle else PackedFloat64Array([0, -1])
	return Vector2(normal[0], normal[1])


## Throws the body, and takes control away for some seconds.
func knock(throw: Vector2, seconds: float) -> void:
	Loikka.character_knock(handle, throw.x, throw.y, seconds)


## Gives back air jumps, dashes and stamina.
func refill() -> void:
	Loikka.character_refill(handle)


## Returns its state, for a saved game or a rollback.
func save_state() -> PackedByteArray:
	return Loikka.save(handle)


func load_state(saved: PackedByteArray) -> void:
	if Loikka.load(handle, saved) == 0:
		global_position = Vector2(_view(Loikka.VIEW_X), _view(Loikka.VIEW_Y)) - world._feet[_index]
		world._placed[_index] = position


func _view(field: int) -> float:
	return Loikka.character_view(handle)[field] if handle else 0.0


func _has_contact(side: int) -> bool:
	var contacts: PackedFloat64Array = Loikka.character_contacts(handle) if handle else PackedFloat64Array()
	return range(Loikka.CONTACT_SIDE, contacts.size(), Loikka.CONTACT_SIZE).any(func(at: int) -> bool: return contacts[at] == side)


func _join() -> void:
	if not tile_map or not tile_map.tile_set or not tile_map.is_inside_tree():
		push_error("%s needs a TileMapLayer that has a tile set, and is in the tree, as its tile_map." % get_path())
		return
	sync_to_physics = false
	# Its mask is for Loikka. Godot's physics would only pair it with every tile and body near it.
	PhysicsServer2D.body_set_collision_mask(get_rid(), 0)
	var joining: LoikkaWorld2D = LoikkaWorld2D.of(tile_map, collision_mask)
	var box: Rect2 = Survey.box_of(self)
	var feet: Vector2 = global_position + Survey.feet_of(box)
	_size = box.size
	_fitted = joining._preset_for(preset, _size)
	var given: Vector2 = velocity
	handle = maxi(Loikka.body_new(joining.handle, _fitted, feet.x, feet.y), 0)
	if handle:
		if given:
			velocity = given
		world = joining
		_index = world._add(self, Survey.feet_of(box))
		_listen()


func _leave() -> void:
	request_ready()
	if not handle:
		return
	var last: Vector2 = velocity
	if is_instance_valid(world):
		world._remove(_index)
		if world.steering.is_connected(_read_actions):
			world.steering.disconnect(_read_actions)
	Loikka.release(handle)
	world = null
	handle = 0
	velocity = last


func _take_preset() -> void:
	if world:
		_fitted = world._preset_for(preset, _size)
		Loikka.body_set_preset(handle, _fitted)


func _listen() -> void:
	if not world or player_input == world.steering.is_connected(_read_actions):
		return
	if player_input:
		world.steering.connect(_read_actions)
	else:
		world.steering.disconnect(_read_actions)
		buttons = 0


func _read_actions() -> void:
	var actions: Array[StringName] = [action_left, action_right, action_up, action_down, action_jump, action_run, action_dash, action_grab]
	var held: int = 0
	for i: int in actions.size():
		# A press can come and go between two ticks.
		if actions[i] and (Input.is_action_pressed(actions[i]) or Input.is_action_just_pressed(actions[i])):
			held |= Loikka.LEFT << i
	if action_left and action_right and not is_equal_approx(absf(Input.get_axis(action_left, action_right)), 1):
		held |= (roundi(100 * Input.get_axis(action_left, action_right)) & 0xff) << 8
	buttons = held


func _announce(events: int, impact: float) -> void:
	while events and handle:
		var event: int = events & -events
		events ^= event
		if event == Loikka.LANDED:
			landed.emit(impact)
		elif event == Loikka.TOUCHED:
			for tag: String in Loikka.body_touches(handle).split("\n"):
				touched.emit(tag)
		else:
			emit_signal(SIGNALS[event])
