import click

from autograder.course.collect import collect
from autograder.course.course import course_here
from autograder.report.terminal import echo


@click.command("collect")
@click.argument("name", metavar="LAB")
def command(name: str) -> None:
    """Copy a lab's handins from the exchange into the course, and report anything odd."""
    course = course_here()
    for line in collect(course, course.lab(name).name):
        echo(line)
