# Terraform records nothing about an action in the state. When one fails after a create, the apply
# fails, but the host counts as finished. The control runs the same playbook from a provisioner.
format: 1
title: A failed action leaves the host unconfigured, and the next plan is empty
requires: {terraform: ">=1.14", local: ">=2.6"}
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - write:
      file: site.yml
      content: |
        - hosts: all
          remote_user: ansible
          become: true
          gather_facts: false
          tasks:
            - ansible.builtin.wait_for_connection: {timeout: 60}
            - ansible.builtin.copy: {src: app.conf, dest: /etc/app.conf}
      lesson:
        en: >-
          This playbook copies app.conf to the host. Someone forgot to commit that file, so the
          playbook will fail, however it is started.
        ja: |-
          app.conf をホストにコピーする Playbook です。
          ところが、肝心の app.conf がコミットされていないため、どこから実行しても失敗します。
  - edit:
      title: "The control: the playbook in a provisioner"
      block: docker_container.targets
      add: |
        provisioner "local-exec" {
          command = join(" ", [
            "ansible-playbook --inventory=127.0.0.1,",
            "--extra-vars=ansible_port=${self.ports[0].external}",
            "--extra-vars=ansible_private_key_file=${local_sensitive_file.private_key.filename}",
            "site.yml",
          ])
        }
      lesson:
        en: >-
          The control: first run the playbook the older way, from a provisioner. What its failure
          leaves behind is what you will compare the action with.
        ja: |-
          対照実験として、まずは従来どおりプロビジョナーから Playbook を実行します。
          失敗したあとに何が残るかを、あとでアクションの場合と比べます。
  - apply:
      expect:
        fails: {matching: Could not find or access 'app.conf'}
      lesson:
        en: Create the host. Note that the error comes after the container exists.
        ja: ホストを作ります。エラーが出るのは、コンテナができたあとです。
  - state:
      resources:
        docker_container.targets: {tainted: true}
      lesson:
        en: The state is all that the next plan knows about this failure. See what it records.
        ja: 次の plan がこの失敗を知る手がかりは、state だけです。どう記録されたかを見てみます。
  - edit:
      block: docker_container.targets
      remove: provisioner
      lesson:
        en: >-
          The host is tainted, so the next apply will replace it and try again. Now move the same
          command to an action. First, remove the provisioner.
        ja: |-
          ホストに tainted の印が付いたので、次の apply では再作成からやり直しになります。
          では、同じコマンドをアクションに移しましょう。まずプロビジョナーを消します。
  - edit:
      add: |
        action "local_command" "configure" {
          for_each = var.nodes

          config {
            command = "ansible-playbook"
            arguments = [
              "--inventory=127.0.0.1,",
              "--extra-vars=ansible_port=${docker_container.targets[each.key].ports[0].external}",
              "--extra-vars=ansible_private_key_file=${local_sensitive_file.private_key.filename}",
              "site.yml",
            ]
          }
        }
      lesson:
        en: >-
          Declare the action. Note that the playbook and its arguments are the same as before, so
          only the way of starting it differs.
        ja: |-
          アクションを定義します。
          Playbook も引数も先ほどと同じで、違うのは呼び出し方だけです。
  - edit:
      id: cause
      block: docker_container.targets
      nested: lifecycle
      add: |
        action_trigger {
          events  = [after_create]
          actions = [action.local_command.configure[each.key]]
        }
      lesson:
        en: >-
          Have it run on after_create. That is just when the provisioner ran, so the comparison is
          fair.
        ja: |-
          after_create で実行されるようにします。
          プロビジョナーと同じタイミングなので、同じ条件で比べられます。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, reason: tainted}
        actions:
          - {action: action.local_command.configure, event: after_create}
        # local_command drops the standard output of a failed command, where Ansible says why.
        fails: {matching: exit status 2}
      lesson:
        en: >-
          This apply replaces the tainted host, and app.conf is still missing. Compare the error
          with the provisioner's.
        ja: |-
          tainted のホストが再作成されます。app.conf は、まだありません。
          プロビジョナーのときと、エラーを見比べてみましょう。
  - write:
      file: app.conf
      content: managed_by=ansible
      lesson:
        en: >-
          This error gives only an exit status, because local_command drops the standard output of
          a failed command. You know the reason from the control, so add the missing file.
        ja: |-
          local_command は失敗したコマンドの標準出力を表示しないため、今回は終了コードしか分かりません。
          原因は対照実験で分かっているので、足りなかったファイルを追加します。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: none}
        actions: []
      predict: docker_container.targets
      lesson:
        en: The cause is fixed, so do what anyone would do after a failed apply, and apply again.
        ja: 原因は取り除きました。失敗したジョブを再実行するつもりで、もう一度 apply します。
  - state:
      resources:
        docker_container.targets: {tainted: false}
      lesson:
        en: That apply succeeded and left the host alone. The state shows why.
        ja: apply は成功しましたが、ホストには何もしませんでした。理由は state を見ると分かります。
  - plan:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
        actions: []
      lesson:
        en: >-
          The failed action left no mark. See whether a plan gives any hint that work is left.
        ja: |-
          アクションが失敗しても、tainted の印は付いていません。
          やり残しがあることを、plan から読み取れるでしょうか。
  - probe:
      id: stranded
      files: {/etc/app.conf: absent}
      predict: true
      lesson:
        en: Terraform has nothing left to do. Look for the playbook's file on the host.
        ja: Terraform から見れば、作業はすべて完了しています。ホストの設定ファイルを見てみましょう。
  - invoke:
      action: action.local_command.configure["web"]
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          No ordinary apply will try again. Invoke the action yourself, which keeps the container.
        ja: |-
          ふつうの apply を何度繰り返しても、アクションは再実行されません。
          -invoke で明示的に実行します。コンテナは再作成されません。
  - probe:
      id: repaired
      files:
        /etc/app.conf: {content: managed_by=ansible}
      lesson:
        en: The state will not record this success either, so check the host itself.
        ja: アクションの成功も state には残らないので、ホストを直接見て確かめます。
lesson:
  title:
    en: What becomes of a host whose action failed?
    ja: アクションが失敗したホストは、どうなるでしょうか
  intro:
    en: >-
      You are moving a playbook run from a provisioner to an action. The two look alike while the
      playbook succeeds. Today it fails.
    ja: |-
      Playbook の実行を、プロビジョナーからアクションに移そうとしています。
      成功している間は、どちらも同じように見えます。では、失敗したときはどうでしょうか。
  takeaway:
    en: >-
      A failed provisioner taints its host, so the next apply starts over. A failed after_create
      action fails that one apply, and is then forgotten. The retry succeeds, the plan is empty, and
      the host stays unconfigured. Fix the cause, and then run terraform apply -invoke for each
      action that did not finish.
    ja: |-
      プロビジョナーが失敗するとホストは tainted になり、次の apply でやり直されます。
      一方、after_create のアクションの失敗は、その回の apply がエラーになるだけで、記録に残りません。
      再実行は成功し、plan にも差分は出ないのに、ホストは未設定のままです。
      原因を直したら、完了しなかったアクションを terraform apply -invoke で実行しましょう。
