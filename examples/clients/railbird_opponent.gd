# Godot 4: attach to a Node, and start `railbird serve`.
extends Node

@export var server := "http://127.0.0.1:8000"


func decide(question: Dictionary) -> Dictionary:
	var http := HTTPRequest.new()
	add_child(http)
	var headers := ["Content-Type: application/json"]
	var error := http.request(server + "/v1/decide", headers, HTTPClient.METHOD_POST, JSON.stringify(question))
	var reply: Array = (await http.request_completed) if error == OK else [error, 0, [], PackedByteArray()]
	http.queue_free()
	var text: String = reply[3].get_string_from_utf8()
	if reply[1] != 200:
		push_error("Railbird: %s" % (text if text else "no answer"))
		return {}
	return JSON.parse_string(text)


func _ready() -> void:
	var answer := await decide({
		"bot": "loose_aggressive@skill=0.4", "table": "saloon",
		"small_blind": 1, "big_blind": 2, "button": 0, "seat": 1, "hole": "AhKh",
		"players": [{"name": "Ann", "stack": 200}, {"name": "Cy", "stack": 200}],
		"actions": [{"seat": 0, "action": "raise", "to": 6}],
	})
	if answer:
		print("%s to %d" % [answer.action, answer.to])
