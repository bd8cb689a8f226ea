from tests.page.drivers import choice, single

conditions, shown, NATIVE, SCRIPTED = choice.conditions, single.shown, [choice.click], single.SCRIPTED


def fields(chance):
    return {"options": choice.fields(chance)["options"], "content": "a = 1"}
