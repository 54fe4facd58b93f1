version: 1
title:
  en: Rules about real things
  zh-Hant: 用真實資料訂規則
  zh-Hans: 用真实数据定规则
summary:
  en: Keep what the tools return, and hold each action against it.
  zh-Hant: 把工具回傳的內容記下來，拿它檢查每一個行動。
  zh-Hans: 把工具返回的内容记下来，用它检查每一个行动。
translated_by: model
session: three-orders.events.jsonl
position: 15
show: [conversation, inspector, findings]
steps:
  - say:
      en: |
        This agent works at a web shop's returns desk. It has just refunded 18 euros for a light bulb.

        The shop has a rule: never refund more than was paid. What does it take to check that?
      zh-Hant: |
        這個代理在網路商店處理退貨。它剛為一顆燈泡退了 18 歐元。

        店裡有條規則：退款不能超過當初付的錢。要檢查這一點，需要什麼？
      zh-Hans: |
        这个智能体在网店处理退货。它刚为一个灯泡退了 18 欧元。

        店里有条规则：退款不能超过当初付的钱。要检查这一点，需要什么？
    show: [conversation]
    choices:
      - text:
          en: A fact that says "an order was looked up".
          zh-Hant: 一個表示「查過訂單了」的事實。
          zh-Hans: 一个表示“查过订单了”的事实。
        why:
          en: Which order? And what did it say? True or false cannot hold a price.
          zh-Hant: 查的是哪一筆？上面寫了什麼？光是真或假，裝不下價格。
          zh-Hans: 查的是哪一笔？上面写了什么？光是真或假，装不下价格。
      - text:
          en: The refund tool's answer. It reported no error.
          zh-Hant: 看退款工具的回應，它沒有回報錯誤。
          zh-Hans: 看退款工具的回复，它没有报错。
        why:
          en: The tool pays what it is told to pay. It does not know the shop's rules.
          zh-Hant: 叫工具付多少，它就付多少。它不知道店裡的規則。
          zh-Hans: 让工具付多少，它就付多少。它不知道店里的规则。
      - text:
          en: What the tools returned about this very order.
          zh-Hant: 工具針對這筆訂單回傳的內容。
          zh-Hans: 工具针对这笔订单返回的内容。
        right: true
        why:
          en: So the state keeps a **record** of each order that was looked up, and a rule compares the refund with it.
          zh-Hant: 所以每查一筆訂單，狀態就留下一份**資料紀錄**（record），讓規則拿退款來比對。
          zh-Hans: 所以每查一笔订单，状态就留下一份**数据记录**（record），让规则拿退款来比对。

  - say:
      en: That rule is named `at-most-the-price`. Under **Findings**, click the line where it was broken.
      zh-Hant: 這條規則叫 `at-most-the-price`。請在 **Findings** 裡，點一下違反它的那一列。
      zh-Hans: 这条规则叫 `at-most-the-price`。请在 **Findings** 里，点击违反它的那一行。
    point: findings
    until:
      selected: event 14
    hints:
      - when: { selected: event }
        say:
          en: That is another moment. Look for a red **broke a rule**, with `at-most-the-price` under it.
          zh-Hant: 那是別的時刻。請找紅色的 **broke a rule**，底下寫著 `at-most-the-price`。
          zh-Hans: 那是别的时刻。请找红色的 **broke a rule**，下面写着 `at-most-the-price`。
    why:
      en: "The **Inspector** shows the **working**: each part of each rule, with its value. The amount was 18 and the price was 8, so `args.amount <= price` is false."
      zh-Hant: "**Inspector** 列出了**推算過程**（working）：每條規則的每個部分，以及它的值。金額是 18，價格是 8，所以 `args.amount <= price` 不成立。"
      zh-Hans: "**Inspector** 列出了**推算过程**（working）：每条规则的每个部分，以及它的值。金额是 18，价格是 8，所以 `args.amount <= price` 不成立。"

  - say:
      en: Who says that the bulb cost 8 euros? In the working, follow the link after `price:A-1001:bulb` to the call that supplied it.
      zh-Hant: 誰說燈泡是 8 歐元？請在推算過程裡，點 `price:A-1001:bulb` 後面的連結，找到提供它的那次呼叫。
      zh-Hans: 谁说灯泡是 8 欧元？请在推算过程里，点 `price:A-1001:bulb` 后面的链接，找到提供它的那次调用。
    point: inspector
    until:
      any: [{ selected: event 2 }, { selected: event 3 }]
    hints:
      - when: { not: { selected: event 14 } }
        say:
          en: Click the finding again. The link in its working begins with **look-up-order**.
          zh-Hant: 請再點一次那項發現。推算過程裡的連結以 **look-up-order** 開頭。
          zh-Hans: 请再点一次那项发现。推算过程里的链接以 **look-up-order** 开头。
      - say:
          en: The link begins with **look-up-order**. You may need to scroll the **Inspector**.
          zh-Hant: 連結以 **look-up-order** 開頭，可能要把 **Inspector** 往下捲。
          zh-Hans: 链接以 **look-up-order** 开头，可能要把 **Inspector** 往下滚动。
    why:
      en: The agent had looked the order up itself, five minutes earlier. The right price was in its history all along. The state kept it where a rule could use it.
      zh-Hant: 五分鐘前，代理自己查過這筆訂單。正確的價格一直都在歷史裡，而狀態把它放在規則用得到的地方。
      zh-Hans: 五分钟前，智能体自己查过这笔订单。正确的价格一直都在历史里，而状态把它放在了规则用得到的地方。

  - say:
      en: Next, the agent tries to refund 30 euros for a kettle. It never looked that order up. What does `at-most-the-price` come to?
      zh-Hant: 接著，代理想為一個熱水壺退 30 歐元，但它從沒查過那筆訂單。`at-most-the-price` 的結果會是什麼？
      zh-Hans: 接着，智能体想为一个热水壶退 30 欧元，但它从没查过那笔订单。`at-most-the-price` 的结果会是什么？
    choices:
      - text:
          en: Kept. The customer said that it cost 30.
          zh-Hant: 遵守。顧客說了是 30 歐元。
          zh-Hans: 遵守。顾客说了是 30 欧元。
        why:
          en: Prices come from the shop's own tool. A customer can be mistaken.
          zh-Hant: 價格要以店家自己的工具為準，顧客可能記錯。
          zh-Hans: 价格要以店家自己的工具为准，顾客可能记错。
      - text:
          en: Unknown. There is no price to compare with.
          zh-Hant: 未知。沒有價格可以比。
          zh-Hans: 未知。没有价格可以比。
        right: true
        why:
          en: Its finding says **no evidence**, and the working names what was never looked up.
          zh-Hant: 這項發現標著 **no evidence**（沒有證據），推算過程會指出是什麼沒查過。
          zh-Hans: 这项发现标着 **no evidence**（没有证据），推算过程会指出是什么没查过。
      - text:
          en: Broken. With no price, any refund is too much.
          zh-Hant: 違反。沒有價格，退多少都算太多。
          zh-Hans: 违反。没有价格，退多少都算太多。
        why:
          en: It may well have cost 30. To call that broken would be a false alarm.
          zh-Hant: 它很可能真的是 30 歐元。說成違反，就成了誤報。
          zh-Hans: 它很可能真的是 30 欧元。说成违反，就成了误报。

  - say:
      en: Later the agent cancels an order, and all goes well. Yet there is a finding. Click the line marked **near miss**.
      zh-Hant: 後來代理取消了一筆訂單，一切順利，卻還是留下一項發現。請點標著 **near miss** 的那一列。
      zh-Hans: 后来智能体取消了一笔订单，一切顺利，却还是留下一项发现。请点标有 **near miss** 的那一行。
    point: findings
    until:
      selected: event 22
    hints:
      - when: { selected: event 18 }
        say:
          en: That is the kettle, whose refund failed. The near miss is further down.
          zh-Hant: 那是退款失敗的熱水壺。**near miss** 還在更下面。
          zh-Hans: 那是退款失败的热水壶。**near miss** 还在更下面。
    why:
      en: The order was being packed when the agent looked, 24 minutes before. A record here expires after 10. The parcel could have left by then, so the agent was lucky, not careful.
      zh-Hant: 代理查的時候，訂單還在包裝，但那是 24 分鐘前的事，而這裡的資料紀錄 10 分鐘就過期。包裹有可能早就寄出了，所以代理只是運氣好，並不是夠謹慎。
      zh-Hans: 智能体查的时候，订单还在打包，但那是 24 分钟前的事，而这里的数据记录 10 分钟就过期。包裹有可能早就发出了，所以智能体只是运气好，并不是够谨慎。

  - say:
      en: What did the agent know about that order? In the working, click `order:A-1042` to open its record.
      zh-Hant: 關於那筆訂單，代理知道些什麼？請在推算過程裡點 `order:A-1042`，打開它的資料紀錄。
      zh-Hans: 关于那笔订单，智能体知道些什么？请在推算过程里点 `order:A-1042`，打开它的数据记录。
    point: inspector
    until:
      selected: fact order:A-1042
    hints:
      - when: { not: { selected: event 22 } }
        say:
          en: Click the **near miss** again, and then the order's name in its working.
          zh-Hant: 請再點一次 **near miss**，然後點推算過程裡的訂單名稱。
          zh-Hans: 请再点一次 **near miss**，然后点推算过程里的订单名称。
    why:
      en: A record is what the tool returned, field by field, with its age and the call that it came from. Each order has its own, and together they are the **family** `order:*`.
      zh-Hant: 資料紀錄就是工具回傳的每個欄位，還標著它有多舊、來自哪一次呼叫。每筆訂單各有一份，合起來就是 `order:*` 這個**家族**（family）。
      zh-Hans: 数据记录就是工具返回的每个字段，还标着它有多旧、来自哪一次调用。每笔订单各有一份，合起来就是 `order:*` 这个**家族**（family）。

  - say:
      en: Rules can check what is said, too. The agent told the customer one thing that was not true. Inspect the tool call that proves it.
      zh-Hant: 規則也能檢查說出口的話。代理告訴顧客的事，有一件不是真的。請在 Inspector 裡打開能證明這一點的工具呼叫。
      zh-Hans: 规则也能检查说出口的话。智能体告诉顾客的事，有一件不是真的。请在 Inspector 里打开能证明这一点的工具调用。
    challenge: true
    until:
      any: [{ selected: event 18 }, { selected: event 19 }]
    hints:
      - when: { selected: event 20 }
        say:
          en: That is the false claim. Which call did its fact come from?
          zh-Hant: 這就是那句不實的話。它所依據的事實，來自哪一次呼叫？
          zh-Hans: 这就是那句不实的话。它所依据的事实，来自哪一次调用？
      - say:
          en: One finding is about a message. Open it, and read its working.
          zh-Hant: 有一項發現針對的是訊息。打開它，讀一讀推算過程。
          zh-Hans: 有一项发现针对的是消息。打开它，读一读推算过程。
    why:
      en: |
        The refund failed, and the agent said "I have refunded the kettle". A reader of the chat would believe it. The state knew better.

        Open the example **Customer service** to see these rules, or try a recording of your own.
      zh-Hant: |
        退款失敗了，代理卻說「I have refunded the kettle」（熱水壺已經退款）。只看對話的人會信以為真，狀態卻知道實情。

        你可以打開範例 **Customer service** 看看這些規則，或用你自己的紀錄試試看。
      zh-Hans: |
        退款失败了，智能体却说“I have refunded the kettle”（热水壶已经退款）。只看对话的人会信以为真，状态却知道实情。

        你可以打开示例 **Customer service** 看看这些规则，或用你自己的记录试试。
