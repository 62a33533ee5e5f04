"""Scripts for those who work on the project. Run one as `python -m tools.NAME`."""
