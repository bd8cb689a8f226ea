"""However an interview ends, the terminal is as it was and nothing typed is lost."""

import json
import os
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support import Client, is_running, kill_server, until
from tests.terminal.support import TWO, Terminal, on_disk

pytestmark = pytest.mark.slow


def type_something(terminal):
    terminal.sees("Question 1/2")
    terminal.press("3", "half a thought")
    terminal.sees("> half a thought")
    on_disk(Path(os.environ["INTERVIEW_HOME"]), "half a thought")


def drafted(result):
    return [response["value"] for response in result["draft"]]


def test_ctrl_c_is_the_persons_cancel_and_the_result_follows_the_picker(terminal):
    terminal.ask(TWO, "--format", "text", streams="", rows=50)
    type_something(terminal)
    terminal.press("C-c")
    assert terminal.ended() == 3
    screen = terminal.sees("Answer at", "cancelled", "half a thought")
    assert "esc" not in screen


def test_sigterm_aborts(terminal):
    terminal.ask(TWO)
    type_something(terminal)
    terminal.process.terminate()
    result = terminal.result(143)
    assert (result["status"], drafted(result)) == ("aborted", ["Blue", "half a thought"])


def test_at_zero_a_key_only_goes_on_and_silence_times_out(terminal):
    terminal.ask(TWO, "--timeout", "2")
    terminal.sees("Still there?", "enter Keep answering")
    terminal.press("Enter")
    terminal.sees("Question 1/2")
    result = terminal.result(4)
    assert (result["status"], result["draft"]) == ("timeout", [])


def test_a_hang_up_loses_nothing_and_resume_goes_on_from_there(terminal, tmp_path):
    terminal.ask(TWO)
    type_something(terminal)
    terminal.close()
    until(lambda: terminal.read("out").endswith("}\n"))
    result = json.loads(terminal.read("out"))
    assert (result["status"], drafted(result)) == ("aborted", ["Blue", "half a thought"])

    (tmp_path / "again").mkdir()
    again = Terminal(tmp_path / "again")
    try:
        again.run(f"$PYTHON -m interview resume {result['id']} --launcher terminal >out 2>err")
        again.sees("> half a thought")
        again.press("!", "Enter", "Enter")
        assert again.result()["answers"] == {"colour": "Blue", "why": "half a thought!"}
    finally:
        again.close()


def test_a_hang_up_that_is_ignored_leaves_the_form_open_at_its_url(terminal):
    terminal.ask(TWO, before="trap '' HUP;")
    type_something(terminal)
    process, url = terminal.process, terminal.url
    try:
        terminal.close()
        until(lambda: Client(url).post("change").json["state"]["editor"] is None)
        Client(url).submit()
        until(lambda: terminal.read("out").endswith("}\n"))
        assert json.loads(terminal.read("out"))["answers"] == {"colour": "Blue", "why": "half a thought"}
    finally:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.mark.parametrize("method", ["press", "lines"])
def test_a_fault_in_the_picker_is_the_callers_error(terminal, method):
    terminal.python(f"""
import pathlib, interview
from interview.terminal.picker import Picker

sound = Picker.{method}
def faulty(*arguments):
    if pathlib.Path("break").exists():
        raise ZeroDivisionError
    return sound(*arguments)
Picker.{method} = faulty
try:
    interview.interview({TWO}, launcher="terminal")
except interview.InterviewError as error:
    print(error)
""")
    type_something(terminal)
    (terminal.folder / "break").touch()
    terminal.press("x")
    assert terminal.ended() == 0
    assert "ZeroDivisionError" in terminal.read("out")


def test_pickers_take_turns_from_any_thread_and_leave_nothing_behind(terminal):
    terminal.python("""
import json, os, psutil, signal, interview
from concurrent.futures import ThreadPoolExecutor

def state():
    handlers = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM, signal.SIGWINCH)]
    return handlers, [each for each in range(256) if os.isatty(each)], psutil.Process().children()

def ask(name):
    return interview.interview([{"id": "a", "question": f"Ask {name}?"}], launcher="terminal")["a"]

before = state()
with ThreadPoolExecutor(2) as pool:
    print(json.dumps(list(pool.map(ask, ["one", "two"]))))
assert state() == before
""")
    answer_in_turn(terminal)
    assert terminal.result() == ["one", "two"]


