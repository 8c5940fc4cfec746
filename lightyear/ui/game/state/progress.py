"""The best score in each challenge, kept in a file of its own in the user's data folder."""

import json
import math
from itertools import count
from pathlib import Path

import platformdirs

from lightyear.files.atomic import write_whole
from lightyear.files.errors import InputError
from lightyear.ui.game.state.challenges import Challenge

FORMAT = 1


class Scoreboard:
    """Trouble with the file never stops a game. `note` says what it was."""

    def __init__(self) -> None:
        self.path = platformdirs.user_data_path("lightyear", appauthor=False) / "progress.json"
        self.note = ""
        self.best: dict[str, float] = {}
        self._read()

    def record(self, challenge: Challenge, score: float) -> bool:
        """Returns whether it is a new best."""
        may_write = self._read()  # another window may have saved since
        known = self.best.get(challenge.key)
        if known is not None and challenge.merit(score) <= challenge.merit(known):
            return False
        self.best[challenge.key] = score
        if may_write:
            self._write()
        return True

    def _read(self) -> bool:
        """Takes what is sound. Returns whether the file may be written over."""
        try:
            saved = json.loads(self.path.read_bytes(), parse_int=float)
        except FileNotFoundError:
            return True
        except OSError as error:
            self.note = f"Scores are not saved, since {self.path} cannot be read: {error.strerror}."
            return False
        except (ValueError, RecursionError):
            saved = None
        version, best = (saved.get("format"), saved.get("best")) if isinstance(saved, dict) else (None, None)
        if isinstance(version, float) and version > FORMAT:
            self.note = f"Scores are not saved, since {self.path} is from a newer Lightyear."
            return False
        entries = best.items() if version == FORMAT and isinstance(best, dict) else ()
        sound = {key: score for key, score in entries if isinstance(score, float) and math.isfinite(score)}
        self.best |= sound
        return sound == best or self._set_aside()

    def _set_aside(self) -> bool:
        names = (self.path.with_name(f"progress-damaged-{number}.json") for number in count(1))
        kept: Path = next(name for name in names if not name.exists())
        try:
            self.path.rename(kept)
        except OSError as error:
            self.note = (
                f"Scores are not saved, since the damaged {self.path} cannot be moved: {error.strerror}."
            )
            return False
        self.note = f"The file of scores was damaged. It is kept as {kept}."
        self._write()
        return True

    def _write(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, json.dumps({"format": FORMAT, "best": self.best}, indent=2).encode())
        except (OSError, InputError) as error:
            self.note = f"The scores could not be saved. {error}"
