"""Chinese word lists, in simplified characters."""

from graphdb.foreign.wordlists import listed, numbered, spelt

# What shows that a line is Chinese, though the names in it are not.
ASKING = "多少|什么|哪|谁|吗|呢|几"
CUES = f"{ASKING}|的|有|是|在|了|请|还|怎么|任务|价格|电话|库存|列出|查|给|把|添加"

# Names are matched without these.
FUNCTION_WORDS = listed("的 号 第 了 和 个")
# These may be part of a stored name, or only say what sort of thing is named.
OPTIONAL = listed(
    "项目 清单 任务 板块 分区 公司 有限公司 先生 女士 小姐 经理 师傅 老师 "
    "里 里面 上 中 那个 这个 一下 我们 去 做 用 把 给"
)
FAMILIAR = "小老阿"
"""Before a surname: 小王."""
ANY_GOODS = listed("东西 货 货物 商品 物品 物资 库存 产品")
STOREROOMS = listed("仓库 库房 库")
EVERYWHERE = listed("库存")
SPEAKER = listed("我 我的 我自己 本人")
YES = listed("是 是的 对 对的 好 好的 嗯 没错")
NO = listed("不 不是 不对 否 都不是 没有 算了 取消 不用了")
POLITE = listed("谢谢")
LAST = listed("最后")
# Said around the answer to a question.
ANSWER_FILLER = r"^(?:我说的是|我是说|我指的是|就是|是|在|选)|那个|那种|(?<!第)一个$|[个吧啊的]+$"

FIRST_NAMES = spelt({"александр": "亚历山大", "павел": "保罗", "мария": "玛丽", "михаил": "迈克尔", "елена": "海伦"})
# The characters that foreign names are written with.
TRANSCRIPTION = (
    "阿埃艾爱安昂奥巴芭拜班邦保鲍贝本比彼宾别波博伯布察茨达戴丹"
    "道德得登迪蒂蒂丁东杜多厄恩尔法凡菲费芬夫弗福芙盖甘冈戈格根贡古"
    "哈海汉赫亨胡霍基吉季加佳嘉贾杰捷金津卡凯坎康科克肯孔库奎拉"
    "莱兰朗劳勒雷蕾里利莉丽列莲连廉良林琳留柳隆卢鲁露伦罗洛萝马玛迈曼梅"
    "门蒙米缅明莫姆穆娜纳奈南内尼妮涅宁纽农努诺欧帕潘佩彭皮普奇"
    "齐恰乔切钦琴丘热日若萨塞赛桑瑟森沙莎山珊尚绍舍申什施舒斯丝松苏索"
    "塔泰坦特滕提季廷通图托陀瓦娃万旺韦维薇温文沃乌西希夏肖谢辛欣休雅亚娅扬耶叶伊因英尤约泽扎詹兹济卓佐祖"
)

DIGITS = {**numbered("零 一 二 三 四 五 六 七 八 九", 0), "〇": 0, "两": 2, "俩": 2}
MULTIPLIERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}
NUMBER_IDIOMS = ((r"(?<=\d),(?=\d{3})", ""), ("千克", "公斤"), ("千米", "公里"), ("半打", "6"))
FRACTION_IDIOMS = ((r"(\d)点(\d)", r"\1.\2"), (r"(\d+)(\D{1,2})半", r"\1.5\2"), (r"^半", "0.5"))
AMOUNT_FILLER = "块钱|人民币|卢布|美元|元|钱|左右|大约|以上|以下"
UNITS = spelt({
    "": "个 件 条 只 支 把 台 根 块 本 部 辆 颗 粒 枚 顶 床 份 盏 片 张",
    "кг": "公斤", "г": "克", "т": "吨", "мг": "毫克",
    "л": "升 公升", "мл": "毫升", "м": "米", "см": "厘米 公分", "мм": "毫米", "км": "公里", "уп": "包",
    "коробка": "盒 箱", "бутылка": "瓶", "банка": "罐",
    "мешок": "袋", "рулон": "卷", "комплект": "套", "пара": "双 副 对",
    "ведро": "桶",
})  # fmt: skip
MEASURE_WORDS = frozenset(word for word in UNITS if len(word) == 1) | listed("盆 束 棵 株")
# Units that Russian lacks: how much of which unit each is.
SCALED_UNITS = {"斤": ("0.5", "кг"), "打": ("12", "")}

