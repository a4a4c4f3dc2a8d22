import gc
import signal

import pytest

# These hold assertions, so pytest should explain their failures too.
pytest.register_assert_rewrite("support", "reference")

# A shell starts a background job with Ctrl-C ignored, which the tests' own children would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Or each full garbage collection would go through every test and library again."""
    gc.freeze()


@pytest.fixture(scope="session")
def chromium():
    """One for all tests, as it takes seconds to start."""
    from chromium import open_chromium

    with open_chromium() as chrome:
        yield chrome
