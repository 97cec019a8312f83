"""Defines the `getaway` command. Each subcommand imports slow modules only once it runs."""

import typer

from getaway_server.cli import check, logs, odds, serve, sheet, simulate, terminal

app = typer.Typer(
    help="An encounter server for tabletop chases.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(check.check)
app.command()(sheet.sheet)
app.command()(odds.odds)
app.command()(simulate.simulate)
app.command("list")(logs.list_logs)
app.command()(logs.export)
app.command("import")(logs.import_log)
app.command()(logs.recap)
app.command()(terminal.join)
app.command()(terminal.watch)
