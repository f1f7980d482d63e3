extends "../case.gd"

const SAMPLE := "res://../../../tests/samples/godot.tscn"


## Godot passes over a property that is gone without a word, so each is asked for.
func test_a_released_scene_opens_whole() -> void:
	var scene: PackedScene = load(ProjectSettings.globalize_path(SAMPLE).simplify_path())
	var state := scene.get_state()
	var top := scene.instantiate()
	var count := 0
	for index in state.get_node_count():
		var node := top.get_node(state.get_node_path(index))
		for property in state.get_node_property_count(index):
			var key := state.get_node_property_name(index, property)
			var stored: Variant = state.get_node_property_value(index, property)
			if stored is NodePath or stored is Array:
				expect(
					node.get(key) == top if stored is NodePath else node.get(key).size() == 1, key
				)
			else:
				expect(node.get(key) == stored, key)
			count += 1
	expect(count > 100)
	var mode: FootworkCameraMode = top.get_node("Camera").modes[0]
	expect(mode.preset == 1 and mode.name == "own_name" and mode.field_of_view == 0.25)
	expect(mode.offset == Vector3(1, 0, 2) and mode.damping == 3)
	var knee: FootworkIkJoint = top.get_node("IkFeet").knee
	expect(knee.limit == 1 and knee.cone_angle == 1.25 and knee.hinge_axis == Vector3.UP)
	expect(knee.hinge_min == 0.25 and knee.hinge_max == 2.75 and knee.aim_share == 1.25)
	top.free()
