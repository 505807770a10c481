extends RefCounted
## Makes nodes of what a job describes in tiles.

const TILE: int = 16


static func pixels(vec: Dictionary) -> Vector2:
	return Vector2(vec.X, vec.Y) * TILE


static func tiles(x: float, y: float) -> Dictionary:
	return {"X": x / TILE, "Y": y / TILE}


static func tile_map(cells: Array[Vector2i]) -> TileMapLayer:
	var map: TileMapLayer = TileMapLayer.new()
	var source: TileSetAtlasSource = TileSetAtlasSource.new()
	map.tile_set = TileSet.new()
	map.tile_set.add_physics_layer()
	map.tile_set.add_source(source)
	source.texture = ImageTexture.create_from_image(Image.create_empty(TILE, TILE, false, Image.FORMAT_L8))
	source.create_tile(Vector2i.ZERO)
	var data: TileData = source.get_tile_data(Vector2i.ZERO, 0)
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	for cell: Vector2i in cells:
		map.set_cell(cell, 0, Vector2i.ZERO)
	return map


## Gives a body its shape, with its feet at its origin. It is on no layer, so that bodies do not meet.
static func shape(body: PhysicsBody2D, rules: Dictionary, capsule: bool = false) -> void:
	var size: Vector2 = pixels(rules.Size)
	var holder: CollisionShape2D = CollisionShape2D.new()
	if capsule:
		holder.shape = CapsuleShape2D.new()
		holder.shape.radius = size.x / 2
		holder.shape.height = size.y
	else:
		holder.shape = RectangleShape2D.new()
		holder.shape.size = size
	holder.position.y = -size.y / 2
	body.add_child(holder)
	body.collision_layer = 0


static func character(rules: Dictionary, feet: Dictionary, capsule: bool = false) -> CharacterBody2D:
	var body: CharacterBody2D = CharacterBody2D.new()
	shape(body, rules, capsule)
	body.floor_snap_length = rules.Snap * TILE
	body.floor_max_angle = deg_to_rad(rules.MaxSlope)
	body.position = pixels(feet) + Vector2(0, -body.safe_margin)
	return body
