extends Node2D
## The rules of the example. Moving, chasing and the lift need no script.

@onready var player: LoikkaBody2D = $Player
@onready var chaser: LoikkaBody2D = $Chaser
@onready var starts: Dictionary[LoikkaBody2D, Vector2] = {player: player.position, chaser: chaser.position}


func _ready() -> void:
	player.touched.connect(_on_touched)
	player.landed.connect(_on_landed)
	$Chaser/Bite.body_entered.connect(func(body: Node2D) -> void: if body == player: _restart("Caught!"))


func _on_touched(tag: String) -> void:
	if tag == "hazard":
		_restart("Ouch!")
	elif tag == "goal":
		_restart("You made it! Once more?")


func _on_landed(impact: float) -> void:
	var squash: float = minf(impact / 1200, 0.4)
	$Player/Look.scale = Vector2(1 + squash, 1 - squash)
	create_tween().tween_property($Player/Look, "scale", Vector2.ONE, 0.15)


func _restart(message: String) -> void:
	$Message.text = message
	for body: LoikkaBody2D in starts:
		body.position = starts[body]
		body.velocity = Vector2.ZERO
