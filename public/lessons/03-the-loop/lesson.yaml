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

        Press **Phase** three times, and read what it says each time.
      zh-Hant: |-
        代理照著迴圈工作：**Choose**（選擇）、**Gate**（閘門）、**Execute**（執行）、**Write back**（寫回）。

        請按三次 **Phase**，每按一次就讀一下說明。
      zh-Hans: |-
        智能体按循环工作：**Choose**（选择）、**Gate**（闸门）、**Execute**（执行）、**Write back**（写回）。

        请点击三次 **Phase**，每点一次就读一下说明。
    point: phase
    until:
      holds: [running:load, NOT machine.full]
    hints:
      - when: { any: [{ holds: [machine.full] }, { holds: [clothes.clean] }, { holds: [clothes.dry] }] }
        say:
          en: That went too far. Switch every fact off in **World**, then use **Phase** alone.
          zh-Hant: 走過頭了。請在 **World** 關掉所有開關，然後只按 **Phase**。
          zh-Hans: 走过头了。请在 **World** 里关掉所有开关，然后只点 **Phase**。
    why:
      en: "`load` was chosen, passed the gate and started. But look: `machine.full` is still false."
      zh-Hant: "`load` 被選中、通過閘門，也開始執行了。但你看，`machine.full` 還是 false。"
      zh-Hans: "`load` 被选中、通过闸门，也开始执行了。可是你看，`machine.full` 还是 false。"

  - say:
      en: Suppose that the agent loads the machine but never writes the result into its state. What does it choose next?
      zh-Hant: 假設代理把衣服放進了洗衣機，卻沒有把結果寫進狀態。它接下來會選什麼？
      zh-Hans: 假设智能体把衣服放进了洗衣机，却没有把结果写进状态。它接下来会选什么？
    show: [graph, world]
    choices:
      - text:
          en: "`wash`"
          zh-Hant: "`wash`"
          zh-Hans: "`wash`"
        why:
          en: The gate reads the state, not the room. There `machine.full` is still false.
          zh-Hant: 閘門看的是狀態，不是現場。狀態裡的 `machine.full` 還是 false。
          zh-Hans: 闸门看的是状态，不是现场。状态里的 `machine.full` 还是 false。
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
      en: Press **Phase** once more, to write back.
      zh-Hant: 再按一次 **Phase**，把結果寫回。
      zh-Hans: 再点击一次 **Phase**，把结果写回。
    point: phase
    until:
      holds: [machine.full, done:load]
    hints:
      - when: { happened: { type: skill, result: failed } }
        say:
          en: "`load` failed. Press **Apply repair**, check that **Outcome** says `success`, and press **Step**."
          zh-Hant: "`load` 失敗了。請按 **Apply repair**，確認 **Outcome** 是 `success`，再按 **Step**。"
          zh-Hans: "`load` 失败了。请点击 **Apply repair**，确认 **Outcome** 是 `success`，再点击 **Step**。"
      - when: { happened: { type: observe, source: user } }
        say:
          en: "A switch is your own report. Let the agent write its result: press **Phase**."
          zh-Hant: 開關是你自己的回報。請按 **Phase**，讓代理自己寫回結果。
          zh-Hans: 开关是你自己的报告。请点击 **Phase**，让智能体自己写回结果。
    why:
      en: "`machine.full` is true, so the gate opens for `wash`. What one skill writes, the next one needs."
      zh-Hant: "`machine.full` 成立了，閘門便為 `wash` 打開。上一項技能寫回的，正是下一項需要的。"
      zh-Hans: "`machine.full` 成立了，闸门便为 `wash` 打开。上一项技能写回的，正是下一项需要的。"

  - say:
      en: Now the power goes out. Set **Outcome** to `failed`, then press **Step**, which does all four phases. Will the clothes count as clean?
      zh-Hant: 這時停電了。請把 **Outcome** 設為 `failed`，再按 **Step**，一次走完四個階段。衣服會被當成洗好了嗎？
      zh-Hans: 这时停电了。请把 **Outcome** 设为 `failed`，再点击 **Step**，一次走完四个阶段。衣服会被当成洗好了吗？
    point: outcome
    until:
      holds: [NOT clothes.clean]
      happened: { type: skill, skill: wash, result: failed }
    hints:
      - when: { holds: [clothes.clean] }
        say:
          en: The clothes came out clean. Leave only `machine.full` on in **World**, and choose `failed` before you press **Step**.
          zh-Hant: 衣服洗好了。請在 **World** 只留下 `machine.full` 開著，先選 `failed` 再按 **Step**。
          zh-Hans: 衣服洗好了。请在 **World** 里只留 `machine.full` 开着，先选 `failed` 再点击 **Step**。
    why:
      en: "No. Trying is not doing: `clothes.clean` stays false, so `dry` stays blocked. The agent also holds `wash` back, so as not to fail for ever."
      zh-Hant: 不會。試過不等於做到：`clothes.clean` 還是 false，`dry` 也就繼續被擋住。代理還會先停用 `wash`，免得一直失敗下去。
      zh-Hans: 不会。试过不等于做到：`clothes.clean` 还是 false，`dry` 也就继续被拦住。智能体还会先停用 `wash`，免得一直失败下去。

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
