version: 1
title:
  en: Context as registers
  zh-Hant: 把上下文當成暫存器
  zh-Hans: 把上下文当作寄存器
summary:
  en: A model reads a few small slots, and never its whole history.
  zh-Hant: 模型只讀幾個小格子，不讀整段歷史。
  zh-Hans: 模型只读几个小格子，不读整段历史。
translated_by: model
show: [registers]
steps:
  - say:
      en: |
        A model is fetching your parcel. All that it can read is its **context**. Here that is five slots of limited size, called **registers**.

        Its first tool will print an inbox of 2,000 lines. How many will still be there when it picks its second step?
      zh-Hant: |
        模型要幫你領包裹。它讀得到的只有**上下文**，在這裡就是五個容量有限的格子，叫做**暫存器**。

        它用的第一個工具會印出 2,000 行的收件匣。等它決定第二步時，還會剩下多少？
      zh-Hans: |
        模型要帮你取包裹。它能读到的只有**上下文**，在这里就是五个容量有限的格子，叫作**寄存器**。

        它用的第一个工具会输出 2,000 行的收件箱。等它决定第二步时，还会剩下多少？
    choices:
      - text:
          en: All of them. They are its history.
          zh-Hant: 全部，那是它的歷史。
          zh-Hans: 全部，那是它的历史。
        why:
          en: Then every later step would pay to read 2,000 lines again.
          zh-Hant: 那之後的每一步，都得花錢重讀這 2,000 行。
          zh-Hans: 那之后的每一步，都得花钱重读这 2,000 行。
      - text:
          en: Only what it wrote down.
          zh-Hant: 只剩它記下來的部分。
          zh-Hans: 只剩它记下来的部分。
        right: true
        why:
          en: It reads the output once, and keeps a note.
          zh-Hant: 輸出只讀一次，然後留下筆記。
          zh-Hans: 输出只读一次，然后留下笔记。
      - text:
          en: The newest lines that fit.
          zh-Hant: 放得下的最新幾行。
          zh-Hans: 装得下的最新几行。
        why:
          en: They stay for a moment only. Being new does not make a line matter.
          zh-Hant: 那些只會停留一下子。比較新，不代表比較重要。
          zh-Hans: 那些只会停留片刻。比较新，不代表比较重要。

  - say:
      en: Press **Next phase** three times. The prompt is made, a simulated model picks a skill, and the skill runs.
      zh-Hant: 按三次 **Next phase**：先組出提示詞，再由模擬的模型挑一個技能，最後執行它。
      zh-Hans: 点三次 **Next phase**：先拼出提示词，再由模拟的模型选一个技能，最后执行它。
    point: model-step
    until:
      holds: [mail.read]
    hints:
      - when: { happened: { type: prompt } }
        say:
          en: Keep going, until **execute** has a tick.
          zh-Hant: 繼續按，直到 **execute** 打勾。
          zh-Hans: 继续点，直到 **execute** 打上勾。
      - say:
          en: The menu to its left should say **Simulated model**.
          zh-Hant: 它左邊的選單應該是 **Simulated model**。
          zh-Hans: 它左边的下拉框应该是 **Simulated model**。
    why:
      en: |
        Look at **Tool output**. 2,000 lines came in, and only those that fit were kept. No tool can flood the context.

        Already empty? Then you went too far: try this step again.
      zh-Hant: |
        看看 **Tool output**：進來 2,000 行，只留下放得下的部分。任何工具都灌不爆上下文。

        已經空了？那就是按過頭了，請重做這一步。
      zh-Hans: |
        看看 **Tool output**：进来 2,000 行，只留下装得下的部分。任何工具都撑不爆上下文。

        已经空了？那就是点过头了，请重做这一步。

  - say:
      en: "One line matters: where the parcel is. Press **Next phase** once more, and watch where that line goes."
      zh-Hant: 重要的只有一行：包裹在哪裡。再按一次 **Next phase**，看看那一行去了哪裡。
      zh-Hans: 重要的只有一行：包裹在哪里。再点一次 **Next phase**，看看那一行去了哪里。
    point: model-step
    until:
      holds: [NOT parcel.tracked]
      happened: { type: writeback }
    hints:
      - when: { happened: { type: prompt } }
        say:
          en: That began a new cycle. Press **Previous step**, and use only **Next phase**.
          zh-Hant: 新的一輪已經開始了。請按**上一步**，然後只用 **Next phase**。
          zh-Hans: 新的一轮已经开始了。请点**上一步**，然后只用 **Next phase**。
      - say:
          en: The last phase is **writeback**.
          zh-Hant: 最後一個階段是 **writeback**。
          zh-Hans: 最后一个阶段是 **writeback**。
    why:
      en: "**Tool output** is empty again. The line about locker 12 is now a note in **What is true**. The output has become state."
      zh-Hant: "**Tool output** 又清空了。關於 12 號置物櫃的那一行，成了 **What is true** 裡的筆記。輸出變成了狀態。"
      zh-Hans: "**Tool output** 又清空了。关于 12 号快递柜的那一行，成了 **What is true** 里的笔记。输出变成了状态。"

  - say:
      en: |
        The next tool prints 500 lines. The last says that the parcel was moved to locker 30. The model saves that under the same name, `scratch.finding`.

        Which locker will the next prompt mention?
      zh-Hant: |
        下一個工具會印出 500 行，最後一行說包裹被移到 30 號櫃了。模型會用同一個名稱 `scratch.finding` 把它記下來。

        下一次的提示詞會提到哪個櫃子？
      zh-Hans: |
        下一个工具会输出 500 行，最后一行说包裹被挪到了 30 号柜。模型会用同一个名称 `scratch.finding` 把它记下来。

        下一次的提示词会提到哪个柜子？
    choices:
      - text:
          en: Both 12 and 30
          zh-Hant: 12 號和 30 號都會
          zh-Hans: 12 号和 30 号都会
        why:
          en: A history would, and the model would have to work out which is right, every time.
          zh-Hant: 歷史才會這樣，而且模型每次都得重新判斷哪個才對。
          zh-Hans: 历史才会这样，而且模型每次都得重新判断哪个才对。
      - text:
          en: Only 12
          zh-Hant: 只有 12 號
          zh-Hans: 只有 12 号
        why:
          en: A note is not fixed. It can be written again.
          zh-Hant: 筆記不是寫了就不能改，它可以重寫。
          zh-Hans: 笔记不是写了就不能改，它可以重写。
      - text:
          en: Only 30
          zh-Hant: 只有 30 號
          zh-Hans: 只有 30 号
        right: true
        why:
          en: In a register, a new value replaces the old one.
          zh-Hant: 在暫存器裡，新的值會取代舊的值。
          zh-Hans: 在寄存器里，新值会覆盖旧值。

  - say:
      en: Press **One cycle**, to do all four phases at once. Watch the note.
      zh-Hant: 按 **One cycle**，一次跑完四個階段，並留意那則筆記。
      zh-Hans: 点 **One cycle**，一次跑完四个阶段，注意看那条笔记。
    point: model-cycle
    until:
      holds: [parcel.tracked]
      happened: { type: writeback }
    hints:
      - when: { happened: { type: prompt } }
        say:
          en: The cycle is not over. **One cycle** finishes it.
          zh-Hant: 這一輪還沒結束，按 **One cycle** 把它跑完。
          zh-Hans: 这一轮还没结束，点 **One cycle** 把它跑完。
      - say:
          en: It is beside **Next phase**.
          zh-Hant: 它在 **Next phase** 旁邊。
          zh-Hans: 它在 **Next phase** 旁边。
    why:
      en: "Locker 12 is gone. After 2,500 lines of output, the whole prompt is still under 200 tokens, or pieces of words: a paragraph or two."
      zh-Hant: 12 號櫃不見了。工具印了 2,500 行，整份提示詞卻仍然不到 200 個 token（字詞片段），差不多一兩段話。
      zh-Hans: 12 号柜不见了。工具输出了 2,500 行，整个提示词却仍然不到 200 个 token（词元），差不多一两段话。

  - say:
      en: "Now you are the model: that is **You, by hand**. The code for your locker is in the text messages. Make its four digits, and nothing else, outlast the tool's output."
      zh-Hant: 換你當模型，也就是 **You, by hand**。你的置物櫃密碼在簡訊裡。請讓那四位數字（不含其他文字）在工具輸出清空後還留著。
      zh-Hans: 你来当模型，也就是 **You, by hand**。你的取件码在短信里。请让那四位数字（不带其他文字）在工具输出清空后仍然保留。
    challenge: true
    until:
      holds: [texts.read]
      happened: { type: infer, value: "4826" }
    hints:
      - when: { happened: { type: infer, value: "7305" } }
        say:
          en: That code is for another locker. Which one is yours?
          zh-Hant: 那是別的置物櫃的密碼。你的是幾號？
          zh-Hans: 那是别的柜子的取件码。你的是几号？
      - when: { holds: [texts.read], happened: { type: writeback } }
        say:
          en: The output is gone, and no note holds just the code. `read-texts` may run again.
          zh-Hant: 輸出清空了，卻沒有一則筆記只寫著密碼。`read-texts` 可以再執行一次。
          zh-Hans: 输出清空了，却没有一条笔记只写着取件码。`read-texts` 可以再执行一次。
      - say:
          en: "Choose **You, by hand**, and press **One cycle**. You answer twice: with a call, and then with a note."
          zh-Hant: 選 **You, by hand**，再按 **One cycle**。你要回答兩次：先是呼叫，再來是筆記。
          zh-Hans: 选 **You, by hand**，再点 **One cycle**。你要回答两次：先是调用，然后是笔记。
    why:
      en: You needed the locker's number, and the state had only the right one. A history grows with every step. Registers keep just what the next step needs.
      zh-Hant: 你需要櫃號，而狀態裡只有正確的那一個。歷史每走一步就變長，暫存器只保留接下來用得到的東西。
      zh-Hans: 你需要柜号，而状态里只有正确的那一个。历史每走一步都会变长，寄存器只保留接下来用得着的东西。
