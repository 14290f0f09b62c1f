"""The results of the checks, for a terminal and for Gradescope."""

from collections.abc import Sequence

from click import style, unstyle

from webapp.exercises.checks.catalog import CHECKS
from webapp.exercises.checks.explanation import explain, wrapped
from webapp.exercises.checks.marking import Marker, Result
from webapp.exercises.checks.models import Check
from webapp.sentences import Text, msg, paragraph, plural


def line(game: str, result: Result) -> str:
    """A check's line in the list."""
    words = [str(word) for word in (msg("ok"), msg("FAIL"), msg("wait"))]
    passed, failed, waiting = (word.ljust(max(map(len, words))) for word in words)
    name = f"{_number(game, result.check):>2}. {result.check.name}"
    if result.passed:
        return f"{style(passed, fg='green')}  {name}"
    if result.fault:
        return style(f"{failed}  {name}", fg="red", bold=True)
    cause = result.waits_for
    why = msg("needs {number}", number=_number(game, cause)) if cause else msg("no time left")
    return style(f"{waiting}  {name} ({why})", dim=True)


def failure(game: str, result: Result, command: Sequence[str]) -> list[str]:
    title = f"{_number(game, result.check)}. {result.check.name}"
    body = [f"  {one}" if one else "" for one in _details(result, command)]
    return [style(title, fg="red", bold=True), style("-" * len(title), fg="red"), *body]


def summary(results: Sequence[Result]) -> Text:
    passed = sum(result.passed for result in results)
    if passed == len(results):
        return msg("All {total} checks pass.", total=passed)
    waiting = sum(bool(result.waits_for) for result in results)
    first = next((result.check for result in results if result.fault), None)
    return paragraph(
        msg("Checks passed: {passed} of {total}.", passed=passed, total=len(results)),
        plural("{count} waits for a failed one.", "{count} wait for a failed one.", waiting)
        if waiting
        else None,
        _out_of_time() if any(result.out_of_time for result in results) else None,
        msg("Start with “{name}”.", name=first.name) if first else None,
    )


def notes(marker: Marker, results: Sequence[Result]) -> list[Text]:
    """What a student should know, though it costs no marks."""
    found: list[Text] = []
    if marker.left_children:
        found.append(msg("Not marked: the program left a child process running. It was stopped."))
    if not all(result.passed for result in results):
        return found
    if not marker.survives_junk():
        found.append(
            msg("Not marked: a typo such as hello upsets the program. A refusal is kinder.")
        )
    if not marker.exits_without_input():
        found.append(
            msg("Not marked: if the input ends before the game does, the program never exits.")
        )
    return found


def gradescope(results: Sequence[Result], command: Sequence[str], output: Text) -> object:
    tests = [
        _test(result.check, result.passed, unstyle("\n".join(_details(result, command))))
        for result in results
    ]
    return {"score": sum(one.passed for one in results), "output": str(output), "tests": tests}


def gradescope_unmarked(game: str, problem: Text) -> object:
    tests = [_test(check, False, str(problem)) for check in CHECKS[game]]
    return {"score": 0, "output": str(problem), "tests": tests}


def _test(check: Check, passed: bool, output: str) -> dict[str, object]:
    return {
        "name": str(check.name),
        "score": int(passed),
        "max_score": 1,
        "status": "passed" if passed else "failed",
        "output": output,
    }


def _details(result: Result, command: Sequence[str]) -> list[str]:
    if result.waits_for:
        return [str(msg("Not run. It waits for “{name}” to pass.", name=result.waits_for.name))]
    if result.out_of_time:
        return [str(_out_of_time())]
    rule = msg("The rule: {rule}", rule=result.check.rule)
    if suspect := result.suspect:
        rule = msg(
            "This looks like “{name}”. The rule: {rule}", name=suspect.name, rule=suspect.rule
        )
    return [*wrapped(rule), "", *explain(result.fault, command)] if result.fault else wrapped(rule)


def _out_of_time() -> Text:
    return msg("The program took too long, so some checks were not run.")


def _number(game: str, check: Check) -> int:
    return CHECKS[game].index(check) + 1