# Rewritten in order, before numerals become digits: 周一 holds no number.
WEEKDAY_IDIOMS = (
    ("星期|礼拜", "周"), ("个", ""), ("(?<=[这本上下])周(?=[一二三四五六日天末])", "周周"),
    *((f"周[{names}]", f" wd{day} ") for day, names in enumerate(("一1", "二2", "三3", "四4", "五5", "六6", "日天"))),
    ("周周末", "周末"), ("这一", "这"), ("这两天", "两天内"),
    ("这几天", "三天内"), ("几", "三"), ("半月", "十五天"), ("半年", "六月内"),
)  # fmt: skip
# Rewritten in order, once numbers are digits. What is left must be in DATE_WORDS.
DATE_IDIOMS = (
    ("^(?:在|于)|的|[，,]", ""), (r"^(?:最近|近期|近来)$", "最近7天"),
    ("^(?:截至|截止到?|到)(.+?)(?:为止|之前|以前|前)?$", r"\1为止"),
    (r"(最近|过去|近|未来|接下来|今后)(\d+)月", r"\1\2 month "), (r"^(\d+)月(?=[之以]?内)", r"\1 month "),
    (r"(\d{4})年(\d\d?)月(\d\d?)[日号]?", r" \1-\2-\3 "), (r"(\d{4})年(\d\d?)月份?", r" mon\2 \1 "),
    (r"(?:今年)?(\d\d?)月(\d\d?)[日号]?", r" \2 mon\1 "), (r"(?:今年)?(\d\d?)月份?", r" mon\1 "),
    (r"(\d{4})年", r"\1 "), ("24小时", "1天"), ("^最晚(.+?)(?:之?前)?$", r"\1前"), ("结束(?=之?前)", ""),
    (r"([这本上下]月)(\d\d?)[日号]", r"\2 \1"), (r"(?<=\d)号", " "), (r"第(\d)季度", r"\1季度"),
    (r"^(\d+[天周年])[之以]?前$", r"\1 ago"), (r"^(\d+[天周年])[之以]?后$", r"after \1"), (r"下下周", "after 2周"),
    (r"^(?:从|自)?(.+)[到至](?!今)(.+?)(?:之间|为止)?$", r"from \1 by \2"), (r"^(.+?)(?:之前|以前|前|为止)$", r"by \1"),
    (r"^(?:自从|从|自)?(.+?)(?:以来|至今|开始|起)$", r"from \1"), (r"^(.+?)[之以]?后$", r"beyond \1"),
    (r"^(\d.*?)[之以]?内$", r"within \1"), (r"[之以]?内$|里$", ""),
    (r"(mon\d+|[这本上下]?月|[今明去]?年) *[底末]", r" end \1"),
    (r"(mon\d+|[这本上下]?月|[今明去]?年) *初", r" start \1"),
)  # fmt: skip
DATE_WORDS = spelt({
    "rel0": "今天 今日 今晚 今早 现在", "rel1": "明天 明日 明早 明晚",
    "rel2": "后天", "rel3": "大后天", "rel-1": "昨天 昨日 昨晚",
    "rel-2": "前天", "day": "天 日", "week": "周", "month": "月", "quarter": "季度", "year": "年", "weekend": "周末",
    "this": "这 本", "next": "下", "last": "上", "this year": "今年", "next year": "明年", "last year": "去年",
    "recent": "最近 过去 近", "coming": "未来 接下来 今后",
    "morning": "早上 上午", "afternoon": "下午 中午", "evening": "晚上",
    "spring": "春天", "summer": "夏天", "autumn": "秋天", "winter": "冬天", "always": "一直 至今 目前",
})  # fmt: skip
