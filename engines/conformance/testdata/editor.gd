# Presses the addon's button in the editor, and saves its answer.
@tool
extends EditorPlugin


func _enter_tree() -> void:
	while not EditorInterface.get_edited_scene_root():
		await get_tree().process_frame
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.edit_resource(EditorInterface.get_edited_scene_root().get_node("Player").get("preset"))
	var plugin: Node = get_parent().get_children().filter(func(node): return "_check" in node)[0]
	await get_tree().create_timer(1).timeout
	plugin._button.pressed.emit()
	while not plugin._check:
		await get_tree().process_frame
	FileAccess.open("res://answer.txt", FileAccess.WRITE).store_string(plugin._check.text)
	if OS.has_environment("LOIKKA_SHOTS") and DisplayServer.get_name() != "headless":
		await get_tree().create_timer(2).timeout
		get_viewport().get_texture().get_image().save_png(OS.get_environment("LOIKKA_SHOTS").path_join("godot-editor.png"))
	get_tree().quit()
