"""The error for a game that never ends, which names a call that it cannot get out of."""

from dicewerk.errors import DiceError, refusal
from dicewerk.exact.pools.unrolled import Fixed
from dicewerk.exact.results import Settled
from dicewerk.exact.rules.late_rolls import RollingRule
from dicewerk.exact.rules.layout import Layout, is_tries
from dicewerk.exact.rules.states import State
from dicewerk.exact.rules.walker import Walker
from dicewerk.values import Record

_MOST_CHARACTERS = 60  # of one argument


def endless_error(states: list[State], walker: Walker, layout: Layout, *, has_no_end: bool) -> DiceError:
    """`states` never lead to a result. `has_no_end` says that no branch of their rule gives one."""
    state = next((state for state in states if state.node in layout.rule_of), states[0])
    names, rule = walker.names_of(state), layout.rule_of.get(state.node)
    if rule and has_no_end:
        return refusal("endless", "rules.no_end", rule.span, rule=rule.name)
    parameters = () if not rule else rule.written_parameters if isinstance(rule, RollingRule) else rule.parameters
    outer = [slot for slot in names if slot not in parameters and layout.slot_names[slot]]
    where = ", ".join(f"{layout.slot_names[slot]} = {_written(names[slot])}" for slot in outer)
    where = f" ({where})" if where else ""
    if is_tries(state.node):
        return refusal("endless", "rules.never_true", state.node.span, where=where)
    if not rule:
        return refusal("endless", "rules.endless_part", state.node.span, where=where)
    arguments = ", ".join(_written(names[slot]) if slot in names else "…" for slot in parameters)
    return refusal("endless", "rules.endless", rule.span, call=f"{rule.name}({arguments})", where=where)


def _written(value: Settled) -> str:
    if isinstance(value, Fixed):
        text = f"pool({', '.join(map(_written, value.values))})"
    elif isinstance(value, Record):
        text = f"({', '.join(f'{name}: {_written(value[name])}' for name in value._fields)})"
    else:
        text = f'"{value}"' if isinstance(value, str) else str(value)
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "…"
