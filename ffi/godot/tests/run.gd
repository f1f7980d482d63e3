extends SceneTree
## Runs each `test_` method of the files in `cases`, in a scene of its own. An argument is a word
## that a test's name must have.

const Case := preload("case.gd")
const Errors := preload("errors.gd")

var errors := Errors.new()
var failures := 0
var count := 0


func _initialize() -> void:
	OS.add_logger(errors)
	var wanted := "".join(OS.get_cmdline_user_args())
	for file in DirAccess.get_files_at("res://cases"):
		if file.get_extension() != "gd":
			continue
		var script: GDScript = load("res://cases".path_join(file))
		if not script.can_instantiate():
			failures += 1
			continue
		for method in script.get_script_method_list():
			if method.name.begins_with("test_") and (wanted.is_empty() or wanted in method.name):
				await run(script, method.name)
	OS.remove_logger(errors)
	print("%d of %d passed" % [count - failures, count])
	quit(1 if failures > 0 or count == 0 else 0)


func run(script: GDScript, test: String) -> void:
	var case: Case = script.new()
	errors.messages.clear()
	case.errors = errors
	case.name = "Case"
	root.add_child(case)
	await process_frame
	await case.call(test)
	case.queue_free()
	await process_frame
	await process_frame
	count += 1
	if not errors.messages.is_empty():
		failures += 1
		printerr("FAILED %s: %s" % [test, errors.messages[0]])
