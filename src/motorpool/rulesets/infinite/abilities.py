"""Free-form rolls, Willpower, spells and abilities: what the vehicle rules allow of each."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.infinite import rolls
from motorpool.rulesets.infinite.acting import (
    Act,
    absent,
    did,
    hull_between,
    out_of_play,
    pay,
    unable,
)
from motorpool.rulesets.infinite.pools import DRAMATIC_FAILURE, dice_pool
from motorpool.rulesets.infinite.profiles import Test
from motorpool.rulesets.infinite.state import Game, body, driven_by, guard, profile, ridden_by
from motorpool.rulesets.infinite.tables import RANKS
from motorpool.rulesets.infinite.words import AttributeName, Rank, Skill

DC = Annotated[int, about("Successes needed", ge=1, le=1000)]
Dice = Annotated[int, about("Dice", ge=-500, le=500)]
Label = Annotated[str, about("Its name", min_length=1, max_length=80)]
Subject = Annotated[PieceName, about("Whom it is aimed at")]


def _free_roll(game: Game, ref: Referee, test: Test, dc: int, more: tuple[Mod, ...]) -> bool:
    plain = test.dice
    dice = dice_pool(0, plain.extra, plain.lost, plain.again, plain.luck, dramatic=True)
    _, who, mods = rolls.ready(game, test, more)
    successes = ref.roll(dice, who, "a check", "INF-C01", mods)
    if successes == DRAMATIC_FAILURE:
        ref.tell("INF-C02", "{0} suffers a dramatic failure.", who)
    else:
        verdict = "passes" if successes >= dc else "fails"
        ref.tell("INF-C01", "{0} {1}[[0: with {2} successes]].", who, verdict, successes)
    return successes >= dc


class Roll(Act, frozen=True):
    """Roll an attribute and a Skill. Name the vehicle, and a Physical Skill becomes Drive."""

    verb, rule, any_time = "roll", "INF-18", True
    attribute: AttributeName
    skill: Annotated[Literal["none", Skill], about("The Skill")] = "none"
    specialty: Annotated[str, about("The Specialty that would fit", max_length=80)] = ""
    dc: DC = 1
    bonus: Dice = 0

    def objections(self, game: Game) -> Iterator[Refusal]:
        if body(game, self.actor).out:
            yield impossible(f"{self.actor} is out of the fight.", "INF-C16")

    def resolve(self, game: Game, ref: Referee) -> bool:
        skill = "" if self.skill == "none" else self.skill
        who, specialty = profile(game, self.actor), self.specialty
        if skill == "drive" and not specialty:
            ride = game.scene.vehicle.get(driven_by(game, self.actor) or self.actor)
            fits = ride.fitting if ride else ()
            specialty = next((one for one in fits if who.mind.knows(one)), "")
        test = who.test(self.attribute, skill, specialty)
        return _free_roll(game, ref, test, self.dc, ((self.bonus, "GM", ""),))

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, "perception")]


class Pool(Action, frozen=True):
    """Have someone roll a bare pool. At 0 dice or fewer it is the chance die."""

    verb, rule, by = "pool", "INF-C01", "gm"
    target: PieceName
    dice: Dice
    extra: Annotated[int, about("Extra successes", ge=0, le=100)] = 0
    dc: DC = 1
    again: Annotated[int, about("The lowest face that adds a die", ge=8, le=10)] = 10

    def resolve(self, game: Game, ref: Referee) -> bool:
        test = profile(game, self.target).flat(self.dice, "dice", self.extra, self.again)
        return _free_roll(game, ref, test, self.dc, ())

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, name, 4) for name in list(game.scene.person)[:1]]


class Willpower(Action, frozen=True):
    """Spend a point for 3 dice on your next roll, or 3 Defense against the next attack on you."""

    verb, rule, any_time = "willpower", "INF-C08", True
    on: Annotated[Literal["roll", "defense"], about("What it raises")] = "roll"

    def objections(self, game: Game) -> Iterator[Refusal]:
        stance = game.state.guards.get(self.actor)
        if self.actor in game.state.willing if self.on == "roll" else stance and stance.steeled:
            yield impossible("A point is already spent on that.", "INF-C08")
        yield from unable(game, self.actor, "")
        if not game.state.people[self.actor].willpower:
            yield Refusal(f"{self.actor} has no Willpower left.", "INF-C08")

    def resolve(self, game: Game, ref: Referee) -> None:
        person = game.state.people[self.actor]
        person.willpower = max(0, person.willpower - 1)
        if self.on == "roll":
            game.state.willing.append(self.actor)
        else:
            guard(game, self.actor).steeled = True
        ref.tell("INF-C08", "{0} spends Willpower on their next {1}.", self.actor, self.on)


class Cast(Action, frozen=True):
    """Cast a spell; the GM then applies its effect. In the saddle it needs concentration."""

    verb, rule, cost = "cast", "INF-95", "standard"
    spell: Label
    rank: Rank = "unranked"
    target: Subject = ""

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from unable(game, self.actor, "standard")
        if self.target:
            yield from absent(game, self.target)
            yield from out_of_play(game, self.target)
            yield from hull_between(game, self.actor, self.target)

    def resolve(self, game: Game, ref: Referee) -> bool:
        pay(game, ref, self.actor, "standard")
        did(game, ref, self.actor, "casting")
        test, dc = profile(game, self.actor).test("stamina"), (RANKS[self.rank] + 1) ** 2
        mounted = ridden_by(game, self.actor)
        if mounted and not rolls.check(game, ref, test, "concentration", "INF-95 INF-C27", dc):
            ref.tell("INF-C27", "{0} wastes {1}.", self.actor, self.spell)
            return False
        ref.tell("INF-95", "{0} casts {1}.", self.actor, self.spell)
        return True

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, "a spell")]


class Use(Action, frozen=True):
    """Use an ability, if a driver or rider may; the GM then applies its effect."""

    verb, rule, cost = "use", "INF-19", "standard"
    ability: Label
    target: Subject = ""
    kind: Annotated[
        Literal["physical", "mental", "social", "mind", "footwork"],
        about("The Skill that it rests on; `mind` for a mind roll"),
    ] = "physical"

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from unable(game, self.actor, "standard")
        if self.kind == "footwork" and ridden_by(game, self.actor):
            yield Refusal("A rider cannot use footwork arts.", "INF-89")
        if self.target:
            yield from absent(game, self.target)
            yield from out_of_play(game, self.target)
        ride = driven_by(game, self.actor)
        if self.target and self.kind != "mind":
            if self.kind in ("mental", "social") and ride in game.scene.machines:
                if self.target not in (ride, *game.state.vehicles[ride].crew):
                    yield Refusal(
                        f"From the controls that reaches only {ride} and its crew.", "INF-19"
                    )
            else:
                yield from hull_between(game, self.actor, self.target)

    def resolve(self, game: Game, ref: Referee) -> None:
        pay(game, ref, self.actor, "standard")
        ref.tell("INF-19", "{0} uses {1}.", self.actor, self.ability)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, "an ability")]
