"""The generator refuses wrong descriptions, and its schedules and spills are economical."""

import itertools
import operator
import re
import subprocess
import sys

import pytest

from gen import GenerationError, ctable
from gen.asm import (
    AARCH64,
    ARMV7,
    OUT,
    X86_64,
    BoundError,
    Interval,
    Kernel,
    Tuning,
    build,
    fixed_point,
    require_within,
)
from harness import ROOT


def kernel(arch=AARCH64, cores="cortex-a53"):
    k = Kernel(arch, "void f(uint64_t *r, const uint64_t *a)", cores)
    return k, *k.args


def mnemonics(function):
    return [line.split()[0] for line in function.lines if line.endswith("*/")]


def test_reading_an_unset_register_is_an_error():
    k, r, _ = kernel()
    k.store(k.at(r, 0, 8), k.gpr())
    with pytest.raises(GenerationError, match="never set"):
        build(k)


def test_roles_that_contradict_the_instruction_are_errors():
    k, r, a = kernel()
    with pytest.raises(GenerationError, match="writes operand 0"):
        k.emit(f"add {r}, {a}, #1")
    with pytest.raises(GenerationError, match="also reads operand 0"):
        k.vec(f"umlal {OUT}.2d, {k.vec()}.2s, {k.vec()}.2s")


def test_two_live_values_cannot_share_a_pinned_register():
    k, r, a = kernel(X86_64, ())
    k.emit(f"add {k.at(r, 0, 8).out}, rdx", k.copy(r).pinned("rdx"), k.copy(a).pinned("rdx"))
    with pytest.raises(GenerationError, match="cannot be placed"):
        build(k)


def test_the_platform_register_is_never_available():
    k, r, a = kernel()
    k.store(k.at(r, 0, 8), k.copy(a).pinned("x18"))
    with pytest.raises(GenerationError, match="x18"):
        build(k)


def sum_twice(count, *, overwrite):
    k, r, a = kernel()
    values = [k.load(k.at(a, 8 * i, 8)) for i in range(count)]
    total = k.gpr(f"mov {OUT}, #0")
    for i, value in enumerate(values * 2):
        if overwrite and i == count:
            k.store(k.at(r, 0, 8), total)
        k.emit(f"add {total.out}, {total}, {value}")
    k.store(k.at(r, 8, 8), total)
    return build(k)


def test_callee_saved_registers_are_saved_only_if_used():
    assert sum_twice(10, overwrite=False).stack == 0
    assert 0 < sum_twice(20, overwrite=False).stack <= 64


def test_loads_are_repeated_rather_than_spilled_unless_a_store_may_intervene():
    assert sum_twice(40, overwrite=False).spills <= 2  # the pointer r
    spilled = sum_twice(40, overwrite=True)
    assert spilled.spills > 20
    assert not any(name in line for line in spilled.lines for name in ("x18", "x29"))


def test_a_carried_value_costs_no_move():
    k, r, a = kernel(ARMV7, "cortex-a9")
    carried = k.load(k.at(a, 0, 16), k.vec())
    with k.loop(k.gpr(f"mov {OUT}, #5")):
        k.assign(carried, k.vec(f"vadd.i32 {OUT}, {carried}, {carried}"))
    k.store(k.at(r, 0, 16), carried)
    assert "vmov" not in mnemonics(build(k))


def test_a_pointer_advanced_in_a_loop_may_reach_any_of_its_slot():
    k, r, a = kernel()
    slot = k.stack(32)
    pointer = k.address(slot)
    with k.loop(k.gpr(f"mov {OUT}, #4")):
        k.store(slot.part(8, 8), k.gpr(f"mul {OUT}, {a}, {a}"))
        k.store(k.at(r, 0, 8), k.load(k.at(pointer, 0, 8)))
        k.emit(f"add {pointer.out}, {pointer}, #8")
    order = mnemonics(build(k))
    assert order.index("str") < order.index("ldr")


def test_scalar_and_vector_streams_issue_side_by_side():
    k, r, a = kernel()
    x, v = k.load(k.at(a, 0, 8)), k.load(k.at(a, 0, 16), k.vec())
    total = k.copy(v)
    for _ in range(100):
        x = k.gpr(f"add {OUT}, {x}, {x}")
    for _ in range(100):
        k.emit(f"umlal {total.rw}.2d, {v}.2s, {v}.2s")
    k.store(k.at(r, 0, 8), x)
    k.store(k.at(r, 16, 16), total)
    assert sum(count for (count,) in build(k, [Tuning()]).cycles) < 115


