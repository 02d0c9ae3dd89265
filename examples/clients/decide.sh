#!/bin/sh
# Start `railbird serve`, then: sh decide.sh [ADDRESS]
curl --silent --show-error --fail-with-body "${1:-http://127.0.0.1:8000}/v1/decide" \
  --header 'content-type: application/json' \
  --data '{
    "bot": "loose_aggressive@skill=0.4", "seed": 1,
    "small_blind": 1, "big_blind": 2, "button": 0, "seat": 2,
    "players": [{"name": "Ann", "stack": 200}, {"name": "Bo", "stack": 200}, {"name": "Cy", "stack": 200}],
    "hole": "AhKh", "board": "",
    "actions": [{"seat": 0, "action": "raise", "to": 6}, {"seat": 1, "action": "fold"}]
  }'
