"""From pieces of work to Results, on every core and cached, and on to a report."""
