"""What changes in play. Encoding a state gives its key; decoding gives a copy.

A ruleset subclasses these with plain data only: numbers, text, lists, dicts and Structs. Sets
are barred, because their order changes from run to run. Every field that is added after a
release needs a default, so that older saves still open.
"""

from typing import Generic, TypeVar

from msgspec import Struct, field

from motorpool.engine.fields import PersonName, VehicleName
from motorpool.engine.turns import Turns


class VehicleState(Struct, kw_only=True):
    pilot: PersonName = ""


class PersonState(Struct, kw_only=True):
    aboard: VehicleName = ""


VS = TypeVar("VS", bound=VehicleState)
PS = TypeVar("PS", bound=PersonState)


class State(Struct, Generic[VS, PS], kw_only=True):
    turns: Turns = field(default_factory=Turns)
    vehicles: dict[str, VS] = {}
    people: dict[str, PS] = {}
