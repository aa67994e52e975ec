"""The tests run where python/ci has put them: beside `examples`, `python.md` and `schema.json`."""

import os

# The module reads the locale once, and the tests expect English where no language is named.
os.environ["LANGUAGE"] = os.environ["LC_ALL"] = "C"
