# Plays suite.txt through the class Loikka, and writes what it sees to seen.bin. ../suite_test.go says what each case is.
# Some handles have no static type, so that both of Godot's ways to call are used.
extends SceneTree

var words := Array(FileAccess.get_file_as_string("suite.txt").replace("\n", " ").split(" ", false))
var seen := PackedFloat64Array()


func _init() -> void:
	words.reverse()
	while words:
		call("play_" + word())
	FileAccess.open("seen.bin", FileAccess.WRITE).store_buffer(seen.to_byte_array())
	quit()


func word() -> String:
	return words.pop_back()


func number() -> int:
	return word().to_int()


func see(numbers) -> void:
	for n in numbers:
		seen.append(float(n))


func flat_world(preset: int) -> int:
	var tile := Loikka.preset_number(preset, "tile")
	var world := Loikka.world_new([0, 0, tile, tile, 0, 0], int(Loikka.preset_number(preset, "tick_rate")))
	Loikka.world_add(world, "solid", -1e5, 0, 2e5, 100)
	return world


func play_trace() -> void:
	var preset := Loikka.preset_new(word())
	var world := flat_world(preset)
	var alone := Loikka.body_new(world, preset, 0, 0)
	var batched = Loikka.clone(alone)
	for tick in number():
		var input := number()
		Loikka.world_advance(world)
		see(Loikka.body_step(alone, input).slice(0, Loikka.VIEW_OUTCOME))
		see(Loikka.step_bodies([batched], [input], 1).slice(0, Loikka.VIEW_OUTCOME))
	see(Loikka.save(alone))


func play_replay() -> void:
	var replay := Loikka.replay_parse("replay", FileAccess.get_file_as_bytes(word()))
	var game := Loikka.replay_game(replay)
	var state := Loikka.replay_start(replay)
	var snapshot = Loikka.clone(state)
	for input in Loikka.replay_inputs(replay):
		see(Loikka.game_step(game, state, input).slice(0, Loikka.VIEW_OUTCOME))
		see(Loikka.character_contacts(state))
		var changes := Loikka.state_changes(state)
		for at in range(0, changes.size(), Loikka.CHANGE_SIZE):
			see([changes[at + Loikka.CHANGE_THING], changes[at + Loikka.CHANGE_X]])
	var things := Loikka.state_things(state)
	for at in range(0, things.size(), Loikka.THING_SIZE):
		see([things[at + Loikka.THING_X], things[at + Loikka.THING_PRESENT]])
	see(Loikka.save(state))
	Loikka.copy(state, snapshot)
	see(Loikka.save(state))
	see([Loikka.replay_check(replay)])


func play_trip() -> void:
	var preset := Loikka.preset_new("default")
	var game := Loikka.game_new(Loikka.level_read(word(), ""), preset)
	var world := Loikka.game_world(game)
	var view := Loikka.character_view(Loikka.game_start(game))
	var body := Loikka.body_new(world, preset, view[Loikka.VIEW_X], view[Loikka.VIEW_Y])
	var field := Loikka.field_new(Loikka.graph_new(world, preset))
	var agent := Loikka.agent_new()
	Loikka.field_go_to(field, number(), number())
	for tick in number():
		Loikka.world_advance(world)
		Loikka.field_work(field, 2000)
		var input := Loikka.agent_steer(agent, field, body)
		view = Loikka.body_step(body, input)
		see([input, view[Loikka.VIEW_X], view[Loikka.VIEW_Y], Loikka.agent_trip(agent) == Loikka.TRIP_ARRIVED])


func play_flight() -> void:
	var sky := Loikka.sky_new(0, [2, 0, 0], [-5, 0, -5, 5, 20, 5], [], [], [])
	var flyer := Loikka.flyer_new(sky, Loikka.bird_new(word()), 0, 20, 0, 0)
	for tick in number():
		var y := number() / 1024.0
		var turn := number() / 1024.0
		var f := Loikka.flyer_step(flyer, [-0.75, y, 0, turn, 0, 0, 1, 0], [0.75, y / 2, 0, turn, 0, 0, 1, 0])
		see([f[0], f[1], f[2], f[Loikka.FLIGHT_QW], f[Loikka.FLIGHT_HEADING], int(f[Loikka.FLIGHT_EVENTS]) & Loikka.WING_FLAPPED != 0])
	see(Loikka.save(flyer))


func play_solve() -> void:
	var level := Loikka.level_parse("level", FileAccess.get_file_as_bytes(word()), "")
	var solution := Loikka.solve(Loikka.game_new(level, Loikka.preset_new(word())), 0, 0, 0)
	see([Loikka.solution_verdict(solution) == Loikka.VERDICT_SOLVED])
	see(Loikka.solution_inputs(solution))
	see([Loikka.solution_path(solution)[-2]])


func see_fault(result) -> void:
	var failed: bool = result < 0 if result is int else result.is_empty()
	see([Loikka.last_status(), failed and word() in Loikka.last_error()])


func play_faults() -> void:
	var preset := Loikka.preset_new("default")
	var world := flat_world(preset)
	var freed := Loikka.body_new(world, preset, 0, 0)
	Loikka.release(freed)
	var pair := [Loikka.body_new(world, preset, 0, 0), Loikka.body_new(world, preset, 0, 0)]
	see_fault(Loikka.body_step(freed, 0))
	see_fault(Loikka.step_bodies(pair, [0], 2))
	see_fault(Loikka.level_parse("bad.txt", "S.G\n#?#\n".to_utf8_buffer(), ""))


func resident() -> int:
	return 4096 * FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1].to_int()


func play_churn() -> void:
	var preset := Loikka.preset_new("default")
	var world := flat_world(preset)
	var before := Loikka.handle_count()
	var count := number()
	var memory := 0
	for i in count:
		if i * 10 == count:
			memory = resident()
		var body = Loikka.body_new(world, preset, 0, 0)
		Loikka.character_view(body)
		Loikka.release(body)
	see([Loikka.handle_count() - before, resident() - memory < 16 << 20])
