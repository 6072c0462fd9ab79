"""The choices that a table may make differently."""

from typing import Annotated, Literal

from msgspec import Struct

from motorpool.engine.fields import about

Trait = Literal[
    "awareness", "charm", "endurance", "might", "power", "sage", "subterfuge", "survival",
    "swiftness",
]  # fmt: skip
Limit = Annotated[int, about("A number", ge=0, le=20)] | Literal["unlimited"]


class Settings(Struct, frozen=True):
    success_min: Annotated[
        int, about("The lowest face that is a success", rule="SS-C02", ge=2, le=6)
    ] = 6
    min_dice: Annotated[
        int, about("The fewest dice that penalties can leave", rule="SS-C03", ge=0, le=10)
    ] = 1
    explode_depth: Annotated[
        Limit, about("How many times over a Mastered Trait's dice explode", rule="SS-C04")
    ] = "unlimited"
    opposed_tie: Annotated[
        Literal["stand", "initiator"],
        about("Whether a tie changes nothing, or goes to whoever began it", rule="SS-C06"),
    ] = "stand"
    actions: Annotated[
        int, about("Actions that each character has in a Round", rule="SS-C08", ge=1, le=10)
    ] = 2
    reach_nearer: Annotated[
        bool, about("A weapon also reaches the bands nearer than its own", rule="SS-C10")
    ] = True
    defences_per_round: Annotated[
        Limit, about("Defence rolls that a target may make in a Round", rule="SS-C11")
    ] = "unlimited"
    endure_per_success: Annotated[
        int, about("Damage that each Endure success stops", rule="SS-C12", ge=0, le=10)
    ] = 1
    dodge_ties: Annotated[bool, about("A Dodge works on a tie", rule="SS-C13")] = True
    counter_ties: Annotated[bool, about("A Counter works on a tie", rule="SS-C14")] = True
    overexert_cost: Annotated[
        bool, about("Overexerting lowers the Trait and brings on Tired", rule="SS-C15")
    ] = True
    zero_lp: Annotated[
        Literal["out", "dead"], about("What becomes of a character at 0 LP", rule="SS-C17")
    ] = "out"
    end_on_disabled: Annotated[
        bool, about("A side loses with its last vehicle, not its last character", rule="SS-C17")
    ] = True
    tribulation_dice: Annotated[
        int, about("Dice lost to Tired and to each custom Tribulation", rule="SS-C21", ge=0, le=10)
    ] = 1
    ram_recoil: Annotated[
        int, about("Damage that a ram which hits does to the rammer", rule="SS-C22", ge=0, le=99)
    ] = 0
    board_trait: Annotated[
        Trait, about("The Trait that a character rolls to board", rule="SS-C23")
    ] = "swiftness"
