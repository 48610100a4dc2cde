"""One model for each page: all that its components can read.

A model is sent in parts, which are its base classes. A `…Shared` part is made and encoded once for all the tabs in one
mode, and an `…Own` part for each tab. `Frame` comes from the tab itself.
"""
