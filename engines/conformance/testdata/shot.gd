# Saves a picture of the example, a while into its play.
extends SceneTree


func _initialize() -> void:
	change_scene_to_file("res://main.tscn")
	Input.action_press("ui_right")
	for tick in 84:
		await physics_frame
		if tick == 70:
			Input.action_press("ui_accept")
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(OS.get_environment("LOIKKA_SHOTS").path_join("godot.png"))
	quit()
