extends SceneTree
## Times `FootworkCharacter.step` against `move_and_slide` on Jolt, from GDScript, on the same
## walks. Its argument is a `.glb` level. With none, it builds stairs and ramps.

const WALKERS := 32
const TICKS := 1200
const SPEED := 5.0
const GRAVITY := 20.0
const DELTA := 1.0 / 60

var starts: Array[Vector3] = []


func _initialize() -> void:
	var level := FootworkMeshBody.new()
	level.add_child(load_level(OS.get_cmdline_user_args()))
	root.add_child(level)
	await physics_frame
	await physics_frame
	find_starts(level)
	var times: Array[Vector2] = [Vector2.ZERO, Vector2.ZERO]
	for lap in 4:
		times[lap % 2] += await walk(lap % 2 == 1) / 2
	for part in 2:
		var row := [["the call", "the whole frame"][part], times[0][part], times[1][part]]
		row.append(row[1] / row[2])
		print("%s: move_and_slide %.2f µs, Footwork %.2f µs a character: %.1f times" % row)
	quit()


func load_level(arguments: PackedStringArray) -> Node:
	if not arguments.is_empty():
		var document := GLTFDocument.new()
		var state := GLTFState.new()
		document.append_from_file(arguments[0], state)
		return document.generate_scene(state)
	var level := Node3D.new()
	seed(1)
	for at in 200:
		var block := MeshInstance3D.new()
		block.mesh = BoxMesh.new()
		block.mesh.size = Vector3(4, randf(), 4) if at > 0 else Vector3(200, 0.1, 200)
		if at > 0:
			block.position = Vector3(randf_range(-30, 30), 0, randf_range(-30, 30))
			block.rotation = Vector3(randf_range(0, 0.4) * (at % 2), randf() * TAU, 0)
		level.add_child(block)
	return level


func find_starts(level: Node3D) -> void:
	seed(2)
	while starts.size() < WALKERS:
		var top := Vector3(randf_range(-25, 25), 99, randf_range(-25, 25))
		var ray := PhysicsRayQueryParameters3D.create(top, top + Vector3.DOWN * 200)
		var hit := level.get_world_3d().direct_space_state.intersect_ray(ray)
		if hit and hit.normal.y > 0.9:
			starts.append(hit.position + Vector3.UP * 0.1)


func make_walker(is_footwork: bool) -> PhysicsBody3D:
	if is_footwork:
		var character := FootworkCharacter.new()
		character.auto_step = false
		character.intent.movement = Vector2(0, 1)
		return character
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.3
	shape.shape.height = 1.8
	shape.position.y = 0.9
	body.add_child(shape)
	return body


## Microseconds for each character and tick: in the call, and in all.
func walk(is_footwork: bool) -> Vector2:
	var walkers: Array[PhysicsBody3D] = []
	for start in starts:
		walkers.append(make_walker(is_footwork))
		walkers[-1].collision_layer = 2
		walkers[-1].position = start
		root.add_child(walkers[-1])
	await physics_frame
	var in_calls := 0
	var began := Time.get_ticks_usec()
	for tick in TICKS:
		await physics_frame
		steer(walkers, tick)
		var before := Time.get_ticks_usec()
		if is_footwork:
			for character: FootworkCharacter in walkers:
				character.step(DELTA)
		else:
			for body: CharacterBody3D in walkers:
				body.move_and_slide()
		in_calls += Time.get_ticks_usec() - before
	var in_all := Time.get_ticks_usec() - began
	for walker in walkers:
		walker.free()
	return Vector2(in_calls, in_all) / (TICKS * WALKERS)


## Each walks a circle of its own, and starts again if it falls off the level.
func steer(walkers: Array[PhysicsBody3D], tick: int) -> void:
	for at in WALKERS:
		var walker := walkers[at]
		var yaw := at + tick * DELTA * 0.7
		if walker.position.y < starts[at].y - 20:
			walker.position = starts[at]
		if walker is FootworkCharacter:
			walker.intent.yaw = yaw
		else:
			var fall: float = 0.0 if walker.is_on_floor() else walker.velocity.y - GRAVITY * DELTA
			walker.velocity = Vector3(-sin(yaw) * SPEED, fall, -cos(yaw) * SPEED)
