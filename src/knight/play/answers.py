"""The answers to the page's questions. Each comes from the package's public calls."""

import io
import json
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from timeit import Timer
from typing import Any

import knight
from knight.play.question import Question, Report
from knight.play.reasons import explain
from knight.symmetry import SYMMETRIES, board_fault

Answer = dict[str, Any]

_ALGORITHMS = ("plain-dfs", "warnsdorff", "dfs", "bfs")
_TIMED_NODES = 100_000  # Plain backtracking could run for years.
_SHORTEST_RELIABLE_SECONDS = 0.01


def answer(text: str, report: Report) -> str:
    """Answer one question from the page.

    Args:
        text: The question, as a JSON object. Its "ask" names one of the functions below.
        report: Called during a search, with its progress as JSON. It may raise, to stop the search.

    Returns:
        A JSON object. If the question is bad or was not settled, it has only "error". Otherwise it
        has the Python "code" that does the same, and either the answer or "impossible".
    """
    try:
        question = Question(text, report)
        try:
            found = _ANSWERS[question.choice("ask", _ANSWERS)](question)
        except knight.ImpossibleError as error:
            found = {"impossible": explain(error)}
        return json.dumps(found | {"code": question.code()})
    except (ValueError, TypeError, knight.GaveUpError) as error:
        return json.dumps({"error": str(error)})


def tour(question: Question) -> Answer:
    """Find a tour, which may have to be symmetric or to have few turns."""
    keywords = question.rules() | {"seed": question.get("seed", 0) or None}
    solve: Callable[..., knight.Tour] = knight.solve_tour
    if question.get("straight", False):
        solve, keywords["minimize"] = knight.best_tour, "turns"
    if question.get("symmetry", ""):
        found = _symmetric_tour(question, solve, keywords)
    else:
        found = question.call("tour", solve, **keywords)
    question.write("tour.save('tour.svg')")
    geometry = found.geometry()
    return {
        "route": found.names(),
        "closes": found.closed,
        "turns": geometry.turns,
        "symmetries": list(geometry.symmetries),
    }


def _symmetric_tour(
    question: Question, solve: Callable[..., knight.Tour], keywords: dict[str, Any]
) -> knight.Tour:
    """Find a tour with the symmetry that was asked for, or for "any" with the first that works.

    A quarter turn goes first, since it is the strongest. On many boards only closed tours are
    symmetric, so those are tried even if they were not asked for.
    """
    chosen = question.choice("symmetry", ["any", *SYMMETRIES])
    # If there is no tour at all, that is the better reason to give.
    question.call("tour", knight.solve_tour, **question.rules())
    arguments = []
    for name in dict.fromkeys(["quarter-turn", *SYMMETRIES]) if chosen == "any" else [chosen]:
        for closed in [True] if question.closed else [True, None]:
            try:
                return question.call("tour", solve, **keywords | {"closed": closed}, symmetry=name)
            except knight.NoTourError as error:
                # The advice to try a closed tour is left out, since that was tried first.
                arguments.append(f"There is {str(error).partition('. A closed tour may')[0]}.")
            except ValueError:
                # Only a board that lacks the symmetry proves anything. Other refusals are errors.
                if not (fault := board_fault(SYMMETRIES[name], question.board)):
                    raise
                arguments.append(f"The {name} symmetry {fault}.")
                break
    raise knight.NoTourError("\n".join(arguments), "symmetry")


def longest(question: Question) -> Answer:
    """Find the longest route."""
    route = question.call("route", knight.longest_route, **question.rules())
    question.write("route.save('route.svg')")
    return {"route": route.names(), "closes": question.closed, "bound": route.bound}


def moves(question: Question) -> Answer:
    """List the squares that are one move from each square."""
    board = question.board
    names = {square: board.name(square) for square in board}
    neighbours = {
        name: [names[other] for other in board.neighbors(square, leaper=question.leaper)]
        for square, name in names.items()
    }
    return {"moves": neighbours}


def finish(question: Question) -> Answer:
    """Find a tour that finishes a game, and which of the moves `offered` leave one."""
    game, offered = question.squares("game"), question.squares("offered")
    found = question.call("tour", knight.solve_tour, prefix=game, **question.rules())
    question.write("tour.save('tour.svg')")
    safe = [square for square in offered if _can_finish(question, [*game, square])]
    return {"route": found.names(), "closes": found.closed, "safe": safe}


def rewind(question: Question) -> Answer:
    """Count the squares of the last position of a game that could be finished."""
    game = question.squares("game")

    def is_lost_after(index: int) -> bool:
        return not _can_finish(question, game[: index + 1])

    # A game that is lost stays lost, so a binary search finds the first bad move.
    return {"kept": bisect_left(range(len(game)), True, key=is_lost_after)}


