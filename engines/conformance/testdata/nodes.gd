# Tries the addon's nodes on its example.
extends SceneTree

var scene: Node2D
var map: TileMapLayer
var player: LoikkaBody2D


func _initialize() -> void:
	await process_frame
	var before := Loikka.handle_count()
	for test: Callable in [keys_and_signals, the_route_plays, verdicts, what_may_move, other_ground, chase, edits, platforms, presets, comings_and_goings, under_the_map, moved_and_scaled]:
		scene = load("res://main.tscn").instantiate()
		scene.set_script(null)
		map = scene.get_node("Map")
		player = scene.get_node("Player")
		await test.call()
		scene.free()
	expect(Loikka.handle_count() == before, "%d handles are left" % (Loikka.handle_count() - before))
	quit()


func expect(condition: bool, what: Variant) -> void:
	if not condition:
		push_error(what)


func ticks(count: int) -> void:
	for i in count:
		await physics_frame
	await process_frame


func start(by_hand := true) -> void:
	player.player_input = not by_hand
	root.add_child(scene)


func keys_and_signals() -> void:
	start(false)
	var heard := []
	player.jumped.connect(func(): heard.append("jumped"))
	player.landed.connect(func(impact): heard.append(impact > 100))
	player.hit_wall.connect(func(): heard.append("wall"))
	await ticks(2)
	Input.action_press("ui_accept")
	Input.action_press("ui_left")
	var top := 240.0
	for i in 90:
		await ticks(1)
		top = minf(top, player.position.y)
	Input.action_release("ui_accept")
	Input.action_release("ui_left")
	expect(heard == ["jumped", "wall", true], heard)
	expect(absf(240 - top - 52) < 0.5, "the preset's jump rose %s" % (240 - top))
	expect(player.position == Vector2(21, 240) and player.is_on_floor() and player.is_on_wall() and player.facing == -1, player.position)


func the_route_plays() -> void:
	root.add_child(scene)
	var check := LoikkaCheck.new(scene).solve()
	expect(check.verdict == Loikka.VERDICT_SOLVED and check.inputs.size() > 100, check.text)
	player.player_input = false
	player.world.set_physics_process(false)
	var tags := []
	player.touched.connect(tags.append)
	for i in check.inputs.size():
		player.buttons = check.inputs[i]
		player.world.step()
		expect(player.global_position.is_equal_approx(check.route[i + 1]), "tick %d: %s and %s" % [i, player.global_position, check.route[i + 1]])
	expect(tags == ["goal"], tags)


func verdicts() -> void:
	for row in range(-6, 15):
		map.set_cell(Vector2i(22, row), 0, Vector2i(1, 0))
	root.add_child(scene)
	var check := LoikkaCheck.new(scene).solve()
	expect(check.verdict == Loikka.VERDICT_UNDECIDED and "Bite" in check.text, check.text)
	scene.get_node("Chaser").free()
	check = LoikkaCheck.new(scene).solve()
	expect(check.verdict == Loikka.VERDICT_IMPOSSIBLE and check.blocked.size() == 2 and " 22," in check.text, check.text)
	scene.get_node("Lift").remove_meta("loikka")
	check = LoikkaCheck.new(scene).solve()
	expect(check.verdict == Loikka.VERDICT_UNDECIDED and "Lift" in check.text, check.text)
	scene.get_node("Goal").free()
	expect("no goal" in LoikkaCheck.new(scene).solve().text, "there is a goal")


func slab(size: Vector2) -> StaticBody2D:
	var body := StaticBody2D.new()
	var holder := CollisionShape2D.new()
	holder.shape = RectangleShape2D.new()
	holder.shape.size = size
	body.add_child(holder)
	holder.owner = body
	return body


func what_may_move() -> void:
	var gate := slab(Vector2(16, 700))
	gate.name = "Gate"
	gate.position = Vector2(360, 0)
	scene.get_node("Chaser").free()
	scene.add_child(gate)
	root.add_child(scene)
	expect(LoikkaCheck.new(scene).solve().verdict == Loikka.VERDICT_IMPOSSIBLE, "a plain wall is passed")
	var animator := AnimationPlayer.new()
	var opening := Animation.new()
	opening.track_set_path(opening.add_track(Animation.TYPE_VALUE), "Gate/%s:disabled" % gate.get_child(0).name)
	animator.add_animation_library("", AnimationLibrary.new())
	animator.get_animation_library("").add_animation("open", opening)
	scene.add_child(animator)
	expect(LoikkaCheck.new(scene).solve().text.begins_with("undecided: Gate"), "an animated gate is a wall")
	animator.free()
	var script := GDScript.new()
	script.source_code = "extends StaticBody2D"
	script.reload()
	gate.set_script(script)
	expect(LoikkaCheck.new(scene).solve().text.begins_with("undecided: Gate"), "a scripted gate is a wall")


