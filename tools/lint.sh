#!/usr/bin/env bash
# Lints the given files, or every tracked file. clang-tidy takes its flags from the presets' builds.
set -euo pipefail
cd "$(dirname "$0")/.."

files=("$@")
[ $# -gt 0 ] || mapfile -t files < <(git ls-files)
status=0

# check INCLUDE EXCLUDE COMMAND...: runs the command on the files that the two patterns select.
check() {
    local selected
    mapfile -t selected < <(printf '%s\n' "${files[@]}" | grep -E "$1" | grep -Ev "$2")
    shift 2
    if [ ${#selected[@]} -gt 0 ]; then
        "$@" "${selected[@]}" || status=1
    fi
}

check '\.(c|cpp|h|inc)$' '/generated/' clang-format-19 --dry-run --Werror
check '\.pyi?$' '^$' ruff check --quiet
check '\.pyi?$' '^$' ruff format --check --quiet
check '\.pyi?$' '(^|/)(tests|selftest)/|test_[^/]*$' mypy --no-error-summary
check '\.sh$|^\.ci/run$' '^$' shellcheck
check '\.c$' '/generated/' python3 tools/tidy.py
exit $status
