extends SceneTree
## Compiles each script of a project with Godot's warnings as errors, those on missing types too.

const PREFIX: String = "debug/gdscript/warnings/"


func _initialize() -> void:
	for setting: Dictionary in ProjectSettings.get_property_list():
		if setting.name.begins_with(PREFIX) and is_same(ProjectSettings.get_setting(setting.name), 1):
			ProjectSettings.set_setting(setting.name, 2)
	ProjectSettings.set_setting(PREFIX + "untyped_declaration", 2)
	ProjectSettings.set_setting(PREFIX + "directory_rules", {}) # which leave addons out
	await process_frame
	await process_frame
	quit(_failures("res://"))


func _failures(folder: String) -> int:
	var count: int = 0
	for inner: String in DirAccess.get_directories_at(folder):
		count += _failures(folder.path_join(inner))
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd") and (load(folder.path_join(file)) as GDScript).reload() != OK:
			count += 1
	return mini(count, 100)
