# Godot 3: attach to a Node, and start `railbird serve`.
extends Node

export var server := "http://127.0.0.1:8000"


func decide(question: Dictionary):
	var http := HTTPRequest.new()
	add_child(http)
	var headers := ["Content-Type: application/json"]
	var error := http.request(server + "/v1/decide", headers, true, HTTPClient.METHOD_POST, to_json(question))
	var reply := [error, 0, [], PoolByteArray()]
	if error == OK:
		reply = yield(http, "request_completed")
	else:
		yield(get_tree(), "idle_frame")
	http.queue_free()
	var text: String = reply[3].get_string_from_utf8()
	if reply[1] != 200:
		push_error("Railbird: %s" % (text if text else "no answer"))
		return {}
	return parse_json(text)


func _ready() -> void:
	var answer: Dictionary = yield(decide({
		"bot": "loose_aggressive@skill=0.4", "table": "saloon",
		"small_blind": 1, "big_blind": 2, "button": 0, "seat": 1, "hole": "AhKh",
		"players": [{"name": "Ann", "stack": 200}, {"name": "Cy", "stack": 200}],
		"actions": [{"seat": 0, "action": "raise", "to": 6}],
	}), "completed")
	if answer:
		print("%s to %d" % [answer.action, answer.to])
