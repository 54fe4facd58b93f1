version: 1
title:
  en: Preconditions, write-back and the loop
  zh-Hant: 前置條件、寫回與迴圈
  zh-Hans: 前置条件、写回与循环
summary:
  en: Check the state before acting, and update it after.
  zh-Hant: 行動前先檢查狀態，行動後再更新狀態。
  zh-Hans: 行动前先检查状态，行动后再更新状态。
translated_by: model
show: [graph, world, navigator]
panels_at: below

steps:
  - say:
      en: |-
        This agent does the laundry. A skill's **preconditions** are what must be true before it runs. A **gate** checks them against the state.

        Click the `dry` box to see what it needs.
      zh-Hant: |-
        這個代理負責洗衣服。技能的**前置條件**是執行前必須成立的事，由**閘門**對照狀態來檢查。

        點一下 `dry` 方塊，看看它需要什麼。
      zh-Hans: |-
        这个智能体负责洗衣服。技能的**前置条件**是执行前必须成立的事，由**闸门**对照状态来检查。

        点击 `dry` 方框，看看它需要什么。
    show: [graph, world, inspector]
    point: skill dry
    until:
      selected: skill dry
    hints:
      - when: { any: [{ selected: skill }, { selected: fact }] }
        say:
          en: That is something else. Click the box named `dry`.
          zh-Hant: 點到別的了。請點名稱是 `dry` 的方塊。
          zh-Hans: 点到别的了。请点击名为 `dry` 的方框。
    why:
      en: "It needs `clothes.clean`, so it is blocked. Try **Run this skill**: the gate refuses even you."
      zh-Hant: 它需要 `clothes.clean`，所以被擋住了。按按看 **Run this skill**：就算是你下的指令，閘門也會拒絕。
      zh-Hans: 它需要 `clothes.clean`，所以被拦住了。试试 **Run this skill**：就算是你下的命令，闸门也会拒绝。

  - say:
      en: |-
        The agent works in a loop: **Choose**, **Gate**, **Execute**, **Write back**.

        Press **Phase** four times, slowly. When does `machine.full` change?
      zh-Hant: |-
        代理照著迴圈工作：**Choose**（選擇）、**Gate**（閘門）、**Execute**（執行）、**Write back**（寫回）。

        請慢慢按四次 **Phase**。`machine.full` 是在哪個階段改變的？
      zh-Hans: |-
        智能体按循环工作：**Choose**（选择）、**Gate**（闸门）、**Execute**（执行）、**Write back**（写回）。

        请慢慢点击四次 **Phase**。`machine.full` 是在哪个阶段改变的？
    point: phase
    until:
      holds: [machine.full, NOT clothes.clean]
      happened: { type: skill, skill: load, result: success }
    hints:
      - when: { happened: { type: observe, source: user } }
        say:
          en: A switch is your own report, and the agent should write its own. Press **Try this step again**, then **Phase**.
          zh-Hant: 開關是你的回報，這裡要讓代理自己寫。請按**重做這一步**，再按 **Phase**。
          zh-Hans: 开关是你的报告，这里要让智能体自己写。请点击**重做这一步**，再点 **Phase**。
      - when: { any: [{ happened: { type: skill } }, { holds: [machine.full] }] }
        say:
          en: "`load` has to succeed first. Start over if it has already run, and leave **Outcome** on `success`."
          zh-Hant: 得先讓 `load` 成功。如果它已經執行過，請從頭開始，並讓 **Outcome** 保持 `success`。
          zh-Hans: 得先让 `load` 成功。如果它已经执行过，请从头开始，并让 **Outcome** 保持 `success`。
    why:
      en: Only at **Write back**. Now `machine.full` is true, so the gate opens for `wash`. What one skill writes, the next one needs.
      zh-Hant: 直到 **Write back** 才改變。現在 `machine.full` 成立，閘門便為 `wash` 打開。上一項技能寫回的，正是下一項需要的。
      zh-Hans: 直到 **Write back** 才改变。现在 `machine.full` 成立，闸门便为 `wash` 打开。上一项技能写回的，正是下一项需要的。

  - say:
      en: Suppose that the agent had loaded the machine, but skipped **Write back**. What would it choose next?
      zh-Hant: 假設代理把衣服放進了洗衣機，卻跳過了 **Write back**。它接下來會選什麼？
      zh-Hans: 假设智能体把衣服放进了洗衣机，却跳过了 **Write back**。它接下来会选什么？
    show: [graph, world]
    choices:
      - text:
          en: "`wash`"
          zh-Hant: "`wash`"
          zh-Hans: "`wash`"
        why:
          en: The gate reads the state, not the room. There `machine.full` would still be false.
          zh-Hant: 閘門看的是狀態，不是現場。狀態裡的 `machine.full` 仍會是 false。
          zh-Hans: 闸门看的是状态，不是现场。状态里的 `machine.full` 仍会是 false。
      - text:
          en: "Nothing: it thinks that it has finished"
          zh-Hant: 什麼都不選，它以為做完了
          zh-Hans: 什么都不选，它以为做完了
        why:
          en: It stops when the goal, `clothes.dry`, is true. That is still false.
          zh-Hant: 目標 `clothes.dry` 成立時它才會停，而現在還是 false。
          zh-Hans: 目标 `clothes.dry` 成立时它才会停，而现在还是 false。
      - text:
          en: "`load` again"
          zh-Hant: 再做一次 `load`
          zh-Hans: 再做一遍 `load`
        right: true
        why:
          en: The same state gives the same choice. Without write-back, an agent repeats itself.
          zh-Hant: 狀態相同，選擇就相同。少了寫回，代理只會一再重複。
          zh-Hans: 状态相同，选择就相同。少了写回，智能体只会不断重复。

  - say:
      en: Next comes `wash`, but the power is about to fail. When `wash` fails, what should the agent write back?
      zh-Hant: 接下來是 `wash`，可是快要停電了。`wash` 失敗時，代理該寫回什麼？
      zh-Hans: 接下来是 `wash`，可是马上要停电了。`wash` 失败时，智能体该写回什么？
    show: [graph, world]
    choices:
      - text:
          en: That it failed, and no more
          zh-Hant: 只記下它失敗了
          zh-Hans: 只记下它失败了
        right: true
        why:
          en: The state records what happened, not what was planned.
          zh-Hant: 狀態記的是實際發生的事，不是原本的計畫。
          zh-Hans: 状态记的是实际发生的事，不是原来的计划。
      - text:
          en: "`clothes.clean`, as planned"
          zh-Hant: 照計畫寫下 `clothes.clean`
          zh-Hans: 按计划写下 `clothes.clean`
        why:
          en: Then the gate would open for `dry`, with dirty clothes.
          zh-Hant: 那樣閘門就會放行 `dry`，把髒衣服拿去烘。
          zh-Hans: 那样闸门就会放行 `dry`，把脏衣服拿去烘。
      - text:
          en: Nothing at all
          zh-Hant: 什麼都不寫
          zh-Hans: 什么都不写
        why:
          en: The same state gives the same choice. It would try the dead machine for ever.
          zh-Hant: 狀態相同，選擇就相同。它會對著沒電的洗衣機一直重試。
          zh-Hans: 状态相同，选择就相同。它会对着没电的洗衣机一直重试。

  - say:
      en: Cut the power. Set **Outcome** to `failed`, then press **Step**, which does all four phases at once.
      zh-Hant: 模擬一下停電。請把 **Outcome** 設為 `failed`，再按 **Step**，一次走完四個階段。
      zh-Hans: 模拟一下停电。请把 **Outcome** 设为 `failed`，再点击 **Step**，一次走完四个阶段。
    point: outcome
    until:
      holds: [NOT clothes.clean]
      happened: { type: skill, skill: wash, result: failed }
    hints:
      - when: { holds: [clothes.clean] }
        say:
          en: The clothes came out clean. Press **Try this step again**, and choose `failed` before you press **Step**.
          zh-Hant: 衣服洗好了。請按**重做這一步**，先選 `failed` 再按 **Step**。
          zh-Hans: 衣服洗好了。请点击**重做这一步**，先选 `failed` 再点击 **Step**。
    why:
      en: "Trying is not doing: `clothes.clean` stays false, so `dry` stays blocked. The failure is in the state too, and holds `wash` back until someone unblocks it."
      zh-Hant: 試過不等於做到：`clothes.clean` 還是 false，`dry` 也就繼續被擋住。失敗也記進了狀態，在有人解除之前，`wash` 不會再執行。
      zh-Hans: 试过不等于做到：`clothes.clean` 还是 false，`dry` 也就继续被拦住。失败也记进了状态，在有人解除之前，`wash` 不会再执行。

  - challenge: true
    say:
      en: The power is back, and now you do the choosing. Get the clothes really washed and dried.
      zh-Hant: 電來了，這次換你來選。請讓衣服真的洗好、烘乾。
      zh-Hans: 来电了，这次由你来选。请让衣服真正洗好、烘干。
    show: [graph, world, inspector]
    until:
      holds: [clothes.clean, clothes.dry]
      happened:
        - { type: skill, skill: wash, result: success }
        - { type: skill, skill: dry, result: success }
    hints:
      - when: { happened: { type: observe, source: user }, not: { happened: { type: skill, skill: wash, result: success } } }
        say:
          en: Saying so washes nothing. The skills must run.
          zh-Hant: 光用說的，衣服不會變乾淨。技能必須真的執行。
          zh-Hans: 光靠说，衣服不会变干净。技能必须真正执行。
      - say:
          en: Click a skill to see what holds it back, and what you can do about it.
          zh-Hant: 點一下技能，看看是什麼擋住它，你又能怎麼處理。
          zh-Hans: 点击一项技能，看看是什么拦住了它，你又能怎么处理。
    why:
      en: "You were the loop: choose, gate, execute, write back. Each turn needed only the state that the last one left."
      zh-Hant: 你剛才就是那個迴圈：選擇、閘門、執行、寫回。每一輪都只需要上一輪留下的狀態。
      zh-Hans: 你刚才就是那个循环：选择、闸门、执行、写回。每一轮都只需要上一轮留下的状态。
