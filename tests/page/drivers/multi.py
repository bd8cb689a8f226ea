from tests.page.drivers import choice

fields, conditions, shown = choice.fields, choice.conditions, choice.values
ACTIONS = choice.ACTIONS
