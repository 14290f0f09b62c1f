"""A student's program can neither hang its caller nor outlive it."""

import sys
import time

import psutil
import pytest

from webapp.exercises.program import CannotStart, Flood, Program, Silence, how_it_ended, printable


def python(source):
    return [sys.executable, "-S", "-c", source]


def patiently():
    return time.monotonic() + 60


def lines_of(program):
    return list(iter(lambda: program.read_line(patiently()), None))


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_lines_come_without_their_ends_and_colours():
    source = r"import os; os.write(1, input().encode() + b'\r\n\x1b[1;31mred\x1b[0m\n\xff\n\nlast')"
    with Program(python(source)) as program:
        program.send("echo\n")
        assert lines_of(program) == ["echo", "red", "\ufffd", "", "last"]
        assert program.wait(patiently()) == 0
    assert not program.left_children


def test_silence_ends_at_the_deadline_and_loses_nothing():
    with Program(python("import os; os.write(1, b'ready\\nhalf'); print(input())")) as program:
        assert program.read_line(patiently()) == "ready"
        with pytest.raises(Silence):
            program.read_line(time.monotonic() + 0.01)
        assert (program.unfinished_line, program.wait(time.monotonic())) == ("half", None)
        program.send(" a line\n")
        assert program.read_line(patiently()) == "half a line"


@pytest.mark.parametrize("end", ["", "\n"])
def test_endless_output_is_stopped(end):
    flooding = python(f"while True: print('y', end={end!r})")
    with Program(flooding, most_bytes=1000) as program, pytest.raises(Flood):
        lines_of(program)


def test_a_program_that_reads_nothing_blocks_no_one():
    with Program(python("import os, time; print(os.getpid(), flush=True); time.sleep(99)")) as one:
        one.send("move\n" * 100_000)
        pid = int(one.read_line(patiently()))
    assert is_gone(pid)


def test_only_the_end_of_the_errors_is_kept_and_it_is_safe_to_print():
    source = r"import sys; sys.exit('noise\n' * 50_000 + '\x1b]0;title\x07\x1b[2Jbell\x07\x9b')"
    with Program(python(source)) as program:
        assert program.wait(patiently()) == 1
    assert program.last_errors(2) == ["noise", "bell\ufffd\ufffd"]
    assert printable("a\tb\r\u202e") == "a   b\ufffd\ufffd"


@pytest.mark.parametrize("options", ["", "start_new_session=True", "env={}"])
@pytest.mark.parametrize("parent_ends", [True, False])
def test_no_child_is_left(options, parent_ends):
    child = python("import time; time.sleep(99)")
    source = f"import subprocess as s; print(s.Popen({child}, {options}).pid, flush=True); input()"
    with Program(python(source)) as program:
        pid = int(program.read_line(patiently()))
        if parent_ends:
            program.send("\n")
            # The child holds the pipe open, so the output ends only with it.
            assert lines_of(program) == []
    deadline = patiently()
    while not is_gone(pid) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert is_gone(pid)
    assert program.left_children or options == "env={}"


def test_what_cannot_be_started_is_named(tmp_path):
    with pytest.raises(CannotStart, match="nothing"), Program([str(tmp_path / "nothing")]):
        pass
    script = tmp_path / "game.py"
    with Program([sys.executable, "-S", str(script)]) as program:
        program.wait(patiently())
    with pytest.raises(CannotStart, match=r"no file .*game\.py"):
        program.check_it_started()
    script.touch()
    program.check_it_started()


def test_an_ending_is_put_in_words():
    assert "status 3" in str(how_it_ended(3))
    assert "Segmentation fault" in str(how_it_ended(-11))
