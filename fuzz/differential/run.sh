#!/usr/bin/env bash
# Fuzzes the back ends against each other and OpenSSL: run.sh LIBRARY WORK_DIRECTORY [OPTION]...
#
#   fuzz/differential/run.sh build/host/libneoncurve.a build/differential -max_total_time=600
#
# The options are libFuzzer's. A LIBRARY built by Clang with -fsanitize=fuzzer-no-link also guides
# the search. The corpus stays in the work directory, and so does any input that fails.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
library=$(realpath "$1")
mkdir -p "$2/corpus"
cd "$2"
shift 2

"${CLANG:-clang-19}" -std=c11 -O1 -g1 -I"$here/../../include" -I"$here/../../src" \
    -I"$here/../../tests" "$here/../../tests/harness/tiers.c" \
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
    -o differential "$here"/*.c "$library" -lcrypto
./differential -max_len=512 -len_control=0 -verbosity=0 -print_final_stats=1 "$@" corpus
