version: 1
title:
  en: Facts expire
  zh-Hant: 事實會過期
  zh-Hans: 事实会过期
summary:
  en: An old look tells you neither yes nor no.
  zh-Hant: 太久以前看到的，既不算「是」，也不算「否」。
  zh-Hans: 太久以前看到的，既不算“是”，也不算“否”。
translated_by: model
session: kerb.events.jsonl
show: [graph, world, inspector, clock]

steps:
  - say:
      en: |-
        An agent wants to cross a road. It has just looked, and `road.clear` is true. Then it stares at its phone for a minute.

        What should it believe after that minute?
      zh-Hant: |-
        代理想過馬路。它剛看過，`road.clear`（沒有來車）是 true。接著它低頭滑了一分鐘手機。

        一分鐘後，它該相信什麼？
      zh-Hans: |-
        智能体想过马路。它刚看过，`road.clear`（没有来车）是 true。接着它低头看了一分钟手机。

        一分钟后，它该相信什么？
    show: [world, events]
    choices:
      - text:
          en: The road is clear
          zh-Hant: 路上沒車
          zh-Hans: 路上没车
        why:
          en: That is the last thing in its history. But cars come whether it looks or not.
          zh-Hant: 歷史的最後一筆確實這麼說，但不管它有沒有看，車都會來。
          zh-Hans: 历史的最后一条确实这么说，但不管它看不看，车都会来。
      - text:
          en: A car is coming
          zh-Hant: 有車來了
          zh-Hans: 有车来了
        why:
          en: It has not seen a car either. That would be a guess too.
          zh-Hant: 它也沒看到車，這同樣只是猜測。
          zh-Hans: 它也没看到车，这同样只是猜测。
      - text:
          en: It no longer knows
          zh-Hant: 它已經不知道了
          zh-Hans: 它已经不知道了
        right: true
        why:
          en: So each fact can have a lifetime. Here one look is good for 30 seconds.
          zh-Hant: 所以每個事實都能設定有效期限。在這裡，看一次只在 30 秒內有效。
          zh-Hans: 所以每个事实都可以设置有效期。在这里，看一次只管用 30 秒。

  - say:
      en: Let time pass. Press **+10s** three times, and watch the ring beside `road.clear`.
      zh-Hant: 讓時間往前走。請按三次 **+10s**，留意 `road.clear` 旁的圓環。
      zh-Hans: 让时间往前走。请点击三次 **+10s**，留意 `road.clear` 旁边的圆环。
    show: [world, events]
    point: +10s
    until:
      status: { road.clear: stale }
    hints:
      - when: { noted: { kind: rejected } }
        say:
          en: "The switch was refused: only looking can report on the road. Just let time pass."
          zh-Hant: 開關被拒絕了：路況只能靠「看」來回報。讓時間過去就好。
          zh-Hans: 开关被拒绝了：路况只能靠“看”来报告。让时间过去就行。
      - when: { happened: { type: tick } }
        say:
          en: Still fresh. The row shows how long it has left.
          zh-Hant: 還沒過期。那一列會顯示還剩多久。
          zh-Hans: 还没过期。那一行会显示还剩多久。
    why:
      en: "The fact is **stale**: too old to trust. No event said that the road had changed. Time alone did it."
      zh-Hant: 這個事實**過期**了（stale），舊得不能再信。沒有任何事件說路況變了，只是時間過去了。
      zh-Hans: 这个事实**过期**了（stale），旧得不能再信。没有任何事件说路况变了，只是时间过去了。

  - say:
      en: The skill `walk` needs `road.clear`. The skill `wait`, for letting a car pass, needs `NOT road.clear`. Which one passes the gate now?
      zh-Hant: 技能 `walk` 需要 `road.clear`；讓車先過的技能 `wait` 需要 `NOT road.clear`。現在哪一個能通過閘門？
      zh-Hans: 技能 `walk` 需要 `road.clear`；让车先过的技能 `wait` 需要 `NOT road.clear`。现在哪一个能通过闸门？
    show: [world, events]
    choices:
      - text:
          en: "`walk`"
          zh-Hant: "`walk`"
          zh-Hans: "`walk`"
        why:
          en: The last value was true, but it is struck out. The gate does not use it.
          zh-Hant: 最後的值是 true，但已經被劃掉，閘門不會採用。
          zh-Hans: 最后的值是 true，但已经被划掉，闸门不会采用。
      - text:
          en: Neither
          zh-Hant: 兩個都不行
          zh-Hans: 两个都不行
        right: true
        why:
          en: Stale is not true, and it is not false. The agent knows that it does not know.
          zh-Hant: 過期既不是真，也不是假。代理知道自己不知道。
          zh-Hans: 过期既不是真，也不是假。智能体知道自己不知道。
      - text:
          en: "`wait`"
          zh-Hant: "`wait`"
          zh-Hans: "`wait`"
        why:
          en: That needs the fact to be false, and nobody has seen a car.
          zh-Hant: 那需要事實為假，可是沒有人看到車。
          zh-Hans: 那需要事实为假，可是没有人看到车。

  - say:
      en: Both are blocked. The way out is to look again. Click `look`, and press **Run this skill**. Say that it found `true`, and press **Finish**.
      zh-Hant: 兩個都被擋住了，辦法是再看一次。請點 `look`，按 **Run this skill**，結果選 `true`，再按 **Finish**。
      zh-Hans: 两个都被拦住了，办法是再看一次。请点击 `look`，再点 **Run this skill**，结果选 `true`，然后点 **Finish**。
    point: skill look
    until:
      holds: [road.clear]
      happened: { type: skill, skill: look, result: success }
    hints:
      - when: { holds: [NOT road.clear] }
        say:
          en: It saw a car, so `wait` is ready. Look again, and this time choose `true`.
          zh-Hant: 它看到車了，所以 `wait` 可以執行。請再看一次，這次選 `true`。
          zh-Hans: 它看到车了，所以 `wait` 可以执行。请再看一次，这次选 `true`。
      - when: { noted: { kind: rejected } }
        say:
          en: Wishing does not clear a road. Only the `look` skill may report on it.
          zh-Hant: 路不會因為你希望就淨空。只有 `look` 技能可以回報路況。
          zh-Hans: 路不会因为你希望就没车。只有 `look` 技能可以报告路况。
      - when: { any: [{ selected: skill walk }, { selected: skill wait }, { selected: skill ride }] }
        say:
          en: "That skill needs to know about the road. Choose the one that finds out: `look`."
          zh-Hant: 那項技能得先知道路況。請選能查明路況的 `look`。
          zh-Hans: 那项技能得先知道路况。请选择能查明路况的 `look`。
    why:
      en: The ring is full again, and `walk` is no longer blocked. Looking changed nothing on the road, only what the agent knows.
      zh-Hant: 圓環又滿了，`walk` 也不再被擋住。「看」沒有改變馬路，只改變了代理知道的事。
      zh-Hans: 圆环又满了，`walk` 也不再被拦住。“看”没有改变马路，只改变了智能体知道的事。

  - say:
      en: To be safe, why not make every fact expire after one second?
      zh-Hant: 為了安全，何不讓每個事實都在一秒後過期？
      zh-Hans: 为了安全，为什么不让每个事实都在一秒后过期？
    choices:
      - text:
          en: The agent would do nothing but look
          zh-Hant: 代理會只顧著看，什麼也做不了
          zh-Hans: 智能体会只顾着看，什么也做不成
        right: true
        why:
          en: "Too short wastes time, and too long is dangerous. A lifetime should fit how fast the thing changes: seconds for a road, years for an address."
          zh-Hant: 太短浪費時間，太長又危險。有效期限要配合事物變化的快慢：路況以秒計，地址以年計。
          zh-Hans: 太短浪费时间，太长又危险。有效期要符合事物变化的快慢：路况按秒算，地址按年算。
      - text:
          en: Every fact would turn false
          zh-Hant: 每個事實都會變成假的
          zh-Hans: 每个事实都会变成假的
        why:
          en: They would turn stale, and stale is not false.
          zh-Hant: 它們會過期，而過期不等於假。
          zh-Hans: 它们会过期，而过期不等于假。
      - text:
          en: The history would be erased
          zh-Hant: 歷史會被清掉
          zh-Hans: 历史会被清空
        why:
          en: The history keeps every look. Only the trust in it runs out.
          zh-Hant: 每一次看的結果都留在歷史裡，只是不再可信。
          zh-Hans: 每一次看的结果都留在历史里，只是不再可信。

  - challenge: true
    say:
      en: Get the bike across the road. Its lock is rusty, and slow to open.
      zh-Hant: 請把腳踏車騎到馬路對面。它的鎖生鏽了，不太好開。
      zh-Hans: 请把自行车骑到马路对面。它的锁生锈了，不太好开。
    until:
      holds: [bike.across]
      happened: { type: skill, skill: ride, result: success }
    hints:
      - when: { noted: { kind: rejected } }
        say:
          en: The switches are refused here. Only skills can change these facts.
          zh-Hant: 這裡的開關會被拒絕，只有技能能改變這些事實。
          zh-Hans: 这里的开关会被拒绝，只有技能能改变这些事实。
      - when: { holds: [bike.ready], status: { road.clear: stale } }
        say:
          en: The lock took 45 seconds. How old is your last look?
          zh-Hant: 開鎖花了 45 秒。你上一次看路是多久以前？
          zh-Hans: 开锁花了 45 秒。你上一次看路是多久以前？
      - say:
          en: The `ride` box lists what must be true at the same moment.
          zh-Hant: "`ride` 方塊列出了必須同時成立的條件。"
          zh-Hans: "`ride` 方框列出了必须同时成立的条件。"
    why:
      en: The lock outlasts a look, so the look must come last. A history says “the road was clear” for ever. A state knows when that stops being useful.
      zh-Hant: 開鎖比看一次的有效期限還久，所以要最後才看。歷史永遠寫著「當時沒車」，狀態則知道這句話何時失效。
      zh-Hans: 开锁比看一次的有效期还长，所以要最后再看。历史永远写着“当时没车”，状态则知道这句话什么时候失效。