func other_ground() -> void:
	var older := TileMap.new()
	older.tile_set = map.tile_set
	older.set_cell(0, Vector2i(2, 3), 0, Vector2i.ZERO)
	scene.add_child(older)
	var block := slab(Vector2(16, 16))
	var packed := PackedScene.new()
	packed.pack(block)
	block.free()
	var scenes := TileSetScenesCollectionSource.new()
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.set_cell(Vector2i(4, 3), layer.tile_set.add_source(scenes), Vector2i.ZERO, scenes.create_scene_tile(packed))
	scene.add_child(layer)
	start()
	for x in [40, 72]:
		player.position = Vector2(x, 20)
		await ticks(30)
		expect(player.position == Vector2(x, 48), "on a TileMap or a scene tile: %s" % player.position)


func chase() -> void:
	player.position = Vector2(64, 112)
	start()
	var heard := []
	scene.get_node("Chaser/Agent").arrived.connect(heard.append.bind("arrived"))
	scene.get_node("Chaser").touched.connect(heard.append)
	scene.get_node("Chaser/Bite").body_entered.connect(func(body): if body == player: heard.append("bitten"))
	await ticks(20)
	expect(scene.get_node("Chaser/Agent").get_route().size() > 5, "there is no route")
	await ticks(700)
	expect(heard == ["bitten", "arrived"], heard)


func edits() -> void:
	start()
	map.set_cell(Vector2i(2, -3), 0, Vector2i.ZERO)
	player.world.update_cell(Vector2i(2, -3))
	player.position = Vector2(40, -60)
	await ticks(30)
	expect(player.position == Vector2(40, -48), "on a cell outside the grid: %s" % player.position)
	var saved := player.save_state()
	for cell in [Vector2i(2, -3), Vector2i(2, 15)]:
		map.erase_cell(cell)
		player.world.update_cell(cell)
	await ticks(90)
	expect(player.position == Vector2(40, 256), "in a hole: %s" % player.position)
	player.load_state(saved)
	expect(player.position == Vector2(40, -48) and player.is_on_floor(), player.position)
	# A flipped tile's slope falls to the right.
	player.position = Vector2(15 * 16 + 13, 200)
	await ticks(30)
	expect(player.position.y == 232 and player.get_floor_normal().x > 0.7, player.position)


func platforms() -> void:
	var lift: AnimatableBody2D = scene.get_node("Lift")
	lift.remove_meta("loikka")
	lift.sync_to_physics = false
	player.position = Vector2(208, 112)
	start()
	for i in 20:
		await ticks(1)
		lift.position += Vector2(1, -1)
	await ticks(2)
	expect(player.position == Vector2(228, 92), "on a script's platform: %s" % player.position)
	lift.free()
	await ticks(60)
	expect(player.position.y == 176, "with the platform gone: %s" % player.position)


func presets() -> void:
	start()
	var preset := LoikkaPreset.new()
	preset.base = "celeste"
	player.preset = preset
	preset.set("run/speed", 30.0)
	preset.set("jump/air_jumps", 2)
	player.buttons = Loikka.RIGHT
	await ticks(20)
	expect(player.velocity == Vector2(60, 0) and player.pose == Loikka.POSE_RUNNING, player.velocity)
	ResourceSaver.save(preset, "res://feel.tres")
	var read: LoikkaPreset = ResourceLoader.load("res://feel.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	expect(read.get("jump/air_jumps") == 2 and read.get("dash/enabled") and "dash" not in FileAccess.get_file_as_string("res://feel.tres"), "saved wrongly")
	FileAccess.open("res://feel.toml", FileAccess.WRITE).store_string('base = "smb"\n[fall]\nlimit = 77\n')
	read.file = "res://feel.toml"
	expect(read.get("fall/limit") == 77, read.get("fall/limit"))


func comings_and_goings() -> void:
	start()
	var crowd := []
	for i in 5:
		var body := LoikkaBody2D.new()
		body.tile_map = map
		body.player_input = false
		body.position = Vector2(30 + 10 * i, 200)
		scene.add_child(body)
		crowd.append(body)
	crowd[0].landed.connect(func(_impact): crowd[1].free(); crowd[0].queue_free())
	scene.remove_child(crowd[2])
	scene.add_child(crowd[2])
	await ticks(40)
	crowd[4].buttons = Loikka.JUMP
	await ticks(5)
	expect(crowd[2].position == Vector2(50, 240) and crowd[3].position == Vector2(60, 240) and crowd[4].position.y < 235, crowd[2].position)
	player.free()
	await ticks(5)
	scene.add_child(LoikkaBody2D.new())


func under_the_map() -> void:
	player.owner = null
	player.reparent(map, false)
	player.velocity = Vector2(0, -200)
	start()
	var late := LoikkaBody2D.new()
	late.tile_map = map
	late.collision_mask = 3
	late.position = Vector2(60, 200)
	map.add_child(late)
	await ticks(5)
	expect(player.position.y < 235, "a velocity from before it was ready is lost")
	await ticks(60)
	expect(player.is_on_floor() and late.is_on_floor(), [player.position, late.position])


func moved_and_scaled() -> void:
	scene.position = Vector2(-100, 30)
	scene.scale = Vector2(3, 3)
	await the_route_plays()
