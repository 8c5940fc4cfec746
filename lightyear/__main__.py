"""The way in. It is apart from the commands so that Ctrl-C is quiet while they load, too."""

import sys


def main() -> None:
    try:
        from lightyear.cli.main import main as run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
