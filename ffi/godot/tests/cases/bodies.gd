extends "../case.gd"

## Each bone's global position, as the modifiers left it.
var posed: Dictionary = {}


## Each bone is its name, its parent's and its place in that.
func add_skeleton(bones: Array[Array], parent: Node = self) -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	for bone in bones:
		var index := skeleton.add_bone(bone[0])
		skeleton.set_bone_parent(index, skeleton.find_bone(bone[1]))
		skeleton.set_bone_rest(index, Transform3D.IDENTITY.translated(bone[2]))
	skeleton.reset_bone_poses()
	skeleton.skeleton_updated.connect(record.bind(skeleton))
	parent.add_child(skeleton)
	return skeleton


func record(skeleton: Skeleton3D) -> void:
	for bone in skeleton.get_bone_count():
		var pose := skeleton.global_transform * skeleton.get_bone_global_pose(bone)
		posed[skeleton.get_bone_name(bone)] = pose


func add_arm() -> Skeleton3D:
	return add_skeleton(
		[["upper", "", Vector3.ZERO], ["lower", "upper", Vector3.UP], ["hand", "lower", Vector3.UP]]
	)


func marker(at: Vector3) -> Marker3D:
	var node := Marker3D.new()
	node.position = at
	add_child(node)
	return node


func test_a_chain_reaches_bends_to_its_pole_and_keeps_its_limits() -> void:
	var skeleton := add_arm()
	skeleton.transform = Transform3D(Basis(Vector3.UP, 1).scaled(Vector3.ONE * 2), Vector3.RIGHT)
	var chain := FootworkIkChain.new()
	chain.tip_bone = "hand"
	chain.target = marker(Vector3(3, 1, 0))
	chain.pole = marker(Vector3(2, 0, 9))
	skeleton.add_child(chain)
	await ticks(3)
	near(posed.hand.origin, Vector3(3, 1, 0), 0.001)
	expect(chain.is_reached() and posed.lower.origin.z > 1)
	var stiff := FootworkIkJoint.new()
	stiff.limit = 2
	stiff.hinge_max = 0.1
	chain.joints = [null, stiff]
	await ticks(3)
	expect(not chain.is_reached() and posed.hand.origin.distance_to(Vector3.RIGHT) > 3.99)
	chain.target.free()
	await ticks(3)
	near(posed.hand.origin, Vector3(1, 4, 0))
	chain.tip_bone = "paw"
	await ticks(3)
	expect_error('no bone "paw"')


func test_an_aim_turns_at_its_pace() -> void:
	var aim := FootworkIkAim.new()
	aim.tip_bone = "hand"
	aim.max_turn_speed = 1
	aim.target = marker(Vector3(9, 2, 0))
	add_arm().add_child(aim)
	await ticks(30)
	near(posed.hand.basis.z.angle_to(Vector3.BACK), 0.5, 0.06)
	await ticks(90)
	near(posed.hand.basis.z, Vector3.RIGHT)


func test_feet_stand_on_two_stairs() -> void:
	add_floor()
	add(StaticBody3D.new(), box(Vector3(2, 0.4, 2)), Vector3(0.95, 0, 0))
	var bones: Array[Array] = [["pelvis", "", Vector3(0, 0.9, 0)]]
	for side: float in [-0.2, 0.2]:
		bones.append([str("hip", side), "pelvis", Vector3(side, 0, 0)])
		bones.append([str("knee", side), str("hip", side), Vector3(0, -0.41, -0.04)])
		bones.append([str("ankle", side), str("knee", side), Vector3(0, -0.41, 0.04)])
	var feet := FootworkIkFeet.new()
	feet.pelvis_bone = "pelvis"
	feet.ankles = ["ankle-0.2", "ankle0.2"]
	feet.ankle_height = 0.08
	add_skeleton(bones, add_character(Vector3(0, 0.2, 0))).add_child(feet)
	await ticks(90)
	near(posed["ankle-0.2"].origin.y, 0.08)
	near(posed["ankle0.2"].origin.y, 0.28)
	near(feet.get_pelvis_drop(), 0.2, 0.03)


func test_hanoi_is_played_refuses_and_solves() -> void:
	var board := FootworkHanoiBoard.new()
	board.discs = 3
	board.autoplay = false
	board.speed = 20
	board.position.x = 5
	add_child(board)
	var heard: Array[String] = []
	board.refused.connect(heard.append)
	expect(board.peg_at(Vector3(5, 0.1, 3), Vector3.FORWARD) == 1)
	expect(board.hint() == Vector2i(0, 2) and board.play(0, 2))
	expect(not board.play(0, 2) and not board.pick(-1) and heard.size() == 2)
	board.solve()
	await board.solved
	expect(board.is_solved() and board.get_move_count() == 7)
	board.pegs = 2
	await ticks(3)
	expect_error("pegs")
