extends Logger
## Keeps the errors that Godot reports.

var messages: PackedStringArray = []


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type != ERROR_TYPE_WARNING:
		messages.append(code if rationale.is_empty() else rationale)
