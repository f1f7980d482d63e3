extends "../case.gd"


class Jetpack:
	extends FootworkCharacter

	var kept: FootworkMover
	var meddles := false

	func _tick_movement(mover: FootworkMover, wish: FootworkIntent, delta: float) -> void:
		kept = mover
		if meddles:
			add_impulse(Vector3.UP)
		if wish.jump_held and mover.get_data(0) < 0.5:
			mover.set_data(0, mover.get_data(0) + delta)
			mover.leave_ground()
			mover.set_velocity(Vector3.UP * speed)
			mover.move_in_air(mover.get_velocity() * delta)
		else:
			mover.hand_over(mover.get_mode(), wish, delta)


class Walker:
	extends FootworkCharacter

	func _physics_process(_delta: float) -> void:
		intent.movement = Vector2(0, 1)


func test_a_script_drives_it_up_stairs_with_signals() -> void:
	add_floor()
	for stair in 4:
		add(StaticBody3D.new(), box(Vector3(4, 0.6, 9)), Vector3(0, 0.3 * stair, -6 - 0.3 * stair))
	var character := add_character(Vector3.ZERO, Walker.new())
	var heard: Array[String] = []
	character.jumped.connect(func(_in_air: bool) -> void: heard.append("jumped"))
	character.landed.connect(func(_speed: float) -> void: character.queue_free())
	await ticks(60)
	near(character.position.y, 1.2)
	character.intent.jump = true
	await ticks(90)
	expect(heard == ["jumped"] and not is_instance_valid(character))


func test_it_starts_and_walks_the_way_it_is_turned() -> void:
	add_floor()
	var character := Walker.new()
	character.rotation.y = PI / 2
	add_character(Vector3.ZERO, character)
	await ticks(60)
	near(character.position, Vector3(-4.5, 0, 0), 0.1)
	near(character.rotation.y, PI / 2)


func test_areas_see_it_and_it_pushes_light_bodies() -> void:
	add_floor()
	var area: Area3D = add(Area3D.new(), box(Vector3.ONE), Vector3(0, 1, -1))
	var seen: Array[Node] = []
	area.body_entered.connect(seen.append)
	var crates: Array[RigidBody3D] = []
	for mass: float in [10, 5000]:
		var crate := RigidBody3D.new()
		crate.mass = mass
		crates.append(add(crate, box(Vector3(2, 1, 2)), Vector3(5 * crates.size(), 0.5, -3)))
	var character := add_character(Vector3.ZERO, Walker.new())
	add_character(Vector3(5, 0, 0), Walker.new())
	await ticks(120)
	expect(seen == [character])
	expect(crates[0].position.z < -6, "the light crate's moving")
	near(crates[1].position.z, -3, 0.05)


func test_characters_block_steer_and_ignore() -> void:
	add_floor()
	var post := add_character(Vector3(0, 0, -2))
	var character := add_character(Vector3.ZERO, Walker.new())
	add(AnimatableBody3D.new(), box(Vector3.ONE), Vector3(0, 1, -0.5), character)
	await ticks(60)
	near(character.position.z, -1.4, 0.05)
	expect(character.get_contacts().any(func(it: Dictionary) -> bool: return it.collider == post))
	character.ignored = [post]
	await ticks(30)
	expect(character.position.z < -3)
	var steered := add_character(Vector3(0, 0, 1))
	for tick in 120:
		steered.steer(Vector3(0, 0, -5))
		await ticks(1)
	near(steered.position, Vector3(0, 0, -5), 0.1)
	post.free()
	steered.position = Vector3(0, 0, -2)
	await ticks(30)
	near(steered.position, Vector3(0, 0, -2))


func test_a_scripted_mode_rolls_back_on_a_platform() -> void:
	var deck := add_floor()
	var character: Jetpack = add_character(Vector3.ZERO, Jetpack.new())
	await ticks(2)
	character.auto_step = false
	var start := character.save()
	var ends: Array[Vector3] = []
	for lap in 2:
		character.restore(start)
		deck.position.x = 0
		Footwork.refresh(deck)
		for tick in 45:
			await get_tree().physics_frame
			deck.position.x = tick / 30.0
			character.intent.jump_held = tick >= 5
			character.step(1.0 / 60)
		ends.append(character.position)
	expect(ends[0] == ends[1])
	near(ends[0].y, 3.05, 0.15)
	expect(ends[0].x > 1, "keeping the deck's speed")


