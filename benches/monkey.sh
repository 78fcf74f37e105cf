#!/usr/bin/env bash
# Uses tools, plays games, films, forks, dives and rewinds at random in the window, and prints its memory every minute:
#   xvfb-run -s '-screen 0 1280x720x24' benches/monkey.sh target/release/nullwell 30
set -euo pipefail
program="$(realpath "$1")" minutes="$2"
cd "$(mktemp -d)"
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$PWD"' EXIT
XDG_DATA_HOME="$PWD" "$program" --seed 1 --level 5 2>messages &
game=$!
xdotool search --sync --name Nullwell windowfocus

click() { xdotool mousemove "$1" "$2" sleep 0.4 mousedown 1 sleep 0.2 mouseup 1 sleep 0.4; }
drag() { xdotool mousemove "$1" "$2" sleep 0.2 mousedown 1 mousemove $((RANDOM % 1280)) $((RANDOM % 640)) sleep 0.3 mouseup 1; }
# Opens the gallery's card at a place, after scrolling down by some notches.
open_card() {
  xdotool key Escape sleep 0.5 key Escape sleep 0.5 key Escape sleep 0.5 key g sleep 1 mousemove 640 400 click --repeat 40 --delay 20 4 sleep 1
  (($3 == 0)) || xdotool click --repeat "$3" --delay 100 5 sleep 1
  click "$1" "$2"
}
cards=("160 600 0" "780 170 0" "160 70 12" "470 600 0" "1080 170 0") # voyager, flyby, bomb, golf, a whole life
keys=(1 space space plus plus v w f d u u n l t t g r r h Escape Escape Escape Home z x comma period)
arrows=(Up Up Left Right Down)

RANDOM=1
for minute in $(seq "$minutes"); do
  read -ra card <<<"${cards[minute / 2 % ${#cards[@]}]}"
  ((minute % 2)) || open_card "${card[@]}"
  while ((SECONDS < 60 * minute)); do
    x=$((RANDOM % 1280)) y=$((RANDOM % 720)) arrow="${arrows[RANDOM % ${#arrows[@]}]}"
    case $((RANDOM % 10)) in
      0) click $((320 + RANDOM % 800)) 665 && xdotool key space ;;
      1) drag "$x" "$y" ;;
      2) xdotool key $((1 + RANDOM % 7)) && drag "$x" $((100 + y / 2)) ;;
      3) click "$x" "$y" ;;
      4) xdotool key w sleep 0.3 key d ;;
      5) xdotool keydown "$arrow" sleep 0.8 keyup "$arrow" ;;
      6) click 465 72 && click 1082 463 ;; # What if, and Film it
      *) xdotool key "${keys[RANDOM % ${#keys[@]}]}" ;;
    esac
    sleep 0.6
  done
  kill -0 "$game" || { tail messages; exit 1; }
  echo "minute $minute: $(($(ps -o rss= -p "$game") / 1024)) MB"
done
if grep panicked messages; then exit 1; fi

# The trial counts only if the clicks reached what they were meant for.
for expected in 'loaded.*voyager' 'loaded.*golf' 'loaded.*bomb' 'Wrote.*\.\(mp4\|webm\|gif\)'; do
  echo -n "$expected: "
  grep -c "$expected" messages
done
