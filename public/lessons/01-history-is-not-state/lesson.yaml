version: 1
title:
  en: History is not state
  zh-Hant: 歷史不等於狀態
  zh-Hans: 历史不等于状态
summary:
  en: What happened is one thing. What is true now is another.
  zh-Hant: 發生過什麼是一回事，現在如何是另一回事。
  zh-Hans: 发生过什么是一回事，现在怎样是另一回事。
translated_by: model
session: evening.events.jsonl
show: [events, world]

steps:
  - say:
      en: |-
        An **agent** is a program that decides what to do. This one looks after a house. Each line in the list is an **event**: something that a sensor reported. Together they are the **history**.

        Read it. Is the stove on now?
      zh-Hant: |-
        **代理**是會自己決定要做什麼的程式，這一個負責看家。清單中的每一行是一個**事件**，也就是感測器的一次回報。全部合起來就是**歷史**。

        讀讀看：爐子（`stove`）現在開著嗎？
      zh-Hans: |-
        **智能体**是能自己决定做什么的程序，这一个负责看家。列表里的每一行是一个**事件**，也就是传感器的一次报告。它们合起来就是**历史**。

        读一读：炉灶（`stove`）现在开着吗？
    show: [events]
    choices:
      - text:
          en: No, it is off
          zh-Hant: 沒有，已經關了
          zh-Hans: 没有，已经关了
        why:
          en: Event 12 does say `false`. But compare its time with that of event 10.
          zh-Hant: 事件 12 的確寫著 `false`，但請比較它和事件 10 的時間。
          zh-Hans: 事件 12 确实写着 `false`，但请比较一下它和事件 10 的时间。
      - text:
          en: Yes, it is on
          zh-Hant: 對，還開著
          zh-Hans: 是的，还开着
        right: true
        why:
          en: Event 12 arrived late. It happened 15 minutes before event 10 lit the stove again. Whoever re-reads a history must get this right every time.
          zh-Hant: 事件 12 晚到了：它發生 15 分鐘後，爐子又在事件 10 點燃。靠重讀歷史來判斷，就得每次都不看錯。
          zh-Hans: 事件 12 来晚了：它发生 15 分钟后，炉灶又在事件 10 被点着。靠重读历史来判断，就得每次都不出错。
      - text:
          en: The history does not say
          zh-Hant: 從歷史看不出來
          zh-Hans: 从历史里看不出来
        why:
          en: It does, but you must dig. Find every `stove.on` line, and take the latest time.
          zh-Hant: 看得出來，只是得自己翻。找出所有 `stove.on`，再看哪一筆時間最晚。
          zh-Hans: 看得出来，只是得自己翻。找出所有 `stove.on`，再看哪一条时间最晚。

  - say:
      en: |-
        The **World** panel has done that reading for you. It holds the **state**: one row for each **fact**, with its value now.

        Click event **6** in the list, and watch the rows.
      zh-Hant: |-
        **World** 面板已經替你讀完了。它保存的是**狀態**：每個**事實**一列，只記目前的值。

        請點清單中的事件 **6**，看看各列怎麼變。
      zh-Hans: |-
        **World** 面板已经替你读完了。它保存的是**状态**：每个**事实**一行，只记当前的值。

        请点击列表里的事件 **6**，看看各行怎么变。
    point: events
    until:
      position: 6
      holds: [window.open, cat.inside]
    hints:
      - when: { happened: { type: observe, source: user } }
        say:
          en: A switch adds a new event, and here we only want to look. Press **Try this step again**.
          zh-Hant: 開關會新增事件，但這一步只需要觀察。請按**重做這一步**。
          zh-Hans: 开关会新增事件，而这一步只需要观察。请点击**重做这一步**。
      - when: { not: { any: [{ position: 14 }, { position: 6 }] } }
        say:
          en: That is another moment. The event's number is at the left of its line.
          zh-Hant: 這是另一個時間點。事件的編號在每一行的最左邊。
          zh-Hans: 这是另一个时刻。事件的编号在每一行的最左边。
    why:
      en: "This is the house after six events: the window is open and the cat is in. A state sums up the history so far."
      zh-Hant: 這是六個事件之後的家：窗戶開著，貓在屋裡。狀態就是到那一刻為止的歷史總結。
      zh-Hans: 这是六个事件之后的家：窗户开着，猫在屋里。状态就是截至那一刻的历史的总结。

  - say:
      en: Come back to the present. Press **Go to the end**, the last of the four arrows at the bottom.
      zh-Hant: 回到現在吧。請按 **Go to the end**，也就是下方四個箭頭的最後一個。
      zh-Hans: 回到现在吧。请点击 **Go to the end**，也就是底部四个箭头中的最后一个。
    point: end
    until:
      position: 14
    hints:
      - when: { happened: { type: observe, source: user } }
        say:
          en: A switch adds a new event, and here we only want to look. Press **Try this step again**.
          zh-Hant: 開關會新增事件，但這一步只需要觀察。請按**重做這一步**。
          zh-Hans: 开关会新增事件，而这一步只需要观察。请点击**重做这一步**。
      - when: { not: { any: [{ position: 14 }, { position: 6 }] } }
        say:
          en: You are still in the past. The present is event 14.
          zh-Hant: 你還在過去。「現在」是事件 14。
          zh-Hans: 你还在过去。“现在”是事件 14。
    why:
      en: The stove is on. One glance tells you, and the late event did not fool the state.
      zh-Hant: 爐子開著，一眼就看得出來。晚到的事件也沒有騙過狀態。
      zh-Hans: 炉灶开着，一眼就能看出来。迟到的事件也没有骗过状态。

  - say:
      en: "You turn the stove off. Tell the agent: click the switch beside `stove.on`. Watch both panels."
      zh-Hant: 你把爐子關了。告訴代理吧：點一下 `stove.on` 旁的開關，同時留意兩個面板。
      zh-Hans: 你把炉灶关了。告诉智能体吧：点击 `stove.on` 旁边的开关，同时留意两个面板。
    point: fact stove.on
    until:
      holds: [NOT stove.on]
      happened: { type: observe, key: stove.on, value: false, source: user }
    hints:
      - when: { happened: { type: observe, source: user } }
        say:
          en: That reported something else. Use the switch on the `stove.on` row.
          zh-Hant: 你回報的是別件事。請用 `stove.on` 那一列的開關。
          zh-Hans: 你报告的是另一件事。请用 `stove.on` 那一行的开关。
    why:
      en: "The history grew by a line. The state did not grow: one value was replaced."
      zh-Hant: 歷史多了一行，狀態卻沒有變大，只是換掉了一個值。
      zh-Hans: 历史多了一行，状态却没有变大，只是替换了一个值。

  - say:
      en: A year later, the same four sensors have sent 100,000 events. How many rows does the state have?
      zh-Hant: 一年後，同樣這四個感測器已送出 100,000 個事件。這時狀態有幾列？
      zh-Hans: 一年后，还是这四个传感器，已经发来 100,000 个事件。这时状态有几行？
    choices:
      - text:
          en: 100,000
          zh-Hant: 100,000 列
          zh-Hans: 100,000 行
        why:
          en: That is the history. In the state, a new value replaces the old one.
          zh-Hant: 那是歷史的長度。在狀態裡，新值會取代舊值。
          zh-Hans: 那是历史的长度。在状态里，新值会替换旧值。
      - text:
          en: Only the last 100 or so
          zh-Hant: 只留最近 100 列左右
          zh-Hans: 只留最近的 100 行左右
        why:
          en: That is a shortened history. It would forget a door that was locked 101 events ago.
          zh-Hant: 那只是截短的歷史。如果門是 101 個事件之前鎖的，它就忘了。
          zh-Hans: 那只是截短的历史。要是门是 101 个事件之前锁的，它就忘了。
      - text:
          en: Still four
          zh-Hant: 還是四列
          zh-Hans: 还是四行
        right: true
        why:
          en: A history grows with time. A state stays the size of the world. So an agent keeps the history to look back, and reads the state to decide.
          zh-Hant: 歷史隨時間變長，狀態只跟世界一樣大。所以代理留著歷史供回顧，做決定時則看狀態。
          zh-Hans: 历史随时间变长，状态只和世界一样大。所以智能体留着历史用来回顾，做决定时则看状态。

  - challenge: true
    say:
      en: "Can two different histories end in the same state? Add to this one, so that the door is unlocked again and the cat visits again. The state must still end as: stove off, door locked, window shut, cat out."
      zh-Hant: 兩段不同的歷史，能得到同一個狀態嗎？請把這段歷史接下去：門鎖又開過一次，貓也又進來過，但最後仍是爐子關著、門鎖著、窗戶關著、貓在外面。
      zh-Hans: 两段不同的历史，能得到同一个状态吗？请把这段历史续下去：门锁又开过一次，猫也又进来过，但最后仍是炉灶关着、门锁着、窗户关着、猫在外面。
    until:
      holds: [NOT stove.on, door.locked, NOT window.open, NOT cat.inside]
      happened:
        - { type: observe, key: door.locked, value: false, source: user }
        - { type: observe, key: cat.inside, value: true, source: user }
    hints:
      - say:
          en: An event cannot be taken back. But a later event can change the fact again.
          zh-Hant: 事件無法收回，但之後的事件可以再把事實改回來。
          zh-Hans: 事件无法撤回，但后来的事件可以把事实再改回来。
    why:
      en: A different history, the same state. The next decision is the same too, so the agent need not re-read how it got here.
      zh-Hant: 歷史不同，狀態相同，下一個決定也就相同。所以代理不必重讀自己是怎麼走到這裡的。
      zh-Hans: 历史不同，状态相同，下一个决定也就相同。所以智能体不必重读自己是怎么走到这一步的。
