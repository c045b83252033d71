"""The odds of queries of pools, each by the cheapest way that fits."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from dicewerk import limits
from dicewerk.exact.algebra.keeps import keep_best
from dicewerk.exact.algebra.packed_sums import SumCodes
from dicewerk.exact.algebra.sums import Numbers, add_all, power
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.answer_columns import AnswerColumns, Joint
from dicewerk.exact.pools.cancelling import uncancelled_sum
from dicewerk.exact.pools.duels import duel
from dicewerk.exact.pools.ends import two_ranks, with_an_end
from dicewerk.exact.pools.face_walk import walk
from dicewerk.exact.pools.mixed_keeps import kept_sum
from dicewerk.exact.pools.patterns import longest_straight
from dicewerk.exact.pools.queries import Answer, Lowest, Query, Scores, Straight, Total
from dicewerk.exact.pools.ranked_sums import Term, ranked_sum
from dicewerk.exact.pools.set_sizes import by_set_sizes
from dicewerk.exact.pools.unrolled import (
    Fixed,
    Pool,
    Selection,
    Source,
    Union,
    Window,
    faces_in,
    fixed,
    is_flat,
    kinds_of,
    leaves_of,
    most_dice,
    sources_of,
)
from dicewerk.exact.results import is_listed, is_number
from dicewerk.exact.table import Table, as_table, certain
from dicewerk.values import Number, Value, simplest

_STEPS_PER_CASE = 3  # to list two answers, and to work a formula out for them


def single(query: Query, budget: Budget) -> Table[Answer]:
    """Find the odds of the answers to one query."""
    query = _unselected(query)
    if isinstance(query, Total) and (found := _total(query, budget) or ranked_sum([(1, query)], budget)):
        return found
    dice = query.pools[0]
    if (
        isinstance(dice, Source)
        and not dice.is_drawn
        and len(dice.die) == dice.die.total == dice.die.mass
        and isinstance(query, Straight)
    ):
        return longest_straight(dice.size, sorted(map(int, dice.die.weights)), budget)
    return _by_faces([query], budget).map(lambda answers: answers[0], budget)


def total_of(query: Total, budget: Budget) -> Numbers:
    """Find the odds of a pool's sum or successes."""
    found = single(query, budget)
    assert is_number(found)
    return as_table(found)


def listed(pool: Pool, budget: Budget) -> Table[Fixed]:
    """Find the odds of each different roll of a pool."""
    found = single(Lowest((pool,)), budget)
    assert is_listed(found)
    return as_table(found)


def joint(queries: Sequence[Query], budget: Budget) -> Joint | AnswerColumns:
    """Find the joint odds of several queries. Each outcome holds one answer for each of them."""
    if len(queries) == 1:
        return single(queries[0], budget).map(lambda answer: (answer,), budget)
    queries = list(map(_unselected, queries))
    if all(isinstance(query, Total) and is_flat(query.pools[0]) for query in queries):
        return _flat_totals(queries, budget)
    found = with_an_end(queries, total_of, budget) or two_ranks(queries, budget) or _ranked_totals(queries, budget)
    return found or _by_faces(queries, budget)


def sum_of_multiples(multiples: Sequence[tuple[Number, Query]], budget: Budget) -> Numbers | None:
    """Find the odds of a sum of multiples of answers. Return None where their joint odds are the better way."""
    terms: list[Term] = [
        (factor, total) for factor, query in multiples if isinstance(total := _unselected(query), Total)
    ]
    if len(terms) < len(multiples):
        return None
    pools = [query.pools[0] for _, query in terms]
    if len(pools) == 2 and any(pool.size == 1 for pool in pools):  # `ends` may list their cases quickly
        cases = math.prod(most_dice(pool) * len(faces_in(pool)) for pool in pools) // 2
        if cases <= limits.OUTCOMES:
            return ranked_sum(terms, budget, most_steps=_STEPS_PER_CASE * cases)
    return ranked_sum(terms, budget)


def _by_faces(queries: Sequence[Query], budget: Budget) -> Joint:
    return by_set_sizes(queries, budget) or duel(queries, budget) or walk(queries, budget)


def _unselected(query: Query) -> Query:
    """A sum over some faces of a pool is a sum over the whole pool, in which the other faces are worth 0."""
    while isinstance(query, Total) and isinstance(pool := query.pools[0], Selection):
        query = Total((pool.pool,), scores=Scores({face: query.score(face) for face in pool.faces}))
    return query


def _total(query: Total, budget: Budget) -> Numbers | None:
    (pool,) = query.pools
    if isinstance(pool, Fixed):
        return certain(simplest(sum(map(query.score, pool.values))))
    if isinstance(pool, Source) and not pool.is_drawn:
        die = pool.die
        if query.success is None and query.scores is None and is_number(die):
            return power(as_table(die), pool.size, budget)
        return power(pool.die.map(query.score, budget), pool.size, budget)
    if isinstance(pool, Union):
        if sum(len(sources_of(part)) for part in pool.parts) > len(sources_of(pool)):
            return None  # the same dice are in it twice
        return add_all([total_of(replace(query, pools=(part,)), budget) for part in pool.parts], budget)
    if isinstance(pool, Window) and (kinds := kinds_of(pool.pool)):
        (count, die), *others = kinds
        if others or (pool.start and pool.stop < count):
            return kept_sum(kinds, pool.start, pool.stop, query.score, budget)
        faces = fixed(die.weights).values[:: -1 if pool.start else 1]
        scored = [(query.score(face), die.weights[face]) for face in faces]
        return keep_best(scored, die.total, count, pool.stop - pool.start, budget)
    return uncancelled_sum(query, budget)


def _ranked_totals(queries: Sequence[Query], budget: Budget) -> AnswerColumns | None:
    """Several sums of ranks are the digits of one."""
    totals = [query for query in queries if isinstance(query, Total)]
    if len(totals) < len(queries):
        return None
    digits = SumCodes(totals, list({face for query in totals for face in faces_in(query.pools[0])}))
    codes = ranked_sum(list(zip(digits.factors(), totals, strict=True)), budget)
    return _decoded(codes, digits, budget) if codes else None


def _flat_totals(queries: Sequence[Query], budget: Budget) -> AnswerColumns:
    """With no keeps, each die adds to all the sums on its own, so their joint odds are a power of its table."""
    leaves = [Counter(leaves_of(query.pools[0])) for query in queries]
    faces = {face for query in queries for face in faces_in(query.pools[0])}
    digits = SumCodes(queries, list(faces))
    tables: list[Numbers] = []
    for leaf in reduce(Counter.__or__, leaves):

        def code(face: Value, leaf: Source | Fixed = leaf) -> int:
            return sum(each * counted[leaf] for each, counted in zip(digits.codes(face), leaves, strict=True))

        if isinstance(leaf, Fixed):
            tables.append(certain(sum(map(code, leaf.values))))
        else:
            tables.append(power(leaf.die.map(code, budget), leaf.size, budget))
    return _decoded(add_all(tables, budget), digits, budget)


def _decoded(codes: Numbers, digits: SumCodes, budget: Budget) -> AnswerColumns:
    budget.check(steps=len(codes) * len(digits.queries))
    return AnswerColumns(digits.columns(codes.weights), list(codes.weights.values()), codes.total)
