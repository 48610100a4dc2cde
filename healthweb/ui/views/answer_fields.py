"""Which of a request's fields whoever answers it may give afresh."""

from healthweb.campaign.commands.requests import may_change
from healthweb.engine.action import Action
from healthweb.engine.fields import specs
from healthweb.ui.views.base_view import BaseView


def changeable(view: BaseView, action: type[Action]) -> set[str]:
    return {spec.name for spec in specs(action) if may_change(spec, by_staff=view.is_gm)}
