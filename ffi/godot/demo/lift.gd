extends AnimatableBody3D

var time := 0.0


func _physics_process(delta: float) -> void:
	time += delta
	position.y = 0.925 - 0.925 * cos(time)
