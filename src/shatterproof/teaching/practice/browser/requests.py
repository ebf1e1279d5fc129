"""One request from the page, and its reply. Both are JSON."""

import base64
import json
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ....kernel.errors import TooLarge
from ....results.base import Json
from ....results.errors import InputError
from ....solving.deadline import DEFAULT_TIMEOUT, Deadline
from .on_demand import PartNeeded
from .playground import Playground, describe, typed_points

if TYPE_CHECKING:
    from .answers import Answers


class Requests:
    def __init__(self, handout: str = "null") -> None:
        """`handout` is the sheet's, in JSON, if there is a sheet."""
        self._handout, playground = json.loads(handout), Playground()
        self._handlers: dict[str, Callable[..., Json]] = {
            "describe": describe,
            "points": typed_points,
            "labelling": playground.labelling,
            "picture": playground.picture,
            "survey": playground.survey,
            "thumbnail": playground.thumbnail,
            "counterexample": _counterexample,
            "certificate": _certificate,
            "variants": lambda **asked: self._answers.variants(**asked),
            "reading": lambda **asked: self._answers.reading(**asked),
            "judge": lambda **asked: self._answers.judge(**asked),
        }

    @cached_property
    def _answers(self) -> "Answers":
        from .answers import Answers  # the playground needs none of what this loads

        return Answers(self._handout)

    def reply(self, request: str) -> str:
        """An object with a `value`; or an `error` in the input; or the part that it `needs`."""
        arguments = json.loads(request)
        try:
            return json.dumps({"value": self._handlers[arguments.pop("ask")](**arguments)})
        except PartNeeded as needed:
            return json.dumps({"needs": needed.args[0]})
        except (InputError, TooLarge) as error:
            return json.dumps({"error": str(error)})


def _counterexample(goal: str, given: str, values: str, hint: int) -> Json:
    from ...judge.check import Answer, judge
    from .feedback import feedback

    answer = Answer(given=given.strip() or None, counterexample=values)
    found = judge(goal, answer, Deadline(DEFAULT_TIMEOUT), hint)
    return feedback(found.parts[0]) | {"statement": str(found.about)}


def _certificate(content: str) -> Json:
    """The file's bytes come in base 64, so the kernel sees exactly what was dropped."""
    from ....language.certificates import verify

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "certificate.json")
        path.write_bytes(base64.b64decode(content))
        return verify(path).as_json()
