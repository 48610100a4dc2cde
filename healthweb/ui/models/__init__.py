"""The pieces of the pages' models. Empty fields are left out on the way, so components must not count on one."""
