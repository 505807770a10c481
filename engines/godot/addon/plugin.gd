@tool
extends EditorPlugin
## The button "Can it be finished?" of the 2D editor.

const COLORS: Dictionary[int, Color] = {
	Loikka.VERDICT_SOLVED: Color.LIME_GREEN, Loikka.VERDICT_IMPOSSIBLE: Color.TOMATO, Loikka.VERDICT_UNDECIDED: Color.GOLD,
}

var _button: Button = Button.new()
var _thread: Thread
## The answer that is shown, until the scene changes.
var _check: LoikkaCheck
var _changes: int = 0


func _enter_tree() -> void:
	_button.text = "Can it be finished?"
	_button.flat = true
	_button.pressed.connect(_ask)
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, _button)
	set_force_draw_over_forwarding_enabled()
	scene_changed.connect(_forget.unbind(1))
	get_undo_redo().history_changed.connect(_forget)
	get_undo_redo().version_changed.connect(_forget)


func _exit_tree() -> void:
	if _thread:
		_thread.wait_to_finish()
	remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, _button)
	_button.free()


func _ask() -> void:
	if not EditorInterface.get_edited_scene_root():
		return
	var check: LoikkaCheck = LoikkaCheck.new(EditorInterface.get_edited_scene_root())
	var asked_at: int = _changes
	_button.disabled = true
	_thread = Thread.new()
	_thread.start(func() -> void: _answer.call_deferred(check.solve(), asked_at))


func _answer(check: LoikkaCheck, asked_at: int) -> void:
	_thread.wait_to_finish()
	_thread = null
	_button.disabled = false
	if asked_at != _changes:
		_ask()
		return
	_check = check
	print("Loikka: ", check.text)
	update_overlays()


func _forget() -> void:
	_changes += 1
	_check = null
	update_overlays()


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	if not _check:
		return
	var view: Transform2D = EditorInterface.get_editor_viewport_2d().global_canvas_transform
	var color: Color = COLORS[_check.verdict]
	var scale: float = EditorInterface.get_editor_scale()
	for line: PackedVector2Array in [_check.route, _check.blocked]:
		if line.size() > 1:
			overlay.draw_polyline(view * line, color, 3 * scale, true)
	for point: Vector2 in _check.blocked:
		overlay.draw_circle(view * point, 6 * scale, color)

	var font: Font = overlay.get_theme_default_font()
	var size: int = overlay.get_theme_default_font_size()
	var corner: Vector2 = Vector2(32, 64) * scale
	var width: float = overlay.size.x - 2 * corner.x
	overlay.draw_rect(Rect2(corner, font.get_multiline_string_size(_check.text, HORIZONTAL_ALIGNMENT_LEFT, width, size)).grow(6 * scale), Color(0, 0, 0, 0.8))
	overlay.draw_multiline_string(font, corner + Vector2(0, font.get_ascent(size)), _check.text, HORIZONTAL_ALIGNMENT_LEFT, width, size, -1, color)
