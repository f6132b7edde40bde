"""Prints what Joust must know of this interpreter, as JSON. Even an old one can run it."""

import json
import platform
import sys

print(
    json.dumps(
        {
            "executable": sys.executable,
            "implementation": platform.python_implementation(),
            "version": platform.python_version(),
            "feature": sys.version_info[:2],
            "build": sys.version,
            "prefixes": [sys.prefix, getattr(sys, "base_prefix", sys.prefix)],
        }
    )
)
