"""Prints each speed target beside its result.

examples:
  python3 -m bench                          every row of bench/targets.csv
  python3 -m bench lead a53 'gcm_*'         the rows that match every word
  python3 -m bench a53,host/gcm_open/64/neoncurve,openssl
                                            any PLATFORM/OPERATION[/SUBJECT[/IMPLEMENTATION]]
  python3 -m bench a53 x25519 --profile     where the time goes
  python3 -m bench --publish [PATTERN...]   measure everything, or what matches, for the page
"""

import argparse
import os
import sys

from . import Error, console, counts, page, publish, targets
from .page import papers
from .runner import Runner


def _arguments() -> argparse.Namespace:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser("python3 -m bench", None, __doc__, formatter_class=formatter)
    add = parser.add_argument
    add("patterns", nargs="*", metavar="PATTERN")
    add("-j", "--jobs", type=int, metavar="N", help="processes (default: 1, or all to publish)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--profile", action="store_true", help="list costs by function")
    add("--annotate", metavar="FUNCTION", help="list costs by instruction of this function")
    add("--paper", metavar="NAME", help="print the section for bench/papers/NAME.toml")
    add("--publish", action="store_true", help="update bench/results.json and the pages")
    add("--render", action="store_true", help="redraw the pages from bench/results.json")
    add("--counts", action="store_true", help="update bench/counts.json, which CI compares with")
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
        keys = [key for target in chosen for key in target.needs()]
        console.print_targets(chosen, runner.measure(keys), runner.skipped)


def main() -> int:
    args = _arguments()
    processors = len(os.sched_getaffinity(0)) if args.publish or args.counts else 1
    runner = Runner(max(args.jobs or processors, 1))
    try:
        if args.publish:
            publish.measure(runner, args.patterns)
        elif args.render:
            page.write(publish.load())
        elif args.counts:
            counts.refresh(runner)
        elif args.paper:
            paper = papers.load(args.paper)
            print(papers.section(paper, runner.measure(papers.keys_of(paper))))
        else:
            _report(args, runner)
    except Error as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    console.print_problems(runner)
    return 1 if runner.failed else 0


if __name__ == "__main__":
    sys.exit(main())
