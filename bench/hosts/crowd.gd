extends Node
## Runs the workload on a TileMapLayer, with CharacterBody2D, LoikkaBody2D or bare handles.
##
## A peer whose name ends in "frames" gets a frame of the engine for each tick. The others take all their ticks in one.

const Parts := preload("parts.gd")
## The buttons for each of the workload's digits.
const BUTTONS: PackedInt32Array = [Loikka.LEFT, 0, Loikka.RIGHT, 0, Loikka.LEFT | Loikka.JUMP, Loikka.JUMP, Loikka.RIGHT | Loikka.JUMP]

var _rules: Dictionary
var _theirs: Array[CharacterBody2D] = []
var _ours: Array[LoikkaBody2D] = []
var _handles: PackedInt32Array = []
var _world: LoikkaWorld2D


func work(job: Dictionary) -> Dictionary:
	_rules = job.Rules
	var map: TileMapLayer = _map(job.Workload.Boxes)
	add_child(map)
	for start: Dictionary in job.Workload.Starts:
		if job.Peer.begins_with("Godot"):
			add_child(_character(start))
		else:
			add_child(_body(map, start))
	var ticks: Array[PackedInt32Array] = []
	for keys: String in job.Workload.Keys:
		ticks.append(PackedInt32Array(Array(keys.to_ascii_buffer()).map(func(key: int) -> int: return BUTTONS[key & 7])))
	var step: Callable = _slide if _theirs else _step_handles if job.Peer == "handles" else _step_nodes
	await get_tree().physics_frame
	await get_tree().physics_frame

	var began: int = _cpu_time()
	for inputs: PackedInt32Array in ticks:
		step.call(inputs)
		if job.Peer.ends_with("frames"):
			await get_tree().physics_frame
	var used: float = _cpu_time() - began
	return {"CPU": used / ticks.size() / job.Workload.Starts.size(), "Ends": _ends()}


## In nanoseconds, of this thread. Linux brings the count up to date when a thread sleeps.
func _cpu_time() -> int:
	OS.delay_usec(1)
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_int()


func _map(boxes: Array) -> TileMapLayer:
	var cells: Array[Vector2i] = []
	for box: Dictionary in boxes:
		for row: int in range(box.Min.Y, box.Max.Y):
			for col: int in range(box.Min.X, box.Max.X):
				cells.append(Vector2i(col, row))
	return Parts.tile_map(cells)


func _character(start: Dictionary) -> CharacterBody2D:
	_theirs.append(Parts.character(_rules, start))
	return _theirs[-1]


func _body(map: TileMapLayer, start: Dictionary) -> LoikkaBody2D:
	var body: LoikkaBody2D = LoikkaBody2D.new()
	Parts.shape(body, _rules)
	body.tile_map = map
	body.player_input = false
	body.position = Parts.pixels(start)
	body.ready.connect(func() -> void: _handles.append(body.handle))
	_world = LoikkaWorld2D.of(map)
	_world.set_physics_process(false)
	_ours.append(body)
	return body


func _slide(inputs: PackedInt32Array) -> void:
	var run: float = _rules.Run * Parts.TILE
	var jump: float = _rules.Jump * Parts.TILE
	var gravity: float = _rules.Gravity * Parts.TILE / _rules.Rate
	var fall: float = _rules.Fall * Parts.TILE
	for i: int in inputs.size():
		var body: CharacterBody2D = _theirs[i]
		var vy: float = body.velocity.y
		if not body.is_on_floor():
			vy = minf(vy + gravity, fall)
		elif inputs[i] & Loikka.JUMP:
			vy = -jump
		body.velocity = Vector2(run if inputs[i] & Loikka.RIGHT else -run if inputs[i] & Loikka.LEFT else 0.0, vy)
		body.move_and_slide()


func _step_nodes(inputs: PackedInt32Array) -> void:
	for i: int in inputs.size():
		_ours[i].buttons = inputs[i]
	_world.step()


func _step_handles(inputs: PackedInt32Array) -> void:
	Loikka.world_advance(_world.handle)
	Loikka.step_bodies(_handles, inputs, inputs.size())


func _ends() -> Array[Dictionary]:
	var ends: Array[Dictionary] = []
	for body: CharacterBody2D in _theirs:
		ends.append(Parts.tiles(body.position.x, body.position.y))
	for handle: int in _handles:
		var view: PackedFloat64Array = Loikka.character_view(handle)
		ends.append(Parts.tiles(view[Loikka.VIEW_X], view[Loikka.VIEW_Y]))
	return ends
