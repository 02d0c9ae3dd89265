from railbird import decide

hand = {
    "small_blind": 1,
    "big_blind": 2,
    "button": 0,
    "players": [{"name": name, "stack": 200} for name in ("Ann", "Bo", "Cy")],
    "actions": [{"seat": 0, "action": "raise", "to": 6}, {"seat": 1, "action": "fold"}],
}
answer = decide({**hand, "bot": "loose_aggressive@skill=0.4", "seed": 1, "seat": 2, "hole": "AhKh"})
print(answer.action, answer.to, answer.reason)

for name in ("granite", "barnacle", "wildfire", "magpie", "kettle", "firecracker"):
    answer = decide({**hand, "bot": f"{name}@skill=0.3", "seat": 2, "hole": "Js8s"})
    print(name, answer.mix)

answer = decide(
    {
        "bot": "sheriff",
        "small_blind": 1,
        "big_blind": 2,
        "button": 0,
        "seat": 2,
        "hole": "AhKh",
        "board": "Kd7s2c",
        "pot": 21,
        "players": [{"stack": 186, "bet": 8}, {"stack": 199, "folded": True}, {"stack": 194}],
    }
)

from railbird import Decider

decider = Decider()
answer = decider.decide({**hand, "table": "saloon", "bot": "kettle", "seat": 2, "hole": "7c2d"})
actions = [*hand["actions"], {"seat": 2, "action": "fold"}]
report = decider.record({**hand, "table": "saloon", "actions": actions})
print(report.hands, [player.name for player in report.players])
