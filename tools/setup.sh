#!/usr/bin/env bash
# Installs what a job needs: tools/setup.sh [build|test|lint|full|bench]; the default is test.
#
# System packages are installed only as root on Debian or Ubuntu. Elsewhere this names what is
# missing and succeeds, so that the job can run what it can. Python tools go into build/venv.
set -euo pipefail
cd "$(dirname "$0")/.."

job=${1:-test}
packages=(gcc libc6-dev make cmake)
if [ "$job" != build ]; then
    packages+=(g++ git ninja-build pkg-config python3 python3-dev python3-venv
        gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
        qemu-user qemu-system-arm bindgen valgrind openssl libssl-dev libsodium-dev curl abigail-tools shellcheck
        groff-base zsh fish ccache
        clang-19 clang-format-19 clang-tidy-19 libclang-rt-19-dev lld-19 llvm-19)
    # The crate needs Rust 1.85, which is newer than Debian 12's default.
    command -v cargo >/dev/null || packages+=(cargo-web rustc-web rust-web-clippy rustfmt-web)
fi
case $job in
build | test | bench) ;;
full) packages+=(libc6-dev-s390x-cross libgcc-12-dev-s390x-cross
    gcc-mingw-w64-x86-64-win32 wine wine64 doxygen dpkg-dev perl) ;;
lint) packages+=(libbearssl-dev libgf2x-dev libipsec-mb-dev) ;; # clang-tidy reads their headers.
*)
    echo "setup: unknown job '$job'; choose build, test, lint, full or bench" >&2
    exit 2
    ;;
esac

is_installed() {
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

install_packages() {
    local package missing=() available=()
    if ! command -v apt-get >/dev/null; then
        echo "setup: not Debian or Ubuntu; this job uses the equivalents of: ${packages[*]}"
        return
    fi
    for package in "${packages[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        echo "setup: what needs these is skipped; to install them, run:"
        echo "    sudo apt-get install ${missing[*]}"
        return
    fi
    apt-get update -qq
    for package in "${missing[@]}"; do
        if apt-cache show "$package" >/dev/null 2>&1; then
            available+=("$package")
        else
            echo "setup: this release has no package $package"
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${available[@]}"
}

# The copy of a requirements file in the environment records that it has been installed.
install_python_tools() {
    local copy=build/venv/${1//\//-}
    cmp -s "$1" "$copy" && return
    if { [ -x build/venv/bin/pip ] || python3 -m venv build/venv; } &&
        build/venv/bin/pip install --quiet --disable-pip-version-check -r "$1"; then
        cp "$1" "$copy"
    else
        echo "setup: could not install $1; it needs Python 3.11 or later with venv"
    fi
}

# Rust's standard library for AArch64, a checker of workflow files, and current Valgrind and Node.
install_conda_tools() {
    local wanted=(rust=1.94 rust-std-aarch64-unknown-linux-gnu actionlint valgrind nodejs)
    [ ! -x build/conda/bin/valgrind ] || return 0
    if command -v micromamba >/dev/null; then
        micromamba create -q -y -p "$PWD/build/conda" -c conda-forge "${wanted[@]}"
    else
        echo "setup: without micromamba, what needs these is skipped: ${wanted[*]}"
    fi
}

# install_python NAME PACKAGE: another Python that the package is tested on.
install_python() {
    if [ ! -x "build/python-$1/bin/python" ] && command -v micromamba >/dev/null; then
        micromamba create -q -y -p "$PWD/build/python-$1" -c conda-forge "$2"
    fi
}

install_packages
[ "$job" = build ] || install_python_tools tools/requirements.txt
if [ "$job" = bench ] || [ "$job" = lint ]; then # mypy reads the types of what the charts import.
    install_python_tools bench/requirements.txt
fi
if [ "$job" = full ]; then
    install_python_tools tools/requirements-full.txt
    install_conda_tools
    install_python oldest python=3.9
    install_python free-threaded python-freethreading
fi
