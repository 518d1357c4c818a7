"""What `knight bench --plot` draws."""

from collections.abc import Iterator, Sequence

from knight.bench import Row
from knight.cli.timings import Run, by_algorithm, group_name, machine_description
from knight.render.chart import StartMap, Timing, save_chart, save_start_chart
from knight.runtime.algorithms import AUTO


def save(runs: Sequence[Run], file: str, *, by_start: bool, nodes: bool) -> None:
    if nodes:  # Twins visit the same ones.
        runs = [run._replace(rows=run.rows[:1]) for run in runs]
    footnote = machine_description().replace("\n", "; ")
    if by_start:
        save_start_chart(list(_maps(runs, nodes)), file, nodes, footnote)
    else:
        title = f"{'Nodes' if nodes else 'Time'} against board size"
        save_chart(_timings(runs, nodes), file, title, nodes, footnote)


def _cost(row: Row, nodes: bool) -> float:
    return row.nodes if nodes else row.seconds


def _timings(runs: Sequence[Run], nodes: bool) -> Iterator[Timing]:
    for trial, task, rows, *_ in runs:
        for row in rows:
            name = AUTO if trial.algorithm == AUTO else row.algorithm  # which may have stood in
            series = name + (" map" if task == "map" else ""), "" if nodes else row.backend
            yield Timing(*series, *trial.board.shape, _cost(row, nodes), row.status == "gave-up")


def _maps(runs: Sequence[Run], nodes: bool) -> Iterator[StartMap]:
    for group in by_algorithm(runs):
        trial = group[0].trial
        for rows in zip(*(run.rows for run in group), strict=True):
            costs, bounds = (
                {
                    run.trial.start: _cost(row, nodes)
                    for run, row in zip(group, rows, strict=True)
                    if run.trial.start and row.status == status
                }
                for status in ("found", "gave-up")
            )
            what = "nodes" if nodes else f"time in {rows[0].backend.title()}"
            title = f"{group_name(group)} on {trial.board_name}\n{what}, by start"
            yield StartMap(title, trial.board, costs, bounds)
