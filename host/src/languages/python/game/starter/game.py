"""Liar's Dice. Each seat rolls its dice in secret, and the seats then bid in turn.

A bid such as "three 4s" claims that the two hands together hold at least three 4s. Each bid must
have more dice than the last, or as many of a higher face. A seat may instead call the last bid a
lie. All dice are then shown, and whoever was right wins.

Turn this into your own game, and run `joust check .` after each change.
"""

import random

# Every other action is a bid: ten times its count, plus its face. So 34 is three 4s.
LIAR = 0
FACES = range(1, 7)


class Game:
    """One game in progress."""

    name = "{{name}}"
    title = "Liar's Dice"
    seats = ("north", "south")
    # Here, the dice in each hand. A single game takes the first size.
    sizes = (3, 5)
    # To pass `joust grade`, win this percentage of games against `random` from each seat.
    test = ({"seat": 0, "win_percent": 75}, {"seat": 1, "win_percent": 75})

    def __init__(self, seed: int, size: int | None) -> None:
        # Draw all chance from a generator of its own, since many games are in progress at once.
        rng = random.Random(seed)
        self.size = size or self.sizes[0]
        self.hands = [sorted(rng.choices(FACES, k=self.size)) for _ in self.seats]
        self.bids: list[int] = []
        self.is_called = False

    def to_act(self) -> int | None:
        return None if self.is_called else len(self.bids) % 2

    def legal_actions(self) -> list[int]:
        bids = [10 * count + face for count in range(1, 2 * self.size + 1) for face in FACES]
        if not self.bids:
            return bids
        return [bid for bid in bids if bid > self.bids[-1]] + [LIAR]

    def act(self, action: int) -> None:
        if action == LIAR:
            self.is_called = True
        else:
            self.bids.append(action)

    def view(self, seat: int) -> dict[str, object]:
        """An entry learns this and nothing else, so leave out whatever is secret."""
        return {"dice": self.hands[seat], "bids": self.bids}

    def scores(self) -> tuple[int, int]:
        count, face = divmod(self.bids[-1], 10)
        caller = len(self.bids) % 2
        is_lie = sum(hand.count(face) for hand in self.hands) < count
        winner = caller if is_lie else 1 - caller
        return (1, 0) if winner == 0 else (0, 1)

    @staticmethod
    def describe_action(action: int) -> str:
        return "Liar!" if action == LIAR else f"{action // 10} of the face {action % 10}"

    def picture(self, seat: int | None) -> dict[str, object]:
        """The game as `seat` sees it, or all of it for None."""
        called_face = self.bids[-1] % 10 if self.is_called else None

        def die(owner: int, face: int) -> dict[str, object]:
            if seat not in (None, owner) and not self.is_called:
                return {"shape": "card", "color": ("red", "blue")[owner]}
            return {"shape": "card", "color": "black", "text": face, "marked": face == called_face}

        bids = [
            f"{self.seats[nth % 2]} bids {self.describe_action(bid)}"
            for nth, bid in enumerate(self.bids)
        ]
        if self.is_called:
            bids.append(f"{self.seats[len(self.bids) % 2]} calls that a lie")
        return {
            "grid": [[die(owner, face) for face in hand] for owner, hand in enumerate(self.hands)],
            "background": "green",
            "rows": self.seats,
            "lines": bids[-4:],
        }
