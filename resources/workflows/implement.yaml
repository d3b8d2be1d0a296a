name: implement
description: Plan, wait for your approval, then build, check and commit on a branch, and show you the diff.
returns: summary
nodes:
  - id: plan
    prompt: |
      Plan the task below. A person will read the plan and decide, so change no file yet.

      <task>
      $ARGUMENTS
      </task>

      <project_notes title="$PROJECT_TITLE">
      $PROJECT_NOTES
      </project_notes>

      The notes are background, and may be empty. First read what the task touches in this folder, and any README
      or guide for contributors or agents. Name no file or function that you have not seen. If the task is a fault,
      find its cause before you plan a cure.

      Answer with the plan alone, in Markdown, for someone who has two minutes:

      - the goal, and what you found where it is not what the task supposes;
      - the steps in order, each with the files that it changes;
      - the tests that you will add or change;
      - the risks, what you assumed, and any question that only a person can settle.

      Choose the smallest change that does the whole job. Where there is a real choice, make it, and give the other
      way one line.

  - id: review
    depends_on: [plan]
    approval:
      message: Carry out this plan?
      capture_response: true
      on_reject:
        max_attempts: 10
        prompt: |
          A person read a plan for this task and asked for changes. Revise the plan; do not carry it out.

          <task>
          $ARGUMENTS
          </task>

          <first_plan>
          $plan.output
          </first_plan>

          <changes_wanted>
          $REJECTION_REASON
          </changes_wanted>

          If $ARTIFACTS_DIR/plan.md exists, it is a later version than the first plan: start from that. Deal with
          every point, reading the code again where one needs it. Save the whole revised plan to that file, change no
          other, and answer with a short list of what you changed, and of any point that you could not follow and why.

  # Outside a worktree, a commit would sweep up whatever the person had left uncommitted.
  - id: folder
    depends_on: [review]
    bash: |
      if [ "$(git rev-parse --is-inside-work-tree 2>/dev/null)" != true ]; then
        echo 'is not a git repository'
      elif [ -e "$(git rev-parse --git-path tarmac-furnished)" ] || [ -z "$(git status --porcelain)" ]; then
        echo 'is ready for commits'
      else
        echo 'holds uncommitted work of your own'
      fi

  - id: implement
    depends_on: [folder]
    prompt: |
      The plan for this task has been approved. Carry it out in this folder.

      <task>
      $ARGUMENTS
      </task>

      <plan>
      $plan.output
      </plan>

      <comment_on_approval>
      $review.output
      </comment_on_approval>

      <check_command>
      $CHECK_COMMAND
      </check_command>

      If $ARTIFACTS_DIR/plan.md exists, the plan was revised, and that file is the version that was approved. The
      comment outranks the plan.

      - Follow the conventions that you find, and use what the project already has.
      - Keep to the plan's scope. If it proves wrong, take the nearest sound way and say so. Note other faults that
        you see, and leave them.
      - Add tests for the new behaviour, and correct the documents that it outdates. Leave no stubs or scratch files.
      - When you finish, the check command is run for you, if there is one, and you will be shown any failure. So
        run only the tests that help you along.
      - Do not commit, push or switch branch, and leave other people's uncommitted work alone. Write a commit message
        in the style of this repository's history to $ARTIFACTS_DIR/commit-message.txt.

      Nobody can answer you while you work. Answer with a short report for the person who will read the diff: what
      changed and why, where you left the plan, and what is left undone. Name only the commands that you really ran.

  - id: deliver
    depends_on: [implement]
    loop_group:
      max_iterations: 20
      until_bash: test $accept.output.decision = approve
      nodes:
        - id: verify
          loop_group:
            # Three rounds of mending, and a last check to tell what came of the third.
            max_iterations: 4
            until_bash: test $check.output.next = commit
            nodes:
              # A failed check must reach the agent and the gate, so it is reported rather than failed with.
              - id: check
                timeout: 1800000
                bash: |
                  earlier=$LOOP_PREV.check.output.round
                  round=$((${earlier:-0} + 1))
                  log=$ARTIFACTS_DIR/check.log
                  next=commit
                  if [ -z "$CHECK_COMMAND" ]; then
                    code=null
                    verdict='Not checked: this repository has no check command.'
                    shown=$verdict
                  else
                    NO_COLOR=1 CI=${CI:-1} bash -ec "$CHECK_COMMAND" >"$log" 2>&1
                    code=$?
                    verdict='Checks passed.'
                    if [ "$code" != 0 ]; then
                      verdict="Checks FAILED with exit code $code, after three rounds of mending."
                      if [ "$round" -le 3 ]; then next=mend; fi
                    fi
                    shown=$(printf '$ %s\n' "$CHECK_COMMAND"; tail -c 12000 "$log" | LC_ALL=C tr -d '\000')
                  fi
                  echo "$verdict" >"$ARTIFACTS_DIR/check-result.txt"
                  export LC_ALL=C
                  text=$(printf '%s\n' "$shown" | expand | tr -d '\001-\011\013-\037' | sed 's/[\\"]/\\&/g; s/$/\\n/' | tr -d '\n')
                  printf '{"exit_code": %s, "output": "%s", "round": %s, "next": "%s"}' "$code" "$text" "$round" "$next"

              - id: mend
                depends_on: [check]
                when: $check.output.next == 'mend'
                prompt: |
                  The work in this folder fails the repository's check. Mend it. This is round $check.output.round of 3.

                  <task>
                  $ARGUMENTS
                  </task>

                  <report_on_the_work>
                  $implement.output
                  </report_on_the_work>

                  <end_of_the_check exit_code="$check.output.exit_code">
                  $check.output.output
                  </end_of_the_check>

                  The whole output is in $ARTIFACTS_DIR/check.log. Find the cause and fix that. Never get past the
                  check by deleting, skipping or loosening a test, by silencing a rule or by changing the check; change
                  a test only where the task rightly outdates it. If the failure has nothing to do with this work, or
                  lies in the machine's set-up, change nothing and say so.

                  Do not commit. The check is run again for you. Answer in a few lines: the cause, and what you changed.

        - id: commit
          depends_on: [verify]
          timeout: 600000
          bash: |
            set -e
            cat "$ARTIFACTS_DIR/check-result.txt"
            folder=$folder.output
            if [ "$folder" != 'is ready for commits' ]; then
              echo "Not committed: the folder $folder."
              exit
            fi
            git add --all
            # What copyFiles and setup put here is no part of the work, unless it has been changed since.
            furnished=$(git rev-parse --git-path tarmac-furnished)
            if [ -s "$furnished" ]; then
              untouched=$LOG_DIR/furnished
              while IFS= read -r -d '' file; do
                if [ -e "$file" ] && [ ! "$file" -nt "$furnished" ]; then printf '%s\0' "$file"; fi
              done <"$furnished" >"$untouched"
              if [ -s "$untouched" ]; then
                git --literal-pathspecs reset --quiet --pathspec-file-nul --pathspec-from-file="$untouched"
              fi
            fi
            if git diff --cached --quiet; then
              echo 'Nothing new to commit.'
              exit
            fi

            message=$ARTIFACTS_DIR/commit-message.txt
            if ! grep -qs '[^[:space:]]' "$message"; then
              subject=$(printf '%s\n' "${ACTION_TEXT:-$ARGUMENTS}" | sed -n '/[^[:space:]]/{p;q;}')
              subject=${subject:-Carry out the approved plan}
              printf '%s\n' "${subject:0:72}" >"$message"
            fi
            if ! git var GIT_COMMITTER_IDENT >/dev/null 2>&1; then
              export GIT_{AUTHOR,COMMITTER}_NAME=Tarmac GIT_{AUTHOR,COMMITTER}_EMAIL=tarmac@localhost
            fi
            # A hook that refuses is for the person to see, who can send the work back.
            if said=$(git commit --quiet --file="$message" 2>&1); then
              rm "$message"
              git log -1 --no-show-signature --no-color --format='Committed %h: %s'
            else
              printf 'Not committed: git refused.\n%s\n' "$(printf '%s' "$said" | tail -n 20)"
            fi

        - id: accept
          depends_on: [commit]
          approval:
            message: |
              Accept these changes?
              $commit.output
            decisions:
              - { id: approve, label: Approve }
              - { id: reject, label: Request changes }

        - id: revise
          depends_on: [accept]
          when: $accept.output.decision == 'reject'
          prompt: |
            A person read the diff of the work in this folder and asked for changes. Make them.

            <task>
            $ARGUMENTS
            </task>

            <report_on_the_work>
            $implement.output
            </report_on_the_work>

            <state_of_the_work>
            $commit.output
            </state_of_the_work>

            <changes_wanted>
            $accept.output.text
            </changes_wanted>

            A comment that starts with `path:line` is about the lines quoted under it. Deal with every point, and with
            the same fault wherever else this work has it. Answer a question rather than guess at a change, and where
            you think a request is a mistake, say why. If none is given, read the work again and mend what you find.
            Change nothing else.

            Do not commit or push: the work is checked and committed for you. Write a message for that commit to
            $ARTIFACTS_DIR/commit-message.txt. Answer with a line for each point: what you did about it.

  - id: summary
    depends_on: [deliver]
    output_type: markdown
    bash: |
      cat "$ARTIFACTS_DIR/check-result.txt"
      printf '\n%s\n' $implement.output
