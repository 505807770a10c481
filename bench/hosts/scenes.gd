extends Node
## Plays scenes with CharacterBody2D, as its script template does. They run side by side, each in a space of its own.

const Parts := preload("parts.gd")


func work(job: Dictionary) -> Array[Array]:
	var bodies: Array[CharacterBody2D] = []
	var lifts: Array[Node2D] = []
	var tracks: Array[Array] = []
	var longest: int = 0
	for scene: Dictionary in job.Scenes:
		var space: SubViewport = _space(scene)
		lifts.append(space.get_child(0))
		bodies.append(Parts.character(job.Rules, scene.Start, job.SetUp.Capsule))
		bodies[-1].velocity.y = scene.Drop * Parts.TILE
		space.add_child(bodies[-1])
		add_child(space)
		tracks.append([])
		longest = maxi(longest, scene.Speeds.size())
	await get_tree().physics_frame
	for tick: int in longest:
		await get_tree().physics_frame
		for i: int in bodies.size():
			var scene: Dictionary = job.Scenes[i]
			if tick >= scene.Speeds.size():
				continue
			var body: CharacterBody2D = bodies[i]
			if not body.is_on_floor():
				var limit: float = maxf(job.Rules.Fall, scene.Drop) * Parts.TILE
				body.velocity.y = minf(body.velocity.y + job.Rules.Gravity * Parts.TILE / job.Rules.Rate, limit)
			body.velocity.x = scene.Speeds[tick] * Parts.TILE
			body.move_and_slide()
			tracks[i].append(Parts.tiles(body.position.x, body.position.y))
			if scene.Lift and tick + 1 < scene.Lift.size():
				lifts[i].position = Parts.pixels(scene.Lift[tick + 1]) # where the next tick will find it
	return tracks


func _space(scene: Dictionary) -> SubViewport:
	var space: SubViewport = SubViewport.new()
	space.world_2d = World2D.new()
	if scene.Cells:
		var cells: Array[Vector2i] = []
		for cell: Dictionary in scene.Cells:
			cells.append(Vector2i(cell.X, cell.Y))
		space.add_child(Parts.tile_map(cells))
	for corners: Array in scene.Solids if scene.Solids else []:
		var solid: StaticBody2D = AnimatableBody2D.new() if scene.Lift else StaticBody2D.new()
		var holder: CollisionShape2D = CollisionShape2D.new()
		holder.shape = ConvexPolygonShape2D.new()
		holder.shape.points = PackedVector2Array(corners.map(Parts.pixels))
		solid.add_child(holder)
		space.add_child(solid)
	return space
