"""An entry that plays at random.

`view.json` shows what the game tells it before an action, and `configuration.json` what stays the
same throughout. Whatever you want to remember from move to move can be a global variable, since
each game starts afresh.
"""

import random

from joust.player import Fields


def agent(observation: Fields, configuration: Fields) -> int:
    actions: list[int] = observation.legal_actions
    # Joust seeds `random`, so a seed always gives the same game.
    return random.choice(actions)
