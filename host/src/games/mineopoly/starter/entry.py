"""A Mine-opoly entry: it mines the nearest ore until it can carry no more.

Gems earn points only when they are sold, so first take each load to one of your markets, which
`joust.mineopoly.markets` gives. Then keep the robot charged, or it will crawl.
"""

from joust.mineopoly import Action, MinePlayerStrategy, Point, View


class Strategy(MinePlayerStrategy):
    """Whatever you want to remember from turn to turn goes into `self`."""

    def name(self) -> str:
        return "{{name}}"

    def turn_action(self, view: View) -> Action:
        direction = view.step_toward(goal(view))
        if direction:
            return direction.action
        # The last hit on an ore leaves a gem on the ground.
        if view.gem_at(view.position):
            return Action.PICK_UP_RESOURCE
        return Action.MINE


def goal(view: View) -> Point:
    """The nearest gem or ore while there is room for it."""
    here = view.position
    if view.inventory.is_full:
        # The robot stays where it is. Where should it go?
        return here
    finds = [at for at, _ in view.gems() + view.ores()]
    return here.nearest(finds) or here
