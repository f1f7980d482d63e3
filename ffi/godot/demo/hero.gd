extends FootworkCharacter
## A dash, and a glide as a mode of the game's own.

const GLIDE_SPEED := 1.5


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_text_submit"):
		start_move(-global_basis.z * 5, 0.25)


func _tick_movement(mover: FootworkMover, wish: FootworkIntent, delta: float) -> void:
	var velocity := mover.get_velocity()
	if wish.jump_held and velocity.y < -GLIDE_SPEED:
		mover.set_velocity(Vector3(velocity.x, -GLIDE_SPEED, velocity.z))
	mover.hand_over(mover.get_mode(), wish, delta)
