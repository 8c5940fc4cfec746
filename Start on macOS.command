#!/bin/sh
# Double-click this to play. The first start sets Lightyear up, and shows its progress here.
python3 "$(dirname "$0")/scripts/run.py" play && exit 0
echo
echo "Lightyear stopped, and the cause is above. It needs Python 3.11 or newer, from python.org."
echo "Press Return to close this window."
read -r _
exit 1
