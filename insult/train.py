"""`python -m insult.train CONFIG`: the same as `insult train CONFIG`."""

import sys

from insult.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
