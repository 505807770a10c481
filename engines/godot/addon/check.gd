@tool
class_name LoikkaCheck
extends RefCounted
## Says whether a scene's player can get to its goal. It reads the scene as a body does, and knows nothing of scripts.

const Survey := preload("survey.gd")
## The cells of open air around the scene. Beyond them the level ends, so they are more than a jump covers.
const MARGIN: int = 24

## One of Loikka's VERDICT_ constants, and that in words, with its grounds.
var verdict: int = Loikka.VERDICT_UNDECIDED
var text: String
## The buttons of each tick of the route, and the feet along it in global pixels.
var inputs: PackedInt32Array
var route: PackedVector2Array
## With no route: the nearest place that was reached and, if it is impossible, where the feet would have to get.
var blocked: PackedVector2Array

var _game: int = 0
var _first_cell: Vector2i
var _unknown: PackedStringArray


## Reads a scene that is in the tree.
func _init(scene: Node) -> void:
	var players: Array[Node] = scene.find_children("*", "AnimatableBody2D", true, false).filter(_is_player)
	if players.size() != 1:
		text = "undecided: the scene needs one LoikkaBody2D with player input and no agent, and has %d" % players.size()
		return
	var map: TileMapLayer = players[0].get("tile_map")
	if not map or not map.tile_set:
		text = "undecided: %s needs a tile_map that has a tile set" % players[0].name
		return
	var survey: Survey = Survey.new(map, players[0].collision_mask)
	for node: Node in survey.unknown:
		_unknown.append(node.name)
	var box: Rect2 = Survey.box_of(players[0])
	var level: int = _level(survey, players[0].global_position + Survey.feet_of(box))
	var preset: int = survey.fit(players[0].get("preset"), box.size)
	if not text:
		_game = _checked(Loikka.game_new(level, preset))
	for own: int in [level, preset]:
		if own > 0:
			Loikka.release(own)


## Fills in the answers. It can take seconds, and may be called on another thread.
func solve(budget: int = 0) -> LoikkaCheck:
	var solution: int = _checked(Loikka.solve(_game, 0, 0, budget)) if _game > 0 else 0
	if solution <= 0:
		return self
	verdict = Loikka.solution_verdict(solution)
	text = _in_map_cells(Loikka.solution_text(solution))
	inputs = Loikka.solution_inputs(solution)
	route = _points(Loikka.solution_path(solution))
	blocked = _points(Loikka.solution_blocked(solution))
	Loikka.release(solution)
	if _unknown and verdict == Loikka.VERDICT_IMPOSSIBLE:
		verdict = Loikka.VERDICT_UNDECIDED
		text = "undecided: %s may do what is not known here. As it stands, it is %s" % [", ".join(_unknown), text]
	elif _unknown:
		text += "\nThis leaves out whatever %s may do." % ", ".join(_unknown)
	return self


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _game > 0:
		Loikka.release(_game)


static func _is_player(node: Node) -> bool:
	return node is LoikkaBody2D and node.get("player_input") and not node.get_children().any(func(child: Node) -> bool: return child is LoikkaAgent2D)


func _level(survey: Survey, feet: Vector2) -> int:
	var cells: Rect2i = survey.used_cells().expand(Vector2i((feet - survey.origin) / survey.cell))
	for thing: Survey.Thing in survey.things:
		if thing.bounds.size[thing.bounds.size.max_axis_index()] < Survey.Outlines.FAR:
			cells = cells.merge(Rect2i((thing.bounds.position - survey.origin) / survey.cell, thing.bounds.size / survey.cell))
	cells = cells.grow(MARGIN)
	_first_cell = cells.position
	var level: int = _checked(Loikka.level_new(survey.grid(cells), "edge left right: open"))
	var groups: Dictionary[String, PackedFloat64Array] = survey.cells_by_meaning(cells.position)
	for meaning: String in groups:
		_checked(Loikka.level_put(level, meaning, groups[meaning]))
	for thing: Survey.Thing in survey.things:
		_checked(Loikka.level_place(level, thing.meaning, 0, 0, 1, 1))
	_checked(Loikka.level_place(level, "start", feet.x, feet.y, 0, 0))
	if not text and not groups.keys().any(_is_goal) and not survey.things.any(func(thing: Survey.Thing) -> bool: return _is_goal(thing.meaning)):
		text = 'undecided: the scene has no goal. Put an Area2D into the group "goal".'
	return level


static func _is_goal(meaning: String) -> bool:
	return "goal" in meaning.split(" ")


func _checked(result: int) -> int:
	if result < 0 and not text:
		text = "undecided: " + Loikka.last_error()
	return result


## The solver counts cells from its level's corner, and the editor from the map's origin.
func _in_map_cells(words: String) -> String:
	var places: Array[RegExMatch] = RegEx.create_from_string(r"(-?\d+),(-?\d+)").search_all(words)
	places.reverse()
	for place: RegExMatch in places:
		var at: Vector2i = Vector2i(place.get_string(1).to_int(), place.get_string(2).to_int()) + _first_cell
		words = "%s%d,%d%s" % [words.left(place.get_start()), at.x, at.y, words.substr(place.get_end())]
	return words


static func _points(numbers: PackedFloat64Array) -> PackedVector2Array:
	var points: PackedVector2Array = []
	for at: int in range(0, numbers.size(), Loikka.POINT_SIZE):
		points.append(Vector2(numbers[at], numbers[at + 1]))
	return points
