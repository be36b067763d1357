"""Makes every run the same."""

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("compare", "oracles")

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
