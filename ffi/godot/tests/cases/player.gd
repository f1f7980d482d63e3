extends "../case.gd"

var input: FootworkInput
var camera: FootworkCamera


func add_player(mode: String = "") -> FootworkCharacter:
	var character := FootworkCharacter.new()
	character.model = Node3D.new()
	input = FootworkInput.new()
	camera = FootworkCamera.new()
	camera.mode = mode
	for child: Node in [character.model, input, camera]:
		character.add_child(child)
	return add_character(Vector3.ZERO, character)


func key(code: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = is_down
	Input.parse_input_event(event)


func hold(code: Key, count: int) -> void:
	key(code, true)
	await ticks(count)
	key(code, false)
	await ticks(1)


func test_default_keys_walk_along_the_look_and_a_tap_jumps_once() -> void:
	add_floor()
	var character := add_player()
	character.air_jumps = 1
	input.set_look(Vector2(-PI / 2, 0))
	await hold(KEY_W, 60)
	near(character.position, Vector3(4.55, 0, 0), 0.15)
	await ticks(60)
	near(camera.global_position, character.get_eye())
	near(-camera.global_basis.z, Vector3.RIGHT)
	var jumps: Array[bool] = []
	character.jumped.connect(jumps.append)
	await hold(KEY_SPACE, 0)
	await ticks(10)
	expect(jumps == [false], str(jumps))


func test_an_action_of_the_projects_own_and_a_missing_one() -> void:
	add_floor()
	var character := add_player()
	input.action_forward = "ui_up"
	Input.action_press("ui_up", 0.6)
	await ticks(60)
	Input.action_release("ui_up")
	expect(character.position.z < -1.5 and character.position.z > -3.5)
	input.action_jump = "leap"
	await ticks(3)
	expect_error('no action "leap"')


func test_typing_does_not_walk() -> void:
	add_floor()
	var character := add_player()
	var field := LineEdit.new()
	add_child(field)
	field.grab_focus()
	await hold(KEY_W, 20)
	near(character.position, Vector3.ZERO)


func test_the_camera_switches_hides_the_model_and_keeps_out_of_walls() -> void:
	add_floor()
	var character := add_player()
	var heard: Array[String] = []
	camera.mode_changed.connect(heard.append)
	await ticks(3)
	expect(not character.model.visible)
	await hold(KEY_V, 2)
	await ticks(60)
	expect(heard == ["shoulder"] and camera.mode == "shoulder" and character.model.visible)
	camera.mode = "orbit"
	await ticks(60)
	expect(camera.global_position.z > 3)
	add(StaticBody3D.new(), box(Vector3(9, 9, 1)), Vector3(0, 0, 2.5))
	await ticks(30)
	expect(camera.global_position.z < 2 and camera.global_position.z > 1)
	character.position = Vector3(30, 0, 0)
	await ticks(2)
	near(camera.global_position.x, 30, 0.1)
	camera.mode = "nowhere"
	await ticks(3)
	expect_error("nowhere")


func test_a_mode_is_saved_and_edited_live() -> void:
	var mode := FootworkCameraMode.new()
	mode.preset = 3
	mode.offset = Vector3(0, 0, 3)
	mode.blend_time = 0.4
	mode.field_of_view = 0.5
	ResourceSaver.save(mode, "user://mode.tres")
	mode = ResourceLoader.load("user://mode.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	DirAccess.remove_absolute("user://mode.tres")
	near(mode.blend_time, 0.4)
	var follower := FootworkCamera.new()
	follower.modes = [mode]
	add_child(follower)
	await ticks(60)
	near(follower.global_position.z, 3)
	near(follower.fov, rad_to_deg(0.5))
	mode.offset.z = 6
	mode.field_of_view = 0
	await ticks(120)
	near(follower.global_position.z, 6)
	near(follower.fov, 75)


func test_an_override_takes_the_camera_and_gives_it_back() -> void:
	add_floor()
	var character := add_player()
	var shot := FootworkCameraMode.new()
	shot.preset = 12
	camera.push_override(shot)
	camera.set_pose("fixed", Transform3D.IDENTITY.translated(Vector3(5, 5, 5)))
	await ticks(120)
	near(camera.global_position, Vector3(5, 5, 5))
	camera.pop_override("fixed")
	await ticks(120)
	near(camera.global_position, character.get_eye())


func test_a_target_a_member_and_a_model_can_be_freed() -> void:
	add_floor()
	var character := add_player()
	var other := add_character(Vector3(5, 0, 0))
	camera.target = other
	camera.members = [other]
	await ticks(90)
	other.free()
	character.model.free()
	await ticks(3)
	near(camera.global_position.x, 5)
	camera.target = null
	await ticks(90)
	near(camera.global_position.x, 0)


func test_a_turntable_turns_the_view() -> void:
	var table := add_floor()
	add_player()
	await ticks(2)
	drive(table, Vector3.ZERO, 1)
	await ticks(60)
	near(input.get_look().x, table.rotation.y, 0.04)


func test_a_respawn_turns_the_view() -> void:
	add_floor()
	var character := add_player()
	await ticks(3)
	character.global_transform = Transform3D(Basis(Vector3.UP, 2), Vector3(9, 0, 0))
	await ticks(3)
	near(character.rotation.y, 2)
	near(input.get_look().x, 2)


func test_an_input_that_goes_lets_go() -> void:
	add_floor()
	var character := add_player()
	for leave: Callable in [input.set_process_mode.bind(PROCESS_MODE_DISABLED), input.queue_free]:
		input.process_mode = PROCESS_MODE_INHERIT
		key(KEY_W, true)
		await ticks(20)
		expect(character.get_velocity().length() > 3)
		leave.call()
		await ticks(60)
		key(KEY_W, false)
		near(character.get_velocity(), Vector3.ZERO)


func test_time_can_stop() -> void:
	add_floor()
	var character := add_player("orbit")
	await ticks(5)
	var before := camera.global_position
	for stop in 3:
		Engine.time_scale = 0
		for frame in 10:
			await get_tree().process_frame
		Engine.time_scale = 1
		await ticks(3)
	near(camera.global_position, before)
	near(character.position, Vector3.ZERO)


func test_a_freed_node_reads_as_null() -> void:
	var gone := Node3D.new()
	var readers := {
		FootworkCamera.new(): ["target"],
		FootworkCharacter.new(): ["model"],
		FootworkIkAim.new(): ["target"],
		FootworkIkChain.new(): ["target", "pole"],
	}
	for node: Node in readers:
		for property: String in readers[node]:
			node.set(property, gone)
	gone.free()
	for node: Node in readers:
		for property: String in readers[node]:
			expect(node.get(property) == null)
		node.free()
