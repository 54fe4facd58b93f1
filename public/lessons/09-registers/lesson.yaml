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
          zh-Hans: 那些只会停留片刻。更新，不代表更重要。

  - say:
      en: Press **Next phase** three times. The prompt is made, a simulated model picks a skill, and the skill runs.
      zh-Hant: 按三次 **Next phase**：先組出提示詞，再由模擬的模型挑一個技能，最後執行它。
      zh-Hans: 点三次 **Next phase**：先拼出提示词，再由模拟的模型选一个技能，最后执行它。
    point: model-step
    until:
      holds: [mail.read]
      not: { happened: { type: writeback } }
    hints:
      - when: { happened: { type: writeback } }
        say:
          en: That went past the moment to see. Start the lesson again, and use **Next phase**.
          zh-Hant: 已經錯過要看的那一刻了。請重新開始這一課，改按 **Next phase**。
          zh-Hans: 已经错过要看的那一刻了。请重新开始本课，改点 **Next phase**。
      - say:
          en: Stop when **execute** has a tick.
          zh-Hant: "**execute** 打勾後就停下來。"
          zh-Hans: "**execute** 打上勾就停下。"
    why:
      en: Look at **Tool output**. 2,000 lines came in, and only those that fit were kept. No tool can flood the context.
      zh-Hant: 看看 **Tool output**：進來 2,000 行，只留下放得下的部分。任何工具都灌不爆上下文。
      zh-Hans: 看看 **Tool output**：进来 2,000 行，只留下装得下的部分。任何工具都撑不爆上下文。

  - say:
      en: "One line matters: where the parcel is. Press **Next phase** once more, and watch where that line goes."
      zh-Hant: 重要的只有一行：包裹在哪裡。再按一次 **Next phase**，看看那一行去了哪裡。
      zh-Hans: 重要的只有一行：包裹在哪里。再点一次 **Next phase**，看看那一行去了哪里。
    point: model-step
    until:
      happened: { type: writeback }
    hints:
      - say:
          en: The last phase is **writeback**.
          zh-Hant: 最後一個階段是 **writeback**。
          zh-Hans: 最后一个阶段是 **writeback**。
    why:
      en: "**Tool output** is empty again. The line about locker 12 is now a note in **What is true**. The output has become state."
      zh-Hant: "**Tool output** 又清空了。關於 12 號置物櫃的那一行，成了 **What is true** 裡的筆記。輸出變成了狀態。"
      zh-Hans: "**Tool output** 又清空了。关于 12 号快递柜的那一行，成了 **What is true** 里的笔记。输出变成了状态。"

  - say:
      en: This model is forgetful. Next it will try to read the mail again, though that skill may run only once. What will happen?
      zh-Hant: 這個模型很健忘，接下來它會想再讀一次信，但這個技能只能執行一次。會發生什麼事？
      zh-Hans: 这个模型很健忘，接下来它会想再读一遍邮件，可这个技能只能执行一次。会发生什么？
    choices:
      - text:
          en: The mail is read again. The model decides.
          zh-Hant: 再讀一次，模型說了算。
          zh-Hans: 再读一遍，模型说了算。
        why:
          en: A model only proposes. Every call goes through the gate.
          zh-Hant: 模型只能提議，每次呼叫都要經過閘門。
          zh-Hans: 模型只能提议，每次调用都要经过闸门。
      - text:
          en: Nobody notices. The history is gone.
          zh-Hant: 沒人會發現，因為歷史不見了。
          zh-Hans: 没人会发现，因为历史没了。
        why:
          en: The history is not in the context, but the state knows what is done.
          zh-Hant: 上下文裡沒有歷史，但狀態知道哪些事做過了。
          zh-Hans: 上下文里没有历史，但状态知道哪些事做过了。
      - text:
          en: The gate refuses it.
          zh-Hant: 閘門會拒絕。
          zh-Hans: 闸门会拒绝。
        right: true
        why:
          en: The state remembers, so the model does not have to.
          zh-Hant: 狀態記得，模型就不必記。
          zh-Hans: 状态记得，模型就不用记。

  - say:
      en: Press **One cycle**, to do all four phases at once.
      zh-Hant: 按 **One cycle**，一次跑完四個階段。
      zh-Hans: 点 **One cycle**，一次跑完四个阶段。
    point: model-cycle
    until:
      happened: [{ type: refusal }, { type: writeback }]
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
      en: "**Refused**, and the reason goes into the next prompt. To answer a prompt yourself, change **Simulated model** to **You, by hand**."
      zh-Hant: 出現 **Refused**，拒絕的原因會寫進下一次的提示詞。想親自回答提示詞，就把 **Simulated model** 改成 **You, by hand**。
      zh-Hans: 出现了 **Refused**，拒绝的原因会写进下一次的提示词。想亲自回答提示词，就把 **Simulated model** 改成 **You, by hand**。

  - say:
      en: Be the model. The code for your locker is in the text messages. Make its four digits, and nothing else, outlast the tool's output.
      zh-Hant: 換你當模型。你的置物櫃密碼在簡訊裡。請讓那四位數字（不含其他文字）在工具輸出清空後還留著。
      zh-Hans: 你来当模型。你的取件码在短信里。请让那四位数字（不带其他文字）在工具输出清空后仍然保留。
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
      en: You needed "locker 12" from the first step, and the state had it. Over 2,000 lines became two notes. A history grows with every step. Registers have a limit.
      zh-Hant: 你需要第一步得知的「12 號櫃」，而狀態替你留著。兩千多行變成了兩則筆記。歷史每走一步就變長，暫存器卻有上限。
      zh-Hans: 你需要第一步得知的“12 号柜”，而状态替你留着。两千多行变成了两条笔记。历史每走一步都会变长，寄存器却有上限。
