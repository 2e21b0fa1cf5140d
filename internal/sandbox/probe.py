"""Report the files that this interpreter needs, so that the sandbox can hold those alone."""

import importlib
import json
import os
import sys

# The modules that a solution may want and that link to a library outside Python.
for name in ("decimal", "math", "random", "resource", "zlib"):
    try:
        importlib.import_module(name)
    except ImportError:
        continue

with open("/proc/self/maps", encoding="utf-8") as maps:
    mapped = {line[line.index("/") :].rstrip("\n") for line in maps if "/" in line}

json.dump(
    {
        "executable": os.path.realpath(sys.executable),
        "stdlib": os.path.realpath(os.path.dirname(os.__file__)),
        "mapped": sorted(mapped),
    },
    sys.stdout,
)
