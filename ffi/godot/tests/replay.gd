extends SceneTree
## Makes the calls that `replay --script` lists with Godot's own nodes, one tick in each physics
## frame. Its argument is a folder that has the file `calls`. It writes `trace`, or `refusal`.

const Errors := preload("errors.gd")
const VOLUMES: Array[String] = ["none", "water", "ladder"]

var errors := Errors.new()
var folder: String = OS.get_cmdline_user_args()[0]
var bodies: Array[CollisionObject3D] = []
var character := FootworkCharacter.new()


func _initialize() -> void:
	OS.add_logger(errors)
	await play(FileAccess.open(folder.path_join("calls"), FileAccess.READ))
	if not errors.messages.is_empty():
		var refusal := errors.messages[0].trim_prefix("Footwork: /root/").replace("\n", " ")
		FileAccess.open(folder.path_join("refusal"), FileAccess.WRITE).store_string(refusal)
	OS.remove_logger(errors)
	quit()


func play(calls: FileAccess) -> void:
	var scene: Dictionary = JSON.parse_string(calls.get_line())
	var trace := FileAccess.open(folder.path_join("trace"), FileAccess.WRITE)
	for collider: Dictionary in scene.colliders:
		bodies.append(make_body(collider))
		root.add_child(bodies[-1])
	for key: String in scene.character:
		if key in character:
			character.set(key, scene.character[key])
	character.jump_speed = number(scene.character.jump)
	character.jump_height = 0
	character.max_fall_speed = 0
	character.name = "character"
	character.auto_step = false
	character.position = vector(scene.feet)
	root.add_child(character)
	await physics_frame
	character.settle()
	while errors.messages.is_empty() and calls.get_position() < calls.get_length():
		await physics_frame
		tick(JSON.parse_string(calls.get_line()), scene.dt)
		if errors.messages.is_empty():
			trace.store_line(row())


func tick(call: Dictionary, delta: float) -> void:
	for move: Array in call.moves:
		bodies[move[0]].transform = pose(move[1])
	if call.root_motion != null:
		character.set_root_motion(vector(call.root_motion))
	var intent := character.intent
	intent.movement = Vector2(number(call.movement[0]), number(call.movement[1]))
	intent.yaw = number(call.yaw)
	for button: String in ["jump", "jump_held", "crouch", "drop"]:
		intent.set(button, call[button])
	character.step(delta)


func row() -> String:
	var feet := character.global_position
	var eye := character.get_eye()
	var fields := {
		"feet": [feet.x, feet.y, feet.z],
		"eye": [eye.x, eye.y, eye.z],
		"grounded": character.is_grounded(),
		"height": character.get_current_height(),
	}
	return JSON.stringify(fields, "", false, true)


func make_body(collider: Dictionary) -> CollisionObject3D:
	var body: CollisionObject3D
	if collider.volume != "none":
		body = Area3D.new()
	elif collider.moves:
		body = AnimatableBody3D.new()
		# Godot would put off each move until the next frame.
		body.sync_to_physics = false
	else:
		body = StaticBody3D.new()
	body.name = collider.name
	body.transform = pose(collider.pose)
	body.add_child(make_shape(collider.shape))
	var material := FootworkMaterial.new()
	material.grip = number(collider.grip)
	material.belt = vector(collider.belt)
	material.one_way = collider.one_way
	material.volume = VOLUMES.find(collider.volume)
	body.add_child(material)
	return body


func make_shape(shape: Dictionary) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	match shape.kind:
		"cuboid":
			node.shape = BoxShape3D.new()
			node.shape.size = 2 * vector(shape.half_extents)
		"sphere":
			node.shape = SphereShape3D.new()
			node.shape.radius = number(shape.radius)
		"convex_hull":
			node.shape = ConvexPolygonShape3D.new()
			node.shape.points = points(shape.positions, range(shape.positions.size() / 3))
		"mesh":
			node.shape = ConcavePolygonShape3D.new()
			node.shape.set_faces(points(shape.positions, shape.indices))
		"height_field":
			fit_height_map(node, shape.heights, shape.columns, number(shape.cell))
	return node


## Godot splits a cell along the other diagonal, so the map is laid a quarter turn round.
func fit_height_map(node: CollisionShape3D, heights: Array, columns: int, cell: float) -> void:
	var rows: int = heights.size() / columns
	var data := PackedFloat32Array()
	for column in columns:
		for back in rows:
			data.append(number(heights[(rows - 1 - back) * columns + column]) / cell)
	node.shape = HeightMapShape3D.new()
	node.shape.map_width = rows
	node.shape.map_depth = columns
	node.shape.map_data = data
	node.basis = Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT) * cell
	node.position = Vector3(columns - 1, 0, rows - 1) * cell / 2


func points(flat: Array, indices: Array) -> PackedVector3Array:
	var list := PackedVector3Array()
	for index: int in indices:
		list.append(vector(flat.slice(3 * index, 3 * index + 3)))
	return list


func pose(given: Dictionary) -> Transform3D:
	var axis := vector(given.rotation)
	var turn := Quaternion(axis.x, axis.y, axis.z, number(given.rotation[3]))
	return Transform3D(Basis(turn), vector(given.position))


func vector(parts: Array) -> Vector3:
	return Vector3(number(parts[0]), number(parts[1]), number(parts[2]))


## A number that overflowed is written as null.
func number(value: Variant) -> float:
	return NAN if value == null else value
