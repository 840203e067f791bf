"""Prints each speed target beside its result.

examples:
  python3 -m bench                          every row of bench/targets.csv
  python3 -m bench armv7 ecdh 'K-*'         the rows that match every word
  python3 -m bench a53,host/gcm_open/64/neoncurve,openssl
                                            any PLATFORM/OPERATION[/SUBJECT[/IMPLEMENTATION]]
  python3 -m bench a53 x25519 --profile     where the time goes
"""

import argparse
import sys

from . import Error, console, targets, units
from .runner import Runner


def _arguments() -> argparse.Namespace:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser("python3 -m bench", None, __doc__, formatter_class=formatter)
    add = parser.add_argument
    add("patterns", nargs="*", metavar="PATTERN")
    add("--profile", action="store_true", help="list costs by function")
    add("--annotate", metavar="FUNCTION", help="list costs by instruction of this function")
    add("-j", "--jobs", type=int, default=1, metavar="N", help="processes that build and model")
    return parser.parse_args()


def _report(args: argparse.Namespace, runner: Runner) -> None:
    named = [key for text in args.patterns if "/" in text for key in console.parse_keys(text)]
    chosen = [] if named else [t for t in targets.load() if t.matches(args.patterns)]
    if not named and not chosen:
        raise Error(f"no row of bench/targets.csv matches {' '.join(args.patterns)}")
    if args.profile or args.annotate:
        console.print_profiles(runner, named or [target.key for target in chosen], args.annotate)
    elif named:
        console.print_figures(runner.measure(named))
    else:
        keys = [key for target in chosen for key in units.needs(target.key, target.unit)]
        console.print_targets(chosen, runner.measure(keys))


def main() -> int:
    args = _arguments()
    runner = Runner(max(args.jobs, 1))
    try:
        _report(args, runner)
    except Error as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    console.print_skipped(runner)
    return 0


if __name__ == "__main__":
    sys.exit(main())
