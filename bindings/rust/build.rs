//! Compiles the C library from the manifest that CMake reads; src/backends.txt gives its syntax.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// In the manifest: a file that is compiled once, for no back end.
const COMMON: &str = "-";

fn manifest(path: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split_whitespace().map(String::from).collect::<Vec<_>>())
        .filter(|words| words.first().is_some_and(|word| word != "needs"))
        .collect()
}

fn target(key: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default()
}

/// Asks the compiler, so that the answer is the one that the sources will see.
fn architecture(base: &cc::Build, out: &Path) -> &'static str {
    let probe = out.join("architecture.c");
    let text = "#include \"base/config.h\"\nis NCV_ARCH_X86_64 NCV_ARCH_AARCH64 NCV_ARCH_ARMV7\n";
    fs::write(&probe, text).expect("OUT_DIR is writable");
    let expanded = base.clone().file(probe).expand();
    let expanded = String::from_utf8_lossy(&expanded);
    let words: Vec<_> = expanded.split_whitespace().collect();
    match words[..] {
        [.., "is", "1", "0", "0"] => "x86_64",
        [.., "is", "0", "1", "0"] => "aarch64",
        [.., "is", "0", "0", "1"] => "armv7",
        [.., "is", "0", "0", "0"] => "other",
        _ => panic!("the C preprocessor gave no architecture: {expanded}"),
    }
}

/// The settings of cmake/Library.cmake. They hold in debug builds too: the constant-time checks
/// and the depths to which the stack is wiped are those of optimised code.
fn settings(out: &Path) -> (cc::Build, &'static str) {
    let mut build = cc::Build::new();
    if build.get_compiler().is_like_msvc() {
        build.compiler("clang"); // Microsoft's compiler cannot build the library.
    }
    build.includes(["include", "src"]).std("c11").opt_level(3).debug(false).warnings(false);
    build.force_frame_pointer(false).flag("-fvisibility=hidden");
    if target("OS") == "none" {
        build.flag("-ffreestanding");
    }
    let arch = architecture(&build, out);
    let elf = target("VENDOR") != "apple" && target("OS") != "windows";
    if arch == "aarch64" {
        build.flag("-mbranch-protection=standard");
    }
    if arch == "aarch64" && elf {
        build.flag("-ffixed-x18");
    } else if arch == "x86_64" && elf {
        build.flag("-fcf-protection=full");
    } else if arch == "x86_64" && target("OS") == "windows" && build.get_compiler().is_like_gnu() {
        build.flag("-Wa,-muse-unaligned-vector-move");
        build.flag("-fno-asynchronous-unwind-tables").flag("-fno-unwind-tables");
    }
    (build, arch)
}

/// The files of every module that are for this architecture, by back end.
fn sources(arch: &str) -> BTreeMap<String, Vec<PathBuf>> {
    let mut manifests: Vec<_> = fs::read_dir("src")
        .expect("the crate has its C sources")
        .map(|module| module.expect("src is readable").path().join("sources.txt"))
        .filter(|path| path.is_file())
        .collect();
    manifests.sort();
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for line in manifests.iter().flat_map(|path| manifest(path)) {
        if line.get(1).is_none_or(|only| only == "any" || only == arch) {
            for backend in line.get(2).map_or(COMMON, String::as_str).split(',') {
                files.entry(backend.to_owned()).or_default().push(Path::new("src").join(&line[0]));
            }
        }
    }
    files
}

fn main() {
    println!("cargo::rerun-if-changed=include");
    println!("cargo::rerun-if-changed=src");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let (mut library, arch) = settings(&out);
    let files = sources(arch);

    let mut objects = Vec::new();
    for line in manifest(Path::new("src/backends.txt")) {
        let backend = &line[0];
        if line[1] == "any" || line[1] == arch {
            let mut build = library.clone();
            build.define("NCV_BACKEND", backend.as_str()).include(format!("src/arch/{backend}"));
            for flag in &line[2..] {
                build.flag(flag);
            }
            build.out_dir(out.join(backend)).files(&files[backend]);
            objects.extend(build.compile_intermediates());
        }
    }
    library.files(&files[COMMON]).objects(objects).compile("neoncurve");
    if target("OS") == "windows" {
        println!("cargo::rustc-link-lib=bcrypt");
    }
}
