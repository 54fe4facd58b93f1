version: 1
title:
  en: A graph is a map, state is “you are here”
  zh-Hant: 圖是地圖，狀態是「你在這裡」
  zh-Hans: 图是地图，状态是“你在这里”
summary:
  en: The next step depends on the map and on where you are.
  zh-Hant: 下一步怎麼走，要看地圖，也要看你在哪裡。
  zh-Hans: 下一步怎么走，既看地图，也看你在哪里。
translated_by: model
show: [graph, world]
panels_at: below

steps:
  - say:
      en: |-
        This agent makes tea. Each box is a **skill**: something that it can do. Each circle is a fact. Arrows show what a skill needs and what it makes true.

        Press **Map** at the top.
      zh-Hant: |-
        這個代理會泡茶。每個方塊是一項**技能**，也就是它會做的事；每個圓圈是一個事實。箭頭表示技能需要什麼、又會讓什麼成真。

        請按上方的 **Map**。
      zh-Hans: |-
        这个智能体会泡茶。每个方框是一项**技能**，也就是它会做的事；每个圆圈是一个事实。箭头表示技能需要什么、又会让什么成立。

        请点击顶部的 **Map**。
    show: [graph]
    point: mode
    until:
      mode: map
    hints:
      - when: { selected: skill }
        say:
          en: That is a skill. **Map** is in the top bar, beside **Live**.
          zh-Hant: 那是一項技能。**Map** 在最上方那一列，**Live** 的旁邊。
          zh-Hans: 那是一项技能。**Map** 在顶栏里，**Live** 的旁边。
    why:
      en: "This is the map: how tea is made on any day. The numbers mark a route of four steps, from an empty kettle."
      zh-Hant: 這就是地圖：不論哪一天，茶都是這樣泡的。數字標出一條從空水壺開始的四步路線。
      zh-Hans: 这就是地图：不管哪一天，茶都是这样泡的。数字标出了一条从空水壶开始的四步路线。

  - say:
      en: A friend has just boiled some water. If you tell the agent, what happens to the route on the map?
      zh-Hant: 朋友剛燒好一壺水。如果把這件事告訴代理，地圖上的路線會怎樣？
      zh-Hans: 朋友刚烧好一壶水。如果把这件事告诉智能体，地图上的路线会怎样？
    show: [graph]
    choices:
      - text:
          en: "Nothing: still four steps"
          zh-Hant: 不變，還是四步
          zh-Hans: 不变，还是四步
        right: true
        why:
          en: A paper map does not change as you walk. Let us check.
          zh-Hant: 紙本地圖不會因為你往前走就改變。來驗證看看。
          zh-Hans: 纸质地图不会因为你往前走就改变。来验证一下。
      - text:
          en: It shrinks to two steps
          zh-Hant: 縮短成兩步
          zh-Hans: 缩短为两步
        why:
          en: That would be useful. But the map only says what leads to what. It has no place for today's news.
          zh-Hant: 那樣很方便，但地圖只記載什麼通往什麼，沒有地方放今天的消息。
          zh-Hans: 那样很方便，可地图只记录什么通向什么，没有地方放今天的消息。
      - text:
          en: The `boil-water` box disappears
          zh-Hant: "`boil-water` 方塊會消失"
          zh-Hans: "`boil-water` 方框会消失"
        why:
          en: The agent still knows how to boil water, and will need to tomorrow.
          zh-Hant: 代理還是會燒水，明天也還用得到。
          zh-Hans: 智能体仍然会烧水，明天也还用得上。

  - say:
      en: Tell the agent. In the **World** panel, switch on `water.hot`.
      zh-Hant: 告訴代理吧。在 **World** 面板打開 `water.hot` 的開關。
      zh-Hans: 告诉智能体吧。在 **World** 面板里打开 `water.hot` 的开关。
    point: fact water.hot
    until:
      mode: map
      holds: [water.hot, NOT cup.clean, NOT tea.ready]
    hints:
      - when: { mode: live }
        say:
          en: Stay on **Map** for this step.
          zh-Hant: 這一步請留在 **Map**。
          zh-Hans: 这一步请留在 **Map**。
      - when: { any: [{ holds: [cup.clean] }, { holds: [tea.ready] }, { holds: [kettle.full] }] }
        say:
          en: Only the water is new. Leave `water.hot` on and the other switches off.
          zh-Hant: 改變的只有水。請只打開 `water.hot`，其他開關都關掉。
          zh-Hans: 变化的只有水。请只打开 `water.hot`，其他开关都关掉。
    why:
      en: The state knows that the water is hot. The map still shows four steps. An agent with only a map would boil the water again.
      zh-Hant: 狀態知道水已經熱了，地圖卻還是四步。只有地圖的代理會再燒一次水。
      zh-Hans: 状态知道水已经热了，地图却还是四步。只有地图的智能体会再烧一遍水。

  - say:
      en: Now put “you are here” on the map. Press **Live** at the top.
      zh-Hant: 現在把「你在這裡」標到地圖上。請按上方的 **Live**。
      zh-Hans: 现在把“你在这里”标到地图上。请点击顶部的 **Live**。
    point: mode
    until:
      mode: live
      holds: [water.hot, NOT cup.clean, NOT tea.ready]
    hints:
      - when: { not: { holds: [water.hot, NOT cup.clean, NOT tea.ready] } }
        say:
          en: The state has changed. Leave only `water.hot` on, then press **Live**.
          zh-Hant: 狀態被改動了。請只打開 `water.hot`，再按 **Live**。
          zh-Hans: 状态被改动了。请只打开 `water.hot`，再点击 **Live**。
    why:
      en: "The same boxes and arrows, but only two steps are left: `wash-cup`, then `brew-tea`. The route now starts from the state."
      zh-Hant: 方塊和箭頭都沒變，卻只剩兩步：先 `wash-cup`，再 `brew-tea`。路線現在是從狀態出發的。
      zh-Hans: 方框和箭头都没变，却只剩两步：先 `wash-cup`，再 `brew-tea`。路线现在是从状态出发的。

  - say:
      en: Two agents have this map, and both want tea. One fills the kettle. The other brews at once. Both are right. How?
      zh-Hant: 兩個代理都有這張地圖，也都想泡茶。一個先去裝水，另一個直接沖茶，而且都沒做錯。為什麼？
      zh-Hans: 两个智能体都有这张地图，也都想泡茶。一个先去接水，另一个直接沏茶，而且都没做错。为什么？
    choices:
      - text:
          en: One has more skills
          zh-Hant: 其中一個會的技能比較多
          zh-Hans: 其中一个会的技能更多
        why:
          en: The skills are on the map, and they have the same map.
          zh-Hant: 技能都畫在地圖上，而它們的地圖是同一張。
          zh-Hans: 技能都画在地图上，而它们的地图是同一张。
      - text:
          en: They are in different states
          zh-Hant: 它們的狀態不同
          zh-Hans: 它们的状态不同
        right: true
        why:
          en: The second already has hot water and a clean cup. The next step comes from the map, the goal and the state together.
          zh-Hant: 第二個已經有熱水和乾淨的杯子。下一步是由地圖、目標和狀態一起決定的。
          zh-Hans: 第二个已经有热水和干净的杯子。下一步是由地图、目标和状态共同决定的。
      - text:
          en: The order does not matter
          zh-Hant: 順序本來就不重要
          zh-Hans: 顺序本来就无所谓
        why:
          en: It does. `brew-tea` needs hot water and a clean cup first.
          zh-Hant: 順序很重要：`brew-tea` 得先有熱水和乾淨的杯子。
          zh-Hans: 顺序很重要：`brew-tea` 得先有热水和干净的杯子。

  - challenge: true
    say:
      en: "Find the state in which the Live route is exactly two steps: `boil-water`, then `brew-tea`."
      zh-Hant: 請找出一個狀態，讓 Live 的路線剛好是兩步：先 `boil-water`，再 `brew-tea`。
      zh-Hans: 请找出一个状态，让 Live 的路线正好是两步：先 `boil-water`，再 `brew-tea`。
    until:
      mode: live
      holds: [kettle.full, cup.clean, NOT water.hot, NOT tea.ready]
    hints:
      - when: { mode: map }
        say:
          en: The Map route never changes.
          zh-Hant: Map 的路線永遠不會變。
          zh-Hans: Map 的路线永远不会变。
      - say:
          en: A step is on the route only while its result is missing.
          zh-Hant: 一個步驟的成果還沒出現，它才會在路線上。
          zh-Hans: 一个步骤的结果还没出现，它才会在路线上。
    why:
      en: You changed the route without touching the map. You only moved “you are here”.
      zh-Hant: 你沒有動地圖就改變了路線，只是移動了「你在這裡」。
      zh-Hans: 你没有动地图就改变了路线，只是挪动了“你在这里”。
