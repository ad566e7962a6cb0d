"""Every English phrase of a reply."""

from dialogs.foreign.phrasebook import Phrasebook
from graphdb.foreign.english import MONTHS, WEEKDAYS

_HELP = """I keep stock, tasks and notes. Ask in your own words, for example:
  Stock:  How much paper is left? · Where is the extension cord? · What should we order?
  Tasks:  What are my tasks for tomorrow? · What is overdue? · Who is fixing the shelf?
  Notes:  Who supplies the paper? · What is the door code?
Changes are made in Russian: «привезли 10 пачек бумаги»."""

# fmt: off
PHRASES = {
    "stop": ".", "colon": ": ", "comma": ", ", "semicolon": "; ",
    "aside": "{text} ({note})", "more": "…and {count} more",
    "yes": "Yes. {text}", "no": "No. {text}", "amount": "{figure} {unit}",
    "day": "{day} {month}", "day_of_year": "{day} {month} {year}", "weekday": "{weekday}, {day}",
    "between": "{first} to {last}", "until": "up to {last}", "since": "since {first}",

    "help": _HELP, "hello": "Hello! Ask me about stock, tasks or notes.", "thanks": "You're welcome!",
    "command": "Changes are made in Russian only, so I have changed nothing. In English I answer questions.",
    "offtopic": "I did not understand that. I answer questions about stock, tasks and notes, such as "
                '"How much paper is left?" or "What is overdue?"',
    "dropped": "Not recorded: «{said}».", "declined": "All right, never mind.",
    "remembered": 'I will remember that "{typed}" is {name}.', "similar": " Similar: {names}.",

    "row": "{name} in {place} — {amount}", "to_order": "order {amount}", "total": "{amount} in all",
    "kinds": "{count} kind of goods|{count} kinds of goods", "worth": "the stock is worth {money}",
    "unpriced": " Left out for want of a price: {count}.", "no_goods": 'there are no goods called "{name}"',
    "none_left": "{name}: 0 in stock", "not_set": "{column} is not set", "value": "{column} — {value}",
    "list": "in stock", "no_list": "nothing is in stock", "low": "below the minimum",
    "no_low": "nothing is below its minimum", "order": "to order", "no_order": "nothing needs ordering",
    "out": "out of stock", "no_out": "nothing has run out", "expiring": "expiring by {bound}",
    "no_expiring": "nothing expires by {bound}", "above": "{column} above {bound}",
    "no_above": "nothing has a {column} above {bound}", "below": "{column} below {bound}",
    "no_below": "nothing has a {column} below {bound}",

    "task": "{name} (no. {number})", "tasks": "{count} task|{count} tasks", "no_tasks": "there are no such tasks",
    "due": "due {day}", "urgent": "urgent", "not_urgent": "low priority",

    "history": "movements", "loan": "on loan", "no_loans": "nothing of the kind is on loan", "no_records": "no records",
    "records": "{count} record|{count} records", "takings": "takings", "by": "by {name}", "party": "with {name}",
    "holder": "{party} has {name} — {amount}",

    "found": "found", "nothing": "there is nothing of the kind", "not_known": "I don't know that",
    "known": "here is what I know", "fact": "{thing}: {property} — {value}", "nothing_to_compare": "nothing to compare",
    "least": "the least", "most": "the most", "least_цена": "the cheapest", "most_цена": "the dearest",
    "least_срок": "due first", "most_срок": "due last", "least_годен_до": "expires first",
    "most_годен_до": "expires last", "all_место": "places", "all_человек": "people", "all_проект": "projects",
}
STOPS = {
    "which": 'Which do you mean by "{name}"?', "which_one": "Which one do you mean?",
    "untranslated": 'I don\'t know what "{name}" is called here. Type its stored name, or pick one:',
    "untranslated_near": 'I am not sure what "{name}" is called here. Pick one, or type its stored name:',
    "no_subject": "What are you asking about?", "no_context": "I don't see what that refers to. Please ask in full.",
    "bad_amount": 'I could not read the amount "{text}". How many?',
    "bad_price": 'I could not read the price "{text}". How much?',
    "bad_date": 'I could not read the date "{text}". Which day is that?',
    "unknown": 'There is no {kind} called "{name}".', "units_differ": "These units do not convert: {units}.",
    "no_column": "That has no {column}.", "bad_key": "That has no {key}.",
    "only_for_stock": "That can only be asked about goods.",
    "other": "I cannot answer that. Please put it another way.",
}
WORDS = {
    "имя": "name", "место": "place", "количество": "quantity", "единица": "unit", "минимум": "minimum", "цена": "price",
    "артикул": "SKU", "годен_до": "expiry date", "статус": "status", "проект": "project", "раздел": "section",
    "исполнитель": "assignee", "срок": "due date", "приоритет": "priority", "родитель": "parent task",
    "описание": "description", "повтор": "repeat", "товар": "item", "человек": "person", "задача": "task", "": "thing",
    "открыта": "open", "в работе": "in progress", "готова": "done", "просрочена": "overdue", "низкий": "low",
    "обычный": "normal", "высокий": "high", "приход": "received", "возврат": "returned", "продажа": "sold",
    "выдача": "issued", "списание": "written off", "пересчёт": "recounted", "перенос": "moved", "расход": "gone out",
    "номер": "no.", "когда": "date", "вид": "kind", "заказать": "to order", "внутри": "inside", "у кого": "who has it",
    "пометки": "notes", "подробности": "details",
}
UNITS = {
    "шт": "pc|pcs", "кг": "kg", "г": "g", "т": "t", "мг": "mg", "л": "l", "мл": "ml", "м": "m", "см": "cm", "мм": "mm",
    "км": "km", "м2": "m²", "м3": "m³", "уп": "pack|packs", "пачка": "pack|packs", "коробка": "box|boxes",
    "бутылка": "bottle|bottles", "банка": "can|cans",
    "мешок": "bag|bags", "рулон": "roll|rolls", "ящик": "crate|crates",
    "комплект": "set|sets", "набор": "kit|kits", "пара": "pair|pairs",
    "лист": "sheet|sheets", "ведро": "bucket|buckets",
    "флакон": "vial|vials", "ампула": "ampoule|ampoules", "канистра": "canister|canisters", "тюбик": "tube|tubes",
}
# fmt: on
PHRASEBOOK = Phrasebook(PHRASES, STOPS, WORDS, UNITS, WEEKDAYS, MONTHS)
