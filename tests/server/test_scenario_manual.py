import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from getaway_server.cli import app

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
(SAMPLE,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def check(tmp_path):
    def run(text):
        (file := tmp_path / "last-ferry.toml").write_text(text, encoding="utf-8")
        result = CliRunner().invoke(app, ["check", str(file)])
        return result.exit_code, result.output.removeprefix(f"{file}: ").strip()

    return run


def test_the_manuals_scenario_is_ready_to_play(check):
    code, said = check(SAMPLE)
    assert code == 0
    assert f"last-ferry.toml\n{said}\n" in MANUAL


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('driver = "Tail"', 'driver = "Tale"'),
        ('top_speed = "120 mph"', 'top_speed = "120"'),
        ('notes = "Backs off if anybody shoots."', 'note = "Backs off"'),
    ],
)
def test_the_manual_quotes_each_fault_as_it_is_printed(check, right, wrong):
    code, said = check(SAMPLE.replace(right, wrong))
    assert code == 1
    assert f"| `{wrong}` | `{said}` |" in MANUAL
