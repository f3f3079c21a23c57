# ignore_changes does not freeze a value. The state still follows the real resource, and
# Terraform only stops planning to change the value back. moto runs no operating system,
# so this scenario checks plans, state and instance ids, but no files.
format: 1
title: An ignored tag plans nothing, yet the state takes the outside value
terraform: lab:instance
steps:
  - apply:
  - aws:
      title: Someone renames the instance in the console
      service: ec2
      call: create_tags
      arguments:
        Resources: ["${aws_instance.web.id}"]
        Tags: [{Key: Name, Value: renamed}]
      lesson:
        en: The Name tag is changed from web to renamed, without Terraform.
        ja: Terraform を通さずに、Name タグが web から renamed に変更されます。
  - plan:
      title: "The control: Terraform would put the tag back"
      expect:
        resources:
          aws_instance.web: {action: update, because: [tags, tags_all]}
      lesson:
        en: >-
          The control: a plan with the code as it was.
        ja: 対照実験として、コードは変えずに plan を実行します。
      predict: true
  - edit:
      id: cause
      block: aws_instance.web
      add: |
        lifecycle {
          ignore_changes = [tags["Name"]]
        }
      lesson:
        en: Terraform would put the old name back. Add that one tag to ignore_changes.
        ja: |-
          このままでは、元の名前に戻されてしまいます。
          Name タグだけを ignore_changes に指定します。
  - apply:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      predict: aws_instance.web
  - state:
      resources:
        aws_instance.web:
          attributes: {tags.Name: renamed}
      lesson:
        en: The code says web, and the instance says renamed. Which do you think the state holds?
        ja: |-
          コードでは web、実物では renamed になっています。
          state に入っているのは、どちらだと思いますか。
lesson:
  title:
    en: What happens to a tag that is changed outside Terraform?
    ja: Terraform の外で変えたタグは、どうなるでしょうか
  intro:
    en: >-
      Someone renames an instance in the console, and the team wants to keep the new name. AWS is
      imitated here by moto, which runs no operating system, so you will look at plans and the state
      only.
    ja: |-
      誰かがコンソールでインスタンスの名前を変え、チームもその名前を使いたいと考えています。
      接続先は AWS を模した moto です。
      OS は動かないため、plan と state で結果を確かめます。
  takeaway:
    en: >-
      ignore_changes does not freeze a value. The state still follows the real instance, and
      Terraform only stops planning it back. Ignore just the tags that someone else owns, and do not
      read their current values from the code.
    ja: |-
      ignore_changes は、値を固定する機能ではありません。
      元に戻す plan が出なくなるだけで、state には実物の値が取り込まれます。
      無視するのは外部で管理するタグだけにして、その現在の値はコードではなく実物で確かめましょう。
