import signal

import pytest

# These hold assertions, so pytest should explain their failures too.
pytest.register_assert_rewrite("support", "reference")

# A shell starts a background job with Ctrl-C ignored, which the tests' own children would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
