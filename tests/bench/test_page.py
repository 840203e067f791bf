"""The performance page shows the committed figures, and words each comparison fairly."""

import pytest

from bench import page, publish, targets
from bench.keys import Key
from bench.page import goals, markdown, papers, rivals

A53, HOST = Key("a53", "x25519"), Key("host", "gcm_seal", "64")


def test_page_shows_the_committed_figures():
    assert page.text(publish.load()) == page.PATH.read_text(), "run 'python3 -m bench --render'"


@pytest.mark.parametrize(
    ("cycles", "ns", "verdict"), [(137_000, 100.0, "met"), (137_001, 100.1, "MISSED")]
)
def test_a_target_is_met_at_its_figure_and_no_further(cycles, ns, verdict):
    results = {A53: {"cycles": cycles}, HOST: {"ns": ns}, HOST.by("openssl"): {"ns": 400.0}}
    verdicts = {target.key: target.verdict(results) for target in targets.load()}
    assert (verdicts.pop(A53), verdicts.pop(HOST)) == (verdict, verdict)
    assert set(verdicts.values()) == {"skipped"}
    assert ("`x25519` on `a53`" in goals.summary(results)) == (verdict == "MISSED")


def test_losses_are_listed():
    results = {
        A53: {"cycles": 200},
        A53.by("s2n"): {"cycles": 100},
        A53.by("sodium"): {"cycles": 400},
    }
    assert rivals.losses(results).endswith("0.50 times the speed of s2n-bignum (modelled)")
    assert "**0.50x, slower**" in rivals.table("x25519", results)


def test_a_margin_inside_the_models_error_is_no_record():
    assert markdown.speed(A53, 137, 145) == "1.06x, within model error"
    assert markdown.speed(A53, 100, 145) == "1.45x"


@pytest.mark.parametrize(("cycles", "shows"), [(60, "yes"), (90, "in part"), (105, "**no**")])
def test_claims_are_judged(cycles, shows):
    claim = {"label": "New", "baseline": "old", "method": "new", "published": {"a8": 45}}
    results = {Key("a8", "old"): {"cycles": 100}, Key("a8", "new"): {"cycles": cycles}}
    text = papers.section({"title": "Paper", "claim": [claim]}, results)
    assert text.endswith(f"| {100 - cycles}.0% | 45.0% | {shows} |")


def test_no_committed_target_figure_breaks_a_limit():
    figures = publish.load().figures
    for key in (target.key for target in targets.load() if target.key in figures):
        assert not targets.broken_limits(figures[key]), key


def test_a_broken_limit_is_shown():
    figures = {"loop_code": 24 * 1024, "tables": 0, "stack": 16 * 1024 + 1}
    text = goals.limits({A53: figures})
    assert text.count("Over the") == 1 and text.endswith("stack of 16,385 bytes")
