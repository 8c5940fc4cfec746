"""The way in. It is apart from the commands so that Ctrl-C is quiet while they load, too."""

import os
import sys


def main() -> None:
    # Beside the engines' threads, those of numpy's matrix library mostly wait on each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from lightyear.cli.main import main as run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
