from railbird import compare, win_rate

result = compare("gen3", "flock", hands=200, seed=1, workers=1)
print(result.verdict, result.difference, result.breakdown["street"])
print(win_rate("gen3", hands=120, field="gen3s", workers=1))
