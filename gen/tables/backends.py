"""What the manifest says of the back ends, for C."""

from gen import manifest
from gen.ctable import c_file


def _on(architecture: str) -> str:
    return "1" if architecture == "any" else f"NCV_ARCH_{architecture.upper()}"


def _by_architecture(rows: list[manifest.Backend], with_optional: bool) -> str:
    def bits(row: manifest.Backend) -> str:
        features = row.needs + (row.may_use if with_optional else [])
        return " | ".join(f"NCV_CPU_{feature}" for feature in features) or "0"

    *others, last = rows
    return "".join(f"{_on(row.architecture)} ? {bits(row)} : " for row in others) + bits(last)


def _definitions(name: str) -> str:
    rows, macro = [row for row in manifest.backends() if row.name == name], name.upper()
    return (
        f"#ifndef NCV_HAVE_{macro}\n"
        f"#define NCV_HAVE_{macro} ({' || '.join(_on(row.architecture) for row in rows)})\n"
        "#endif\n"
        f"#define NCV_{macro}_NEEDS ({_by_architecture(rows, with_optional=False)})\n"
        f"#define NCV_{macro}_USES ({_by_architecture(rows, with_optional=True)})"
    )


def header() -> str:
    names = dict.fromkeys(row.name for row in manifest.backends())
    each = " ".join(f"X({name}, {name.upper()}, argument)" for name in names)
    return c_file(
        __name__,
        "The back ends of src/backends.txt, slowest first. base/config.h explains NCV_HAVE_.",
        *map(_definitions, names),
        f"#define NCV_EACH_BACKEND(X, argument) {each}",
    )


def implementations(kind: str, name: str, module: str, file: str, **hints: str) -> str:
    """The list of name_portable, name_neon and so on, which `file` defines for each back end, and
    its chooser, name_ops(). A back end that is named in `hints` also needs that feature."""
    pairs = manifest.compiled_for(module, file)
    declared = ", ".join(dict.fromkeys(f"{name}_{backend}" for backend, _ in pairs))
    entries = ""
    for backend, architecture in pairs:
        macro = backend.upper()
        only = "" if architecture == "any" else f" && {_on(architecture)}"
        hint = f" | NCV_CPU_{hints[backend]}" if backend in hints else ""
        entry = f'    {{"{backend}", NCV_{macro}_NEEDS{hint}, &{name}_{backend}}},\n'
        entries += f"#if NCV_HAVE_{macro}{only}\n{entry}#endif\n"
    return (
        f"extern const {kind} {declared};\n"
        f"static const ncv_entry {name}_entries[] = {{\n{entries}}};\n"
        f"NCV_LIST({name}_ops, {kind}, {name}_entries)\n"
    )


FILES = {"backends.h": header}