def beside_products(tuning):
    """Forty products, with two words loaded for every four of them."""
    k, r, a = kernel()
    v, x = k.vec(f"movi {OUT}.4s, #1"), k.gpr(f"mov {OUT}, #0")
    sums = [k.vec(f"movi {OUT}.4s, #0") for _ in range(4)]
    for i in range(10):
        low, high = k.gpr(), k.gpr()
        k.emit(f"ldp {low.out}, {high.out}, {k.at(a, 16 * i, 16)}")
        x = k.gpr(f"add {OUT}, {x}, {k.gpr(f'eor {OUT}, {low}, {high}')}")
        for total in sums:
            k.emit(f"umlal {total.rw}.2d, {v}.2s, {v}.2s")
    for i, value in enumerate([*sums, x]):
        k.store(k.at(r, 16 * i, 8), value)
    return build(k, [tuning])


def test_split_pairs_hide_behind_vector_work():
    whole, split = (beside_products(Tuning(vector_first=True, split_pairs=s)) for s in (0, 1))
    assert "ldp" in mnemonics(whole)
    assert "ldp" not in mnemonics(split)
    assert split.score <= whole.score - 15


@pytest.mark.parametrize(("data", "join"), [(bytes(range(16)), "ins"), (b"abcdefgh" * 2, "dup")])
def test_a_split_constant_is_duplicated_only_if_its_halves_are_equal(data, join):
    k, r, _ = kernel()
    k.store(k.at(r, 0, 16), k.load(k.at(k.constant(bytes(16) + data), 16, 16), k.vec()))
    assert {"ins", "dup"} & set(mnemonics(build(k, [Tuning(split_vectors=True)]))) == {join}


def test_an_aes_round_takes_both_slots_of_an_in_order_core():
    k, r, a = kernel()
    blocks = [k.load(k.at(a, 16 * i, 16), k.vec()) for i in range(2)]
    x = k.load(k.at(a, 0, 8))
    for v in blocks * 25:
        k.emit(f"aese {v.rw}.16b, {v}.16b\naesmc {v.rw}.16b, {v.rw}.16b")
        x = k.gpr(f"add {OUT}, {x}, {x}")
    for i, value in enumerate([*blocks, x]):
        k.store(k.at(r, 8 * i, 8), value)
    assert build(k, [Tuning(vector_first=True)]).score >= 75


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul])
def test_intervals_are_tight(operation):
    spans = list(itertools.combinations_with_replacement(range(-3, 4), 2))
    for (a, b), (c, d) in itertools.product(spans, spans):
        values = [operation(x, y) for x in range(a, b + 1) for y in range(c, d + 1)]
        assert operation(Interval(a, b), Interval(c, d)) == Interval(min(values), max(values))


def test_shifts_and_masks_cover_every_value():
    for a, b in itertools.combinations_with_replacement(range(-9, 10), 2):
        for x in range(a, b + 1):
            assert x >> 2 in Interval(a, b) >> 2
            assert x << 2 in Interval(a, b) << 2
            assert x & 3 in Interval(a, b).low(2)


def test_overflow_stops_generation():
    square = Interval.bits(32) * Interval.bits(32)
    (square + 2 * Interval.bits(32)).fit(64)
    with pytest.raises(BoundError, match="the sum"):
        (square + 2 * Interval.bits(32) + 1).fit(64, "the sum")
    with pytest.raises(BoundError):
        (Interval.bits(8) - 1).fit(32)
    with pytest.raises(BoundError, match="limb 1"):
        require_within(
            [Interval.bits(26), Interval.bits(26)], [Interval.bits(26), Interval.bits(25)]
        )


def test_fixed_point_finds_an_invariant_or_fails():
    assert fixed_point(lambda x: [(x[0] >> 1) + 8], [Interval(0, 0)]) == [Interval(0, 15)]
    with pytest.raises(BoundError):
        fixed_point(lambda x: [x[0] + 1], [Interval(0, 0)])


def test_a_constant_too_large_for_its_table_is_an_error():
    assert ctable.words(0x1_00000002, 2, 32) == [2, 1]
    with pytest.raises(GenerationError):
        ctable.definition("const uint8_t T[1]", [256], 8)


def test_check_finds_missing_edited_and_stray_files(tmp_path):
    def gen(*arguments):
        command = [sys.executable, "-m", "gen", "--directory", tmp_path, *arguments, "f128_armv7"]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)

    assert gen("--check").returncode == 1
    assert gen().returncode == 0
    assert gen("--check").returncode == 0
    (tmp_path / "f128_armv7.S").write_text("edited")
    (tmp_path / "f128_armv7.old").touch()
    result = gen("--check")
    assert result.returncode == 1
    assert "f128_armv7.S is out of date" in result.stderr
    assert "f128_armv7.old has no generator" in result.stderr


def test_no_checked_in_aarch64_kernel_names_a_reserved_register():
    texts = [path.read_text() for path in (ROOT / "src/generated").glob("*.S")]
    bodies = [re.sub(r"/\*.*?\*/", "", t, flags=re.S) for t in texts if "NCV_ASM_AARCH64" in t]
    assert bodies
    assert not any(re.search(r"\b[xw](18|29)\b", body) for body in bodies)
