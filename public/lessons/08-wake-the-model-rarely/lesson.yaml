version: 1
title:
  en: Wake the model rarely
  zh-Hant: 少叫醒模型
  zh-Hans: 少唤醒模型
summary:
  en: Most events need no thought.
  zh-Hant: 大多數事件不需要思考。
  zh-Hans: 大多数事件不需要思考。
translated_by: model
session: an-hour.events.jsonl
position: 0
show: [world, triggers]
steps:
  - say:
      en: |
        This is an hour in an ice cream shop. The freezer reports every minute. Each call to the language model, the LLM, costs time and money.

        Press **Next event**, the marked arrow at the bottom, three times.
      zh-Hant: |
        這是冰淇淋店裡的一個小時。冷凍櫃每分鐘回報一次溫度。每呼叫一次語言模型（LLM），都要花時間和錢。

        按三次 **Next event**，也就是最下方框起來的箭頭。
      zh-Hans: |
        这是冰淇淋店里的一个小时。冰柜每分钟上报一次温度。每调用一次语言模型（LLM），都要花时间和钱。

        点三次 **Next event**，也就是底部框出的箭头。
    point: next-event
    until:
      position: 3
    hints:
      - when: { happened: { type: observe, times: 4 } }
        say:
          en: Too far. Press **Go to the start**, the first button in that row, and try again.
          zh-Hant: 走過頭了。按同一排的第一個按鈕 **Go to the start**，再試一次。
          zh-Hans: 走过头了。点同一排的第一个按钮 **Go to the start**，再试一次。
      - say:
          en: It is the single arrow that points right, at the bottom.
          zh-Hant: 就是最下方那個向右的單箭頭。
          zh-Hans: 就是底部那个向右的单箭头。
    why:
      en: 3 events woke the LLM 0 times. `freezer` is up to date all the same. Keeping a state needs no model.
      zh-Hant: 3 個事件，叫醒 LLM 0 次，`freezer` 卻一直是最新的。更新狀態用不到模型。
      zh-Hans: 3 个事件，唤醒 LLM 0 次，`freezer` 却始终是最新的。更新状态用不着模型。

  - say:
      en: |
        A **trigger** is a cheap rule that watches the state. `melting` wakes the LLM when `freezer > -10`.

        Of this hour's 60 readings, 8 in a row are that warm. How often will `melting` fire?
      zh-Hant: |
        **觸發器**是一條盯著狀態的簡單規則。`melting` 會在 `freezer > -10` 時叫醒 LLM。

        這一小時的 60 筆讀數裡，有連續 8 筆這麼高。`melting` 會觸發幾次？
      zh-Hans: |
        **触发器**是一条盯着状态的简单规则。`melting` 会在 `freezer > -10` 时唤醒 LLM。

        这一小时的 60 个读数里，有连续 8 个这么高。`melting` 会触发几次？
    point: triggers
    choices:
      - text:
          en: 60 times
          zh-Hant: 60 次
          zh-Hans: 60 次
        why:
          en: The rule checks every reading, but most of them are no reason to wake anyone.
          zh-Hant: 規則會檢查每一筆讀數，但大多數都不值得叫醒誰。
          zh-Hans: 规则会检查每个读数，但大多数都不值得唤醒谁。
      - text:
          en: 8 times
          zh-Hant: 8 次
          zh-Hans: 8 次
        why:
          en: The second warm reading is no news. The state already says that it is warm.
          zh-Hant: 第二筆偏高的讀數不算新消息，狀態早就記著溫度太高了。
          zh-Hans: 第二个偏高的读数不算新消息，状态里早就记着温度太高了。
      - text:
          en: Once
          zh-Hant: 1 次
          zh-Hans: 1 次
        right: true
        why:
          en: It fires when its condition becomes true, not while it stays true.
          zh-Hant: 它只在條件「變成」成立的那一刻觸發，持續成立時不會。
          zh-Hans: 它只在条件“变为”成立的那一刻触发，持续成立时不会。

  - say:
      en: Press **Go to the end**, the marked arrow, and look under **Fired**.
      zh-Hant: 按 **Go to the end**（框起來的箭頭），再看 **Fired** 這一欄。
      zh-Hans: 点 **Go to the end**（框出的箭头），再看 **Fired** 这一列。
    point: end
    until:
      holds: [NOT shop.open]
    hints:
      - when: { happened: { type: observe } }
        say:
          en: The hour is not over yet. Use the arrow with a bar after it.
          zh-Hant: 這一小時還沒結束。請按右邊多一條直線的那個箭頭。
          zh-Hans: 这一小时还没结束。请点右边带竖线的那个箭头。
      - say:
          en: It is just to the right of **Next event**.
          zh-Hant: 它就在 **Next event** 的右邊。
          zh-Hans: 它就在 **Next event** 的右侧。
    why:
      en: "60 readings, and `melting` fired once. `closing` woke only the lights: a simple job needs no LLM at all."
      zh-Hant: 60 筆讀數，`melting` 只觸發一次。`closing` 只叫醒了電燈：簡單的工作根本用不到 LLM。
      zh-Hans: 60 个读数，`melting` 只触发了一次。`closing` 只唤醒了电灯：简单的活儿根本用不着 LLM。

  - say:
      en: |
        The freezer is cold again. Make `melting` fire a second time.

        Type `freezer =` and a temperature in the marked box, and press Enter.
      zh-Hant: |
        冷凍櫃又變冷了。請讓 `melting` 再觸發一次。

        在框起來的輸入框打 `freezer =` 和一個溫度，再按 Enter。
      zh-Hans: |
        冰柜又冷下来了。请让 `melting` 再触发一次。

        在框出的输入框里输入 `freezer =` 和一个温度，然后按 Enter。
    point: inject
    until:
      holds: [NOT shop.open]
      fired: { melting: 2 }
    hints:
      - when: &early { holds: [shop.open] }
        say: &to-the-end
          en: The whole hour counts. Press **Go to the end**.
          zh-Hant: 要算完整的一小時。請按 **Go to the end**。
          zh-Hans: 要按完整的一小时来算。请点 **Go to the end**。
      - when: { happened: { type: observe } }
        say:
          en: The state changed, and nobody woke. The reading must be above -10.
          zh-Hant: 狀態變了，但沒有叫醒誰。讀數必須高於 -10。
          zh-Hans: 状态变了，但没有唤醒谁。读数必须高于 -10。
      - say:
          en: Try `freezer = -5`.
          zh-Hant: 試試 `freezer = -5`。
          zh-Hans: 试试 `freezer = -5`。
    why:
      en: Cold to warm is news, so the LLM woke. To tell news from more of the same, an agent must remember how things stood.
      zh-Hant: 由冷變暖是新消息，所以 LLM 醒了。要分辨是新消息還是老樣子，代理就得記得原本的狀態。
      zh-Hans: 由冷变暖是新消息，所以 LLM 被唤醒了。要分清是新消息还是老样子，智能体就得记住原来的状态。

  - say:
      en: |
        `courier` fired 12 times, yet only 3 couriers came. Each kept ringing the bell.

        Click the name `courier`, to see its rule.
      zh-Hant: |
        `courier` 觸發了 12 次，但其實只來了 3 位快遞員，每一位都連按好幾下門鈴。

        點一下 `courier` 這個名稱，看看它的規則。
      zh-Hans: |
        `courier` 触发了 12 次，可其实只来了 3 位快递员，每位都连按了好几下门铃。

        点击 `courier` 这个名称，看看它的规则。
    show: [world, inspector, triggers]
    point: triggers
    until:
      selected: trigger courier
      not: { happened: { type: signal } }
    hints:
      - when: { selected: fact }
        say:
          en: That is a fact. The names of triggers are in the first column.
          zh-Hant: 那是事實。觸發器的名稱在第一欄。
          zh-Hans: 那是事实。触发器的名称在第一列。
      - when: { happened: { type: signal } }
        say:
          en: That rang the bell once more. Press **Try this step again**, and click the name beside the button.
          zh-Hant: 你又按了一次門鈴。請按**重做這一步**，再點按鈕左邊的名稱。
          zh-Hans: 你又按了一次门铃。请点**重做这一步**，再点按钮左边的名称。
      - say:
          en: It is the second row under **Triggers**.
          zh-Hant: 它在 **Triggers** 的第二列。
          zh-Hans: 它在 **Triggers** 的第二行。
    why:
      en: "It fires on every ring. A trigger can have a **cooldown**, such as `5s`: after firing, it rests for that long. This one has none."
      zh-Hant: 門鈴每響一次，它就觸發一次。觸發器可以設定**冷卻時間**（Cooldown），例如 `5s`：觸發後先休息這麼久。這一個沒有設定。
      zh-Hans: 门铃每响一次，它就触发一次。触发器可以设置**冷却时间**（Cooldown），比如 `5s`：触发后先休息这么久。这一个没有设置。

  - say:
      en: Make this same hour wake the LLM once for each of the 3 couriers. Miss none of them.
      zh-Hant: 讓同樣這一小時裡，3 位快遞員每位只叫醒 LLM 一次，而且一位都不能漏。
      zh-Hans: 让同样这一小时里，3 位快递员每位只唤醒 LLM 一次，而且一位都不能漏。
    challenge: true
    show: [world, inspector, triggers, events]
    until:
      holds: [NOT shop.open]
      fired: { courier: 3 }
      not: { happened: { type: signal } }
    hints:
      - { when: *early, say: *to-the-end }
      - when: { any: [{ fired: { courier: 0 } }, { fired: { courier: 1 } }, { fired: { courier: 2 } }] }
        say:
          en: Too quiet. A courier was left standing at the door.
          zh-Hant: 太安靜了，有快遞員被晾在門外。
          zh-Hans: 太安静了，有快递员被晾在了门外。
      - when: { happened: { type: signal } }
        say:
          en: That brought one more courier. Press **Try this step again**, and change the rule instead.
          zh-Hant: 這樣又多了一位快遞員。請按**重做這一步**，改從規則下手。
          zh-Hans: 这样又多了一位快递员。请点**重做这一步**，改从规则入手。
      - say:
          en: A rule can be edited. **Events** shows how long each courier kept ringing.
          zh-Hant: 規則是可以修改的。**Events** 看得到每位快遞員按了多久。
          zh-Hans: 规则是可以修改的。在 **Events** 里能看到每位快递员按了多久。
    why:
      en: "`courier` turned 12 rings into 3 wakes. Cheap rules watch the state all day, and the model thinks only when there is something to think about."
      zh-Hant: 門鈴響 12 次，`courier` 只叫醒 LLM 3 次。簡單的規則整天盯著狀態，模型只在真正有事時才思考。
      zh-Hans: 门铃响了 12 次，`courier` 只唤醒 LLM 3 次。简单的规则整天盯着状态，模型只在真有事时才思考。
