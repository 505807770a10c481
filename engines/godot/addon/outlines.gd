@tool
extends RefCounted
## Turns Godot's collision shapes into the shapes of Loikka's legends.

const ROUND_CORNERS: int = 16
const FAR: float = 100000.0


## Returns a meaning with a shape given to each of its parts that has none.
static func shaped(meaning: String, shape: String) -> String:
	var parts: PackedStringArray = []
	for part: String in meaning.split(" + "):
		parts.append(part if shape.is_empty() or "shape=" in part else "%s shape=%s" % [part, shape])
	return " + ".join(parts)


## Writes points as a polygon or a line, each divided by [param size] and then moved by [param shift].
static func text(form: String, points: PackedVector2Array, size: Vector2 = Vector2.ONE, shift: float = 0.0) -> String:
	var corners: PackedStringArray = []
	for point: Vector2 in points:
		corners.append("%s,%s" % [String.num(point.x / size.x + shift, 12), String.num(point.y / size.y + shift, 12)])
	return "%s(%s)" % [form, ";".join(corners)]


static func of_rect(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]


static func bounds(points: PackedVector2Array) -> Rect2:
	var rect: Rect2 = Rect2(points[0], Vector2.ZERO)
	for point: Vector2 in points:
		rect = rect.expand(point)
	return rect


## Returns the outlines of a CollisionShape2D or a CollisionPolygon2D, in global pixels. One of two points is a line.
static func of_node(node: Node) -> Array[PackedVector2Array]:
	var outlines: Array[PackedVector2Array] = []
	if node is CollisionShape2D and not node.disabled and node.shape:
		outlines = _of_shape(node.shape)
	elif node is CollisionPolygon2D and not node.disabled and node.polygon.size() > 1:
		if node.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
			outlines.append(node.polygon)
		else:
			for i: int in node.polygon.size():
				outlines.append(PackedVector2Array([node.polygon[i - 1], node.polygon[i]]))
	for i: int in outlines.size():
		outlines[i] = node.global_transform * outlines[i]
	return outlines


static func _of_shape(shape: Shape2D) -> Array[PackedVector2Array]:
	var outlines: Array[PackedVector2Array] = []
	if shape is RectangleShape2D:
		outlines.append(of_rect(shape.get_rect()))
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		var straight: float = shape.height / 2 - shape.radius if shape is CapsuleShape2D else 0.0
		var points: PackedVector2Array = []
		for i: int in ROUND_CORNERS:
			var way: Vector2 = Vector2.from_angle(TAU * i / ROUND_CORNERS) * shape.radius
			points.append_array([way + Vector2(0, straight), way - Vector2(0, straight)])
		outlines.append(Geometry2D.convex_hull(points).slice(1))
	elif shape is ConvexPolygonShape2D and shape.points.size() > 2:
		outlines.append(shape.points)
	elif shape is SegmentShape2D:
		outlines.append(PackedVector2Array([shape.a, shape.b]))
	elif shape is ConcavePolygonShape2D:
		for i: int in range(0, shape.segments.size() - 1, 2):
			outlines.append(shape.segments.slice(i, i + 2))
	elif shape is WorldBoundaryShape2D:
		var frame: Transform2D = Transform2D(-shape.normal.orthogonal(), -shape.normal, shape.normal * shape.distance)
		outlines.append(frame * of_rect(Rect2(-FAR, 0, 2 * FAR, 256)))
	return outlines
