"""What is said about lessons, and the answers to an offer of one."""

from graphdb.foreign.text import CHINESE, ENGLISH, RUSSIAN
from graphdb.language import LEANING

OFFER = {
    RUSSIAN: "Запомнить, что «{text}» значит то же самое? Если да, ответьте «да».",
    ENGLISH: 'Shall I remember that "{text}" means the same? If so, say "yes".',
    CHINESE: "要记住“{text}”也是这个意思吗？需要的话请回答“是”。",
}
TAUGHT = {
    RUSSIAN: "Запомнил, урок {number}: «{pattern}».",
    ENGLISH: 'Remembered as lesson {number}: "{pattern}".',
    CHINESE: "已记住，第 {number} 课：“{pattern}”。",
}
NOT_TAUGHT = {RUSSIAN: "Хорошо, не запоминаю.", ENGLISH: "All right, I will not.", CHINESE: "好的，不记了。"}
# Narrower than the answers to a confirmation: after a change, «ок» only nods and «отмена» undoes it.
AGREES = frozenset(["да", "д", "ага", "запомни", "да запомни", "замени", "yes", "y", "是", "是的", "要"])
DECLINES = frozenset(["нет", "н", "не", "не надо", "не нужно", "не запоминай", "no", "n", "不", "不要", "不用"])

SLOTS = {"amount": "сколько", "money": "цена", "date": "когда", "text": "текст"}
MEANS = "Это значит: {program}"
FIXED_VALUES = "Этого во фразе нет, и оно всегда будет таким: {values}."
KNOWN = "Это я уже знаю: урок {number}, «{text}»."
CONTRADICTS = "Это противоречит уроку {number} ({author}): «{text}» значит {program}."
OVERRIDES = "«{text}» я уже понимаю иначе: {program}. Урок изменит это для всей команды. Переучить? (да/нет)"
REPLACE = "Заменить прежний урок? (да/нет)"
REPLACED = "Прежний урок {number} удалён."
OVERLAPS = "Это противоречит уроку {number} («{text}»). Где подходят оба, действует тот, в котором больше своих слов."
REMOVED = "Урок {number} удалён: «{text}»."
NO_LESSON = "Урока {number} нет. Список: /lessons или zavhoz lessons."
NO_PHRASE = "Нужна фраза в одну строку, не длиннее {limit} знаков, и то, что она значит."
RESERVED = "«{text}» нельзя сделать уроком: это ответ на вопрос, команда чата или программа."
NO_MEANING = "Не понял, что это должно значить: «{meaning}». Скажите иначе или дайте программу."
UNSURE_MEANING = "Я не уверен, что значит «{meaning}». Скажите проще или дайте программу."
ONLY_QUESTIONS = "Английские и китайские фразы могут только спрашивать, а эта программа меняет данные."
SET_ASIDE = (
    "Дообученная модель не подходит к этой версии Завхоза и отложена, работает обычная. "
    "Уроки и разобранные реплики целы. Дообучить заново: zavhoz learn."
)
WOULD_DO_NOTHING = "Ничего не делать: это не команда и не вопрос."
WOULD_LEAN = "Продолжить или поправить предыдущую реплику."

# The kinds of command that statistics are kept by: the last function's name, or else a topic and what is done.
TOPICS = {"Stock": "stock", "Moves": "moves", "Loans": "moves", "About": "fact"}
KINDS = {
    "Receive": "приход", "Return": "возврат", "Sell": "продажа", "Issue": "выдача", "WriteOff": "списание",
    "Recount": "пересчёт", "Move": "перенос", "Undo": "отмена", "Cancel": "отмена",
    **dict.fromkeys(LEANING, "продолжение или поправка"),
    "stock.change": "карточка товара", "stock.ask": "вопрос об остатках",
    "moves.change": "отмена", "moves.ask": "вопрос об истории",
    "task.change": "изменение задач", "task.ask": "вопрос о задачах",
    "fact.change": "запись факта", "fact.ask": "вопрос о фактах",
    "other.change": "прочие изменения", "other.ask": "прочие вопросы", "none": "не команда или не разобрано",
}  # fmt: skip
NO_ROOM = (
    "все отложенные фразы ({count}) уже понимаются верно, и пользу новой модели не на чем проверить. "
    "Разберите новые промахи: zavhoz review"
)
TOO_FEW = (
    "для дообучения мало примеров ({count}): нужны и учебные, и отложенные, хотя бы десяток. "
    "Разберите журнал (zavhoz review) или дайте уроки (zavhoz teach)"
)
