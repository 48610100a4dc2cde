"""How components read a page's model. A field that the model lacks stops the build."""

import types
from typing import Any, Union, get_args, get_origin, get_type_hints

from healthweb.ui.live.difference import item_key, prefixes
from healthweb.ui.live.store import store
from healthweb.ui.page_models.base import CampaignPage
from healthweb.ui.page_models.console import ConsoleModel
from healthweb.ui.page_models.others import BuilderModel, CardsModel, StartModel
from healthweb.ui.page_models.phone import PhoneModel
from healthweb.ui.page_models.screen import ScreenModel
from healthweb.ui.page_models.story import StoryModel

ModelVar = Any
"""A var that stands for a piece of a model. Reflex checks the names of its fields when it compiles."""


class ModelVars:
    def __init__(self, model: type) -> None:
        self._model, self._types = model, get_type_hints(model)

    def __getattr__(self, name: str) -> ModelVar:
        if name not in self._types:
            raise AttributeError(f"{self._model.__name__} has no field {name!r}.")
        if prefix := prefixes(self._model)[name]:
            return KeyedVars(prefix, get_args(self._types[name])[1])
        return store()[name].to(_without_none(self._types[name]))


class KeyedVars:
    def __init__(self, prefix: str, item_type: type) -> None:
        self._prefix, self._item_type = prefix, item_type

    def __getitem__(self, key: ModelVar) -> ModelVar:
        return store()[item_key(self._prefix, key)].to(self._item_type)


def _without_none(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) in (Union, types.UnionType) else hint


PAGE = ModelVars(CampaignPage)
CONSOLE = ModelVars(ConsoleModel)
SCREEN = ModelVars(ScreenModel)
PHONE = ModelVars(PhoneModel)
STORY = ModelVars(StoryModel)
CARDS = ModelVars(CardsModel)
BUILDER = ModelVars(BuilderModel)
START = ModelVars(StartModel)
