"""Ways to play a seat when nobody does."""

from collections.abc import Iterator, Sequence

from motorpool.engine.actions import Action
from motorpool.engine.ruleset import Tactic
from motorpool.rulesets.sails import distance
from motorpool.rulesets.sails.attacks import Attack, Drag, Fire, Ram
from motorpool.rulesets.sails.deeds import End, Teamwork
from motorpool.rulesets.sails.movement import Chase, Move
from motorpool.rulesets.sails.parts import CLOSE, Band
from motorpool.rulesets.sails.repairs import Heal, Repair
from motorpool.rulesets.sails.rolls import ENDURE, pool
from motorpool.rulesets.sails.seats import Board, Pilot
from motorpool.rulesets.sails.state import Game, body, helpless, score, side_of, stuck


class FloorIt(Tactic):
    """Makes the chase roll and nothing else. It Endures, and never Overexerts."""

    def choose(self, game: Game, actor: str) -> Action:
        return Chase(actor) if game.state.chase_due else End(actor)


class StandAndShoot(Tactic):
    """Fires each mounted weapon when it can, Endures, and does nothing else."""

    def choose(self, game: Game, actor: str) -> Action:
        state, scene = game.state, game.scene
        if state.chase_due:
            return Chase(actor)
        person = state.people[actor]
        if person.actions and person.aboard:
            fired = state.vehicles[person.aboard].fired
            for weapon in scene.vehicle[person.aboard].arms:
                if weapon in fired:
                    continue
                side = scene.person[actor].side
                for foe in scene.foes[side]:
                    if _standing(game, foe, side):
                        shot = Fire(actor, foe, weapon)
                        if not shot.refusal(game):
                            return shot
        return End(actor)


def _standing(game: Game, foe: str, side: str) -> bool:
    """Whether a foe is still worth attacking."""
    vehicle = game.state.vehicles.get(foe)
    if vehicle:
        return vehicle.lp > 0 and vehicle.captor != side
    return game.state.people[foe].lp > 0


def _nearest(game: Game, actor: str) -> tuple[str, int]:
    """The nearest foe that can be attacked, and its range. Those in the same vehicle come first,
    then other vehicles."""
    side, people = game.scene.person[actor].side, game.state.people
    own = people[actor].aboard
    for one in game.state.vehicles[own].occupants if own else ():
        sheet = game.scene.person[one]
        if sheet.side != side and people[one].lp and not sheet.background:
            return one, CLOSE
    foes = (
        foe
        for foe in game.scene.foes[side]
        if foe != own and _standing(game, foe, side) and not distance.sheltered(game, foe, actor)
    )
    return distance.nearest(game, actor, game.scene.in_view_first(foes))


class Fighter(Tactic):
    """Closes until its weapons reach, then fires or rams. Spare hands shoot, repair and heal.

    It Endures and never Overexerts, so that it spends nothing for a player who has not answered.
    """

    def choose(self, game: Game, actor: str) -> Action:
        state = game.state
        if state.chase_due:
            return Chase(actor)
        if state.people[actor].actions:
            if actor in state.shared and state.shared[actor].die == "ready":
                return Teamwork(actor)
            for action in self.wishes(game, actor, *_nearest(game, actor)):
                if not action.refusal(game):
                    return action
        return End(actor)

    def wishes(self, game: Game, actor: str, foe: str, band: int) -> Iterator[Action]:
        """What it would like to do, best first."""
        person, armed = game.state.people[actor], game.scene.person[actor].weapons
        own = person.aboard
        if not own:
            if foe:
                yield Attack(actor, foe)
            if foe and band != CLOSE:
                yield Move(actor, foe)
            return
        vehicle, sheet = game.state.vehicles[own], game.scene.vehicle[own]
        if foe in vehicle.occupants:
            yield Attack(actor, foe)
        pilots = vehicle.pilot == actor
        if not pilots and (not vehicle.pilot or helpless(game.state.people[vehicle.pilot])):
            yield Pilot(actor)
        if not vehicle.lp:
            yield Repair(actor)
        if foe:
            if len(vehicle.fired) < len(sheet.weapons):
                yield Fire(actor, foe)
            if pilots and band == CLOSE and score(game, own, "might"):
                yield Ram(actor, foe)
            # A die that is given to every roll is worth more than a pot shot.
            if not person.station and (armed or band == CLOSE):
                yield Attack(actor, foe)
            if pilots and band != CLOSE and not game.scene.is_chase:
                yield from self.closing(game, actor, foe, band)
        if not person.station and not pilots:
            if vehicle.lp * 2 <= sheet.full_lp and not vehicle.mended:
                yield Repair(actor)
            for one in vehicle.occupants:
                if not game.state.people[one].lp and side_of(game, one) == side_of(game, actor):
                    yield Heal(actor, one)

    def closing(self, game: Game, actor: str, foe: str, band: int) -> Iterator[Action]:
        """Move just near enough for the most weapons to reach, or with none so as to ram."""
        weapons = game.scene.vehicle[game.state.people[actor].aboard].weapons
        bands: tuple[Band, ...] = ("close", "near", "far")
        reaching = [sum(distance.reaches(game, w, each) for w in weapons) for each in range(3)]
        if not weapons or reaching[band] < max(reaching):
            best = max(range(3), key=lambda each: (reaching[each], each)) if weapons else CLOSE
            yield Move(actor, foe, bands[best])


class Veteran(Fighter):
    """A fighter that also picks its best defence, and Overexerts once to stay in a chase."""

    def answer(self, game: Game, who: str, why: str, options: Sequence[str], default: str) -> str:
        if why == "defence" and len(options) > 1:
            # Enduring always takes something off, so the others need more dice to be worth it.
            best, dice = "endure", pool(game, who, "endurance", ENDURE).count + 1
            if "dodge" in options and (dodge := pool(game, who, "swiftness").count) > dice:
                best, dice = "dodge", dodge
            if "counter" in options:
                weapons = game.scene.piece[who].weapons
                if pool(game, who, weapons[0].trait if weapons else "might").count >= dice:
                    best = "counter"
            return best
        if why == "overexert":
            one = body(game, who)
            return "yes" if game.state.chase_due and not one.overexerts and one.lp > 1 else "no"
        return default


class Boarder(Veteran):
    """Closes, drags the foe to a stop, and sends over everyone without a station to capture it."""

    def wishes(self, game: Game, actor: str, foe: str, band: int) -> Iterator[Action]:
        person, prize = game.state.people[actor], game.state.vehicles.get(foe)
        if prize:
            vehicle = game.state.vehicles.get(person.aboard)
            if not vehicle or vehicle.pilot != actor:
                if not person.station:
                    yield Board(actor, foe)
            elif band != CLOSE:
                yield Move(actor, foe, "close")
            elif not stuck(game, prize):
                yield Drag(actor, foe)
        yield from super().wishes(game, actor, foe, band)


TACTICS = {
    "fighter": Fighter(),
    "veteran": Veteran(),
    "boarder": Boarder(),
    "floor-it": FloorIt(),
    "stand-and-shoot": StandAndShoot(),
}
