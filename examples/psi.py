"""Prints the identifiers that two files share, by private set intersection with FourQ.

Both parties run here, and are trusted to follow the protocol (Meadows). Each maps its identifiers
to points and multiplies them by its own secret, then multiplies the other's points by that secret
too. Equal identifiers end as equal points, and the rest look random. The client learns which of its
identifiers the server has, and each learns how many the other holds.
"""

from __future__ import annotations

import argparse
import hashlib
import importlib
import os
import random
import signal
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

import neoncurve

CHUNK = 4096  # Identifiers in one task.
POINT = 32


def read(path: str) -> list[str]:
    """One identifier on each line. Blank lines, repeats and surrounding spaces do not count."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            # An accent may be saved as part of its letter or after it.
            lines = (unicodedata.normalize("NFC", line.strip()) for line in file)
            identifiers = list(dict.fromkeys(filter(None, lines)))
        if not any("\0" in identifier for identifier in identifiers):
            return identifiers
    except OSError as error:
        sys.exit(f"{path}: {error.strerror}")
    except UnicodeDecodeError:
        pass
    sys.exit(f"{path}: this is not text in UTF-8; save it in that encoding")


def blind(secret: bytes, identifiers: Sequence[str]) -> bytes:
    digests = [hashlib.sha256(identifier.encode()).digest() for identifier in identifiers]
    return neoncurve.fourq_mul_batch(secret, digests, input="map")


def chunks(identifiers: Sequence[str]) -> list[Sequence[str]]:
    return [identifiers[i : i + CHUNK] for i in range(0, len(identifiers), CHUNK)]


def points(parts: Iterable[bytes]) -> Iterator[bytes]:
    return (part[i : i + POINT] for part in parts for i in range(0, len(part), POINT))


def intersect(pool: Executor, client: list[str], server: list[str]) -> list[str]:
    total, done = 2 * (len(client) + len(server)), 0

    def spread(work: Callable[[bytes, Any], bytes], key: bytes, parts: list[Any]) -> list[bytes]:
        nonlocal done
        results = []
        for result in pool.map(partial(work, key), parts):
            results.append(result)
            done += len(result) // POINT
            if sys.stderr.isatty():
                end = "\n" if done == total else ""
                print(f"\r{done * 100 // total:3}% of {total:,} products", end=end, file=sys.stderr)
        return results

    # Scalars refuse to pickle, so they go to the workers as bytes.
    a, b = (neoncurve.Group("FourQ").random_scalar().to_bytes() for _ in range(2))
    random.SystemRandom().shuffle(server)  # Their order would tell the client something.
    asked = spread(blind, a, chunks(client))
    answered = spread(neoncurve.fourq_mul_batch, b, asked)
    offered = spread(blind, b, chunks(server))
    held = set(points(spread(neoncurve.fourq_mul_batch, a, offered)))
    # The answers are in the order of the questions.
    return [client[i] for i, point in enumerate(points(answered)) if point in held]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("client", help="a text file with one identifier on each line")
    parser.add_argument("server", help="another")
    parser.add_argument(
        "--dask",
        metavar="SCHEDULER",
        help="run on the Dask cluster at this address, or on a new one with 'local', in place of "
        "threads; its workers see the identifiers and the secrets",
    )
    arguments = parser.parse_args()
    client, server = read(arguments.client), read(arguments.server)
    with ExitStack() as stack:
        pool: Executor
        if arguments.dask:
            try:
                dask = importlib.import_module("distributed")
            except ImportError:
                sys.exit("--dask needs the package distributed")
            if arguments.dask == "local":
                cluster = dask.Client(dashboard_address=None)
            else:
                cluster = dask.Client(arguments.dask)
            pool = stack.enter_context(cluster).get_executor(pure=False)
        else:
            pool = ThreadPoolExecutor(os.cpu_count())
            stack.callback(pool.shutdown, cancel_futures=True)  # So that Ctrl-C waits for no more.
        shared = intersect(pool, client, server)
    if hasattr(signal, "SIGPIPE"):  # A reader such as head may stop early.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.stdout.buffer.writelines(f"{identifier}\n".encode() for identifier in shared)


if __name__ == "__main__":
    main()
