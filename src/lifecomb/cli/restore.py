"""lifecomb restore"""

from pathlib import Path

import click

from lifecomb.cli import options
from lifecomb.cli.serve import data_option


@click.command(epilog=options.epilog("restore monday.sqlite3", "restore monday.sqlite3 --data /srv/lifecomb"))
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, exists=True))
@data_option
def command(file: Path, data: Path | None) -> None:
    """Put the site back as it was in the backup FILE. The site can stay up.

    What it holds now is first backed up into its data folder.
    """
    from lifecomb.web import opening, restoring

    with opening.opened(data):
        kept = restoring.restore(file)
    print(f"The site is restored from {file}")
    if kept:
        print(f"What it held before is in {kept}")
