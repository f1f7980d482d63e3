extends Node3D
## What the tests share. A test fails if any error is left at its end.

const Errors := preload("errors.gd")

var errors: Errors


func expect(holds: bool, what: String = "an expectation") -> void:
	if not holds:
		push_error("%s does not hold" % what)


func near(got: Variant, wanted: Variant, within: float = 0.02) -> void:
	var miss: float = (got - wanted).length() if got is Vector3 else absf(got - wanted)
	if not miss <= within:
		push_error("got %s, not %s" % [got, wanted])


## That there has been just one error, with these words.
func expect_error(words: String) -> void:
	var reported := errors.messages.duplicate()
	errors.messages.clear()
	expect(reported.size() == 1 and words in reported[0], "'%s' in %s" % [words, reported])


## Returns after the characters have stepped so many times.
func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame
		await get_tree().process_frame


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func add(body: CollisionObject3D, shape: Shape3D, at: Vector3, parent: Node = self) -> Node3D:
	var node := CollisionShape3D.new()
	node.shape = shape
	body.add_child(node)
	body.position = at
	parent.add_child(body)
	return body


func add_floor() -> StaticBody3D:
	return add(StaticBody3D.new(), box(Vector3(100, 1, 100)), Vector3(0, -0.5, 0))


func add_character(at := Vector3.ZERO, character := FootworkCharacter.new()) -> FootworkCharacter:
	character.position = at
	add_child(character)
	return character


## Moves a node in each physics tick, as a game's script would.
func drive(node: Node3D, velocity: Vector3, spin: float = 0) -> void:
	var tween := node.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_parallel()
	tween.tween_property(node, "position", node.position + velocity * 100, 100)
	if spin != 0:
		tween.tween_property(node, "rotation:y", spin * 100, 100)
