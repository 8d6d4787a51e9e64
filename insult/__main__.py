"""`python -m insult`: the same as the `insult` command."""

import sys

from insult.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
