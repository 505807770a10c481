extends SceneTree
## Reads job.json, and writes result.json. ../peers/job.ts says what they hold.

const Crowd := preload("crowd.gd")
const Scenes := preload("scenes.gd")


func _initialize() -> void:
	await process_frame
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var worker: Node = (Crowd as GDScript if "Workload" in job else Scenes as GDScript).new()
	root.add_child(worker)
	var result: Variant = await worker.work(job)
	FileAccess.open("res://result.json", FileAccess.WRITE).store_string(JSON.stringify(result, "", false, true))
	quit()
