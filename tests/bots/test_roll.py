import random

from railbird.bots.roll import roll


def splitmix(seed, turn):
    bits = (seed * 0xD1342543DE82EF95 + turn * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return ((bits ^ bits >> 31) >> 11) / 2**53


def test_a_roll_is_splitmix_in_every_build():
    assert roll(0, 1) == (0xE220A8397B1DCDAF >> 11) / 2**53  # The generator's first output.
    rng = random.Random(1)
    for _ in range(500):
        seed, turn = rng.getrandbits(62), rng.getrandbits(40)
        assert roll(seed, turn) == splitmix(seed, turn)


def test_any_whole_number_is_a_seed():
    assert all(0 <= roll(seed, 10**30) < 1 for seed in (-1, 2**63, 10**40))
