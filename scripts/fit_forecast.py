#!/usr/bin/env python3
"""Fits a game's forecast to bots' games, and prints its `data/GAME/forecast.toml`.

It reads what `chancery calibrate --samples` prints, and needs NumPy and SciPy. See docs/forecast.md.
"""

import argparse
import fileinput
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear, minimize

Array = NDArray[np.float64]
Weights = dict[str, Array]

# For the signals of a heading of Holy Roman Empire after the first, in the order of `Estimate::signals`. Bots turn on a leader
# so hard that an early point would count for nothing. These bounds keep at least a quarter of it, and nothing owned is a loss.
LOWEST = [0, 0, 0, *[-np.inf] * 14, -0.45, 0, -0.3, 0, 0, 0]
SAFE_LEAD = 6.0


class Basis(TypedDict):
    row: str
    signals: list[float]


class Sample(TypedDict):
    moment: int
    seat: int
    bases: list[Basis]
    won: bool


def best(loss: Callable[[Array], tuple[float, Array]], start: Array, lowest: list[float | None]) -> Array:
    return np.asarray(minimize(loss, start, jac=True, bounds=[(low, None) for low in lowest], tol=1e-13).x)


def logistic(signals: Array, won: Array, weight: Array) -> Array:
    """Where the games say little, the weights stay near those that take the bot's own estimate as it is."""
    prior = np.array([0.0, 1.0, 0.0, 0.0])

    def loss(weights: Array) -> tuple[float, Array]:
        odds, drift = signals @ weights, 2 * np.append(0, (weights - prior)[1:])
        errors = weight * (1 / (1 + np.exp(-odds)) - won)
        return weight @ (np.logaddexp(0, odds) - won * odds) + drift @ drift / 2, signals.T @ errors + 2 * drift

    # A better position must always raise a chance.
    return best(loss, prior, [None, 0.25, 0, 0])


def westphalia(games: Iterable[list[Sample]]) -> Weights:
    rows: dict[str, list[list[float]]] = defaultdict(list)
    for game in games:
        samples = sorted((it for it in game if it["bases"]), key=lambda it: it["bases"][0]["row"])
        for row, group in groupby(samples, key=lambda it: it["bases"][0]["row"]):
            same = list(group)
            # One game's samples are alike, so together they count once.
            rows[row] += [[*it["bases"][0]["signals"], it["won"], 1 / len(same)] for it in same]
    tables = {row: np.array(lines) for row, lines in rows.items()}
    return {row: logistic(table[:, :-2], table[:, -2], table[:, -1]) for row, table in tables.items()}


def least_squares(signals: Array, change: Array) -> Array:
    """The first signal is the score itself, which keeps a weight of 0."""
    rest = signals[:, 1:]
    gram, moment = rest.T @ rest / len(rest), rest.T @ change / len(rest)
    root = np.linalg.cholesky(gram + 1e-4 * np.eye(len(gram)))
    return np.append(0, lsq_linear(root.T, np.linalg.solve(root, moment), bounds=(LOWEST, np.inf)).x)


def softmax(signals: Array, share: Array, starts: NDArray[np.int64]) -> Array:
    """Each moment's seats begin at one of `starts`, and share one win."""
    sizes = np.diff(np.append(starts, len(signals)))

    def loss(weights: Array) -> tuple[float, Array]:
        powers = signals @ weights
        totals = np.repeat(np.logaddexp.reduceat(powers, starts), sizes)
        return share @ (totals - powers) / len(starts), signals.T @ (np.exp(powers - totals) - share) / len(starts)

    # A higher score must never lower a chance.
    return best(loss, np.zeros(signals.shape[1]), [0] * signals.shape[1])


def hre(games: Iterable[list[Sample]]) -> Weights:
    moments: dict[tuple[str, str], list[Array]] = defaultdict(list)
    for game in games:
        *earlier, verdict = [list(group) for _, group in groupby(game, key=lambda it: it["moment"])]
        final = [it["bases"][0]["signals"][0] for it in verdict]
        for moment in earlier:
            # A chance's first six signals are the heading times the moment's scales, of which the first is 1.
            scaled = max((it["bases"][1]["signals"] for it in moment), key=lambda signals: abs(signals[0]))
            if scaled[0] and (winners := sum(it["won"] for it in moment)):
                scales = [signal / scaled[0] for signal in scaled[:6]]
                lines = [
                    [final[it["seat"]], it["won"] / winners, *scales, *it["bases"][1]["signals"][6:8], *it["bases"][0]["signals"]]
                    for it in moment
                ]
                heading, chance = moment[0]["bases"]
                moments[heading["row"], chance["row"]].append(np.array(lines))

    weights: Weights = {}
    for (heading_row, chance_row), tables in moments.items():
        outcome, share, factors, force, signals = np.split(np.vstack(tables), [1, 2, 8, 10], axis=1)
        weights[heading_row] = least_squares(signals, outcome[:, 0] - signals[:, 0])
        headings = signals[:, 0] + signals @ weights[heading_row]
        starts = np.cumsum([0] + [len(table) for table in tables[:-1]])
        sizes = [len(table) for table in tables]
        leads = headings - np.repeat(np.add.reduceat(headings, starts) / sizes, sizes)
        safe_leads = SAFE_LEAD * np.tanh(leads / SAFE_LEAD)
        chances = np.hstack([factors * leads[:, None], force, factors * safe_leads[:, None]])
        weights[chance_row] = softmax(chances, share[:, 0], starts)
    return weights


def read(files: list[str]) -> Iterator[list[Sample]]:
    with fileinput.input(files, encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def main() -> None:
    fits = {"westphalia": westphalia, "hre": hre}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=fits)
    parser.add_argument("samples", nargs="*", help="files of samples, or else standard input")
    args = parser.parse_args()
    print("# Written by scripts/fit_forecast.py. docs/forecast.md says what the weights mean, and how to fit them again.")
    for row, weights in sorted(fits[args.game](read(args.samples)).items()):
        print(f'"{row}" = {[float(f"{round(weight, 4) + 0:.4g}") for weight in weights]}')


if __name__ == "__main__":
    main()
