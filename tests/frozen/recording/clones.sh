#!/bin/sh
# How format-2/clones was made, in that folder, with the lighthouse-tui of 2838a0f on the path.
set -e
lighthouse-tui new base/game.toml
lighthouse-tui run base/game.toml "add Mira" "add Bram"
cp -r base earlier
cp -r base later
lighthouse-tui run earlier/game.toml "damage Mira 1" "next scene" "note Rain" "note Thunder"
lighthouse-tui run later/game.toml "damage Bram 2" "next scene" "note Fog"
