"""What users read first: each family beside its best peer, where we lose, and the model's error."""

from collections import defaultdict

from .. import rivals, targets, units
from ..keys import OURS, Key, Results
from ..platforms import calibration
from ..rivals import HOST, Rival
from . import markdown as md

WORK = [
    ("x25519", "-"),
    ("fourq_mul", "-"),
    ("ecdh", "K-283"),
    ("gcm_seal", "64"),
    ("gcm_seal", "1400"),
    ("gcm_seal", "16384"),
]
PROCESSORS = ["a53-plain", "a72-plain", "a76", "a53", "armv7", HOST]
WITHOUT_AES = [Key(platform, "gcm_seal", "16384") for platform in ("a53-plain", "a72-plain")]
PROVIDED = [
    Key(platform, *work)
    for platform in ("a53-plain", HOST)
    for work in (("x25519",), ("gcm_seal", "1400"), ("gcm_seal", "16384"), ("ecdh", "K-283"))
] + [Key(HOST, operation, "K-283") for operation in ("sign", "verify")]
_MODEL_STANDS_FOR = {
    "cortex-a53": "Raspberry Pi 3, which has no AES or PMULL instructions; others with them",
    "cortex-a72": "Raspberry Pi 4, which has none either",
    "cortex-a76": "Raspberry Pi 5, Graviton 2",
    "cortex-a55": "A phone's little core",
    "neoverse-v1": "Graviton 3; rough, as no curve arithmetic checks it",
    "cortex-a9": "32-bit boards with NEON; the worst errors are on scalar code",
}


def chacha(key: Key) -> Key:
    return Key(key.platform, "chacha_seal", key.subject, "openssl")


def needed() -> list[Key]:
    provided = [key.by(name) for key in PROVIDED for name in ("openssl", "provider", OURS)]
    return [*provided, *map(chacha, WITHOUT_AES)]


def _cost(key: Key, results: Results) -> float | None:
    return units.cost(results[key]) if key in results else None


def _heading(platform: str) -> str:
    key = Key(platform, "")
    return f"{md.processor(key)}, {md.basis(key)}"


def ratios(results: Results) -> str:
    """The README's table: our speed as a multiple of the best peer's, and its name."""
    platforms = [platform for platform in PROCESSORS if platform != "a72-plain"]

    def cell(key: Key) -> str:
        rival = rivals.best(key, results)
        return f"{md.speed(rival)} {md.name(rival)}" if rival else "no peer"

    rows = ([md.work(Key("", *w)), *(cell(Key(p, *w)) for p in platforms)] for w in WORK)
    return md.table(["Work", *map(_heading, platforms)], rows)


def figures(results: Results) -> str:
    """Our cost above the best peer's."""

    def cell(key: Key) -> str:
        ours, rival = md.figure(key, _cost(key, results)), rivals.best(key, results)
        if not rival:
            return ours
        if not rival.steady:
            return f"{ours}<br>{md.name(rival)}: unsteady"
        ours = f"**{ours}**" if rival.is_ahead else ours
        return f"{ours}<br>{'≈ ' * rival.is_level}{md.name(rival)} {md.figure(key, rival.cost)}"

    rows = []
    for work in WORK:
        keys = [Key(platform, *work) for platform in PROCESSORS]
        rows.append([f"{md.work(keys[0])}<br>{md.unit(keys[0])}; {md.unit(keys[-1])}"])
        rows[-1] += map(cell, keys)
    return md.table(["Work", *(f"{_heading(platform)}:" for platform in PROCESSORS)], rows)


def _span(found: list[Rival]) -> str:
    low, high = (md.times(pick(rival.ratio for rival in found)) for pick in (min, max))
    return low if low == high else f"{low} to {high}"


def losses(results: Results) -> str:
    """One row for each family and processor, from every comparison that the benchmark makes."""
    rows = []
    for keys in rivals.COMPARISONS.values():
        lost: dict[str, dict[Key, Rival]] = defaultdict(dict)
        for key in keys:
            if rival := next((r for r in rivals.of(key, results) if r.is_ahead), None):
                lost[key.platform][key] = rival
        for platform, cases in lost.items():
            subjects: dict[str, list[str]] = defaultdict(list)
            for key in cases:
                subjects[md.work(key._replace(subject="-"))].append(md.subject(key))
            what = (w if s == ["-"] else f"{w}, {md.series(s)}" for w, s in subjects.items())
            found = list(cases.values())
            speed = "≈" * all(rival.is_level for rival in found) + _span(found)
            names = (md.name(r) + " (another curve)" * (not r.same_work) for r in found)
            rows.append(["; ".join(what), _heading(platform), md.series(names), speed])
    header = ["Work", "Processor", "Faster", "Our speed:"]
    return md.table(header, rows) if rows else "No peer came out faster."


def advice(results: Results, with_figures: bool = True) -> str:
    """ChaCha20-Poly1305 against the fastest AES-GCM, ours or another's."""
    margins = {}
    for key in WITHOUT_AES:
        if (ours := _cost(key, results)) and (other := _cost(chacha(key), results)):
            fastest = min([ours, *(rival.cost for rival in rivals.of(key, results))])
            margins[md.processor(key)] = fastest / other
    if not margins or min(margins.values()) <= 1:
        return ""
    least = min(margins.values())
    how = "over twice as fast as" if least > 2 else "faster than"
    each = md.series(f"{md.times(margin)} on a {name}" for name, margin in margins.items())
    return md.prose(
        f"**On a Raspberry Pi 3 or 4, use ChaCha20-Poly1305 if you may choose.** OpenSSL's is "
        f"{how} any AES-GCM there, ours included"
        + (f": on 16 KiB, modelled, {each}." if with_figures else " (modelled).")
    )


def provider(results: Results) -> str:
    rows = []
    for key in PROVIDED:
        costs = [_cost(key.by(name), results) for name in ("openssl", "provider", OURS)]
        stock = rivals.between(key.by("provider"), key.by("openssl"), results)
        cells = [md.work(key), _heading(key.platform), md.unit(key)]
        rows.append([*cells, *(md.figure(key, cost) for cost in costs), md.speed(stock)])
    header = ["Work", "Processor", "Unit", "Without:", "With:", "Direct call:", "Speed with it:"]
    return md.table(header, rows)


def model_error() -> str:
    rows = []
    for core, stands_for in _MODEL_STANDS_FOR.items():
        errors = calibration()[core]
        span = f"{min(errors):+}% to {max(errors):+}%".replace("+0", "0")
        rows.append([core.title(), stands_for, str(len(errors)), span])
    return md.table(["Core", "Stands for", "Programs:", "Error:"], rows)


def goals(results: Results, skipped: dict[Key, str]) -> str:
    verdicts = [target.verdict(results, skipped) for target in targets.load()]
    met, missed = verdicts.count("met"), verdicts.count("MISSED")
    text = f"Of our own {len(verdicts)} [targets](../bench/targets.md), {met} are met"
    text += f" and **{missed} missed**"
    rest = len(verdicts) - met - missed
    return text + (f"; {rest} could not be measured." if rest else ".")
