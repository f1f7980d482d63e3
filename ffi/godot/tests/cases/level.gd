extends "../case.gd"


func rest_height(at := Vector3(0, 4, 0)) -> float:
	var character := add_character(at)
	await ticks(60)
	var height := character.position.y
	character.free()
	return height


func test_every_shape_is_stood_on() -> void:
	var hull := ConvexPolygonShape3D.new()
	hull.points = BoxMesh.new().get_faces()
	var tops := {
		box(Vector3.ONE): 0.5,
		SphereShape3D.new(): 0.5,
		CapsuleShape3D.new(): 1.0,
		CylinderShape3D.new(): 1.0,
		hull: 0.5,
		PlaneMesh.new().create_convex_shape(): 0.0,
		BoxMesh.new().create_trimesh_shape(): 0.5,
		WorldBoundaryShape3D.new(): 0.0,
	}
	for shape: Shape3D in tops:
		var body := add(StaticBody3D.new(), shape, Vector3.UP)
		body.scale = Vector3.ONE * 2
		near(await rest_height(), 1 + 2 * tops[shape])
		body.free()


func test_a_height_map_is_where_godot_has_it() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 4
	map.map_depth = 3
	map.map_data = [0, 0.3, 0, 0, 0.3, 0, 0.2, 0, 0, 0.1, 0, NAN]
	add(StaticBody3D.new(), map, Vector3.ZERO).scale = Vector3.ONE * 8
	var spots: Array[Vector3] = [Vector3(-10, 4, -5), Vector3(-5, 4, -2), Vector3(2, 4, 2)]
	for spot in spots:
		var height: float = await rest_height(spot)
		var ray := PhysicsRayQueryParameters3D.create(spot, spot + Vector3.DOWN * 9)
		near(height, get_world_3d().direct_space_state.intersect_ray(ray).position.y, 0.04)
	expect(await rest_height(Vector3(10, 4, 6)) < -1, "falling through the hole")


func test_edits_are_followed() -> void:
	add_floor()
	var character := add_character(Vector3(0, 2, 0))
	var block := add(StaticBody3D.new(), box(Vector3(4, 4, 4)), Vector3.ZERO)
	var shape: CollisionShape3D = block.get_child(0)
	var edits: Array[Callable] = [
		func() -> void: shape.shape.size.y = 3,
		func() -> void: shape.shape = box(Vector3(4, 2, 4)),
		func() -> void: shape.position.y = -0.5,
		func() -> void: shape.disabled = true,
	]
	for step in edits.size():
		edits[step].call()
		await ticks(40)
		near(character.position.y, 1.5 - 0.5 * step)
	shape.disabled = false
	for away: Array in [["collision_layer", 2, 1], ["process_mode", PROCESS_MODE_DISABLED, 0]]:
		character.position.y = 1
		await ticks(40)
		near(character.position.y, 0.5)
		block.set(away[0], away[1])
		await ticks(40)
		near(character.position.y, 0)
		block.set(away[0], away[2])
	character.position.y = 1
	await ticks(40)
	block.queue_free()
	await ticks(40)
	near(character.position.y, 0)


func test_what_is_touched_is_followed_at_once_in_a_large_level() -> void:
	var brick := box(Vector3.ONE)
	for at in 3000:
		add(StaticBody3D.new(), brick, Vector3(at, -9, 9))
	var ground := add_floor()
	var character := add_character()
	await ticks(3)
	ground.collision_layer = 0
	await ticks(2)
	expect(not character.is_grounded())


func test_a_grid_map_and_its_edits() -> void:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	var half := Transform3D.IDENTITY.translated(Vector3(0, 0.5, 0))
	grid.mesh_library.set_item_shapes(0, [box(Vector3(2, 1, 2)), half])
	grid.set_cell_item(Vector3i(3, 0, 0), 0)
	var upside_down := grid.get_orthogonal_index_from_basis(Basis(Vector3.RIGHT, PI))
	grid.set_cell_item(Vector3i(3, -1, 0), 0, upside_down)
	grid.position.y = 1
	add_child(grid)
	var character := add_character(Vector3(7, 4, 1))
	await ticks(40)
	near(character.position.y, 3)
	grid.set_cell_item(Vector3i(3, 0, 0), GridMap.INVALID_CELL_ITEM)
	await ticks(60)
	near(character.position.y, 0)
	expect(character.get_ground().collider == grid)


func test_csg_and_its_edits() -> void:
	add_floor()
	var block := CSGBox3D.new()
	block.size = Vector3(6, 4, 6)
	block.use_collision = true
	add_child(block)
	var character := add_character(Vector3(0, 3, 0))
	await ticks(40)
	near(character.position.y, 2)
	var pit := CSGBox3D.new()
	pit.size = Vector3(2, 2, 2)
	pit.position.y = 2
	pit.operation = CSGShape3D.OPERATION_SUBTRACTION
	block.add_child(pit)
	await ticks(40)
	near(character.position.y, 1)
	block.use_collision = false
	await ticks(40)
	near(character.position.y, 0)


func test_a_mesh_body_holds_characters_and_rigid_bodies() -> void:
	var level := FootworkMeshBody.new()
	var slab := MeshInstance3D.new()
	slab.mesh = BoxMesh.new()
	slab.mesh.size = Vector3(0.01, 0.00125, 0.01)
	slab.scale = Vector3.ONE * 1000
	level.add_child(slab)
	add_child(level)
	var ball := add(RigidBody3D.new(), SphereShape3D.new(), Vector3(3, 2, 0))
	near(await rest_height(), 0.625, 0.002)
	near(ball.position.y, 1.125, 0.05)


func test_platforms_carry() -> void:
	for kind in 3:
		var deck: StaticBody3D = StaticBody3D.new() if kind == 0 else AnimatableBody3D.new()
		deck.set("sync_to_physics", kind == 1)
		add(deck, box(Vector3(4, 1, 4)), Vector3(0, -0.5, 10 * kind))
		var character := add_character(Vector3(1, 0, 10 * kind))
		await ticks(2)
		drive(deck, Vector3(6, 2, 0))
		await ticks(60)
		near(character.get_velocity(), Vector3(6, 2, 0), 0.05)
		# A tween runs after the nodes, so the character is a tick behind it.
		near(character.position - deck.position, Vector3(1, 0.5, 0), 0.11)


func test_a_refreshed_platform_does_not_carry() -> void:
	add_floor()
	var deck := add(StaticBody3D.new(), box(Vector3(2, 2, 2)), Vector3.ZERO)
	var character := add_character(Vector3.UP)
	await ticks(3)
	deck.position.x = 20
	Footwork.refresh(deck)
	await ticks(40)
	near(character.position, Vector3.ZERO)


func test_a_conveyor_and_water() -> void:
	var ground := add_floor()
	ground.rotation.y = 1
	ground.constant_linear_velocity = Vector3(3, 0, 0)
	var pool := add(Area3D.new(), box(Vector3(4, 8, 4)), Vector3(6, 0, 0))
	var character := add_character()
	character.swim_speed = 3
	await ticks(60)
	near(character.position, Vector3(3, 0, 0), 0.1)
	var water := FootworkMaterial.new()
	water.volume = 1
	pool.add_child(water)
	await ticks(60)
	expect(character.get_mode() == FootworkCharacter.MODE_SWIM)


func test_each_world_has_its_own_level() -> void:
	add_floor()
	var apart := SubViewport.new()
	apart.own_world_3d = true
	add_child(apart)
	var stranger := FootworkCharacter.new()
	apart.add_child(stranger)
	var local := add_character()
	await ticks(30)
	expect(local.is_grounded() and stranger.position.y < -1)
