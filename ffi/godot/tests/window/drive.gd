extends SceneTree
## Plays the demo in a window through xdotool. Its argument is a folder for the screenshots.

const PATIENCE_MSEC := 20000

var hero: FootworkCharacter
var input: FootworkInput


func _initialize() -> void:
	change_scene_to_file("res://main.tscn")
	await scene_changed
	hero = current_scene.get_node("Hero")
	input = hero.get_node("Input")
	await until("the window's focus", root.has_focus)
	await shoot("demo")

	xdotool("mousemove 900 300 click 1")
	await until("the lock", is_captured)
	await create_timer(0.5).timeout
	var yaw := input.get_look().x
	xdotool("mousemove_relative -- -100 0")
	await until("a turn of 0.2", func() -> bool: return absf(input.get_look().x - yaw - 0.2) < 0.01)

	hero.position = Vector3(-4, 0, -5)
	input.set_look(Vector2.ZERO)
	xdotool("keydown w")
	await until("the top of the stairs", func() -> bool: return hero.position.y > 1.99)
	xdotool("keyup w key v")
	await until("the next camera", func() -> bool: return hero.get_node("Camera").mode == "chase")
	await shoot("terrace")

	paused = true
	await until("a free mouse in the pause", func() -> bool: return not is_captured())
	paused = false
	await until("the lock after the pause", is_captured)
	xdotool("key Escape")
	await until("a free mouse after Escape", func() -> bool: return not is_captured())
	xdotool("click 1")
	await until("the second lock", is_captured)
	reload_current_scene()
	await until("a free mouse after the reload", func() -> bool: return not is_captured())
	print("the demo locks, turns, climbs, pauses and reloads")
	quit()


func is_captured() -> bool:
	return Input.mouse_mode == Input.MOUSE_MODE_CAPTURED


func xdotool(words: String) -> void:
	OS.execute("xdotool", words.split(" "))


func until(what: String, condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			printerr("waited in vain for ", what)
			quit(1)
		await process_frame


func shoot(title: String) -> void:
	await create_timer(1).timeout
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0].path_join(title + ".png"))
