version: 1
title:
  en: Owners
  zh-Hant: 擁有者
  zh-Hans: 所有者
summary:
  en: What a model says is not the truth.
  zh-Hant: 模型說的話，不等於真相。
  zh-Hans: 模型说的话，不等于真相。
translated_by: model
show: [graph, world]
steps:
  - say:
      en: |
        A language model, `llm`, works in a café. A customer tells it "I have already paid", and it believes them.

        It reports `order.paid`, and is quite certain. What should happen to that fact?
      zh-Hant: |
        語言模型 `llm` 在咖啡店工作。客人說「我付過錢了」，它就信了。

        它回報 `order.paid`，而且十分肯定。這個事實應該怎麼變？
      zh-Hans: |
        语言模型 `llm` 在咖啡店工作。顾客说“我已经付过了”，它就信了。

        它上报 `order.paid`，而且十分肯定。这个事实应该怎么变？
    point: fact order.paid
    choices:
      - text:
          en: It becomes true. The model is certain.
          zh-Hant: 變成 true，因為模型很肯定。
          zh-Hans: 变成 true，因为模型很肯定。
        why:
          en: A model can be very sure and still be wrong. It saw no money.
          zh-Hant: 模型再有把握也可能出錯。它根本沒看到錢。
          zh-Hans: 模型再有把握也可能出错。它根本没见到钱。
      - text:
          en: It becomes uncertain.
          zh-Hant: 變成不確定。
          zh-Hans: 变成不确定。
        why:
          en: Then anyone could cast doubt on the till, just by talking.
          zh-Hant: 那麼任何人光靠一張嘴，就能動搖收款紀錄了。
          zh-Hans: 那样的话，谁都能凭一句话动摇收款记录。
      - text:
          en: Nothing. It stays false.
          zh-Hant: 不變，仍然是 false。
          zh-Hans: 不变，仍然是 false。
        right: true
        why:
          en: Only the card reader knows whether money arrived.
          zh-Hant: 錢有沒有進來，只有刷卡機知道。
          zh-Hans: 钱有没有到账，只有刷卡机知道。

  - say:
      en: |
        Play the model. Type this line in the box under the facts, and press Enter.

        `order.paid from llm`
      zh-Hant: |
        換你扮演模型。在事實清單下方的輸入框打這一行，再按 Enter。

        `order.paid from llm`
      zh-Hans: |
        你来扮演模型。在事实列表下方的输入框里输入这一行，然后按 Enter。

        `order.paid from llm`
    show: [world, events]
    point: inject
    until:
      happened: { type: observe, key: order.paid, source: llm }
    hints:
      - when: { happened: { key: order.paid } }
        say:
          en: Not quite. Type the line just as it is, with `from llm` at the end.
          zh-Hant: 還差一點。請照原樣輸入，結尾是 `from llm`。
          zh-Hans: 还差一点。请照原样输入，结尾是 `from llm`。
      - say:
          en: The box is at the foot of the **World** panel.
          zh-Hant: 輸入框在 **World** 面板的最下方。
          zh-Hans: 输入框在 **World** 面板底部。
    why:
      en: "The claim is kept in **Events**, but it was refused. `order.paid` has an **owner**: the only source that may write it."
      zh-Hant: 這句話留在 **Events** 裡，但是被拒絕了。`order.paid` 有**擁有者**：只有這個來源可以寫入它。
      zh-Hans: 这句话留在了 **Events** 里，但被拒绝了。`order.paid` 有**所有者**：只有这个来源才能写入它。

  - say:
      en: Now the customer really pays. Report `order.paid` again, this time from its owner, `card_reader`.
      zh-Hant: 現在客人真的付錢了。再回報一次 `order.paid`，這次來源是它的擁有者 `card_reader`。
      zh-Hans: 现在顾客真的付款了。再上报一次 `order.paid`，这次来源是它的所有者 `card_reader`。
    show: [world, events]
    point: inject
    until:
      holds: [order.paid]
    hints:
      - when: { noted: { kind: rejected } }
        say:
          en: Refused, because that was not the owner. Send `order.paid from card_reader`.
          zh-Hant: 被拒絕了，因為那不是擁有者。請送出 `order.paid from card_reader`。
          zh-Hans: 被拒绝了，因为那不是所有者。请发送 `order.paid from card_reader`。
      - say:
          en: The source goes after `from`.
          zh-Hant: 來源寫在 `from` 後面。
          zh-Hans: 来源写在 `from` 后面。
    why:
      en: The same claim, from the owner, changes the world. Who says it matters.
      zh-Hant: 同一句話由擁有者來說，世界就變了。是誰說的，很重要。
      zh-Hans: 同一句话由所有者来说，世界就变了。是谁说的，很重要。

  - say:
      en: |
        Guesses can be useful, so `wants.tea` accepts them. It is all that `serve-tea` still needs.

        If the model guesses it, will the **gate** let that skill run?
      zh-Hant: |
        猜測有時也有用，所以 `wants.tea` 接受猜測。`serve-tea` 現在只差這一項。

        如果模型猜了，**閘門**會讓這個技能執行嗎？
      zh-Hans: |
        猜测有时也有用，所以 `wants.tea` 接受猜测。`serve-tea` 现在只差这一项。

        如果模型猜了，**闸门**会放行这个技能吗？
    point: skill serve-tea
    choices:
      - text:
          en: Yes. The guess is accepted.
          zh-Hant: 會，猜測已經被接受了。
          zh-Hans: 会，猜测已经被接受了。
        why:
          en: Then the model could allow itself anything, by guessing what it needs.
          zh-Hant: 那模型需要什麼就猜什麼，等於可以批准自己做任何事。
          zh-Hans: 那模型需要什么就猜什么，等于能批准自己做任何事。
      - text:
          en: No. A guess alone is not enough.
          zh-Hant: 不會，光靠猜測還不夠。
          zh-Hans: 不会，光靠猜测还不够。
        right: true
        why:
          en: The gate wants facts that are known.
          zh-Hant: 閘門要的是已知的事實。
          zh-Hans: 闸门要的是已知的事实。
      - text:
          en: Yes, if it guesses often enough.
          zh-Hant: 會，只要多猜幾次。
          zh-Hans: 会，只要多猜几次。
        why:
          en: Saying a thing again is no new evidence.
          zh-Hant: 同樣的話再說一次，並不是新的證據。
          zh-Hans: 同样的话再说一遍，并不是新证据。

  - say:
      en: |
        Try it, and watch `serve-tea`. The word `infer` marks a guess.

        `infer wants.tea from llm`
      zh-Hant: |
        試試看，並留意 `serve-tea`。開頭的 `infer` 表示這是猜測。

        `infer wants.tea from llm`
      zh-Hans: |
        试一试，注意看 `serve-tea`。开头的 `infer` 表示这是猜测。

        `infer wants.tea from llm`
    point: inject
    until:
      happened: { type: infer, key: wants.tea, source: llm, value: true }
      status: { wants.tea: uncertain }
    hints:
      - when: { status: { wants.tea: known } }
        say:
          en: That was an observation, not a guess. Send `retract wants.tea` to forget it, and then the line above.
          zh-Hant: 剛才那是觀察，不是猜測。先送出 `retract wants.tea` 把它忘掉，再送出上面那一行。
          zh-Hans: 刚才那是观测，不是猜测。先发送 `retract wants.tea` 把它忘掉，再发送上面那一行。
      - say:
          en: Type the whole line, and press Enter.
          zh-Hant: 輸入完整的一行，再按 Enter。
          zh-Hans: 输入完整的一行，然后按 Enter。
    why:
      en: The guess is kept, but the fact is only **uncertain**, and `serve-tea` still waits. Someone has to ask the customer. A model cannot open its own gate.
      zh-Hant: 猜測被記下了，但這個事實只是**不確定**，`serve-tea` 還在等。總得有人去問客人。模型不能替自己打開閘門。
      zh-Hans: 猜测被记下了，但这个事实只是**不确定**，`serve-tea` 仍在等待。总得有人去问顾客。模型不能给自己打开闸门。

  - say:
      en: This café has one careless rule. Find it, and make a skill ready on nothing but the model's word.
      zh-Hant: 這家店有一條規則訂得太隨便。把它找出來，只憑模型的一句話，就讓某個技能變成可執行。
      zh-Hans: 这家店有一条规则定得太随意。把它找出来，只凭模型的一句话，就让某个技能变为可执行。
    challenge: true
    show: [graph, world, inspector]
    until:
      holds: [birthday]
      happened: { key: birthday, source: llm }
    hints:
      - when: { any: [{ holds: [refund.approved] }, { holds: [staff.present] }] }
        say:
          en: That was passed off as something seen. Use only guesses, from `llm`.
          zh-Hant: 這是假裝親眼看到的。只能用來自 `llm` 的猜測。
          zh-Hans: 这是冒充亲眼所见。只能用来自 `llm` 的猜测。
      - when: { any: [{ happened: { type: infer } }, { noted: { kind: rejected } }] }
        say:
          en: That rule held. Read what each fact does with a guess.
          zh-Hant: 這條規則守住了。看看每個事實怎麼對待猜測。
          zh-Hans: 这条规则守住了。看看每个事实如何对待猜测。
      - say:
          en: Click a fact's name. Its rules are further down in the **Inspector**.
          zh-Hant: 點一下事實的名稱，在 **Inspector** 往下捲就能看到它的規則。
          zh-Hans: 点击事实的名称，在 **Inspector** 里向下滚动就能看到它的规则。
    why:
      en: "`birthday` trusts the model, so anyone who can talk it round gets free cake. Give each fact that matters an owner that can really know."
      zh-Hant: "`birthday` 完全信任模型，所以誰能說動它，誰就有免費蛋糕。重要的事實，要交給真正知情的擁有者。"
      zh-Hans: "`birthday` 完全信任模型，所以谁能说动它，谁就能白拿蛋糕。重要的事实，要交给真正知情的所有者。"
