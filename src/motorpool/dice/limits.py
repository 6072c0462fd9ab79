"""How large a roll may be. Each limit is far above what a table uses."""

MAX_DICE = 1_000
"""Dice thrown at first."""
MAX_SIDES = 10_000
MAX_THROWN = 10_000
"""Dice thrown on average, added dice included."""
MAX_DEPTH = 100
"""Generations of added dice, where a pool sets a depth."""

MAX_LENGTH = 200
"""Characters in an expression."""
MAX_NESTING = 10
MAX_GROUPS = 20
"""Groups of dice in an expression: `1d8+2d6` has two."""
MAX_NUMBER = 1_000_000
"""Any number written in an expression."""

MAX_OUTCOMES = 20_000
"""Different results in a distribution."""
MAX_PAIRS = 250_000
"""Pairs of results that are tried one by one, as in a product of two rolls."""
MAX_KEEP_WORK = 50_000
"""Faces times the square of the dice kept, for the odds of keeping several dice."""

TAIL = 1e-12
"""An unbounded distribution ends where all higher results together are rarer than this."""
