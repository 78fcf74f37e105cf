#!/usr/bin/env bash
# Clicks, drags, dives and rewinds at random in the window, and prints its memory every minute:
#   xvfb-run -s '-screen 0 1280x720x24' benches/monkey.sh target/release/nullwell 30
set -euo pipefail
program="$(realpath "$1")" minutes="$2"
cd "$(mktemp -d)"
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$PWD"' EXIT
XDG_DATA_HOME="$PWD" "$program" --seed 1 --level 5 2>messages &
game=$!
xdotool search --sync --name Nullwell windowfocus
keys=(1 1 2 3 4 5 space space plus plus v w f d u u n l t t g r h Escape Escape Home z x comma period)
RANDOM=1
for minute in $(seq "$minutes"); do
  while ((SECONDS < 60 * minute)); do
    x=$((RANDOM % 1280)) y=$((RANDOM % 720))
    case $((RANDOM % 6)) in
      0) xdotool mousemove $((320 + RANDOM % 800)) 665 sleep 0.3 mousedown 1 sleep 0.3 mouseup 1 key space ;;
      1) xdotool mousemove "$x" "$y" sleep 0.2 mousedown 1 mousemove $((RANDOM % 1280)) $((RANDOM % 640)) sleep 0.3 mouseup 1 ;;
      2) xdotool mousemove "$x" "$y" sleep 0.2 click 1 ;;
      3) xdotool key w sleep 0.3 key d ;;
      *) xdotool key "${keys[RANDOM % ${#keys[@]}]}" ;;
    esac
    sleep 0.6
  done
  kill -0 "$game" || { tail messages; exit 1; }
  echo "minute $minute: $(($(ps -o rss= -p "$game") / 1024)) MB"
done
if grep panicked messages; then exit 1; fi
