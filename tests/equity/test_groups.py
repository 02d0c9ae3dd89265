import numpy as np
import pytest

from railbird.equity.groups import group_shares, reweighed
from railbird.errors import UsageError


@pytest.mark.parametrize("size", [1, 169, 1326])
def test_groups_are_summed_and_scaled(size):
    numbers = np.random.default_rng(size)
    weights, groups = numbers.random(size, dtype=np.float32), numbers.integers(40, size=size)
    mass = np.bincount(groups, weights, 41)
    assert group_shares(weights, groups, 41) == pytest.approx(mass / mass.sum(), abs=1e-12)
    assert group_shares(0 * weights, groups, 41) == [0] * 41
    factors = numbers.random(40, dtype=np.float32)
    assert np.array_equal(reweighed(weights, groups, factors.tolist()), weights * factors[groups])


@pytest.mark.parametrize("groups", [[0, 2], [0, -1], [0, 2**40], [0], [0, 1, 1]])
def test_a_weight_outside_the_groups_is_refused(groups):
    weights = np.ones(2, dtype=np.float32)
    with pytest.raises(UsageError, match="group"):
        group_shares(weights, np.array(groups), 2)
    with pytest.raises(UsageError, match="group"):
        reweighed(weights, np.array(groups), [1.0, 1.0])
