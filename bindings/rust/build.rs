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

/// Removes the user's C flags from the environment, and returns them. `cc` would put them last,
/// where `-march` or `-O0` would override what the library needs.
fn take_user_flags() -> Vec<String> {
    let triple = env::var("TARGET").expect("Cargo sets TARGET");
    let kind = if env::var("HOST").is_ok_and(|host| host == triple) { "HOST" } else { "TARGET" };
    let names = [
        "CFLAGS".to_owned(),
        format!("{kind}_CFLAGS"),
        format!("CFLAGS_{}", triple.replace(['-', '.'], "_")),
        format!("CFLAGS_{triple}"),
    ];
    let mut flags = Vec::new();
    for name in names {
        println!("cargo::rerun-if-env-changed={name}");
        flags.extend(env::var(&name).unwrap_or_default().split_whitespace().map(String::from));
        // SAFETY: no other thread has started yet.
        unsafe { env::remove_var(name) };
    }
    flags
}

/// The settings for every file. The library is optimised in debug builds too: the constant-time
/// checks and the depths to which the stack is wiped are those of optimised code.
fn settings(out: &Path, manifest: &[Vec<String>]) -> (cc::Build, &'static str) {
    let user_flags = take_user_flags();
    let mut build = cc::Build::new();
    if build.get_compiler().is_like_msvc() {
        build.compiler("clang"); // Microsoft's compiler cannot build the library.
    }
    build.includes(["include", "src"]).std("c11").opt_level(3).debug(false).warnings(false);
    build.force_frame_pointer(false).flag("-fno-short-enums"); // The crate takes enums for words.
    for flag in user_flags.iter().filter(|flag| !matches!(flag.as_str(), "-O0" | "-Og")) {
        build.flag(flag);
    }
    let systems: &[&str] = match (target("OS").as_str(), target("VENDOR").as_str()) {
        ("none", _) => &["any", "elf", "none"],
        ("windows", _) if !build.get_compiler().is_like_clang() => &["any", "mingw"],
        ("windows", _) | (_, "apple") => &["any"],
        _ => &["any", "elf"],
    };
    let arch = architecture(&build, out);
    for line in manifest.iter().filter(|line| line[0] == "flags") {
        if serves(&line[1], arch) && systems.contains(&line[2].as_str()) {
            for flag in &line[3..] {
                match flag.strip_suffix('?') {
                    Some(optional) => build.flag_if_supported(optional),
                    None => build.flag(flag),
                };
            }
        }
    }
    (build, arch)
}

fn serves(listed: &str, arch: &str) -> bool {
    listed == "any" || listed == arch
}

/// The file itself, or one for each part of the kind that it names in braces.
fn expand(file: &str, parts: &[Vec<String>]) -> Vec<String> {
    if !file.contains('{') {
        return vec![file.to_owned()];
    }
    let names = parts.iter().map(|part| file.replace(&format!("{{{}}}", part[0]), &part[1]));
    names.filter(|name| name != file).collect()
}

/// The files of every module that are for this architecture, by back end.
fn sources(arch: &str) -> BTreeMap<String, Vec<PathBuf>> {
    let mut manifests: Vec<_> = fs::read_dir("src")
        .expect("the crate has its C sources")
        .map(|module| module.expect("src is readable").path().join("sources.txt"))
        .filter(|path| path.is_file())
        .collect();
    manifests.sort();
    let parts = manifest(Path::new("src/generated/parts.txt"));
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for line in manifests.iter().flat_map(|path| manifest(path)) {
        if line.get(1).is_none_or(|only| serves(only, arch)) {
            for backend in line.get(2).map_or(COMMON, String::as_str).split(',') {
                let paths = expand(&line[0], &parts).into_iter().map(|f| Path::new("src").join(f));
                files.entry(backend.to_owned()).or_default().extend(paths);
            }
        }
    }
    files
}

fn main() {
    println!("cargo::rerun-if-changed=include");
    println!("cargo::rerun-if-changed=src");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let backends = manifest(Path::new("src/backends.txt"));
    let (mut library, arch) = settings(&out, &backends);
    let files = sources(arch);

    let mut objects = Vec::new();
    for line in backends.iter().filter(|line| line[0] == "backend" && serves(&line[2], arch)) {
        let backend = &line[1];
        let mut build = library.clone();
        build.define("NCV_BACKEND", backend.as_str()).include(format!("src/arch/{backend}"));
        for flag in &line[5..] {
            build.flag(flag);
        }
        build.out_dir(out.join(backend)).files(files.get(backend).into_iter().flatten());
        objects.extend(build.compile_intermediates());
    }
    library.files(&files[COMMON]).objects(objects).compile("neoncurve");
    if target("OS") == "windows" {
        println!("cargo::rustc-link-lib=bcrypt");
    }
}
