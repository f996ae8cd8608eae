import pytest

pytest.register_assert_rewrite("support")


def pytest_sessionfinish(session, exitstatus):
    """Tells CTest that a file was skipped as a whole."""
    counts = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if exitstatus == 0 and counts.get("skipped") and not counts.get("passed"):
        session.exitstatus = 77
