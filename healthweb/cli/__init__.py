"""The `healthweb` command."""

import io
import sys
from typing import Any

import click

from healthweb.cli import terminal
from healthweb.cli.server import serve
from healthweb.settings import StartError, read_settings


class Commands(click.Group):
    """Ends any command that raises `StartError` with its sentence and exit code 1."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StartError as error:
            click.echo(error, err=True)
            ctx.exit(1)


@click.group(
    cls=Commands,
    commands=terminal.COMMANDS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--port", metavar="PORT", help="The one port for pages, socket and API.  [default: 3000]")
@click.option("--host", metavar="ADDRESS", help="Where to listen; 127.0.0.1 keeps phones out.  [default: 0.0.0.0]")
@click.option("--data", metavar="DIR", help="Where campaigns are kept.  [default: your user data folder]")
@click.option("--database-url", metavar="URL", help="A database to use instead of the one in the data folder.")
@click.option("--public-url", metavar="URL", help="The address for links and QR codes, behind a proxy.")
@click.option("--trusted-proxies", metavar="ADDRESSES", help="Whose X-Forwarded-For to believe.  [default: nobody's]")
@click.option("--creator-key", metavar="KEY", help="Needed to start or restore a campaign.  [default: anyone may]")
@click.option("--demo", is_flag=True, default=None, help="Start with a party to play with.")
@click.option("--no-browser", is_flag=True, default=None, help="Do not open a browser.")
@click.option("--no-rate-limits", is_flag=True, default=None, help="Turn off rate limits, for tests and benchmarks.")
@click.version_option(package_name="healthweb")
@click.pass_context
def main(ctx: click.Context, **flags: Any) -> None:
    """Serve Healthweb: wounds, healing and death at a role-playing table.

    Each option can also be set in the environment, as HEALTHWEB_PORT, HEALTHWEB_NO_BROWSER and so on.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # on Windows, a pipe or a file cannot take every letter of a name
    ctx.obj = settings = read_settings(**flags)
    if ctx.invoked_subcommand is None:
        serve(settings)
