name: lifecycle-lab
description: Tell a pull request what its Terraform plan will erase, or what its upgrade will replace.
branding: {icon: hard-drive, color: red}

inputs:
  command:
    description: forecast or upgrade.
    default: forecast
  plan:
    description: >-
      For forecast: the saved plans, or their JSON. Write one path or glob on each line.
      A plan's root module is the folder that it is in, unless you set `directory`.
    default: ""
  directory:
    description: The root module. By default, each plan's folder, or else the current folder.
    default: ""
  base:
    description: For upgrade, the commit that has the old code and lock file. By default, the pull request's base.
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  state:
    description: A file from `terraform state pull`, to plan against.
    default: ""
  live:
    description: Set this to true to read your backend and plan with the job's own credentials. Nothing is applied there.
    default: "false"
  skip:
    description: For upgrade, a half of the check to leave out, state or copy.
    default: ""
  args:
    description: More options for the command, such as `--var-file prod.tfvars`. Quote them as in a shell.
    default: ""
  fail-on-findings:
    description: Set this to false to get a warning instead. A check that could not be made still fails.
    default: "true"
  comment:
    description: Set this to false to write the job summary alone.
    default: "true"
  name:
    description: A name for this check, such as its environment. Checks with different names never share a comment.
    default: ""
  token:
    description: The token for the comment. It needs the permission `pull-requests` set to `write`.
    default: ${{ github.token }}

outputs:
  result:
    description: passed, findings or error.
    value: ${{ steps.check.outputs.result }}
  exit-code:
    description: The command's exit code.
    value: ${{ steps.check.outputs.exit-code }}
  markdown:
    description: The path of the summary.
    value: ${{ steps.check.outputs.markdown }}
  json:
    description: The path of the JSON document.
    value: ${{ steps.check.outputs.json }}
  html:
    description: The path of the HTML report.
    value: ${{ steps.check.outputs.html }}

runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: |
        packages=$(cksum < "$GITHUB_ACTION_PATH/uv.lock")
        echo "home=$RUNNER_TEMP/lifecycle-lab" >> "$GITHUB_OUTPUT"
        echo "packages=${packages%% *}" >> "$GITHUB_OUTPUT"

    # Only tools are cached. Pull requests from forks can read a cache, and modules may be private.
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: |
          ${{ steps.locate.outputs.home }}/cache/uv
          ${{ steps.locate.outputs.home }}/cache/lab/programs
        key: lifecycle-lab-${{ runner.os }}-${{ runner.arch }}-${{ inputs.command }}-${{ steps.locate.outputs.packages }}-${{ hashFiles('**/.terraform.lock.hcl') }}
        restore-keys: lifecycle-lab-${{ runner.os }}-${{ runner.arch }}-${{ inputs.command }}-${{ steps.locate.outputs.packages }}-

    - name: Install the lab
      shell: bash
      env:
        UV_PROJECT_ENVIRONMENT: ${{ steps.locate.outputs.home }}/environment
        UV_CACHE_DIR: ${{ steps.locate.outputs.home }}/cache/uv
        # The extras bring the AWS emulator, and boto3 for an inventory of EC2 machines.
        EXTRAS: ${{ (inputs.command == 'upgrade' || contains(inputs.args, '--connect')) && '--all-extras' || '' }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        uv=$(command -v uv) || { make --silent .uv/uv PYTHON=python3; uv=.uv/uv; }
        "$uv" sync --quiet --frozen --inexact --no-dev ${EXTRAS:+"$EXTRAS"}

    # Inputs reach the script only as environment variables, so they cannot become shell code.
    - id: check
      name: Run the lab
      shell: bash
      env:
        PYTHON: ${{ steps.locate.outputs.home }}/environment/bin/python
        LAB_CACHE: ${{ steps.locate.outputs.home }}/cache/lab
        COMMIT: ${{ github.event.pull_request.head.sha || github.sha }}
        MATRIX: ${{ toJSON(matrix) }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_STATE: ${{ inputs.state }}
        INPUT_LIVE: ${{ inputs.live }}
        INPUT_SKIP: ${{ inputs.skip }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_COMMENT: ${{ inputs.comment }}
      run: exec "$PYTHON" -I "$GITHUB_ACTION_PATH/action/check.py"

    # The cache action's own last step would save nothing in a job that fails on a finding.
    - if: steps.cache.outputs.cache-hit != 'true' && steps.check.outputs.result != 'error'
      uses: actions/cache/save@v5
      with:
        path: |
          ${{ steps.locate.outputs.home }}/cache/uv
          ${{ steps.locate.outputs.home }}/cache/lab/programs
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - id: comment
      if: inputs.comment != 'false' && github.event.pull_request.number
      # A pull request from a fork gets a token that cannot write comments.
      continue-on-error: true
      uses: marocchino/sticky-pull-request-comment@5770ad5eb8f42dd2c4f34da00c94c5381e49af88 # v3.0.5
      with:
        header: ${{ steps.check.outputs.comment-id }}
        path: ${{ steps.check.outputs.markdown }}
        skip_unchanged: true
        GITHUB_TOKEN: ${{ inputs.token }}

    - if: steps.comment.outcome == 'failure'
      shell: bash
      run: echo "::notice::The comment could not be written, so read the job summary. A comment needs the permission 'pull-requests' set to 'write', which forks do not get."

    - if: steps.check.outputs.fails != 'false'
      name: Fail the job
      shell: bash
      run: exit 1
