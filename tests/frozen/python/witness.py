"""Uses each part of the package `joust` that a Mine-opoly entry can, and draws what it sees."""

import random

from joust import draw, parameter, time_left
from joust.mineopoly import Action, Item, MinePlayerStrategy, Setup, Tile, View, markets


class Witness(MinePlayerStrategy):
    def name(self) -> str:
        with open("motto.txt") as file:
            return f"{file.read().strip()} {parameter('depth', 1)}"

    def initialize(self, setup: Setup, view: View) -> None:
        self.rng = setup.rng

    def turn_action(self, view: View) -> Action:
        assert time_left() > 0
        here = view.position
        finds = [at for at, _ in view.gems() + view.ores()]
        goal = here.nearest(markets(view.size, view.color) if view.inventory.gems else finds) or here
        if view.turn < 5:
            draw.mark(goal, draw.Ink.GREEN)
            draw.path(view.tiles_of(Tile.RECHARGER), draw.Ink.RED)
            draw.note((view.charge, view.load_value, self.rng.random(), random.random()))
        if direction := view.step_toward(goal):
            return direction.action
        return Action.PICK_UP_RESOURCE if view.gem_at(here) else Action.MINE

    def on_receive_item(self, item: Item) -> None:
        draw.note(item.name)
