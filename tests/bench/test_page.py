"""The pages show the committed figures, and each claim on them follows from the figures."""

import pytest

from bench import page, publish, rivals, targets
from bench.keys import Key
from bench.page import goals, headline, markdown, papers

X25519, GCM = Key("a53", "x25519"), Key("host", "gcm_seal", "64")
X = "\N{MULTIPLICATION SIGN}"


def timed(first, second=None):
    return {"first_ns": first, "second_ns": second or first}


def verdict(key, results, skipped=()):
    return next(t for t in targets.load() if t.key == key).verdict(results, skipped)


def test_pages_show_the_committed_figures():
    for path, text in page.texts(publish.load()).items():
        assert text == path.read_text(encoding="utf-8"), "run 'python3 -m bench --render'"


@pytest.mark.parametrize(
    ("cycles", "ns", "expected"), [(138_000, 100.0, "met"), (138_001, 100.1, "MISSED")]
)
def test_a_target_is_met_at_its_figure_and_no_further(cycles, ns, expected):
    results = {X25519: {"cycles": cycles}, GCM: timed(ns), GCM.by("release"): timed(120)}
    assert (verdict(X25519, results), verdict(GCM, results)) == (expected, expected)


def test_a_row_without_a_figure_is_missed_unless_the_machine_is_why():
    assert verdict(GCM, {}) == "MISSED"
    assert verdict(GCM, {GCM: timed(1)}, [GCM.by("release")]) == "skipped"


def test_a_ratio_is_published_only_if_both_halves_give_it():
    drifting_together = {GCM: timed(77, 154), GCM.by("release"): timed(100, 200)}
    disagreeing = {GCM: timed(77, 81), GCM.by("release"): timed(100, 100)}
    assert (verdict(GCM, drifting_together), verdict(GCM, disagreeing)) == ("met", "unsteady")
    assert "| 1.30 | 1.2 |" in goals.tables(drifting_together, ())
    assert "| 1.30 | 1.2 |" not in goals.tables(disagreeing, ())


@pytest.mark.parametrize(
    ("ours", "s2n", "cell"),
    [
        (100_000, 156_000, f"1.40{X} SLOTHY†"),
        (135_000, 156_000, f"≈1.04{X} SLOTHY†"),
        (145_000, 156_000, f"**≈0.97{X}** SLOTHY†"),
        (200_000, 100_000, f"**0.50{X}** s2n-bignum"),
    ],
)
def test_the_headline_takes_the_best_peer_rerun_or_quoted(ours, s2n, cell):
    results = {X25519: {"cycles": ours}, X25519.by("s2n"): {"cycles": s2n}}
    results[X25519.by("openssl")] = {"cycles": 500_000}
    assert f"| {cell} |" in headline.ratios(results)
    assert ("| X25519 | Cortex-A53" in headline.losses(results)) == cell.startswith("**")


def test_another_curve_is_a_loss_but_never_the_best_peer():
    key = Key("a53", "ecdh", "K-283")
    results = {key: {"cycles": 100}, key.by("crrl"): {"cycles": 50}}
    results[key.by("openssl")] = {"cycles": 6000}
    assert markdown.speed(rivals.best(key, results)) == f"60{X}"
    assert f"(another curve) | 0.50{X} |" in headline.losses(results)


@pytest.mark.parametrize(
    ("chacha", "claim"), [(49_000, "over twice as fast"), (51_000, "faster than"), (101_000, "")]
)
def test_the_advice_on_chacha_follows_the_figures(chacha, claim):
    results = {key: {"cycles": 100_000} for key in headline.WITHOUT_AES}
    results |= {headline.chacha(key): {"cycles": chacha} for key in headline.WITHOUT_AES}
    text = headline.advice(results).replace("\n", " ")
    assert claim in text and bool(text) == bool(claim)


@pytest.mark.parametrize(("cycles", "shows"), [(60, "yes"), (90, "in part"), (105, "**no**")])
def test_claims_are_judged(cycles, shows):
    claim = {"label": "New", "baseline": "old", "method": "new", "published": {"a8": 45}}
    results = {Key("a8", "old"): {"cycles": 100}, Key("a8", "new"): {"cycles": cycles}}
    text = papers.section({"title": "Paper", "claim": [claim]}, results)
    assert text.endswith(f"| {100 - cycles}.0% | 45.0% | {shows} |")


def test_a_broken_limit_is_shown():
    figures = {"loop_code": 24 * 1024, "tables": 0, "stack": 16 * 1024 + 1}
    text = goals.limits({X25519: figures})
    assert text.count("Over the") == 1 and text.endswith("stack of 16,385 bytes")
