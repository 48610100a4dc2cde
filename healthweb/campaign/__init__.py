"""A campaign as a value, the commands that change it, and what each role may see of it. Pure, like the engine."""
