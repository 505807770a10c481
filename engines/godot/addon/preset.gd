@tool
class_name LoikkaPreset
extends Resource
## A feel: a built-in preset or a preset file, and the parameters that differ from it.
##
## Lengths are in the base's units, of which its [code]tile[/code] make a tile. A body scales them to its map.

const UNITS: Dictionary[String, String] = {"length": "units", "speed": "units/s", "accel": "units/s²"}

@export var base: String = "default":
	set(value):
		base = value
		_rebase()
## A preset file, as the playground saves it, in place of [member base].
@export_file("*.toml") var file: String = "":
	set(value):
		file = value
		_rebase()

var _changes: Dictionary[String, Variant] = {}
var _base_values: Dictionary = {}

static var _parameters: Dictionary[String, Dictionary] = {}


## Returns a new handle of the preset, for the caller to release.
func make() -> int:
	var handle: int = _make_base()
	for key: String in _changes:
		if _changes[key] is float:
			Loikka.preset_set_number(handle, key, _changes[key])
		else:
			Loikka.preset_set(handle, key, str(_changes[key]))
	return handle


func _make_base() -> int:
	return Loikka.preset_parse(file, FileAccess.get_file_as_bytes(file)) if file else Loikka.preset_new(base)


func _rebase() -> void:
	_base_values = {}
	notify_property_list_changed()
	emit_changed()


## By the name of its property, which has slashes for the key's dots.
static func _all() -> Dictionary[String, Dictionary]:
	if _parameters.is_empty():
		for info: Dictionary in JSON.parse_string(Loikka.parameters()):
			if "." in info.key:
				_parameters[info.key.replace(".", "/")] = info
	return _parameters


func _base_value(key: String) -> Variant:
	if _base_values.is_empty():
		var handle: int = _make_base()
		handle = handle if handle > 0 else Loikka.preset_new("default")
		_base_values = JSON.parse_string(Loikka.preset_values(handle))
		Loikka.release(handle)
	return _base_values[key]


func _validate_property(property: Dictionary) -> void:
	if property.name == "base":
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = Loikka.preset_names().replace("\n", ",")


func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	for path: String in _all():
		var info: Dictionary = _all()[path]
		var usage: int = PROPERTY_USAGE_DEFAULT if info.key in _changes else PROPERTY_USAGE_EDITOR
		var property: Dictionary = {"name": path, "type": typeof(_property_get_revert(path)), "usage": usage}
		if info.choices:
			property.merge({"hint": PROPERTY_HINT_ENUM_SUGGESTION, "hint_string": ",".join(info.choices)})
		elif info.unit:
			var scale: float = _base_value("tile") if info.scales else 1.0
			var span: Array = [info.min * scale, info.max * scale, 1.0 if info.whole else 0.0001, UNITS.get(info.unit, info.unit)]
			property.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": "%s,%s,%s,suffix:%s" % span})
		list.append(property)
	return list


func _get(property: StringName) -> Variant:
	return _changes.get(_all()[property].key, _property_get_revert(property)) if property in _all() else null


func _set(property: StringName, value: Variant) -> bool:
	if property not in _all():
		return false
	if is_same(value, _property_get_revert(property)):
		_changes.erase(_all()[property].key)
	else:
		_changes[_all()[property].key] = value
	emit_changed()
	return true


func _property_can_revert(property: StringName) -> bool:
	return property in _all()


func _property_get_revert(property: StringName) -> Variant:
	if property not in _all():
		return null
	var value: Variant = _base_value(_all()[property].key)
	return int(value) if _all()[property].whole else value
