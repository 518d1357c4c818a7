"""The group of commands."""

import io
import re
import warnings
from importlib import import_module

import click

from knight import __version__
from knight.cli.exits import Status
from knight.cli.spelling import describe, unescaped

COMMANDS = ("tour", "path", "distance", "count", "check", "puzzle", "bench", "play")

_EPILOG = """\b
Examples:
  knight tour 8 --start e4 --closed   a closed tour of the chessboard
  knight tour 5 --start b5            the reason why there is none
  knight tour 6 --watch               see the search at work
  knight path 8 a1 h8                 a shortest path
  knight count 5                      how many tours there are
  knight check tour.txt               is my tour right?
  knight puzzle 8 -o puzzle.pdf       clues with exactly one solution
  knight bench                        Cython against Python
  knight play                         the playground, in a browser

\b
A board is 8, 5x8 (rows x columns), a file, or - for standard input.
A square is e4, or row,col counted from 0,0 at the top left.

\b
Exit status: 0 found or valid, 1 impossible or invalid, 2 bad input,
3 gave up. 'knight COMMAND --help' tells more.
"""


class LazyGroup(click.Group):
    """A group that imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"knight.cli.commands.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS:
            ctx.fail(f"No such command {args[0]!a}. {_suggestion(args[0])}")
        return super().resolve_command(ctx, args)


def _suggestion(word: str) -> str:
    from difflib import get_close_matches

    if re.fullmatch(r"[0-9]+(x[0-9]+)?", word):
        return f"Did you mean 'knight tour {word}'?"
    if close := get_close_matches(word.lower(), COMMANDS, 1):
        return f"Did you mean '{close[0]}'?"
    return f"The commands are {', '.join(COMMANDS)}."


@click.group(
    cls=LazyGroup, epilog=_EPILOG, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, "-V", "--version", message="knight %(version)s")
def knight() -> None:
    """Knight's tours and shortest knight paths: the answer, or the reason there is none."""


def _show_as_note(warning: Warning, *_where: object) -> None:
    """Print a warning in one line. Python would add the line of source that it came from."""
    context = click.get_current_context(silent=True)
    if not (context and context.params.get("quiet")):
        click.echo(f"note: {describe(warning)}", err=True)


def dispatch(args: list[str]) -> int:
    """Run a command. Click's own `main` is not used, since it exits with 1 for other reasons."""
    if not args or args[0] == "help":
        args = [*args[1:2], "--help"]
    try:
        with (
            warnings.catch_warnings(action="default", category=UserWarning),
            knight.make_context("knight", args) as context,
        ):
            warnings.showwarning = _show_as_note  # type: ignore[assignment]
            return int(knight.invoke(context))
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show(text := io.StringIO())
        click.echo(unescaped(text.getvalue()), nl=False, err=True)
        return Status.BAD_INPUT
