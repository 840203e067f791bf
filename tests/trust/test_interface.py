"""Every public function has a constant-time case, or is listed as one that takes no secret."""

from pathlib import Path

from ct import driver
from harness import built, interface

LISTED = Path(__file__).with_name("no_secrets.txt")


def listed():
    return {word for line in LISTED.read_text().splitlines() for word in line.split("#")[0].split()}


def covered():
    """The frame makes sure that each case calls what it claims to."""
    program = built("host", "tests/ct/ct_cases")
    results = [driver.directly(program, module, "portable") for module in driver.MODULES]
    assert not [text for result in results for _, text in result.findings if "never calls" in text]
    return {name for result in results for run in result.runs for name in run.covers}


def test_every_public_function_is_classified():
    public, checked = {function.name for function in interface.public_functions()}, covered()
    assert sorted(public - checked - listed()) == [], f"write a case, or add them to {LISTED.name}"
    assert listed() - public == set(), "these are not public functions"
    assert listed() & checked == set(), "these have a case, so they do take secrets"


def test_a_new_declaration_is_seen():
    text = "/* NCV_API */ NCV_API NCV_MUST_CHECK ncv_status\nncv_new(uint8_t secret[32],\n int n);"
    assert interface.declared(text) == [("ncv_status ", "ncv_new", ["uint8_t secret[32]", "int n"])]
