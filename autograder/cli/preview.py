import tempfile
from contextlib import suppress
from pathlib import Path

import click

from autograder.course.course import find_course
from autograder.model.lab import find_lab
from autograder.release.pack import release, require_passable
from autograder.report.terminal import echo
from autograder.web.serving import server_for
from autograder.web.site import write_site


@click.command("preview")
@click.argument("name", metavar="LAB")
@click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), help="The port (default 8000)."
)
def command(name: str, port: int) -> None:
    """Try a lab's web page on this machine. Nothing is released."""
    course = find_course()
    lab = course.lab(name) if course else find_lab(name)
    with tempfile.TemporaryDirectory() as scratch:
        pack = release(lab, None, Path(scratch), require_passable(lab))
        write_site(lab, pack, echo)
        with server_for(Path(scratch), port) as server, suppress(KeyboardInterrupt):
            echo(f"Open http://127.0.0.1:{server.server_port}/{lab.name}-web/  (Ctrl+C ends this.)")
            server.serve_forever()
