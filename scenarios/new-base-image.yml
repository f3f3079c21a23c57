# The playbook relies on a user that it never creates, because the old image happened to have it.
# web1 moves to the new image without a rehearsal, and web2 moves with one.
format: 1
title: A new image lacks what the playbook assumed, and a rehearsal shows it before the apply
terraform: lab:nodes
vars: {nodes: [web1, web2]}
steps:
  - write:
      file: slim/Dockerfile
      content: |
        ARG BASE
        FROM ${BASE}
        RUN userdel www-data
      lesson:
        en: >-
          The next base image is slimmer. Its makers have dropped an account that nothing in the
          image uses.
        ja: |-
          次のベースイメージは軽量版です。
          イメージの中では使われていないアカウントが、1 つ削除されています。
  - edit:
      add: |
        resource "docker_image" "slim" {
          name = "node-slim"

          build {
            context    = "slim"
            build_args = { BASE = var.lab_node_image }
          }
        }
      lesson:
        en: Have Terraform build it, so that it is ready. No host uses it yet.
        ja: あとで使えるように、Terraform でビルドしておきます。ホストはまだ切り替えません。
  - apply:
      lesson:
        en: >-
          Create web1 and web2, both from the old image. You will move one without a rehearsal and
          the other with one, and compare the cost.
        ja: |-
          web1 と web2 を、どちらも従来のイメージで作ります。
          片方はリハーサルなし、もう片方はリハーサルありで切り替えて、結果を比べます。
  - playbook:
      title: "The control: the playbook works on the old image"
      file: lab:web_page.yml
      expect: {changed: 2}
      lesson:
        en: >-
          The control: run the playbook on the old image. It writes /etc/app.conf, and then a page
          that belongs to the user www-data.
        ja: |-
          対照実験として、従来のイメージに Playbook を流します。
          /etc/app.conf を書いたあと、www-data ユーザーの所有で Web ページを配置します。
  - edit:
      id: cause
      block: docker_container.targets
      set: |
        image = (each.key == "web1" ? docker_image.slim : docker_image.ansible_target).image_id
      lesson:
        en: >-
          Move one host at a time, starting with web1. Note that the edit names only an image, and
          says nothing of what is in it.
        ja: |-
          1 台ずつ切り替えます。まずは web1 です。
          差分に現れるのはイメージの指定だけで、中身の違いまでは分かりません。
  - apply:
      expect:
        resources:
          docker_container.targets["web1"]: {action: replace, because: [image]}
          docker_container.targets["web2"]: {action: none}
      lesson:
        en: >-
          You expect the replacement, and intend to run the playbook afterwards. See whether the
          plan gives any other reason to stop.
        ja: |-
          再作成は想定どおりで、あとから Playbook を流すつもりです。
          ほかに手を止めるべき理由が、plan から読み取れるかを見てみましょう。
  - playbook:
      file: lab:web_page.yml
      hosts: web1
      expect:
        changed_tasks: [Write /etc/app.conf]
        fails:
          task: Give the page to the web server's user
          matching: failed to look up user www-data
      predict: true
      lesson:
        en: The old web1 is gone. Configure the new one with the playbook that worked a moment ago.
        ja: 元の web1 はもうありません。先ほど成功した Playbook で、新しい web1 を設定します。
  - probe:
      id: halfway
      hosts: web1
      files: {/etc/app.conf: present, /srv/index.html: {owner: root}}
      users: {www-data: absent}
      lesson:
        en: >-
          The playbook assumed a user that it never creates. See how far it got, and who owns the
          page that only its owner may read.
        ja: |-
          この Playbook は、自分では作っていないユーザーを当てにしていました。
          どこまで進んだのか、そしてページの所有者が誰になったのかを見てみます。
  - edit:
      block: docker_container.targets
      set: image = docker_image.slim.image_id
      lesson:
        en: >-
          web1 is half configured, and there is no old container to go back to. Make the same edit
          for web2, but this time do not apply it yet.
        ja: |-
          web1 は設定の途中で止まり、元のコンテナに戻すこともできません。
          web2 も同じように切り替えますが、今度はすぐには apply しません。
  - forecast:
      hosts: web2
      playbook: lab:web_page.yml
      fails: {matching: failed to look up user www-data}
      files: {/srv/index.html: unknown}
      lesson:
        en: >-
          Give the plan and the playbook to lab forecast. It rehearses the playbook on a temporary
          container from the new image, while the real web2 keeps running. Read its warning.
        ja: |-
          plan と Playbook を lab forecast に渡します。
          新しいイメージで一時的なコンテナを作り、そこで Playbook をリハーサルしてくれます。
          本物の web2 は動いたままです。表示される警告を読んでみましょう。
  - forecast:
      hosts: web2
      playbook: lab:web_page_with_user.yml
      files: {/srv/index.html: restored, /etc/app.conf: restored}
      predict: /srv/index.html
      lesson:
        en: >-
          The rehearsal met the same error, and it cost you no host. Rehearse a second playbook,
          which creates the user first and then does the same as before.
        ja: |-
          同じエラーが、今度はホストを壊さずに見つかりました。
          最初にユーザーを作るように直した Playbook で、もう一度リハーサルします。
  - apply:
      expect:
        resources:
          docker_container.targets["web2"]: {action: replace, because: [image]}
      lesson:
        en: The rehearsal brought both files back, so now you have a reason to go ahead with web2.
        ja: リハーサルでは、どちらのファイルも元に戻りました。これを確かめたうえで、web2 を切り替えます。
  - playbook:
      file: lab:web_page_with_user.yml
      expect:
        changed: {web1: 2, web2: 3}
      lesson:
        en: Run the corrected playbook on both hosts. On web1, it only finishes what was left.
        ja: 直した Playbook を 2 台に流します。web1 では、残っていた作業だけが行われます。
  - probe:
      id: repaired
      files: {/etc/app.conf: present, /srv/index.html: {owner: www-data}}
      lesson:
        en: Check that the real hosts ended up as the rehearsal said.
        ja: 本物のホストも、リハーサルどおりの結果になったかを確かめます。
lesson:
  title:
    en: Will your playbook still work on the next image?
    ja: いまの Playbook は、次のイメージでも通るでしょうか
  intro:
    en: >-
      You know that a new image replaces the hosts, and you have a playbook to configure them again.
      It has never failed, but it has only ever run on the old image.
    ja: |-
      イメージを変えればホストが再作成されることは分かっていて、設定し直す Playbook も用意してあります。
      ただ、この Playbook は従来のイメージでしか流したことがありません。
  takeaway:
    en: >-
      A playbook also depends on whatever the image happened to provide, and a plan cannot show
      that. After the apply, it is too late to keep the old host. Build or pull the new image first,
      and rehearse with lab forecast --playbook before you apply.
    ja: |-
      Playbook は、イメージにたまたま入っていたものにも依存しています。これは plan には現れません。
      apply のあとで気づいても、元のホストはもう残っていません。
      新しいイメージを先にビルドまたは pull しておき、
      apply の前に lab forecast --playbook でリハーサルしましょう。
