"""The calls that the rules leave to the GM."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.sails import distance, load
from motorpool.rulesets.sails.damage import impose
from motorpool.rulesets.sails.endings import review
from motorpool.rulesets.sails.parts import BANDS, Tribulation, TribulationName
from motorpool.rulesets.sails.state import Game, body, suffering


class SetRange(Action, frozen=True):
    """Set the range between two parties."""

    verb, rule, by = "range", "SS-R17", "gm"
    one: PieceName
    other: PieceName
    band: Annotated[Literal["close", "near", "far", "beyond"], about("The new range")]

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        first, *others = distance.parties(game) or [""]
        return [cls(actor, first, other, game.scene.range) for other in others]

    def objections(self, game: Game) -> Iterator[Refusal]:
        if distance.party(game, self.one) == distance.party(game, self.other):
            yield impossible("Those in one vehicle are always Close.", "SS-C23")

    def resolve(self, game: Game, ref: Referee) -> None:
        band = BANDS.index(self.band)
        distance.set_range(game, self.one, self.other, band)
        news = "The range between {0} and {1} is {2}."
        ref.tell("SS-R17", news, self.one, self.other, distance.label(band))
        review(game, ref)


class Impose(Action, frozen=True):
    """Give someone a Tribulation."""

    verb, rule, by, aliases = "impose", "SS-C19", "gm", ("tribulation",)
    target: PieceName
    tribulation: Annotated[TribulationName, about("Which one", min_length=1)]
    source: Annotated[PieceName, about("Who holds or charms them")] = ""
    strength: Annotated[int, about("Successes to beat, if Frozen or Impaired", ge=0, le=999)] = 0

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, name, "tired") for name in game.scene.piece]

    def resolve(self, game: Game, ref: Referee) -> None:
        tribulation = Tribulation(self.tribulation, self.source, self.strength)
        impose(game, ref, self.target, tribulation, "SS-C19")


class Lift(Action, frozen=True):
    """End a Tribulation."""

    verb, rule, by, aliases = "lift", "SS-C19", "gm", ("cure",)
    target: PieceName
    tribulation: TribulationName

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        pieces = game.scene.piece
        return [cls(actor, n, each.name) for n in pieces for each in body(game, n).tribulations]

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not suffering(body(game, self.target), self.tribulation):
            yield impossible(f"{self.target} is not {self.tribulation.title()}.", "SS-C19")

    def resolve(self, game: Game, ref: Referee) -> None:
        one = body(game, self.target)
        one.tribulations = [each for each in one.tribulations if each.name != self.tribulation]
        ref.tell("SS-C19", "{0} is no longer {1}.", self.target, self.tribulation.title())


class NewScene(Action, frozen=True):
    """Begin a new Scene of the story, so that everyone can be repaired or healed again."""

    verb, rule, by = "new-scene", "SS-26", "gm"

    def resolve(self, game: Game, ref: Referee) -> None:
        for name in game.scene.piece:
            body(game, name).mended = False
        ref.tell("SS-26", "A new Scene begins.")


class NewSession(Action, frozen=True):
    """Begin a new game session, which gives back what Overexerting took from Traits."""

    verb, rule, by = "new-session", "SS-C15", "gm"

    def resolve(self, game: Game, ref: Referee) -> None:
        for name in game.scene.piece:
            one = body(game, name)
            one.worn, one.overexerts = {}, 0
        for name in game.state.vehicles:
            load.weigh(game, name)
        ref.tell("SS-C15", "A new game session begins, and every Trait is whole again.")