def _can_finish(question: Question, game: list[str]) -> bool:
    keywords = question.rules() | question.limits()
    try:
        knight.solve_tour(question.board, prefix=game, leaper=question.leaper, **keywords)
    except knight.NoTourError:
        return False
    return True


def puzzle(question: Question) -> Answer:
    """Make a new puzzle."""
    keywords = question.rules() | {"difficulty": question.get("difficulty", "easy")}
    try:
        made = question.call("puzzle", knight.make_puzzle, **keywords)
    except knight.TooLargeError:
        raise ValueError("the board is too large for a puzzle; use fewer rows or columns") from None
    return {"clues": {step: question.board.name(square) for step, square in made.clues.items()}}


def clues(question: Question) -> Answer:
    """Check that a puzzle's clues fit the board. The code saves the puzzle's picture."""
    question.puzzle()
    question.write("puzzle.save('puzzle.svg', style='grid')")
    return {}


def hint(question: Question) -> Answer:
    """Give a hint for a puzzle, and the numbers filled in so far."""
    filled = question.steps("filled")
    found = question.puzzle().hint(filled, **question.limits())
    question.write(f"print(puzzle.hint({filled or ''}))")
    return {"hint": found and found._asdict() | {"square": question.board.name(found.square)}}


def distances(question: Question) -> Answer:
    """Count the moves from the start to every square, row by row."""
    table = question.call("distances", knight.distance_map, **question.rules())
    question.write("board.picture(distances=distances).save('distances.svg')")
    return {"distances": table.tolist()}


def path(question: Question) -> Answer:
    """Find a shortest path, and count the paths of that length."""
    found = question.call("path", knight.shortest_path, **question.rules())
    count = question.call("count", knight.count_shortest_paths, **question.rules())
    question.write("path.save('path.svg')")
    return {"route": found.names(), "count": f"{count:,}"}  # too large for JavaScript's numbers


def replay(question: Question) -> Answer:
    """Record a search, as the web page of the player."""
    function, keywords = _search(question)
    question.call("search", knight.replay, function, **keywords).save(page := io.StringIO(), "html")
    question.write("search.save('search.html')")
    return {"page": page.getvalue()}


def timings(question: Question) -> Answer:
    """Time a search in Cython and in Python."""
    function, keywords = _search(question)
    if keywords["algorithm"] == "warnsdorff":  # It has no twin, but "dfs" follows the same rule.
        keywords["algorithm"] = "dfs"
    if function is knight.solve_tour:
        keywords["proofs"] = False  # as in the player
    keywords["max_nodes"] = _TIMED_NODES
    comparison = question.call("times", knight.compare, function, **keywords)
    question.write("print(times)")

    def seconds(row: Any) -> float:
        def run() -> None:
            with suppress(knight.KnightError):
                function(question.board, **keywords, leaper=question.leaper, backend=row.backend)

        if row.seconds >= _SHORTEST_RELIABLE_SECONDS:
            return float(row.seconds)
        # A browser's clock may tick only once in a millisecond, so a quick call is timed in bulk.
        runs, total = Timer(run).autorange()
        return total / runs

    cython, python = comparison.rows
    work = {"algorithm": cython.algorithm, "nodes": cython.nodes, "status": cython.status}
    return work | {"cython": seconds(cython), "python": seconds(python)}


def _search(question: Question) -> tuple[Callable[..., Any], dict[str, Any]]:
    algorithm = question.choice("algorithm", _ALGORITHMS)
    function = knight.shortest_path if algorithm == "bfs" else knight.solve_tour
    return function, question.rules() | {"algorithm": algorithm}


def picture(question: Question) -> Answer:
    """Draw a route, a puzzle, the distances from a start, or else a board and its witness."""
    board, leaper = question.board, question.leaper
    if squares := question.squares("route"):
        kind = knight.Tour if len(squares) == board.size else knight.Route
        numbers = question.get("numbers", False) and None  # None is "where there is room".
        drawn = kind(board, squares, leaper=leaper).picture(numbers=numbers)
    elif question.steps("clues"):
        drawn = question.puzzle().picture(style="grid")
    elif start := question.get("start", ""):
        drawn = board.picture(distances=knight.distance_map(board, start, leaper=leaper))
    else:
        caption = question.get("caption", "")[:1000] or None
        drawn = board.picture(witness=question.squares("witness"), caption=caption)
    return {"svg": drawn.svg()}


_ANSWERS = {
    function.__name__: function
    for function in (
        *(tour, longest),  # Solve
        *(moves, finish, rewind),  # Play
        *(puzzle, clues, hint),  # Puzzle
        *(distances, path),  # Paths
        *(replay, timings),  # Compare
        picture,
    )
}
