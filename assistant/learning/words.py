"""What the learning commands print."""

STATUSES = {
    "done": "записано", "answer": "ответ", "question": "вопрос", "confirm": "предложено", "refused": "отказ",
    "unknown": "не понято",
}  # fmt: skip
SEQUELS = {
    "kept": "оставлено", "confirmed": "подтверждено", "declined": "отклонено", "undone": "отменено",
    "corrected": "исправлено", "rephrased": "сказано иначе", "left": "",
}  # fmt: skip
NO_LINES = "Таких реплик в журнале нет."
ERASE = "Стереть из журнала реплик: {count}? Это нельзя отменить"
ERASED = "Стёрто реплик: {count}. Уроки и история изменений остались."
UNDERSTOOD = "Понято {share:.0%} реплик: {understood} из {lines}."
REVIEW_HINT = "\nРазобрать промахи: zavhoz review"

REASONS = {"missed": "не понято", "taken back": "не принято", "unsure": "понято неуверенно", "plain": "понято"}
NOTHING_TO_REVIEW = "Разбирать нечего: промахов и неуверенных реплик в журнале нет. Все реплики: --all."
HEADING = "{number} из {total} · {reason} · {author}, {at}"
ALIKE = "  и похожие ({count}): {texts}"
KEYS = "Enter принять 1 · 2–5 другой вариант · 0 не по теме · = сказать иначе · + принять 1 и выучить сразу"
MORE_KEYS = "пробел пропустить · - назад · q выйти"
ABSENT = "     В реплике этого нет: {values}. На таком примере не дообучить."
SAY_IT = "Что имелось в виду (фраза или программа)? "
SAVED = "Записано."
REVIEWED = "Разобрано: {count}. Данные не менялись."
LEARN_HINT = "Дообучить на разобранном: zavhoz learn"
NOT_REPLACED = "Урок не записан. Заменить прежний можно через zavhoz teach."

CORPUS = "Строк: {count} (train {train}, dev {dev}, test {test})."
LEFT_OUT = " Не вошли, чтобы не выдать имён: {count}."
FILE_EXISTS = "файл {file} уже есть: выберите другое имя"
PARSERS = {"russian": "Русский парсер", "masp": "Английский и китайский парсер"}
LEARNING = "{parser}: дообучаю, это две-три минуты. Прервать можно в любой момент."
TRAINED = "Учебных примеров: {count}."
UNUSABLE = " Ещё {count} остаются только уроками: в них есть значения, которых нет во фразе."
TEAM, GENERAL = "отложенные фразы команды", "общие фразы"
SWITCHED = "Новая модель лучше и уже работает у всех, кто открывает эту базу. Вернуть прежнюю: zavhoz learn --rollback"
NOT_BETTER = "Новая модель не лучше на фразах команды. Остаётся прежняя."
WORSE = "Новая модель хуже на общих фразах. Остаётся прежняя."
ROLLED_BACK = "{parser}: возвращена прежняя модель."
NO_OWN_MODEL = "дообученной модели нет, работает обычная"
