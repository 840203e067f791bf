#!/usr/bin/env bash
# Writes each language's reference as HTML: tools/reference.sh [DIRECTORY]; the default is
# build/reference. It needs doxygen, cargo and the Python package pdoc.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
out=${1:-$root/build/reference}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$root"

# The filter makes each header's opening comment its description.
doxygen - <<EOF
PROJECT_NAME = neoncurve
INPUT = include/neoncurve
INPUT_FILTER = "sed -e '1s|^/[*]|/** @file\\\\n *|'"
OUTPUT_DIRECTORY = "$out"
HTML_OUTPUT = c
GENERATE_LATEX = NO
HAVE_DOT = NO
OPTIMIZE_OUTPUT_FOR_C = YES
EXTRACT_ALL = YES
JAVADOC_AUTOBRIEF = YES
SORT_MEMBER_DOCS = NO
FULL_PATH_NAMES = NO
MACRO_EXPANSION = YES
EXPAND_ONLY_PREDEF = YES
PREDEFINED = NCV_API= NCV_MUST_CHECK= NCV_BEGIN_DECLS= NCV_END_DECLS=
WARN_IF_INCOMPLETE_DOC = NO
QUIET = YES
EOF

# pdoc imports the package, so it is built first.
package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
python3 -m pip install --quiet --target "$package" --config-settings build-dir=build/python .
PYTHONPATH=$package python3 -m pdoc --no-show-source --output-directory "$out/python" neoncurve

cargo doc --quiet --no-deps --target-dir build/cargo
rm -rf "$out/rust"
cp -r build/cargo/doc "$out/rust"

printf '%s\n' "$out/c/files.html" "$out/python/neoncurve.html" "$out/rust/neoncurve/index.html"
