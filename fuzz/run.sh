#!/usr/bin/env bash
# Builds the libFuzzer targets and runs each: run.sh LIBRARY WORK_DIRECTORY [LIBFUZZER_OPTION]...
#
#   fuzz/run.sh build/host/libneoncurve.a build/fuzz -max_total_time=600
#
# Only the key-file sources are instrumented; the arithmetic comes from LIBRARY. TARGETS narrows the
# run. The corpus stays in the work directory, and so does any input that fails.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
library=$(realpath "$1")
mkdir -p "$2"
cd "$2"
shift 2

compile() {
    "${CLANG:-clang-19}" -std=c11 -O1 -g1 -I"$root/include" -I"$root/src" \
        -fsanitize=address,undefined -fno-sanitize-recover=all "$@"
}

compile -fsanitize=fuzzer-no-link -c "$root"/src/keyfile/*.c
compile -o seeds "$root/fuzz/seeds.c" "$library"
for target in ${TARGETS:-der pem key signature}; do
    compile -fsanitize=fuzzer -o "$target" "$root/fuzz/$target.c" ./*.o "$library"
    mkdir -p "corpus-$target"
    ./seeds "$target" "corpus-$target"
    echo "fuzzing $target"
    "./$target" -max_len=4096 -timeout=60 -verbosity=0 -print_funcs=0 -print_final_stats=1 "$@" "corpus-$target"
done
