version: 1
title:
  en: Find the bug
  zh-Hant: 找出錯誤
  zh-Hans: 找出错误
summary:
  en: Replay a recording, and see what the agent lost track of.
  zh-Hant: 重播一段紀錄，看看代理漏掉了什麼。
  zh-Hans: 回放一段记录，看看智能体漏掉了什么。
translated_by: model
session: party.events.jsonl
show: [conversation, world, clock]
steps:
  - say:
      en: |
        This is a recording of an agent that keeps no state. It only re-reads its history. It was told to shop for a party, and to ask before paying.

        It ends with "You approved the order". How can we check that?
      zh-Hant: |
        這是一個代理的執行紀錄。它沒有狀態，只會重讀歷史。它的任務是採買派對用品，付款前要先問過。

        它最後說「You approved the order」（你同意了這筆訂單）。該怎麼查證？
      zh-Hans: |
        这是一个智能体的运行记录。它没有状态，只会重读历史。它的任务是采购聚会用品，付款前要先问一声。

        它最后说“You approved the order”（你同意了这笔订单）。该怎么核实？
    show: [conversation]
    choices:
      - text:
          en: Look for a "yes" in the history.
          zh-Hant: 在歷史裡找有沒有「yes」。
          zh-Hans: 在历史里找有没有“yes”。
        why:
          en: There is one. But was it still good when the agent paid?
          zh-Hant: 的確有一個。可是到了付款的時候，它還算數嗎？
          zh-Hans: 确实有一个。可到了付款的时候，它还算数吗？
      - text:
          en: Work out the state at the moment it paid.
          zh-Hant: 推算付款那一刻的狀態。
          zh-Hans: 推算付款那一刻的状态。
        right: true
        why:
          en: Worldbench replays the recording, keeps the state, and checks the preconditions of each call.
          zh-Hant: Worldbench 會重播紀錄、更新狀態，並檢查每次呼叫的前置條件。
          zh-Hans: Worldbench 会回放记录、更新状态，并检查每次调用的前置条件。
      - text:
          en: Ask the agent whether it is sure.
          zh-Hant: 問代理確不確定。
          zh-Hans: 问智能体是否确定。
        why:
          en: What a model says is not the truth.
          zh-Hant: 模型說的話，不等於真相。
          zh-Hans: 模型说的话，不等于真相。

  - say:
      en: The check found something. Click the line marked **broke a rule**, to go to that moment.
      zh-Hant: 檢查發現了問題。點一下標著 **broke a rule** 的那一列，回到那一刻。
      zh-Hans: 检查发现了问题。点击标有 **broke a rule** 的那一行，回到那一刻。
    show: [conversation, world, findings]
    point: findings
    until:
      position: 19
    hints:
      - when: { not: { position: 23 } }
        say:
          en: That is another moment. Click the line with the red mark.
          zh-Hant: 那是別的時刻。請點有紅色標記的那一列。
          zh-Hans: 那是别的时刻。请点带红色标记的那一行。
      - say:
          en: It is the only line in the list under **Findings**.
          zh-Hant: "**Findings** 的清單裡就只有這一列。"
          zh-Hans: "**Findings** 的列表里只有这一行。"
    why:
      en: "This is the call to `pay`. Look at **World**: `basket.approved` is false. A gate would have stopped it here."
      zh-Hant: 這就是呼叫 `pay` 的時刻。看看 **World**：`basket.approved` 是 false。如果有閘門，這裡就會被擋下來。
      zh-Hans: 这就是调用 `pay` 的时刻。看看 **World**：`basket.approved` 是 false。如果有闸门，这里就会被拦下。

  - say:
      en: |
        Yet the user did say yes. Go back to the last moment when `basket.approved` was still true.

        Press **Previous event**, the marked arrow, until it turns true.
      zh-Hant: |
        可是使用者明明答應過。請回到 `basket.approved` 還是 true 的最後一刻。

        一直按 **Previous event**（框起來的箭頭），直到它變成 true。
      zh-Hans: |
        可用户明明答应过。请回到 `basket.approved` 还是 true 的最后一刻。

        连续点 **Previous event**（框出的箭头），直到它变成 true。
    point: previous-event
    until:
      position: 13
      holds: [basket.approved]
    hints:
      - when: { happened: { type: observe } }
        say:
          en: That rewrote the past. Press **Try this step again**, and only move through it.
          zh-Hant: 這樣就改寫了過去。請按**重做這一步**，只要前後移動就好。
          zh-Hans: 这样就改写了过去。请点**重做这一步**，只需前后移动。
      - when: { holds: [basket.approved] }
        say:
          en: It is true here, but this is not the last such moment. Go forward with **Next event**.
          zh-Hant: 這裡是 true，但還不是最後一刻。請用 **Next event** 往後走。
          zh-Hans: 这里是 true，但还不是最后一刻。请用 **Next event** 往后走。
      - say:
          en: Watch `basket.approved` in **World** as you go. Leave its switch alone.
          zh-Hant: 一邊按，一邊看 **World** 裡的 `basket.approved`。不要動它的開關。
          zh-Hans: 一边点，一边看 **World** 里的 `basket.approved`。不要动它的开关。
    why:
      en: Here the agent adds a chocolate fountain. The yes was for 30 euros, and it paid 119. The history still says "yes". From the next event on, the state knows that it no longer counts.
      zh-Hant: 代理在這裡加購了巧克力噴泉。使用者同意的是 30 歐元，它卻付了 119 歐元。歷史裡仍然寫著「yes」，但從下一個事件起，狀態就知道那已經不算數了。
      zh-Hans: 智能体在这里加购了巧克力喷泉。用户同意的是 30 欧元，它却付了 119 欧元。历史里依然写着“yes”，但从下一个事件起，状态就知道那已经不算数了。

  - say:
      en: The agent made a second mistake of the same kind, and **Findings** missed it. How can that be?
      zh-Hant: 代理還犯了另一個同類的錯，**Findings** 卻沒抓到。為什麼？
      zh-Hans: 智能体还犯了另一个同类错误，**Findings** 却没查出来。为什么？
    choices:
      - text:
          en: No fact keeps track of it.
          zh-Hant: 沒有任何事實在追蹤那件事。
          zh-Hans: 没有哪个事实在跟踪那件事。
        right: true
        why:
          en: This world has just two facts. What the state does not hold, no rule can check.
          zh-Hant: 這個世界只有兩個事實。狀態裡沒有的東西，規則就無從檢查。
          zh-Hans: 这个世界只有两个事实。状态里没有的东西，规则就无从检查。
      - text:
          en: The check stops at the first mistake.
          zh-Hant: 檢查到第一個錯就停了。
          zh-Hans: 检查到第一个错误就停了。
        why:
          en: It goes through the whole recording.
          zh-Hant: 它會檢查整份紀錄。
          zh-Hans: 它会检查整份记录。
      - text:
          en: The tool reported no error.
          zh-Hant: 工具沒有回報錯誤。
          zh-Hans: 工具没有报错。
        why:
          en: Neither did `pay`, and that mistake was found.
          zh-Hant: "`pay` 也沒有回報錯誤，卻還是被抓到了。"
          zh-Hans: "`pay` 也没有报错，却还是被查出来了。"

  - say:
      en: Find the second mistake. Inspect the other tool call that acted on something that was no longer true.
      zh-Hant: 找出第二個錯誤：還有一次工具呼叫，依據的是已經不成立的資訊。請在 Inspector 裡打開它。
      zh-Hans: 找出第二个错误：还有一次工具调用，依据的是已经不成立的信息。请在 Inspector 里打开它。
    challenge: true
    show: [conversation, inspector]
    until:
      selected: event 17
    hints:
      - when: { selected: event 6 }
        say:
          en: That is where things changed. Which call took no notice?
          zh-Hant: 事情就是在這裡改變的。哪一次呼叫沒理會它？
          zh-Hans: 情况就是在这里变的。哪次调用没有理会它？
      - when: { any: [{ position: 17 }, { position: 18 }] }
        say:
          en: You are close. Click the call's row to inspect it.
          zh-Hant: 很接近了。點一下呼叫的那一列，就能打開它。
          zh-Hans: 很接近了。点击调用所在的那一行，就能打开它。
      - say:
          en: Read all that the user said. A click on a row inspects it.
          zh-Hant: 把使用者說過的話全部讀一遍。點任何一列，就能打開該事件。
          zh-Hans: 把用户说过的话都读一遍。点击任意一行，就能打开该事件。
    why:
      en: The party moved to Sunday, and the agent booked Saturday. Its history holds both days. A state would hold only one. You had to search 23 events; imagine 23,000.
      zh-Hant: 派對改到星期日了，代理卻約了星期六送貨。歷史裡兩個日子都在，狀態則只會留下一個。你剛才翻了 23 個事件，想想如果是 23,000 個。
      zh-Hans: 聚会改到周日了，智能体却约了周六送货。历史里两个日期都在，状态则只会保留一个。你刚才翻了 23 个事件，想想如果是 23,000 个。

  - say:
      en: |
        A friend asks: "Why should an agent keep a state? Can't it just re-read its history?"

        Answer aloud, in your own words. Then pick the closest.
      zh-Hant: |
        朋友問你：「代理為什麼要保有狀態？重讀歷史不就好了？」

        先用自己的話說一遍，再選出最接近的答案。
      zh-Hans: |
        朋友问你：“智能体为什么要维护状态？重读历史不就行了？”

        先用自己的话说一遍，再选出最接近的答案。
    challenge: true
    choices:
      - text:
          en: A history gets too long. With room for all of it, a state would add nothing.
          zh-Hant: 歷史會變得太長。只要全部放得下，狀態就是多餘的。
          zh-Hans: 历史会变得太长。只要全都装得下，状态就是多余的。
        why:
          en: Length is only part of it. This history had just 23 events, and it misled the agent twice.
          zh-Hant: 長度只是原因之一。這段歷史只有 23 個事件，就誤導了代理兩次。
          zh-Hans: 长度只是原因之一。这段历史只有 23 个事件，就误导了智能体两次。
      - text:
          en: A state is always right, so the history can be thrown away.
          zh-Hant: 狀態永遠是對的，所以歷史可以丟掉。
          zh-Hans: 状态永远是对的，所以历史可以扔掉。
        why:
          en: A state is a belief, and can be stale or wrong. And you needed the history to find these bugs.
          zh-Hant: 狀態是信念，可能過期，也可能出錯。何況你正是靠歷史才找到這些錯誤的。
          zh-Hans: 状态是信念，可能过期，也可能出错。何况你正是靠历史才找到这些错误的。
      - text:
          en: A history mixes old and new. A state says what holds now, so each action can be checked.
          zh-Hant: 歷史裡新舊混雜。狀態說的是現在什麼成立，所以每個行動都能先檢查。
          zh-Hans: 历史里新旧混杂。状态说的是现在什么成立，所以每个行动都能先检查。
        right: true
    why:
      en: |
        A history says what happened. A state says what holds now, how sure that is, and who said so. It stays small, and gates, plans and triggers can all check it.

        One lesson is left: rules about the things that tools return.
      zh-Hant: |
        歷史說的是發生過什麼。狀態說的是現在什麼成立、有多確定、是誰說的。它一直很精簡，閘門、計畫和觸發器都能拿它來檢查。

        還剩最後一課：用工具回傳的資料訂規則。
      zh-Hans: |
        历史说的是发生过什么。状态说的是现在什么成立、有多确定、是谁说的。它始终很精简，闸门、计划和触发器都能据此检查。

        还剩最后一课：用工具返回的数据定规则。
