"""Making a roll, with whatever Willpower or aid is waiting for it."""

from motorpool.engine.referee import Mod, Referee, Throw
from motorpool.rulesets.infinite.profiles import Test
from motorpool.rulesets.infinite.state import Game


def ready(
    game: Game, test: Test, more: tuple[Mod, ...] = (), aid: bool = True, extended: bool = False
) -> Throw:
    """The test with its last modifiers. Willpower (INF-C08) and aid (INF-C24) are used up."""
    state = game.state
    dice, who, mods = test
    if state.willing or state.aided:
        mind = game.rules.operator(game, who) if who in game.scene.machines else who
        if mind in state.willing and not extended:
            state.willing.remove(mind)
            more += ((3, "Willpower", "INF-C08"),)
        if aid:
            more += ((state.aided.pop(mind, 0), "aid", "INF-C24"),)
    return dice, who, mods + more


def roll(
    game: Game,
    ref: Referee,
    test: Test,
    why: str,
    rule: str,
    more: tuple[Mod, ...] = (),
    most: int | None = None,
) -> int:
    dice, who, mods = ready(game, test, more)
    return ref.roll(dice, who, why, rule, mods, most)


def check(
    game: Game, ref: Referee, test: Test, why: str, rule: str, dc: int, about: str = ""
) -> bool:
    dice, who, mods = ready(game, test)
    return ref.check(dice, who, why, rule, mods, dc, about)


def beats(game: Game, ref: Referee, ours: Test, theirs: Test, why: str, rule: str) -> bool:
    """An opposed roll. A tie changes nothing (INF-C29)."""
    first, second = ready(game, ours), ready(game, theirs)
    return ref.contest(first, second, why, rule, lambda margin: margin > 0)


def margin(game: Game, ref: Referee, ours: Test, theirs: Test, why: str, rule: str) -> int:
    return ref.contest(ready(game, ours), ready(game, theirs), why, rule, int)
