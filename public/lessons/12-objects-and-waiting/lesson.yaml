version: 1
title:
  en: Objects and waiting
  zh-Hant: 物件與等待
  zh-Hans: 对象与等待
summary:
  en: One skill stands for many actions, and a plan can count, wait and hope.
  zh-Hant: 一項技能代表許多動作，而計畫會計算、會等待，也會有所指望。
  zh-Hans: 一项技能代表许多动作，而计划会计算、会等待，也会有所指望。
translated_by: model
show: [graph, world, navigator]
steps:
  - say:
      en: |
        A robot is to wash the towels and take them to Ben. The home has six rooms, with ten ways from one to the next.

        How many skills does it need for driving?
      zh-Hant: |
        機器人要把毛巾洗好，送去給 Ben。這個家有六個房間，房間之間共有十種走法。

        光是移動，它需要幾項技能？
      zh-Hans: |
        机器人要把毛巾洗好，送去给 Ben。这个家有六个房间，房间之间共有十种走法。

        光是移动，它需要几项技能？
    choices:
      - text:
          en: Ten, one for each way.
          zh-Hant: 十項，每種走法一項。
          zh-Hans: 十项，每种走法一项。
        why:
          en: That works, but they would be ten copies of one idea, and each new room would add more.
          zh-Hant: 這樣也行，但等於把同一件事抄十遍，每多一個房間還得再抄。
          zh-Hans: 这样也行，但等于把同一件事抄十遍，每多一个房间还得再抄。
      - text:
          en: One, which is told where from and where to.
          zh-Hant: 一項，再告訴它從哪裡到哪裡。
          zh-Hans: 一项，再告诉它从哪里到哪里。
        right: true
        why:
          en: The rooms are objects, and `go` has two parameters. With a room for each, it is an **action**, such as `go(hall → laundry)`.
          zh-Hant: 房間是物件，而 `go` 有兩個參數。各填上一個房間，就成了一個**動作**（action），例如 `go(hall → laundry)`。
          zh-Hans: 房间是对象，而 `go` 有两个参数。各填上一个房间，就成了一个**动作**（action），例如 `go(hall → laundry)`。

  - say:
      en: Press **Step** until the robot is in the laundry. Keep an eye on `battery`.
      zh-Hant: 按 **Step**，直到機器人進了洗衣間（`laundry`）。請留意 `battery`。
      zh-Hans: 点 **Step**，直到机器人进了洗衣间（`laundry`）。请留意 `battery`。
    point: step
    until:
      holds: [robot.at == laundry]
    hints:
      - when: { holds: [NOT shut:laundry] }
        say:
          en: The door is open. Press **Step** again to drive in.
          zh-Hant: 門開了。再按一次 **Step**，開進去。
          zh-Hans: 门开了。再点一次 **Step**，开进去。
    why:
      en: Each `go` takes 10 from `battery`, and needs at least 10. The planner does that sum for the whole way before it sets out.
      zh-Hant: 每次 `go` 都從 `battery` 扣 10，而且至少要有 10 才能走。規劃器出發前，就把全程算好了。
      zh-Hans: 每次 `go` 都从 `battery` 扣 10，而且至少要有 10 才能走。规划器出发前，就把全程算好了。

  - say:
      en: "`unload` needs `washer == finished`. No skill makes that true: the washer gets there by itself, 40 minutes after it starts. Is there a plan?"
      zh-Hant: "`unload` 需要 `washer == finished`，但沒有任何技能能做到：洗衣機啟動 40 分鐘後，會自己洗完。這樣還有計畫嗎？"
      zh-Hans: "`unload` 需要 `washer == finished`，但没有任何技能能做到：洗衣机启动 40 分钟后，会自己洗完。这样还有计划吗？"
    choices:
      - text:
          en: No. A plan can use only what skills make.
          zh-Hant: 沒有。計畫只能用技能做得到的事。
          zh-Hans: 没有。计划只能用技能做得到的事。
        why:
          en: Time changes the world too, and the washer's rules say how.
          zh-Hant: 時間也會改變世界，而洗衣機的規則已經寫明會怎麼變。
          zh-Hans: 时间也会改变世界，而洗衣机的规则已经写明会怎么变。
      - text:
          en: Yes. Keep trying `unload` until it works.
          zh-Hant: 有。一直試 `unload`，直到成功為止。
          zh-Hans: 有。一直试 `unload`，直到成功为止。
        why:
          en: The gate would refuse each try. The agent can work out when to come back.
          zh-Hant: 每一次都會被閘門拒絕。代理其實算得出該什麼時候再來。
          zh-Hans: 每一次都会被闸门拒绝。智能体其实算得出该什么时候再来。
      - text:
          en: Yes. Start it, wait, then unload.
          zh-Hant: 有。先啟動，等一等，再拿出來。
          zh-Hans: 有。先启动，等一等，再拿出来。
        right: true
        why:
          en: The planner foresees the machine, so a **wait** is part of the plan. It costs nothing, and is no longer than it must be.
          zh-Hant: 規劃器能預見狀態機的變化，所以**等待**（wait）也是計畫的一部分。它不花成本，也不會多等。
          zh-Hans: 规划器能预见状态机的变化，所以**等待**（wait）也是计划的一部分。它没有代价，也不会多等。

  - say:
      en: Press **Step** to start the washer, and again to sit out the wait.
      zh-Hant: 按 **Step** 啟動洗衣機，再按一次，等它洗完。
      zh-Hans: 点 **Step** 启动洗衣机，再点一次，等它洗完。
    point: step
    show: [world, navigator, timeline]
    until:
      holds: [washer == finished]
    hints:
      - when: { holds: [washer == washing] }
        say:
          en: It is washing, and the **Navigator** says how long to wait. Press **Step** again.
          zh-Hant: 正在洗了，**Navigator** 寫著要等多久。請再按一次 **Step**。
          zh-Hans: 正在洗了，**Navigator** 写着要等多久。请再点一次 **Step**。
    why:
      en: The clock moved on by 40 minutes, and no skill ran. The timeline shows it in the lane **Waits**.
      zh-Hant: 時鐘往前走了 40 分鐘，沒有執行任何技能。時間軸的 **Waits** 那一列記下了這段等待。
      zh-Hans: 时钟往前走了 40 分钟，没有执行任何技能。时间轴的 **Waits** 那一行记下了这段等待。

  - say:
      en: Nobody has seen Ben, yet the plan ends in the kitchen. Open **The plan hopes** in the **Navigator**. Why the kitchen?
      zh-Hant: 沒有人看到 Ben，計畫的終點卻是廚房。請打開 **Navigator** 裡的 **The plan hopes**。為什麼是廚房？
      zh-Hans: 没有人看到 Ben，计划的终点却是厨房。请打开 **Navigator** 里的 **The plan hopes**。为什么是厨房？
    show: [graph, navigator]
    choices:
      - text:
          en: The agent believes that he is there.
          zh-Hant: 代理相信他在那裡。
          zh-Hans: 智能体相信他在那里。
        why:
          en: "`ben.at` is still unknown. That is why the plan has `find-ben` in it."
          zh-Hant: "`ben.at` 仍然未知，所以計畫裡才有 `find-ben`。"
          zh-Hans: "`ben.at` 仍然未知，所以计划里才有 `find-ben`。"
      - text:
          en: It would be cheapest if he were there.
          zh-Hant: 他如果在那裡，成本最低。
          zh-Hans: 他如果在那里，代价最低。
        right: true
        why:
          en: It is a **hope**, and the plan says so. The Navigator also shows what the agent would do for each other room.
          zh-Hant: 這只是一個**指望**（hope），計畫也照實說了。Navigator 還列出他在其他房間時，代理會怎麼做。
          zh-Hans: 这只是一个**指望**（hope），计划也照实说了。Navigator 还列出他在其他房间时，智能体会怎么做。

  - say:
      en: Ben calls out from the living room. Type `ben.at = living` at the foot of the **World** panel, and press Enter.
      zh-Hant: Ben 在客廳喊了一聲。請在 **World** 面板最下方輸入 `ben.at = living`，再按 Enter。
      zh-Hans: Ben 在客厅喊了一声。请在 **World** 面板最下方输入 `ben.at = living`，再按 Enter。
    point: inject
    until:
      holds: [ben.at == living, towels != delivered]
    hints:
      - when: { holds: [towels == delivered] }
        say:
          en: He has the towels already. Press **Try this step again** or, if that is not far enough back, **Previous step**.
          zh-Hant: 毛巾已經送到了。請按 **Try this step again**；如果退得不夠遠，就按 **Previous step**。
          zh-Hans: 毛巾已经送到了。请点 **Try this step again**；如果退得不够远，就点 **Previous step**。
      - when: { status: { ben.at: known } }
        say:
          en: That is another room. He is in `living`.
          zh-Hant: 那是別的房間。他在 `living`。
          zh-Hans: 那是别的房间。他在 `living`。
    why:
      en: Now the agent knows where he is. The way is one room longer, and the robot need not call for him.
      zh-Hant: 現在代理知道他在哪裡了。路程多了一個房間，但機器人不必再找他。
      zh-Hans: 现在智能体知道他在哪里了。路程多了一个房间，但机器人不必再找他。

  - say:
      en: Report a charge for `battery` that makes the robot stop at its dock in the hall. Then let it deliver the towels.
      zh-Hant: 請回報一個 `battery` 的電量，讓機器人非得在走廊（`hall`）停下來充電不可，然後讓它把毛巾送到。
      zh-Hans: 请报告一个 `battery` 的电量，让机器人非得在走廊（`hall`）停下来充电不可，然后让它把毛巾送到。
    challenge: true
    until:
      holds: [towels == delivered]
      happened:
        - { type: observe, key: battery }
        - { type: skill, skill: charge, result: success }
    hints:
      - when: { holds: [towels == delivered] }
        say:
          en: It got there on the charge that it had. Press **Try this step again**, and give it less.
          zh-Hant: 它靠原有的電量就送到了。請按 **Try this step again**，把電量設低一點。
          zh-Hans: 它靠原有的电量就送到了。请点 **Try this step again**，把电量设低一点。
      - when: { holds: [battery < 10, robot.at != hall] }
        say:
          en: With so little it cannot even reach the dock. Report a little more.
          zh-Hant: 電量這麼少，連充電座都到不了。請回報多一點。
          zh-Hans: 电量这么少，连充电座都到不了。请报告多一点。
      - say:
          en: Ben is three rooms away, the dock is one, and each `go` takes 10. Type a line such as `battery = 50`, then press **Run**.
          zh-Hant: Ben 在三個房間之外，充電座只隔一個，每次 `go` 耗電 10。輸入像 `battery = 50` 這樣的一行，再按 **Run**。
          zh-Hans: Ben 在三个房间之外，充电座只隔一个，每次 `go` 耗电 10。输入像 `battery = 50` 这样的一行，再点 **Run**。
    why:
      en: |
        Nobody wrote "charge when low". The planner counted, saw that it would not arrive, and put `charge` on the way.

        That is the whole course. Next, open the example **Whole home**, which has two people and four parcels, or try files of your own.
      zh-Hant: |
        沒有人寫過「電量低就充電」。規劃器算出電量撐不到終點，就把 `charge` 排進了途中。

        課程到此結束。接下來，可以打開有兩個人、四個包裹的範例 **Whole home**，或用你自己的檔案試試看。
      zh-Hans: |
        没有人写过“电量低就充电”。规划器算出电量撑不到终点，就把 `charge` 排进了途中。

        课程到此结束。接下来，可以打开有两个人、四个包裹的示例 **Whole home**，或用你自己的文件试试。
