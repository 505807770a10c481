class_name LoikkaAgent2D
extends Node
## Presses the buttons of its parent, a [LoikkaBody2D], so that it chases a target. It makes only moves that the body can.

## It has come to the target.
signal arrived

## A body is chased to where it will land. For any other node, it goes to the ground below that.
@export var target: Node2D

## One of Loikka's TRIP_ constants.
var trip: int = Loikka.TRIP_PLANNING

var _body: LoikkaBody2D
var _handle: int = 0


## Returns the way that it would take from here, in global pixels.
func get_route() -> PackedVector2Array:
	var route: PackedVector2Array = []
	if _has_target():
		var points: PackedFloat64Array = Loikka.field_route(_field(), _body._view(Loikka.VIEW_X), _body._view(Loikka.VIEW_Y))
		for at: int in range(0, points.size(), Loikka.POINT_SIZE):
			route.append(Vector2(points[at], points[at + 1]))
	return route


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_join.call_deferred() # its body is ready after it
	elif what == NOTIFICATION_EXIT_TREE and _handle:
		if is_instance_valid(_body.world):
			_body.world.steering.disconnect(_steer)
			_body.buttons = 0
		Loikka.release(_handle)
		_handle = 0


func _join() -> void:
	if _handle or not is_inside_tree():
		return
	_body = get_parent() as LoikkaBody2D
	if not _body or not _body.world:
		push_error("%s needs a LoikkaBody2D that has a tile_map as its parent." % get_path())
		return
	_handle = Loikka.agent_new()
	_body.player_input = false
	_body.world.steering.connect(_steer)


func _has_target() -> bool:
	return _handle and is_instance_valid(target) and target.is_inside_tree()


func _field() -> int:
	return _body.world._field_for(_body._fitted, target)


func _steer() -> void:
	if not _has_target():
		_body.buttons = 0
		return
	_body.buttons = maxi(Loikka.agent_steer(_handle, _field(), _body.handle), 0)
	var before: int = trip
	trip = Loikka.agent_trip(_handle)
	if trip == Loikka.TRIP_ARRIVED and before != trip:
		arrived.emit()
