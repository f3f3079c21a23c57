# When two people share one state, the state lock stops them from applying at the same
# time. A saved plan is valid only for the state that it was made from.
format: 1
title: A held lock refuses a second apply, and a stale plan is refused too
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - edit:
      block: docker_container.targets
      add: restart = "always"
      lesson:
        en: Today's change is a new restart policy.
        ja: 今日の作業は、再起動ポリシーの変更です。
  - plan:
      id: mine
      title: Save a plan for later
      lesson:
        en: Save a plan to a file, to apply later.
        ja: あとで apply できるように、plan をファイルに保存しておきます。
  - lock: {action: hold, title: A colleague's apply waits at its prompt,
           lesson: {en: "Your colleague starts an apply, and leaves it waiting at its prompt.",
                    ja: 同僚が apply を始め、確認の画面のまま席を外しました。}}
  - apply:
      expect:
        fails: {matching: Error acquiring the state lock}
      lesson:
        en: Your colleague has not typed yes, so nothing has changed yet. Start your own apply.
        ja: |-
          同僚はまだ yes と入力していないので、何も変更されていません。
          こちらでも apply してみましょう。
      predict: docker_container.targets
  - lock:
      action: release
      lesson:
        en: The waiting apply held the lock on the state. Your colleague comes back and answers no.
        ja: 入力待ちの apply が、state をロックしていました。同僚が戻ってきて、no と答えます。
  - apply:
      title: "The control: with the lock free, the same apply works"
      expect:
        resources:
          docker_container.targets: {action: update, because: [restart]}
      lesson:
        en: >-
          The control: the same apply, now that your colleague's has ended.
        ja: 対照実験として、ロックが外れた状態で、同じ apply を実行します。
      predict: true
  - apply:
      title: The state has moved on since the plan was saved
      plan: mine
      expect:
        fails: {matching: Saved plan is stale}
      lesson:
        en: Now apply the plan that you saved earlier. It describes the same change.
        ja: |-
          最後に、保存しておいた plan を apply してみます。
          変更の内容は、たったいま apply したものと同じです。
      predict: docker_container.targets
lesson:
  title:
    en: What happens when two people apply to one state?
    ja: 同じ state に 2 人が apply すると、どうなるでしょうか
  intro:
    en: >-
      You and a colleague work on the same configuration, with the same state. Today you both set
      out to apply a change.
    ja: |-
      同僚と 2 人で、同じコードと state を使って作業しています。
      今日はたまたま、2 人の apply のタイミングが重なりました。
  takeaway:
    en: >-
      An apply holds the state's lock even while it waits at its prompt. A saved plan is good only
      for the state that it was made from. When you meet a lock, find out who holds it and wait.
      When a plan is stale, make a new one and read it again.
    ja: |-
      apply は、確認の入力を待っている間も state をロックしています。
      また、保存した plan は、作ったときから state が変わると使えません。
      ロックで止まったら、誰が作業中かを確かめて待ちましょう。
      plan が古くなったら、作り直して内容をもう一度確認します。
