from railbird import sweep

study = sweep("chump", ["play_width"], vs=["flock"], stack=10, trials=4, hands=48, workers=1)
print(study.winner, study.confirmation.difference)
