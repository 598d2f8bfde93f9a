#!/usr/bin/env bash
# Imports level.glb from the directory $1 into Godot 3, and runs godot_level.gd on it.
set -euo pipefail
cp "$(dirname "$0")/godot_level.gd" "$1"
cd "$1"
export HOME=$PWD
echo config_version=4 >project.godot

# Only the editor imports, and it does not always quit on request. It writes the checksums last.
timeout 120 godot3-server --path . -e >/dev/null 2>&1 &
editor_pid=$!
while kill -0 $editor_pid && ! grep -qs dest_md5 .import/level.glb-*.md5; do sleep 0.2; done
kill $editor_pid
wait $editor_pid || true
timeout 60 godot3-server --path . -s godot_level.gd
