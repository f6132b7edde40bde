"""What an entry for a course's own game is given. The entry is a function:

def agent(observation: Fields, configuration: Fields) -> int:
    return observation.legal_actions[0]
"""

import json
from typing import TYPE_CHECKING, Any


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
