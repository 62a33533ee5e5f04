"""The floor: a bare Textual app with one Static that changes on a key."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Baseline(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("Pressed 0 times")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"Pressed {self.presses} times")


if __name__ == "__main__":
    Baseline().run()
