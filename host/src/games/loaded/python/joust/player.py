"""What an entry for a course's own game is given. The entry is a function:

def agent(observation: Fields, configuration: Fields) -> int:
    return observation.legal_actions[0]
"""

import json
from operator import index
from types import FunctionType
from typing import TYPE_CHECKING, Any

_TAKES_ANY_NUMBER = 0x04


class Fields(dict[str, Any]):
    """A JSON object, which allows both `fields.key` and `fields["key"]`."""

    def __init__(self, *more: Any, **fields: Any) -> None:
        super().__init__(*more, **fields)
        self.__dict__ = self

    def __reduce__(self) -> tuple[Any, ...]:
        return Fields, (list(dict.items(self)),)

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any: ...


_decoder = json.JSONDecoder(object_pairs_hook=Fields)


def parse(text: str) -> Fields:
    """An observation or a configuration from its JSON, such as the text of `view.json`."""
    fields: Fields = _decoder.decode(text)
    return fields


def _arity(agent: object) -> int:
    """A function is given only as many of the two arguments as it takes."""
    if isinstance(agent, FunctionType) and not agent.__code__.co_flags & _TAKES_ANY_NUMBER:
        return agent.__code__.co_argcount
    return 2


def _action_of(chosen: Any) -> int | None:
    """The whole number that an agent has given, which may be a float or one of numpy's."""
    try:
        return int(chosen) if isinstance(chosen, float) and chosen.is_integer() else index(chosen)
    except TypeError:
        return None
