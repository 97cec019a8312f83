"""Defines the `getaway` command. Each subcommand imports slow modules only once it runs."""

import io
import sys

import typer

from getaway_server.cli import check, library, logs, odds, serve, sheet, simulate, terminal

app = typer.Typer(
    help="An encounter server for tabletop chases.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _write_any_text() -> None:
    """Write UTF-8 to pipes and files, to which Windows gives a code page that lacks most letters.

    A terminal keeps its own encoding, and gets an escape for a letter that it cannot show.
    """
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


app.command()(serve.serve)
app.command()(check.check)
app.command()(sheet.sheet)
app.command()(odds.odds)
app.command()(simulate.simulate)
app.command("list")(logs.list_logs)
app.command()(logs.export)
app.command("import")(logs.import_log)
app.command()(logs.recap)
app.add_typer(library.app, name="library")
app.command()(terminal.join)
app.command()(terminal.watch)
