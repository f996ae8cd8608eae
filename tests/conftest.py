import os

import pytest

pytest.register_assert_rewrite("support")


@pytest.fixture(autouse=True, scope="session")
def private_temporary_folder(tmp_path_factory):
    """Of nsys sessions that run at once and share one, some lose every event (2024.3, 2026.1)."""
    os.environ["TMPDIR"] = str(tmp_path_factory.mktemp("tmp"))


def pytest_sessionfinish(session, exitstatus):
    """Tells CTest that a file was skipped as a whole."""
    counts = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if exitstatus == 0 and counts.get("skipped") and not counts.get("passed"):
        session.exitstatus = 77