func test_a_mover_is_only_for_its_call() -> void:
	var character: Jetpack = add_character(Vector3.ZERO, Jetpack.new())
	await ticks(1)
	character.kept.move_and_slide(Vector3.ONE)
	expect_error("only during")
	character.auto_step = false
	character.meddles = true
	character.step(0.01)
	expect_error("use the mover")


func test_bad_values_are_reported_once_and_change_nothing() -> void:
	add_floor()
	var character := add_character(Vector3.ZERO, Walker.new())
	await ticks(1)
	character.radius = -1
	await ticks(30)
	expect_error("/root/Case/%s: radius" % character.name)
	expect(character.position.z < -2)
	character.radius = 0.3
	character.add_impulse(Vector3(NAN, 0, 0))
	expect_error("finite")
	character.set_mode(99)
	expect_error("99")
	character.restore([1, 2, 3])
	expect_error("snapshot")
	character.intent.yaw = INF
	await ticks(3)
	expect_error("yaw")
	expect(character.position.is_finite())


func test_a_dash_set_with_a_position_is_kept() -> void:
	add_floor()
	var character := add_character()
	await ticks(2)
	character.position = Vector3(9, 0, 0)
	character.start_move(Vector3(0, 0, 4), 0.2)
	await character.move_ended
	near(character.position, Vector3(9, 0, 4))


func test_a_pause_stops_it() -> void:
	add_floor()
	var character := add_character(Vector3.ZERO, Walker.new())
	await ticks(10)
	get_tree().paused = true
	var at := character.position
	await ticks(10)
	expect(character.position == at)
	get_tree().paused = false
	await ticks(1)
	near(character.position, at, 0.1)


func test_reloading_leaves_nothing_behind() -> void:
	var counts: Array[Array] = []
	var shared := box(Vector3(9, 1, 9))
	for lap in 3:
		var level := add(StaticBody3D.new(), shared, Vector3.DOWN)
		var character := add_character(Vector3.ZERO, Jetpack.new())
		character.add_child(FootworkInput.new())
		character.add_child(FootworkCamera.new())
		level.add_child(FootworkHanoiBoard.new())
		await ticks(5)
		character.queue_free()
		level.queue_free()
		await ticks(2)
		counts.append([Performance.get_monitor(Performance.OBJECT_COUNT)])
	expect(counts[1] == counts[2], str(counts))
	expect(shared.changed.get_connections().is_empty())
	expect(get_tree().node_added.get_connections().is_empty())


func test_a_teleport_flings_nothing() -> void:
	add_floor()
	var crate: RigidBody3D = add(RigidBody3D.new(), box(Vector3.ONE), Vector3(0, 0.5, -2))
	crate.mass = 100
	for way: Array in [
		[Vector3(0, 1, -2), Vector3(20, 0, 0)], [Vector3(20, 0, 0), Vector3(0, 1, -2)]
	]:
		var character := add_character(way[0])
		await ticks(20)
		character.position = way[1]
		for tick in 10:
			await ticks(1)
			near(crate.linear_velocity, Vector3.ZERO, 0.3)
		character.free()


func test_one_that_takes_no_steps_blocks_only_where_it_is() -> void:
	add_floor()
	var walker := add_character()
	walker.intent.movement = Vector2(0, 1)
	for how: String in ["disabled", "not processing", "stepped by hand"]:
		var other := add_character(Vector3(0, 0, -2))
		other.auto_step = how != "stepped by hand"
		walker.position = Vector3.ZERO
		await ticks(40)
		near(walker.position.z, -1.4, 0.05)
		if how == "disabled":
			other.process_mode = Node.PROCESS_MODE_DISABLED
		else:
			other.set_physics_process(false)
			other.position.x = 30
		await ticks(40)
		expect(walker.position.z < -3, "passing one that is %s" % how)
		other.free()


func test_a_number_that_is_no_choice_is_refused() -> void:
	var character := add_character()
	character.set("facing", 9)
	expect_error("9 is not a Facing")
	expect(character.facing == 0)
	character.facing = 1
	character.turn_speed = NAN
	await ticks(3)
	expect_error("turn_speed")
