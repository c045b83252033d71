"""Writes out rules that only save typing, such as `bonus(score)`, where they get named rolls or the dice of a pool.

A call tells all values of its arguments apart, so the cases would be the product of those of the names, or every roll
of the pool. In place of the call, `names/folding.py` and `pools/each.py` can see how little of them the rule reads.
"""

from dicewerk.core import tree
from dicewerk.core.analysis import Analysis
from dicewerk.core.tree import Node
from dicewerk.exact.rules.layout import is_play
from dicewerk.exact.shortcuts.copies import without_aliases
from dicewerk.exact.tails.written_out import written_out


def with_helper_rules_written_out(root: Node) -> Node:
    """Return a tree without rules if that pays, and else the tree itself."""
    plays = [node for node in tree.walk(root) if is_play(node)] if tree.RuleCall in tree.types_in(root) else []
    calls = [node for node in plays if isinstance(node, tree.RuleCall) and not node.rule.is_recursive]
    if not calls or len(calls) < len(plays):
        return root
    usage = Analysis(root)
    parameters = {slot for call in calls for slot in call.rule.parameters}
    passed = {slot for call in calls for slot in usage.free[call] - parameters}
    loops = [node for node in tree.walk(root) if isinstance(node, tree.Each)]
    gets_dice = any(loop.slot in passed and not isinstance(loop.over, tree.Range) for loop in loops)
    pays = gets_dice or sum(usage.reads[slot] > 1 for slot in passed) > 1
    # A rule that reads the dice of a pool has ways of its own, in `revealing/` and `counts/`.
    if not pays or parameters & usage.as_pool:
        return root
    copy = written_out(root)
    return root if copy is root else without_aliases(copy)
