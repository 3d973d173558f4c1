import pytest

from tests.referee import twins
from tests.search import cases


@pytest.mark.search
@pytest.mark.parametrize("seed", range(cases(2, thoroughly=8)))
def test_a_restart_or_a_harmless_move_changes_no_later_turn_total_question_or_chip(seed):
    twins.run(seed, runs=cases(4, thoroughly=25))
