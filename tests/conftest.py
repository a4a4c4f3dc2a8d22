import pytest

# These hold assertions, so pytest should explain their failures too.
pytest.register_assert_rewrite("support", "reference")
