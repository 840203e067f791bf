"""Writes the seeded vectors of one module: write_model.py tests/MODULE/model.py DIRECTORY

That file defines FILES, which maps a file name to a function of a random.Random. The function
yields (section, record) pairs, where a record maps keys to bytes or to a bool.
"""

import random
import runpy
import sys
from pathlib import Path


def render(records):
    for section, record in records:
        yield f"[{section}]\n"
        for key, value in record.items():
            data = bytes([value]) if isinstance(value, bool) else value
            yield f"{key} = {data.hex()}\n"
        yield "\n"


def main(model, directory):
    directory.mkdir(parents=True, exist_ok=True)
    for name, records in runpy.run_path(model)["FILES"].items():
        (directory / name).write_text("".join(render(records(random.Random(name)))))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
