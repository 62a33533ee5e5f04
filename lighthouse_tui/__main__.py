"""`python -m lighthouse_tui` is the same as `lighthouse-tui`."""

from lighthouse_tui.cli import main

main()
