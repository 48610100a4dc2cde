"""Plain HTML elements, drawn from the models in `healthweb.ui.models` and styled by `assets/styles`."""
