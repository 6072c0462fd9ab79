"""The attack actions."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.errors import suggest
from motorpool.rulesets.starfinder import pieces, shooting
from motorpool.rulesets.starfinder.acting import Act, foes
from motorpool.rulesets.starfinder.sheets import Concealment, CoverKind, Weapon
from motorpool.rulesets.starfinder.shooting import UNARMED
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.travel import provoke

MAX_OFFERED = 16


def weapon_names(game: Any, actor: str) -> list[str]:
    armed = shooting.arms(game, actor) if actor in game.scene.person else ()
    return [*dict.fromkeys(weapon.name for weapon in (*armed, UNARMED))]


WeaponName = Annotated[str, about("Carried or mounted; the best if blank", choices=weapon_names)]
Target = Annotated[
    str,
    about("A vehicle, person or obstacle", kind="piece", choices=shooting.target_names, loose=True),
]


def no_such_weapon(game: Game, actor: str, wanted: str) -> Refusal:
    hint = suggest(wanted, weapon_names(game, actor))
    return impossible(f"{actor} has no weapon called '{wanted}'.{hint}", "SF-C08")


def no_such_target(game: Game, actor: str, wanted: str, rule: str) -> Refusal:
    """The suggestion gives away nothing that is hidden."""
    walls = [name for name in shooting.target_names(game, actor) if name in game.scene.patch]
    side = game.scene.side[actor]
    seen = [
        name
        for name, one in game.scene.piece.items()
        if not (one.hidden or game.scene.piece[pieces.ride(game, name) or name].hidden)
        and not pieces.hiding_from(game, pieces.ride(game, name), side)
    ]
    return impossible(f"There is nothing called '{wanted}'.{suggest(wanted, seen + walls)}", rule)


class Attack(Act, frozen=True):
    """Make one ranged or melee attack, with your own weapon or a mounted one."""

    verb, rule, cost = "attack", "SF-C08", "standard"
    aliases = ("shoot", "fire", "strike", "melee")
    target: Target
    weapon: WeaponName = ""
    cover: Annotated[CoverKind, about("Cover that the map does not show")] = "none"
    concealment: Annotated[Concealment, about("Concealment that it does not show")] = "none"

    def chosen(self, game: Game) -> Weapon | None:
        if self.weapon:
            return shooting.find_weapon(game, self.actor, self.weapon)
        best = shooting.best_weapon(game, self.actor, self.target)
        return best or max(shooting.arms(game, self.actor), key=shooting.reach, default=UNARMED)

    def against(self, game: Game) -> Iterator[Refusal]:
        if self.target not in game.scene.piece and self.target not in game.scene.patch:
            yield no_such_target(game, self.actor, self.target, self.rule)
        weapon = self.chosen(game)
        if not weapon:
            yield no_such_weapon(game, self.actor, self.weapon)
            return
        if self.cost == "full" and weapon.unwieldy:
            yield Refusal(f"The {weapon.name} is too unwieldy for a full attack.", "SF-R31")
        if self.cover == "total":
            yield Refusal(f"{self.target} has total cover.", "SF-C11")
        yield from shooting.objections(game, self.actor, self.target, weapon)

    def _strike(self, game: Game, ref: Referee, weapon: Weapon, target: str) -> bool:
        if game.scene.guards and not weapon.melee:
            provoke(game, ref, self.actor)
        return game.state.people[self.actor].hp > 0 and shooting.strike(
            game,
            ref,
            self.actor,
            target,
            weapon,
            full=self.cost == "full",
            cover=self.cover,
            concealment=self.concealment,
        )

    def do(self, game: Game, ref: Referee) -> bool:
        return self._strike(game, ref, self.chosen(game) or UNARMED, self.target)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        names = weapon_names(game, actor)
        return [
            cls(actor, foe, weapon)
            for foe in foes(game, actor)[:MAX_OFFERED]
            for weapon in names[:-1] or names
        ]


class FullAttack(Attack, frozen=True):
    """Make two attacks, each at -4."""

    verb, cost = "full-attack", "full"
    aliases = ()  # type: ignore[assignment]
    then: Annotated[PieceName | None, about("The second target; the same if blank")] = None

    def against(self, game: Game) -> Iterator[Refusal]:
        yield from super().against(game)
        if self.then:
            yield from shooting.objections(
                game, self.actor, self.then, self.chosen(game) or UNARMED
            )

    def do(self, game: Game, ref: Referee) -> bool:
        weapon, second = self.chosen(game) or UNARMED, self.then or self.target
        hit = self._strike(game, ref, weapon, self.target)
        if shooting.intact(game, second) and pieces.able(game, self.actor):
            hit |= self._strike(game, ref, weapon, second)
        return hit
