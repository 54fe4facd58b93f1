version: 1
title:
  en: Plans depend on facts
  zh-Hant: 計畫取決於事實
  zh-Hans: 计划依赖事实
summary:
  en: A plan is good only while the facts under it hold.
  zh-Hant: 計畫所依據的事實還成立，計畫才算數。
  zh-Hans: 计划所依据的事实还成立，计划才有效。
translated_by: model
show: [graph, world, navigator]
steps:
  - say:
      en: |
        An agent is getting you to school. Its **plan** is the cheapest way there: `pack-bag`, then `take-bus`.

        Press **Step** once, to set out.
      zh-Hant: |
        代理要帶你去學校。它的**計畫**是成本最低的走法：先 `pack-bag`，再 `take-bus`。

        按一次 **Step**，開始行動。
      zh-Hans: |
        智能体要带你去学校。它的**计划**是代价最低的走法：先 `pack-bag`，再 `take-bus`。

        点一次 **Step**，开始行动。
    point: step
    until:
      holds: [bag.packed, bus.running, NOT at.school]
    hints:
      - when: &arrived { holds: [at.school] }
        say: &too-far
          en: You are at school already, so no plan is left. Press **Try this step again** or, if that is not far enough back, **Previous step**.
          zh-Hant: 你已經到學校，沒有計畫可看了。請按**重做這一步**；如果退得不夠遠，就按**上一步**。
          zh-Hans: 你已经到学校，没有计划可看了。请点**重做这一步**；如果退得不够远，就点**上一步**。
      - when: { holds: [NOT bus.running] }
        say:
          en: Switch `bus.running` back on first.
          zh-Hant: 請先把 `bus.running` 重新打開。
          zh-Hans: 请先把 `bus.running` 重新打开。
      - say:
          en: "**Step** is the first button in the bar at the bottom."
          zh-Hant: "**Step** 是最下面那一列的第一個按鈕。"
          zh-Hans: "**Step** 是最下面那一栏的第一个按钮。"
    why:
      en: The bag is packed. The agent has also written down its plan, with the facts that the plan rests on.
      zh-Hant: 書包收好了。代理也記下了計畫，以及計畫所依據的事實。
      zh-Hans: 书包收拾好了。智能体还记下了计划，以及计划所依据的事实。

  - say:
      en: |
        Two things happen. The taxi drives off, and the buses stop.

        Which should make the agent plan again?
      zh-Hant: |
        接著發生兩件事：計程車開走了，公車也停駛了。

        哪一件會讓代理重新規劃？
      zh-Hans: |
        接着发生了两件事：出租车开走了，公交车也停运了。

        哪一件会让智能体重新规划？
    choices:
      - text:
          en: Only the buses.
          zh-Hant: 只有公車停駛。
          zh-Hans: 只有公交车停运。
        right: true
        why:
          en: "`take-bus` needs `bus.running`. Nothing in the plan needs a taxi."
          zh-Hant: "`take-bus` 需要 `bus.running`。計畫裡沒有任何一步需要計程車。"
          zh-Hans: "`take-bus` 需要 `bus.running`。计划里没有哪一步需要出租车。"
      - text:
          en: Both. The world has changed.
          zh-Hant: 兩件都會，因為世界變了。
          zh-Hans: 两件都会，因为世界变了。
        why:
          en: Something is always changing. The agent would never stop planning.
          zh-Hant: 世界隨時都在變，這樣代理就永遠規劃不完了。
          zh-Hans: 世界时刻都在变，这样智能体就永远规划不完了。
      - text:
          en: Neither. The plan is made.
          zh-Hant: 都不會，計畫已經定了。
          zh-Hans: 都不会，计划已经定了。
        why:
          en: Then you would wait for a bus that never comes.
          zh-Hant: 那你就會一直等一班不會來的公車。
          zh-Hans: 那你就会一直等一辆不会来的公交车。

  - say:
      en: First the taxi drives off. Switch `taxi.free` off, and watch the **Navigator**.
      zh-Hant: 先讓計程車開走。關掉 `taxi.free`，並留意 **Navigator**。
      zh-Hans: 先让出租车开走。关掉 `taxi.free`，注意看 **Navigator**。
    point: fact taxi.free
    until:
      holds: [NOT taxi.free, NOT at.school]
      not: { noted: { kind: plan-invalidated } }
    hints:
      - { when: *arrived, say: *too-far }
      - when: { noted: { kind: plan-invalidated } }
        say:
          en: That broke the plan too soon. Press **Try this step again**, and leave the bus alone for now.
          zh-Hant: 計畫太早被打斷了。請按**重做這一步**，先不要動公車。
          zh-Hans: 计划过早失效了。请点**重做这一步**，先别动公交车。
      - say:
          en: The switch is at the right end of the fact's row.
          zh-Hant: 開關在該事實那一列的最右邊。
          zh-Hans: 开关在该事实那一行的最右侧。
    why:
      en: The next step is still `take-bus`. The plan does not rest on the taxi, so it stands.
      zh-Hant: 下一步仍然是 `take-bus`。計畫不靠計程車，所以照舊。
      zh-Hans: 下一步仍然是 `take-bus`。计划不依赖出租车，所以照旧。

  - say:
      en: Now the buses stop. Switch `bus.running` off.
      zh-Hant: 現在公車停駛了。關掉 `bus.running`。
      zh-Hans: 现在公交车停运了。关掉 `bus.running`。
    point: fact bus.running
    until:
      holds: [NOT bus.running, road.dry, NOT at.school]
    hints:
      - { when: *arrived, say: *too-far }
      - when: &wet { holds: [NOT road.dry] }
        say: &keep-dry
          en: It is not raining. Switch `road.dry` back on.
          zh-Hant: 現在沒有下雨。請把 `road.dry` 重新打開。
          zh-Hans: 现在没有下雨。请把 `road.dry` 重新打开。
      - say:
          en: Use the switch beside `bus.running`.
          zh-Hant: 請用 `bus.running` 旁邊的開關。
          zh-Hans: 请用 `bus.running` 旁边的开关。
    why:
      en: "**Plan invalidated**, and the Navigator names the cause. The agent knew before it tried the bus. The new plan is to cycle."
      zh-Hant: 出現 **Plan invalidated**（計畫失效），Navigator 也指出了原因。代理不必白等公車就知道了。新的計畫是騎腳踏車。
      zh-Hans: 出现了 **Plan invalidated**（计划失效），Navigator 还给出了原因。智能体不用白等公交车就知道了。新计划是骑自行车。

  - say:
      en: Press **Step** once, to start on the new plan.
      zh-Hant: 按一次 **Step**，開始執行新計畫。
      zh-Hans: 点一次 **Step**，开始执行新计划。
    point: step
    until:
      holds: [helmet.on, road.dry, NOT at.school]
    hints:
      - { when: *arrived, say: *too-far }
      - { when: *wet, say: *keep-dry }
      - when: { holds: [bus.running] }
        say:
          en: The buses have stopped. Switch `bus.running` off again.
          zh-Hant: 公車已經停駛了。請再把 `bus.running` 關掉。
          zh-Hans: 公交车已经停运了。请再把 `bus.running` 关掉。
      - say:
          en: One press is enough.
          zh-Hant: 按一次就好。
          zh-Hans: 点一次就够了。
    why:
      en: "The helmet is on. The bag was not packed twice: a new plan starts from the state, not from the beginning."
      zh-Hant: 安全帽戴好了。書包不用再收一次：新計畫從目前的狀態出發，不是從頭來過。
      zh-Hans: 头盔戴好了。书包不用再收拾一遍：新计划从当前状态出发，而不是从头再来。

  - say:
      en: Break the plan to cycle, without touching a switch or reporting anything.
      zh-Hant: 不碰任何開關，也不回報任何事，讓騎車的計畫失效。
      zh-Hans: 不碰任何开关，也不上报任何信息，让骑车的计划失效。
    challenge: true
    show: [graph, world, navigator, clock]
    until:
      noted: { kind: plan-invalidated, text: road.dry went stale }
      not: { happened: { type: observe, key: road.dry } }
    hints:
      - { when: *arrived, say: *too-far }
      - when: { any: [{ happened: { type: observe, key: road.dry } }, { noted: { kind: plan-invalidated } }] }
        say:
          en: That was something you told it. Press **Try this step again**, and find a way that tells it nothing.
          zh-Hant: 這是你告訴它的。請按**重做這一步**，找一個什麼都不用說的方法。
          zh-Hans: 这是你告诉它的。请点**重做这一步**，找一个什么都不用说的办法。
      - when: { status: { taxi.free: stale } }
        say:
          en: A fact expired, and the plan stands. Which fact does `cycle` rest on?
          zh-Hant: 有個事實過期了，計畫卻還在。`cycle` 靠的是哪個事實？
          zh-Hans: 有个事实过期了，计划却还在。`cycle` 依赖的是哪个事实？
      - say:
          en: What does `cycle` need? Will that be known for ever?
          zh-Hant: "`cycle` 需要什麼？那件事會永遠都是已知的嗎？"
          zh-Hans: "`cycle` 需要什么？这一点会永远是已知的吗？"
    why:
      en: "Nobody said that it rained. `road.dry` went stale, and the plan fell with it. The agent noticed because it keeps a state: a history has no line for \"nothing was heard\"."
      zh-Hant: 沒有人說下雨了。只是 `road.dry` 過期，計畫就跟著失效。代理能發現，是因為它保有狀態：歷史紀錄裡不會有一行寫著「一直沒消息」。
      zh-Hans: 没有人说下雨了。只是 `road.dry` 过期，计划就随之失效。智能体能发现，是因为它维护着状态：历史记录里不会有一行写着“一直没消息”。
