"""Every Chinese phrase of a reply."""

from dialogs.foreign.phrasebook import Phrasebook

_HELP = """我负责库存、任务和备忘。可以直接提问，例如：
  库存：还有多少纸？ · 插线板在哪里？ · 需要订什么货？
  任务：我明天有什么任务？ · 哪些任务逾期了？ · 谁负责修货架？
  备忘：纸是谁供应的？ · 门禁密码是多少？
修改数据请用俄语：«привезли 10 пачек бумаги»。"""

# fmt: off
PHRASES = {
    "stop": "。", "colon": "：", "comma": "，", "semicolon": "；",
    "aside": "{text}（{note}）", "more": "……还有{count}项",
    "yes": "是的。{text}", "no": "不。{text}", "amount": "{figure}{unit}",
    "day": "{month}{day}日", "day_of_year": "{year}年{month}{day}日", "weekday": "{day}{weekday}",
    "between": "{first}至{last}", "until": "截至{last}", "since": "自{first}起",

    "help": _HELP, "hello": "你好！可以问我库存、任务或备忘。", "thanks": "不客气！",
    "command": "修改数据只能用俄语，所以我没有做任何更改。用中文可以提问。",
    "offtopic": "我没听懂。我可以回答库存、任务和备忘方面的问题，例如“还有多少纸？”或“哪些任务逾期了？”",
    "dropped": "未记录：«{said}»。", "declined": "好的，那就算了。",
    "remembered": "我记住了：“{typed}”就是{name}。", "similar": "相近的有：{names}。",

    "row": "{name}在{place}有{amount}", "to_order": "需订购{amount}", "total": "共{amount}",
    "kinds": "共{count}种货品", "worth": "库存总值{money}",
    "unpriced": "另有{count}项没有价格，未计入。", "no_goods": "没有名为“{name}”的货品",
    "none_left": "{name}：库存为0", "not_set": "未填写{column}", "value": "{column}为{value}",
    "list": "现有库存", "no_list": "没有库存", "low": "低于最低库存",
    "no_low": "没有低于最低库存的货品", "order": "需要订货", "no_order": "没有需要订购的货品",
    "out": "已用完", "no_out": "没有用完的货品", "expiring": "{bound}及之前到期",
    "no_expiring": "{bound}及之前没有到期的货品", "above": "{column}高于{bound}",
    "no_above": "没有{column}高于{bound}的货品", "below": "{column}低于{bound}",
    "no_below": "没有{column}低于{bound}的货品",

    "task": "{name}（{number}号）", "tasks": "{count}个任务", "no_tasks": "没有这样的任务",
    "due": "{day}到期", "urgent": "紧急", "not_urgent": "不急",

    "history": "出入库记录", "loan": "借出未还", "no_loans": "没有借出未还的", "no_records": "没有记录",
    "records": "{count}条记录", "takings": "营业额", "by": "经手人{name}", "party": "对方{name}",
    "holder": "{party}手上有{name} {amount}",

    "found": "找到", "nothing": "没有找到", "not_known": "这个我不知道",
    "known": "我知道的有", "fact": "{thing}：{property} — {value}", "nothing_to_compare": "没有可比较的",
    "least": "最少的", "most": "最多的", "least_цена": "最便宜的", "most_цена": "最贵的",
    "least_срок": "最早到期的", "most_срок": "最晚到期的", "least_годен_до": "最早过期的",
    "most_годен_до": "最晚过期的", "all_место": "存放地点", "all_человек": "人员", "all_проект": "项目",
}
STOPS = {
    "which": "“{name}”指的是哪一个？", "which_one": "你指的是哪一个？",
    "untranslated": "我不知道“{name}”在这里叫什么。请输入登记的名称，或从下面选择：",
    "untranslated_near": "我不确定“{name}”指的是什么。请从下面选择，或输入登记的名称：",
    "no_subject": "你问的是什么？", "no_context": "我不知道这指的是什么，请把问题说完整。",
    "bad_amount": "我没看懂数量“{text}”。是多少？",
    "bad_price": "我没看懂价格“{text}”。是多少钱？",
    "bad_date": "我没看懂日期“{text}”。是哪一天？",
    "unknown": "没有名为“{name}”的{kind}。", "units_differ": "这些单位无法换算：{units}。",
    "no_column": "这里没有“{column}”这一项。", "bad_key": "这里没有“{key}”这一项。",
    "only_for_stock": "这个问题只适用于货品。", "other": "这个我回答不了，请换个问法。",
}
WORDS = {
    "имя": "名称", "место": "地点", "количество": "数量", "единица": "单位", "минимум": "最低库存", "цена": "价格",
    "артикул": "货号", "годен_до": "保质期", "статус": "状态", "проект": "项目", "раздел": "板块",
    "исполнитель": "负责人", "срок": "截止日期", "приоритет": "优先级", "родитель": "上级任务",
    "описание": "描述", "повтор": "重复", "товар": "货品", "человек": "人", "задача": "任务", "": "记录",
    "открыта": "未开始", "в работе": "进行中", "готова": "已完成", "просрочена": "已逾期", "низкий": "低",
    "обычный": "普通", "высокий": "高", "приход": "入库", "возврат": "退回", "продажа": "售出",
    "выдача": "领用", "списание": "报废", "пересчёт": "盘点", "перенос": "调拨", "расход": "出库",
}
UNITS = {
    "шт": "个", "кг": "公斤", "г": "克", "т": "吨", "мг": "毫克",
    "л": "升", "мл": "毫升", "м": "米", "см": "厘米", "мм": "毫米",
    "км": "公里", "м2": "平方米", "м3": "立方米", "уп": "包", "пачка": "包", "коробка": "盒",
    "бутылка": "瓶", "банка": "罐", "мешок": "袋", "рулон": "卷", "ящик": "箱",
    "комплект": "套", "набор": "套", "пара": "双", "лист": "张", "ведро": "桶",
    "флакон": "瓶", "ампула": "支", "канистра": "桶", "тюбик": "管",
}
# fmt: on
PHRASEBOOK = Phrasebook(
    PHRASES, STOPS, WORDS, UNITS, [f"周{day}" for day in "一二三四五六日"], [f"{month}月" for month in range(1, 13)]
)
