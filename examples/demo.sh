#!/usr/bin/env bash
# A tour of the command, in a temporary directory: examples/demo.sh [PATH_TO_NEONCURVE]
set -euo pipefail

program=$(command -v "${1:-neoncurve}")
PATH=$(cd "$(dirname "$program")" && pwd):$PATH
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
cd "$directory"

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

for name in alice bob; do
    show neoncurve keygen --curve sect283k1 -o $name.pem
    show neoncurve pubkey --key $name.pem -o $name.pub
done
show neoncurve inspect alice.pub

show neoncurve derive --key alice.pem --pub bob.pub -o alice.secret
show neoncurve derive --key bob.pem --pub alice.pub -o bob.secret
cmp alice.secret bob.secret
echo "Both sides have $(cat alice.secret)"

echo "A message worth signing" >message.txt
show neoncurve sign --key alice.pem -o message.sig message.txt
show neoncurve verify --pub alice.pub --sig message.sig message.txt

show neoncurve speed K-283
show neoncurve speed X25519
show neoncurve speed FourQ