def test_pickers_of_two_processes_take_turns(terminal):
    ask = "$PYTHON -m interview ask '[\"Ask {0}?\"]' --launcher terminal >{0} 2>>err"
    terminal.run(f"{ask.format('one')} & {ask.format('two')}; wait")
    until(lambda: terminal.read("err").count("Answer at") == 2)
    answer_in_turn(terminal)
    assert terminal.ended() == 0
    assert [json.loads(terminal.read(name))["answers"]["q1"] for name in ("one", "two")] == ["one", "two"]


def answer_in_turn(terminal):
    first, second = ("one", "two") if "Ask one?" in terminal.sees("Your answer:") else ("two", "one")
    terminal.press(first, "Enter")
    terminal.sees(f"Ask {second}?")
    terminal.press(second, "Enter")


def test_a_program_that_exits_gives_the_terminal_back(terminal):
    terminal.python(f"""
import pathlib, time, interview
interview.start({TWO}, launcher="terminal")
while not pathlib.Path("leave").exists():
    time.sleep(0.02)
""")
    type_something(terminal)
    (terminal.folder / "leave").touch()
    assert terminal.ended() == 0


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_a_program_that_is_killed_outright_gives_the_terminal_back_too(terminal, how):
    program = f"import interview; interview.start({TWO}, launcher='terminal').wait()"
    (terminal.folder / "program.py").write_text(program)
    terminal.run('$PYTHON program.py 2>err; until [ "$(stty -g)" = "$(cat before)" ]; do sleep 0.02; done')
    type_something(terminal)
    [watchdog] = terminal.process.children()
    getattr(terminal.process, how)()
    terminal.ended()
    until(lambda: not is_running(watchdog.pid))


def test_open_answers_an_interview_that_another_process_asked(terminal, command):
    asked = command("ask", TWO)
    terminal.run(f"$PYTHON -m interview open {asked.id} --launcher terminal >out 2>err")
    type_something(terminal)
    terminal.press("Enter", "Enter")
    assert terminal.ended() == 0
    assert asked.result["answers"] == {"colour": "Blue", "why": "half a thought"}


def test_open_says_so_if_the_form_ends_under_it(terminal, ask):
    handle = ask(TWO)
    terminal.run(f"$PYTHON -m interview open {handle.id} --launcher terminal")
    type_something(terminal)
    handle.cancel()
    terminal.ended()
    terminal.sees("Nothing was submitted", handle.id)


@pytest.mark.detached
def test_the_picker_goes_on_through_a_kill_of_the_server(terminal, home):
    terminal.ask(TWO)
    type_something(terminal)
    kill_server(home)
    terminal.type(", and the rest")
    on_disk(home, "and the rest")
    terminal.press("Enter", "Enter")
    assert terminal.result()["answers"] == {"colour": "Blue", "why": "half a thought, and the rest"}


@pytest.mark.detached
def test_what_a_stopped_server_never_got_is_printed(terminal, command):
    asked = command("ask", TWO, "--async").result
    terminal.run(f"$PYTHON -m interview open {asked['id']} --launcher terminal")
    type_something(terminal)
    assert command("stop").status == 0
    terminal.sees("The server can't be reached")
    terminal.press(" more", "C-c")
    assert terminal.ended() != 0
    terminal.sees("didn't reach the agent", "half a thought more", asked["id"])


def test_with_no_terminal_nothing_is_opened_and_the_other_launchers_are_named(command, home):
    asked = command("ask", TWO, "--launcher", "terminal", start_new_session=True)
    assert (asked.status, asked.stdout) == (2, "")
    assert all(name in asked.stderr for name in ("needs a terminal", "window", "browser", "none"))
    assert list(home.glob("interviews/*")) == []


@pytest.mark.parametrize(
    ("line", "reason"), [("TERM=dumb {}", "TERM is dumb"), ("set -m; {} & wait $!", "in the background")]
)
def test_a_terminal_that_cannot_be_used_is_refused(terminal, line, reason):
    terminal.run(line.format("$PYTHON -m interview ask '[\"Why?\"]' --launcher terminal >out 2>err"))
    assert terminal.ended() == 2
    assert reason in terminal.read("err")
