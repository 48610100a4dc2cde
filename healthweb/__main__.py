"""`python -m healthweb`."""

from healthweb.cli import main

main(prog_name="healthweb")
