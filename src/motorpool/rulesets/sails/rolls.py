"""Rolling a Trait: the pool, its modifiers, Overexerting and opposed rolls."""

from motorpool.dice import Dice
from motorpool.engine.referee import Mod, Mods, Referee
from motorpool.rulesets.sails import crew, load
from motorpool.rulesets.sails.damage import hurt, impose
from motorpool.rulesets.sails.parts import MASTERED, Tribulation
from motorpool.rulesets.sails.settings import Trait
from motorpool.rulesets.sails.state import Body, Game, VehicleState, body, score

OWN_EFFECTS = ("frozen", "impaired", "grappled", "charmed", "unconscious")
"""The Tribulations that do something other than cost dice."""
ENDURE = "Endure"
YES_NO = ("yes", "no")


def modifiers(game: Game, name: str, one: Body, trait: str, why: str = "") -> list[Mod]:
    """SS-R05: crew, load and Tribulations change the dice, never the score."""
    mods: list[Mod] = []
    if isinstance(one, VehicleState):
        crewed = len(one.occupants) > 1 or not one.pilot
        if crewed and (hands := crew.dice(game, name, trait, why == ENDURE)):
            mods.append((hands, "crew", "SS-19"))
        if one.burden and trait == "swiftness":
            mods.append(load.SWIFTNESS_LOST[one.burden])
    for each in one.tribulations:
        if each.name not in OWN_EFFECTS:
            mods.append((-game.scene.settings.tribulation_dice, each.name.title(), "SS-C21"))
    return mods


def pool(game: Game, name: str, trait: Trait, why: str = "") -> Dice:
    """The dice that a roll would use now."""
    points, bonus = score(game, name, trait), 0
    for mod in modifiers(game, name, body(game, name), trait, why) if points else ():
        bonus += mod[0]
    return game.scene.pools[points].plus[bonus]


def roll(
    game: Game,
    ref: Referee,
    name: str,
    trait: Trait,
    why: str,
    rule: str,
    most: int | None = None,
    extra: Mods = (),
) -> int:
    """Successes on one of a piece's own Traits (SS-18). `most` is never less than 1."""
    state, scene = game.state, game.scene
    one = state.vehicles.get(name) or state.people[name]
    points = score(game, name, trait) if one.worn else scene.piece[name].scores[trait]
    if not points:
        ref.tell("SS-C03", "{0} gets no successes on {1}[[0:, with a score of 0]].", name, why)
        return 0
    dice, mods = scene.pools[points], modifiers(game, name, one, trait, why)
    if extra:
        mods += extra
    if state.shared:
        share = state.shared.get(game.rules.operator(game, name))
        if share and share.die == "called":
            share.die = "spent"
            mods.append((1, "shared turn", "SS-C07"))
    if mods:
        rule = _with_rulings(rule, mods, points, scene.settings.min_dice)
    if points == MASTERED:
        rule += " SS-10 SS-C04"
    granted = ref.modifiers
    if successes := ref.roll(dice, name, why, rule, mods, most):
        return successes
    # SS-R11: only a roll with no successes, and only if the score can bear the cost.
    if points <= one.overexerts + 1 and scene.settings.overexert_cost:
        return 0
    if ref.ask(name, "overexert", "SS-C15", YES_NO, "no") == "no":
        return 0
    ref.modifiers = granted  # The same pool again, the GM's dice included.
    successes = ref.roll(dice, name, why, "SS-C15 SS-R11", mods, most)
    _pay(game, ref, name, one, trait, successes)
    return successes


def _with_rulings(rule: str, mods: Mods, points: int, least: int) -> str:
    """The rule, and the house rules that the modifiers bring into the roll."""
    for mod in mods:
        points += mod[0]
        rule += " SS-R09" if mod[2] == "SS-19" else " SS-C21" if mod[2] == "SS-C21" else ""
    return rule + " SS-C03" if points < least else rule


def _pay(game: Game, ref: Referee, name: str, one: Body, trait: Trait, successes: int) -> None:
    """SS-C15, SS-22: what Overexerting costs."""
    if game.scene.settings.overexert_cost:
        one.overexerts += 1
        one.worn[trait] = one.worn.get(trait, 0) + one.overexerts
        worn = "{0} Overexerts[[0:, and {1} falls to {2}]]."
        ref.tell("SS-C15", worn, name, trait.title(), score(game, name, trait))
        if one.overexerts > 1:
            impose(game, ref, name, Tribulation("tired"), "SS-C15")
    if isinstance(one, VehicleState):
        load.weigh(game, name)
        if not successes:
            hurt(game, ref, name, one, 1, "SS-22 SS-R11")


def margin(game: Game, name: str, ours: int, theirs: int) -> int:
    """SS-C05, SS-C06: 1 if `name`, who began an opposed roll, wins it, -1 if they lose, else 0.

    A vehicle that Overexerting has just disabled wins no tie (SS-22, SS-R13)."""
    if ours == theirs:
        return int(game.scene.settings.opposed_tie == "initiator" and body(game, name).lp > 0)
    return 1 if ours > theirs else -1


def opposed(
    game: Game,
    ref: Referee,
    ours: tuple[str, Trait],
    theirs: tuple[str, Trait],
    why: str,
    rule: str,
) -> bool:
    """Whether the first wins. Anyone at 0 LP puts up no roll (SS-R13)."""
    first = roll(game, ref, *ours, why, rule)
    second = roll(game, ref, *theirs, why, rule, first + 1) if body(game, theirs[0]).lp else 0
    if first == second:
        ref.tell("SS-C06", "The roll is tied.")
    return margin(game, ours[0], first, second) > 0
