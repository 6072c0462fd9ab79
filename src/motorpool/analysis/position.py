"""A moment of play as one seat sees it, cut loose from its encounter."""

from msgspec import Struct

from motorpool.engine import registry
from motorpool.engine.answers import Seating
from motorpool.engine.encounter import Encounter
from motorpool.engine.referee import Modifier
from motorpool.engine.ruleset import AnyGame, Game
from motorpool.engine.sheets import GM, AnyScene
from motorpool.errors import RefusedError


class Position(Struct, frozen=True, kw_only=True):
    """All that a preview or a suggestion needs. It never changes and can be pickled, so they
    can be worked out in another thread or process. It holds secrets: never send it to a player."""

    scene: AnyScene
    state: bytes
    seat: str
    revision: int
    secret: frozenset[str]
    """Pieces that the seat sees, but whose statistics it does not know."""
    plays: frozenset[str]
    """The actors that the seat may play."""
    modifiers: tuple[Modifier, ...]
    seating: Seating
    started: bool
    ended: bool

    def game(self) -> AnyGame:
        """A fresh copy of the game, without the pieces that the seat cannot see."""
        rules = registry.ruleset(self.scene.ruleset)
        return Game(rules, self.scene, rules.decoder.decode(self.state))

    def check_in_play(self) -> None:
        if not self.started:
            raise RefusedError("The scene has not begun. 'gm start' begins it.")
        if self.ended:
            raise RefusedError("The scene has ended. 'gm play-on' goes on.")


def snapshot(encounter: Encounter, seat: str = GM) -> Position:
    """The encounter as it stands. This is cheap; the work is in what is asked of it later."""
    sight = encounter.sight(seat)
    game = sight.game
    secret = frozenset(name for name in game.scene.piece if not sight.knows(name))
    known = {GM, *game.scene.piece} - secret
    standing = encounter.seating.standing
    return Position(
        scene=game.scene,
        state=game.key(),
        seat=seat,
        revision=encounter.revision,
        secret=secret,
        plays=frozenset(filter(sight.may_play, (GM, *game.scene.piece))),
        modifiers=tuple(one for one in encounter.modifiers if one.who in known),
        seating=Seating(standing={who: dict(standing[who]) for who in standing if who in known}),
        started=encounter.started,
        ended=encounter.ending is not None,
    )


def position_of(source: Encounter | Position, seat: str) -> Position:
    return source if isinstance(source, Position) else snapshot(source, seat)
