import json
import socket

import httpx
import pytest
import tomli_w
from typer.testing import CliRunner

from getaway_server.catalogue import examples
from getaway_server.cli import app
from tests.support.redis_servers import free_port
from tests.support.servers import ServerProcess


def getaway(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def one_line_failure(*arguments):
    result = getaway(*arguments)
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    return line


@pytest.mark.parametrize(("suffix", "dump"), [("toml", tomli_w.dumps), ("JSON", json.dumps)])
def test_check_passes_a_good_file(tmp_path, suffix, dump):
    (file := tmp_path / f"row.{suffix}").write_text(dump(examples()["chimney-row"]))
    result = getaway("check", file)
    assert (result.exit_code, result.output.split(":")[0]) == (0, "Chimney Row is ready to play")


def test_check_names_the_place_and_cause_of_a_fault(tmp_path):
    source = tomli_w.dumps(examples()["chimney-row"]).replace("legs = 2", 'legs = "\\u001b[2Jlong"')
    (file := tmp_path / "row.toml").write_text(source)
    assert one_line_failure("check", file).endswith(
        'row.toml: characters[1].legs: expected a number, not "[2Jlong" (in "Watchman")'
    )


def test_check_says_that_a_file_is_missing(tmp_path):
    assert "No such file" in one_line_failure("check", tmp_path / "none.toml")


def test_odds_come_as_json_or_as_a_table():
    assert json.loads(getaway("odds", "2d6", "--target", 7, "--json").output) == {
        "success": 21 / 36
    }
    assert getaway("odds", "d4", "+", "1", "--target", 5).output.split() == ["Success", "25.00%"]


def test_trial_30_odds_keep_a_number_after_a_space_out_of_the_roll():
    result = getaway("odds", "2d6", "2", "--target", 7, "--json")
    assert json.loads(result.stdout) == {"success": 21 / 36}
    assert result.stderr == '"2" is a comment, and changes nothing.\n'


def test_trial_31_odds_of_several_results_say_what_they_are_of():
    assert getaway("odds", "4xe8").output.splitlines()[:2] == [
        "The chance that at least one of the 4 results is a:",
        "Success            98.02%",
    ]
    assert json.loads(getaway("odds", "3s6", "--json").output)["at_least_one_of"] == 3


def test_odds_refuse_two_rolls_and_two_targets():
    assert "several rolls" in one_line_failure("odds", "s8", "d6")
    assert "already has a target of 5" in one_line_failure("odds", "s8t5", "--target", 6)


def test_a_port_in_use_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = one_line_failure("serve", "--data", tmp_path, "--port", port)
    assert f"port {port}: Address already in use" in line


def test_an_unreachable_redis_is_one_line_with_no_password():
    url = f"redis://:hunter2@127.0.0.1:{free_port()}"
    line = one_line_failure("serve", "--redis-url", url, "--port", 0)
    assert "Redis" in line
    assert "hunter2" not in line


def test_the_host_key_is_made_once_and_kept(tmp_path):
    with ServerProcess(env={"GETAWAY_HOST_KEY": "", "GETAWAY_DATA": str(tmp_path)}) as server:
        first = server.printed
        server.restart()
        key = {"Authorization": f"Bearer {first.partition('#')[2]}"}
        assert server.printed == first
        assert httpx.get(f"{server.url}/api/examples", headers=key, trust_env=False).is_success
    assert server.url.startswith("http://127.0.0.1:")


def test_a_host_key_from_the_environment_is_in_the_link(tmp_path):
    with ServerProcess("--data", tmp_path, env={"GETAWAY_HOST_KEY": "my key"}) as server:
        assert server.printed == f"{server.url}/#my%20key"


def test_host_and_lan_contradict_each_other():
    assert "not both" in one_line_failure("serve", "--host", "127.0.0.1", "--lan")
