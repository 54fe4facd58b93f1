version: 1
title:
  en: Sensors disagree, and belief is revised
  zh-Hant: 感測器各說各話，信念隨之修正
  zh-Hans: 传感器各执一词，信念随之修正
summary:
  en: Weigh the witnesses, and be ready to change your mind.
  zh-Hant: 衡量每個來源，隨時準備改變想法。
  zh-Hans: 权衡每个来源，随时准备改变看法。
translated_by: model
session: camera.events.jsonl
show: [graph, world, inspector]

steps:
  - say:
      en: |-
        It is bedtime. Is the dog in the house or in the garden? The agent cannot see for itself. It has only a **belief**: a value, and its **confidence** in it.

        Click `dog` in the **World** panel.
      zh-Hant: |-
        該睡覺了。狗在屋裡（house）還是院子（garden）？代理無法親眼確認，它只有**信念**：一個值，加上對它的**信心值**。

        請點 **World** 面板中的 `dog`。
      zh-Hans: |-
        该睡觉了。狗在屋里（house）还是院子里（garden）？智能体无法亲眼确认，它只有**信念**：一个值，加上对它的**置信度**。

        请点击 **World** 面板里的 `dog`。
    point: fact dog
    until:
      selected: fact dog
    hints:
      - when: { selected: skill }
        say:
          en: That is a skill. Click the fact `dog`.
          zh-Hant: 那是技能。請點事實 `dog`。
          zh-Hans: 那是技能。请点击事实 `dog`。
    why:
      en: A camera says `house`, and is 80% sure. This agent acts when it is at least 70% sure, so `lock-up` may run.
      zh-Hant: 攝影機說 `house`，有 80% 的把握。信心值達到 70% 代理就會採信，所以 `lock-up`（鎖門）可以執行。
      zh-Hans: 摄像头说 `house`，有 80% 的把握。置信度达到 70% 智能体就会采信，所以 `lock-up`（锁门）可以执行。

  - say:
      en: The dog's collar is about to say `garden`, 90% sure. What should the agent believe then?
      zh-Hant: 狗的項圈即將回報 `garden`，有 90% 的把握。到時代理該相信什麼？
      zh-Hans: 狗的项圈即将报告 `garden`，有 90% 的把握。到时智能体该相信什么？
    choices:
      - text:
          en: "Garden, 90%: the newest report wins"
          zh-Hant: 院子，90%：以最新的回報為準
          zh-Hans: 院子，90%：以最新的报告为准
        why:
          en: That throws the camera away. It may still be the one that is right.
          zh-Hant: 這等於丟掉攝影機的回報，但說對的也可能是它。
          zh-Hans: 这等于丢掉摄像头的报告，可说对的也可能是它。
      - text:
          en: Garden, but less than 90%
          zh-Hant: 院子，但不到 90%
          zh-Hans: 院子，但不到 90%
        right: true
        why:
          en: The collar is surer, but the camera counts against it. Let us see by how much.
          zh-Hant: 項圈比較有把握，但攝影機會把信心值拉低。來看看低多少。
          zh-Hans: 项圈更有把握，但摄像头会把置信度拉低。来看看低多少。
      - text:
          en: "House, 80%: it has already decided"
          zh-Hant: 屋裡，80%：它已經決定了
          zh-Hans: 屋里，80%：它已经决定了
        why:
          en: An agent that never revises a belief would lock the dog out.
          zh-Hant: 從不修正信念的代理，會把狗鎖在門外。
          zh-Hans: 从不修正信念的智能体，会把狗锁在门外。

  - say:
      en: |-
        Speak for the collar. Type this in the line at the foot of **World**, and press Enter. The `0.9` means 90% sure.

        `dog = garden 0.9 from collar`
      zh-Hant: |-
        請你扮演項圈。在 **World** 底部的輸入列打上這一行，再按 Enter。`0.9` 就是 90% 的把握。

        `dog = garden 0.9 from collar`
      zh-Hans: |-
        请你扮演项圈。在 **World** 底部的输入框里输入这一行，再按 Enter。`0.9` 就是 90% 的把握。

        `dog = garden 0.9 from collar`
    point: inject
    until:
      happened: { type: observe, key: dog, source: collar, value: garden, confidence: 0.9 }
      status: { dog: uncertain }
    hints:
      - when: { happened: { type: observe } }
        say:
          en: That was a different report. Press **Try this step again**, and send the line exactly as shown.
          zh-Hant: 送出的回報不一樣。請按**重做這一步**，再照著上面那一行輸入。
          zh-Hans: 发送的报告不一样。请点击**重做这一步**，再照着上面那一行输入。
    why:
      en: Garden, but only 69%. The reports **conflict**, and that pulls it under 70%, so neither skill may run. The agent would rather be unsure than lock the dog out.
      zh-Hant: 院子，但只有 69%。兩筆回報互相**衝突**（conflict），信心值不到 70%，所以兩項技能都不能執行。代理寧可承認沒把握，也不要把狗鎖在外面。
      zh-Hans: 院子，但只有 69%。两条报告相互**冲突**（conflict），置信度不到 70%，所以两项技能都不能执行。智能体宁可承认没把握，也不把狗锁在外面。

  - say:
      en: What would make the agent surer that the dog is in the garden?
      zh-Hant: 哪一件事能讓代理更確定狗在院子？
      zh-Hans: 哪件事能让智能体更确定狗在院子里？
    choices:
      - text:
          en: The collar says it ten more times
          zh-Hant: 項圈再說十次
          zh-Hans: 项圈再说十遍
        why:
          en: A broken collar repeats its mistake. The state keeps one report from each source, so it stays at 69%.
          zh-Hant: 壞掉的項圈只會重複同一個錯。狀態對每個來源只留一筆回報，所以還是 69%。
          zh-Hans: 坏了的项圈只会重复同一个错误。状态对每个来源只保留一条报告，所以还是 69%。
      - text:
          en: Only a source that is over 90% sure
          zh-Hant: 只有把握超過 90% 的來源才行
          zh-Hans: 只有把握超过 90% 的来源才行
        why:
          en: A weaker witness helps too, as long as it is better than a coin toss.
          zh-Hant: 把握較低的來源也有幫助，只要比擲硬幣準就行。
          zh-Hans: 把握较低的来源也有帮助，只要比抛硬币准就行。
      - text:
          en: A neighbour agrees, 70% sure
          zh-Hant: 鄰居也這麼說，有 70% 的把握
          zh-Hans: 邻居也这么说，有 70% 的把握
        right: true
        why:
          en: A new witness is new evidence. Ten more lines from the collar would look convincing in a history, and add nothing.
          zh-Hant: 新的來源才是新的證據。項圈就算再回報十次，在歷史裡看似很有說服力，其實什麼也沒增加。
          zh-Hans: 新的来源才是新的证据。项圈就算再报告十遍，在历史里看似很有说服力，其实什么也没增加。

  - say:
      en: |-
        Ben next door thinks that he hears barking outside. Send his report:

        `dog = garden 0.7 from ben`
      zh-Hant: |-
        隔壁的 Ben 好像聽到外面有狗叫。請送出他的回報：

        `dog = garden 0.7 from ben`
      zh-Hans: |-
        隔壁的 Ben 好像听到外面有狗叫。请发送他的报告：

        `dog = garden 0.7 from ben`
    point: inject
    until:
      happened: { type: observe, key: dog, source: ben, value: garden, confidence: 0.7 }
      holds: [dog == garden]
      not: { any: [{ happened: { type: observe, source: user } }, { happened: { type: observe, source: collar, confidence: < 0.9 } }] }
    hints:
      - when: { happened: { type: observe, key: dog, source: collar, value: garden, confidence: 0.9 }, status: { dog: uncertain } }
        say:
          en: The collar has been counted already. End the line with `from ben`.
          zh-Hant: 項圈已經算過了。這一行的結尾要寫 `from ben`。
          zh-Hans: 项圈已经算过了。这一行的结尾要写 `from ben`。
      - when: { happened: { type: observe } }
        say:
          en: That was a different report. Press **Try this step again**, and send the line exactly as shown.
          zh-Hant: 送出的回報不一樣。請按**重做這一步**，再照著上面那一行輸入。
          zh-Hans: 发送的报告不一样。请点击**重做这一步**，再照着上面那一行输入。
    why:
      en: Garden, 84%, so `call-dog` may run. The agent has changed its mind, and **Who says so** shows why.
      zh-Hant: 院子，84%，所以 `call-dog`（叫狗回來）可以執行了。代理改變了想法，原因就列在 **Who says so**。
      zh-Hans: 院子，84%，所以 `call-dog`（叫狗回来）可以执行了。智能体改变了看法，原因就列在 **Who says so** 里。

  - challenge: true
    say:
      en: The dog has come in. Convince the agent, so that `lock-up` may run. No report of yours may be more than 70% sure.
      zh-Hant: 狗進屋了。請說服代理，讓 `lock-up` 可以執行。你送出的每筆回報，把握都不能超過 70%。
      zh-Hans: 狗进屋了。请说服智能体，让 `lock-up` 可以执行。你发送的每条报告，把握都不能超过 70%。
    until:
      holds: [dog == house]
      happened: { type: observe, value: house }
      not: { any: [{ happened: { type: observe, confidence: "> 0.7" } }, { happened: { type: retract } }] }
    hints:
      - when: { happened: { type: observe, confidence: "> 0.7" } }
        say:
          en: That report was more than 70% sure. One without a number counts as 100%. Press **Try this step again**.
          zh-Hant: 那筆回報的把握超過 70%（沒寫數字就算 100%）。請按**重做這一步**。
          zh-Hans: 那条报告的把握超过了 70%（不写数字就算 100%）。请点击**重做这一步**。
      - when: { happened: { type: retract } }
        say:
          en: That erased the evidence instead of outweighing it. Press **Try this step again**.
          zh-Hant: 這是把證據抹掉，不是用新證據說服它。請按**重做這一步**。
          zh-Hans: 这是把证据抹掉，不是用新证据说服它。请点击**重做这一步**。
      - say:
          en: Repeating adds nothing. A new witness does, and so does an old one who changes their report.
          zh-Hant: 重複沒有用。有用的是新的來源，或是原本的來源改口。
          zh-Hans: 重复没有用。有用的是新的来源，或者原来的来源改口。
    why:
      en: No report was certain, yet together they are enough to act on. A belief is the best summary of the evidence so far, and the next report can revise it.
      zh-Hant: 沒有一筆回報是確定的，合起來卻足以行動。信念是目前所有證據的最佳總結，下一筆回報隨時可以修正它。
      zh-Hans: 没有一条报告是确定的，合起来却足以行动。信念是目前所有证据的最佳总结，下一条报告随时可以修正它。
