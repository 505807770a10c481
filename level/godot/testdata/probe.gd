# Asks Godot's own physics which points of a scene stop its player, and writes a # or a . for each.
# The arguments are: scene, output, left, top, step, columns, rows, and the times at which to ask.
extends SceneTree


func _initialize() -> void:
	var args: PackedStringArray = OS.get_cmdline_user_args()
	ResourceLoader.set_abort_on_missing_resources(false)
	var level: Node = (load(args[0]) as PackedScene).instantiate()
	for body: RigidBody2D in level.find_children("*", "RigidBody2D", true, false):
		body.freeze = true
	root.add_child(level)
	await physics_frame

	var query := PhysicsPointQueryParameters2D.new()
	var characters: Array[RID] = []
	for body: PhysicsBody2D in level.find_children("*", "PhysicsBody2D", true, false):
		if body.name == &"Player":
			query.collision_mask = body.collision_mask
		if body.name == &"Player" or body.name.begins_with("Enemy"):
			characters.append(body.get_rid())
	query.exclude = characters

	var output := FileAccess.open(args[1], FileAccess.WRITE)
	var corner := Vector2(args[2].to_float(), args[3].to_float())
	for time: String in args.slice(7):
		await hold_at(level, time.to_float())
		output.store_string(probe(query, corner, args[4].to_float(), Vector2i(args[5].to_int(), args[6].to_int())))
	output.close()
	quit()


func hold_at(level: Node, time: float) -> void:
	for player: AnimationPlayer in level.find_children("*", "AnimationPlayer", true, false):
		if player.autoplay != &"":
			player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
			player.stop()
			player.play(player.autoplay)
			player.advance(0)
			for tick: int in 100:
				player.advance(time / 100)
	for frame: int in 4:
		await physics_frame


func probe(query: PhysicsPointQueryParameters2D, corner: Vector2, step: float, size: Vector2i) -> String:
	var space: PhysicsDirectSpaceState2D = root.world_2d.direct_space_state
	var marks := PackedStringArray()
	for row: int in size.y:
		for column: int in size.x:
			query.position = corner + Vector2(column, row) * step
			marks.append("." if space.intersect_point(query, 1).is_empty() else "#")
	return "".join(marks)
