"""A referee for vehicle fights and chases in tabletop role-playing games.

These names are the library. Each is imported on first use, so that `import motorpool` is instant.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motorpool.analysis.balance import Proposal, propose
    from motorpool.analysis.chain import TooLargeError
    from motorpool.analysis.figures import Chance
    from motorpool.analysis.forecast import Forecast, forecast, forecasts
    from motorpool.analysis.position import snapshot
    from motorpool.analysis.preview import Preview, preview
    from motorpool.analysis.replay import replay
    from motorpool.analysis.suggest import Suggestion, suggest
    from motorpool.analysis.sweep import sweep
    from motorpool.dice import parse, roll
    from motorpool.engine.encounter import Encounter
    from motorpool.engine.scenes import examples, load_scene, open_scene, read_scene
    from motorpool.engine.scripts import play_out
    from motorpool.errors import InputError, MotorpoolError, RefusedError

_HOMES = {
    "analysis.balance": ("Proposal", "propose"),
    "analysis.chain": ("TooLargeError",),
    "analysis.figures": ("Chance",),
    "analysis.forecast": ("Forecast", "forecast", "forecasts"),
    "analysis.position": ("snapshot",),
    "analysis.preview": ("Preview", "preview"),
    "analysis.replay": ("replay",),
    "analysis.suggest": ("Suggestion", "suggest"),
    "analysis.sweep": ("sweep",),
    "dice": ("parse", "roll"),
    "engine.encounter": ("Encounter",),
    "engine.scenes": ("examples", "load_scene", "open_scene", "read_scene"),
    "engine.scripts": ("play_out",),
    "errors": ("InputError", "MotorpoolError", "RefusedError"),
}

__all__ = [
    "Chance",
    "Encounter",
    "Forecast",
    "InputError",
    "MotorpoolError",
    "Preview",
    "Proposal",
    "RefusedError",
    "Suggestion",
    "TooLargeError",
    "examples",
    "forecast",
    "forecasts",
    "load_scene",
    "open_scene",
    "parse",
    "play_out",
    "preview",
    "propose",
    "read_scene",
    "replay",
    "roll",
    "snapshot",
    "suggest",
    "sweep",
]


def __getattr__(name: str) -> object:
    from importlib import import_module

    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"motorpool.{home}"), name)
    raise AttributeError(f"module 'motorpool' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
