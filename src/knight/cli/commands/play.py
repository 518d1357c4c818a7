"""knight play"""

import webbrowser
from contextlib import suppress
from threading import Thread

import click

from knight.cli.exits import Status
from knight.play.server import Server

_EXAMPLES = """\b
Examples:
  knight play                          open it in your browser
  knight play --no-browser             only print its address
  knight play --port 9000              if port 8064 is in use
  knight play --port 0 --no-browser    any free port, for a script
"""


@click.command(epilog=_EXAMPLES)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8064,
    metavar="N",
    help="The port to listen on; 8064 by default. 0 is any free port.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def play(*, port: int, no_browser: bool) -> int:
    """Open the playground in a browser.

    Edit a board and see its tour, move the knight by hand, or solve a puzzle. The page is served
    to this computer only, and needs no network. Ctrl-C stops the server.
    """
    try:
        server = Server(port)
    except OSError as error:
        advice = "choose another with --port, or any free one with --port 0"
        raise ValueError(f"cannot listen on port {port} ({error.strerror}); {advice}") from None
    with server, suppress(KeyboardInterrupt):
        click.echo(server.url)
        click.echo("The playground is at that address. Press Ctrl-C to stop.", err=True)
        if not no_browser:  # Some browsers return only when they are closed.
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return Status.FOUND
