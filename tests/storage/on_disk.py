"""Finding and copying a campaign's files."""

import shutil

from lighthouse_tui.open_campaign import OpenCampaign
from tests.referee import run


def log_files(save):
    """The oldest first."""
    return sorted((save.with_suffix(".history") / "log").iterdir())


def copy_over(source, target):
    """The folder of one save over that of another, as a file manager merges them."""
    shutil.copytree(source.parent, target.parent, dirs_exist_ok=True, copy_function=shutil.copy)
    return target


def played(save, *commands):
    """Opens it, plays and closes it."""
    with OpenCampaign.open(save, "script") as opened:
        run(opened, *commands)
    return opened


def watched(save):
    return OpenCampaign.open(save, "watch")
