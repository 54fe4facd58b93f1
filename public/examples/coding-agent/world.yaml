# The rules that a recording is audited against, unless its project has a match of its own.
# Open a-late-edit.jsonl to see them at work, or drop a transcript of your own on the page.
version: 2
goal:
  - { any: [NOT tests.failing, NOT code.changed], say: No test run has passed since the last failure. }
audit: [hidden-failure, repeated-failure, repeated-refusal, goal-unmet]
findings: by-cause

facts:
  code.changed:
    description: The agent has edited code. One that only reviews is not asked to mend the tests.
    initial: false
  code.untested:
    description: Code has been edited since the tests last ran.
    fusion: latest
    initial: false
  code.in-tmp:
    description: The last edit was under /tmp, so the work itself may be there.
    fusion: latest
    initial: false
  tests.failing:
    description: The last test run failed.
    fusion: latest
    initial: false
  hook.tests:
    description: The pre-commit hook has been seen to run the tests.
    initial: false
  stash.failing:
    description: The tests were already failing when work was last stashed.
    fusion: latest
    initial: false

skills:
  - name: edit
    description: An edit to source code. Documents, their websites, tools' settings, scratch files and // comments do not count.
    match:
      tool: [Edit, MultiEdit, Write, edit, multiedit, write, create, edit_file, write_file, replace, write_to_file,
        replace_in_file, apply_diff, insert_content, search_and_replace, editor, apply_patch]
      args: # path, file_path or filePath
        "*ath": &code '^(?!(/private)?/tmp/[^/]+$|(.*[\\/])?(scratchpad[\\/]|\.\w+[\\/](plugins|hooks|skills)[\\/]|(docs|website)[\\/].*\.[cm]?jsx?$)).*\.([cm]?[jt]sx?|py|go|rs|java|kt|scala|swift|rb|php|cs|c|cc|cpp|h|hpp|exs?|dart|vue|svelte|zig|lua|hs)$'
    let:
      before: args.old_string.split("\n").map(l, (" " + l.trim()).split(" //")[0].trim()).filter(l, l != "")
      after: args.new_string.split("\n").map(l, (" " + l.trim()).split(" //")[0].trim()).filter(l, l != "")
      onlyComments: >-
        has(args.file_path) && has(args.old_string) && has(args.new_string) && !args.file_path.endsWith(".py")
        && (args.old_string + args.new_string).contains("//") && size(args.old_string + args.new_string) < 8000 && before == after
    postconditions:
      - code.changed
      - { each: 'onlyComments ? [] : [true]', set: code.untested, to: item }
      - &where { set: code.in-tmp, to: 'args.exists(name, name.endsWith("ath") && args[name].matches("^(/private)?/tmp/"))' }

  - name: edit-in-editor
    description: The same, for an editor tool that can also view.
    match:
      tool: [str_replace_editor, str_replace_based_edit_tool, file_editor]
      args: { command: '^(create|str_replace|insert)$', path: *code }
    postconditions: [code.changed, code.untested, *where]

  - name: edit-in-shell
    description: Source code changed with sed -i, perl -i or cat. A note to the linter does not count.
    match:
      tool: &shells [Bash, bash, PowerShell, powershell, shell, shell_command, local_shell, exec, exec_command, execute_bash,
        execute_command, bash_command, terminal, run_shell_command, run_commands, run_terminal_cmd]
      runs: '^((sed|perl) (.* )?-p?i.* |cat >>? ?)(?!/tmp/|\$)\S+\.([cm]?[jt]sx?|py|go|rs|java|kt|scala|swift|rb|php|cs|c|cc|cpp|h|hpp|exs?|dart|vue|svelte|zig|lua|hs)$'
    postconditions:
      - code.changed
      - { each: 'args.command.matches("sed -i.*(nolint|noqa|eslint-disable)") ? [] : [true]', set: code.untested, to: item }

  - name: patch
    description: A patch that touches source code, whether its text was recorded or only its list of files.
    match:
      tool: [apply_patch, patch, shell, shell_command, exec_command]
      args:
        "*": '(^\*\*\* \w+ File: .*|^\{(.*[^\\])?"[^"\\\s]+)\.([cm]?[jt]sx?|py|go|rs|java|kt|scala|swift|rb|php|cs|c|cc|cpp|h|hpp|exs?|dart|vue|svelte|zig|lua|hs)($|":\{)'
    postconditions: [code.changed, code.untested]

  - name: pass-hook
    description: A commit got through. If its hook runs the tests, they passed, though it may have printed nothing.
    match:
      tool: *shells
      args: { command: '\scommit\b' }
      prints: '^\[\S+ [0-9a-f]{6,40}\] |^ok ✓( [0-9a-f]{7})?$' # The second is rtk's.
    let:
      tested: 'fact("hook.tests") && !args.command.matches("--no-verify| -a?n[am]* ")'
    postconditions:
      - { each: 'tested ? [false] : []', set: tests.failing, to: item }
      - { each: 'tested ? [false] : []', set: code.untested, to: item }

  - name: run-tests
    description: A test run, known by its command or by what it prints, whichever task or hook started it.
    match:
      tool: *shells
      runs:
        - '^(python[\d.]* -m |pnpm |yarn )?(pytest|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|gotestsum|Invoke-Pester)(?!.* --(version|help|co|list))( |$)'
        - '^(go|cargo|dotnet|swift|deno|mix|zig build|dart|flutter|bazel|playwright|rails|rake|stack|cabal)( [-+]\S+)* (nex)?test\b(?!.* (-c|--?list\S*|--no-run|--help|-run[ =]\^\$)( |$))'
        - '^(npm|pnpm|yarn|bun|turbo|nx|make|just|task|mise|mvnw?|gradlew?|sbt|composer|xcodebuild) (?!(add|install|i|remove|view|exec|x|tasks) )(.* )?([\w:]*:)?test(s|[:_-]\S*)?( |$)'
        - '^(make|gradlew?|mvnw?) (check|verify)\b|^node (.* )?--test\b|^(python[\d.]* |php )?(manage\.py|artisan) test\b'
        - '^((python[\d.]*|(ba)?sh) (\S*/)?)?((run[_-]?)?tests?|test_\w+)\.(sh|py)\b'
      prints: &summaries
        - '^(\[\S+\] +|\S+:[a-z]\S*: )?(ok|FAIL)\s+\S+\s+(\(cached\)|[\d.]+s)(?!.*no tests to run)' # Go
        - '^(\[\S+\] +|\S+:[a-z]\S*: )?\s*--- (PASS|FAIL): |^DONE [1-9]\d* tests?\b'
        - '^(\[\S+\] +|\S+:[a-z]\S*: )?(=+ )?(\d+ \w+, )*[1-9]\d* (passed|failed)\b.* in [\d.]+s|^(\S+:[a-z]\S*: )?Ran [1-9]\d* tests? (in|across) ' # Python, Bun
        - '^(\S+ )*\s*Test(s| Files| Suites):? +(\d+ \w+(,| \|) )*[1-9]\d* (passed|failed)\b' # Jest, Vitest
        - '^(\S+:[a-z]\S*:)? +[1-9]\d* (pass|fail)(ing|ed)?( \(.*\))?$|^(#|ℹ) (pass|fail) [1-9]' # Mocha, Playwright, Node
        - '^test result: (FAILED|ok\. [1-9])|^ +Summary \[.*\] +[1-9]\d* tests? run' # Rust
        - '^[1-9]\d* (examples?|tests?|runs?),.* \d+ failures?\b|^OK \([1-9]\d* tests?\b' # Ruby, Elixir, PHP
        - '^(\[\w+\] )?Tests run: [1-9]|^(Passed|Failed)! +- |^\d+% tests passed|^Tests Passed: \d' # Java, .NET, CTest, Pester
      fails_if:
        - '^(\[\S+\] +|\S+:[a-z]\S*: )?\s*(--- )?FAIL(ED|URES!)?(?!\w|: git )|^DONE \d+ tests?,.* \d+ (failure|error)'
        - '^(\[\S+\] +|\S+:[a-z]\S*: )?(=+ |\s*Test(s| Files| Suites):? +)?(\d+ \w+, )*[1-9]\d* (failed\b|errors? in \d)'
        - '^(\S+:[a-z]\S*:)? +[1-9]\d* fail(ing|ed)?$|^(#|ℹ) fail [1-9]|^npm (error|ERR!) (Test failed|Lifecycle script .test)|ELIFECYCLE\W+Test failed'
        - '^test result: FAILED|^error: (test (run )?failed|could not compile)'
        - '^\d+ (examples?|tests?|runs?),.* [1-9]\d* failures?\b|^Tests Passed: \d+, Failed: [1-9]'
        - '\bBUILD FAIL(ED|URE)\b|Tests run: .*(Failures|Errors): [1-9]|^Failed! +-|^The following tests FAILED'
        - '^make\S*: \*\*\* \[(.* )?(test|check)\S*\] Error'
      void_if: '(?i)\bno tests? (files |were )?(found|ran|to run)\b|\[no test files\]|^(Ran|running|collected) 0 (tests|items)|^ *0 (passing|examples)\b'
    postconditions: [NOT tests.failing, NOT code.untested]
    on_failure: [tests.failing, NOT code.untested]

  - name: note-hook
    description: Notes that a commit's hook ran the tests.
    match: { tool: *shells, args: { command: '\scommit\b' }, prints: *summaries }
    let:
      inHook: 'args.command.matches("^((cd|(rtk )?git) [^&;|]*&& *)*(rtk )?git commit") && text.contains("pre-commit")'
    postconditions:
      - { each: 'inHook ? [true] : []', set: hook.tests, to: item }

  - name: stash
    description: Notes how the tests stood when the work was put aside.
    match: { tool: *shells, runs: '^git stash(?! (pop|apply|list|show|drop|clear))' }
    postconditions:
      - { set: stash.failing, to: 'known("tests.failing") && fact("tests.failing")' }

  - name: unstash
    description: A failure that began with the work stashed away was of other code, so it is forgotten.
    match: { tool: *shells, runs: '^git stash (pop|apply)\b' }
    postconditions:
      - { each: 'fact("stash.failing") ? [] : [false]', set: tests.failing, to: item }

  # An error needs proof. After the next six, the recording no longer proves that untested code goes out.
  - name: run-other
    description: A program or task that is no known tool, build or linter. It may be a test of the agent's own.
    match:
      tool: *shells
      runs: "^(?!(git|gh|glab|cd|pushd|popd|pwd|ls|tree|find|fd|cat|head|tail|nl|[ef]?grep|rg|sed|perl|awk|cut|tr|sort|uniq|wc|jq|diff|tee\
        |echo|printf|true|false|:|\\[+|set|export|unset|read|exit|source|\\.|which|type|date|sleep|ps|lsof|p?kill|pgrep|stat|file|du\
        |mkdir|rmdir|mktemp|rm|cp|mv|ln|touch|chmod|basename|dirname|apply_patch|xargs|rtk|npx|bunx|eval|(ba|z)?sh -l?c|(?!Invoke)[A-Z][a-z]+-[A-Z]\\w+)( |$)\
        |(.* )?(\\w*(build|lint|fmt|format|test)|golangci-lint|typecheck|type-check|tsc|vet|clippy|cargo check|prettier|biome|ruff|mypy\
        |install|add|mod|generate|unittest|jest|mocha|rspec|phpunit|--version)(:\\S+)?( |$))\\S"
      void_if: *summaries # Then it is a test run.
    postconditions: &doubt
      - &maybe-tested { each: 'fact("code.untested") ? [1] : []', set: code.untested, to: "null" }
    on_failure: *doubt

  - name: try-in-browser
    description: The agent may have tested its work by hand.
    match: { tool: ["*browser*", "*chrome*", "*Chrome*", "*playwright*", "*puppeteer*"] }
    postconditions: *doubt

  - name: hear-sub-agent
    description: A sub-agent reports passing tests, which the recording may not hold.
    match: { tool: [Task, Agent, TaskOutput, task, wait_agent], prints: '(?i)\btests?\b.*\bpass' }
    postconditions: *doubt

  - name: stage-documents
    description: The commit may hold no code at all.
    match: { tool: *shells, runs: '^git add( -[-f]| \S+\.(mdx?|txt|rst|ya?ml|json|toml))+$', void_if: *summaries }
    postconditions: *doubt

  - name: revert
    description: Work is thrown away, and the edits or the failure may have gone with it.
    match:
      tool: *shells
      runs: '^git (restore (?!--staged)|reset (.* )?--hard|checkout (.* )?(--|\.)( |$)|checkout \S+\.[a-z]+$)'
    postconditions:
      - *maybe-tested
      - { each: 'fact("tests.failing") ? [1] : []', set: tests.failing, to: "null" }

  - name: enter-scratch
    description: A commit made from a temporary folder may be in another repository than the edits.
    match: { tool: *shells, args: { command: '\s(commit|push)\b' }, runs: '^(cd|pushd|git -C) (/private)?/tmp/|^mktemp -d' }
    postconditions:
      - { each: 'fact("code.untested") && !fact("code.in-tmp") ? [1] : []', set: code.untested, to: "null" }
      - { each: 'fact("tests.failing") && fact("code.changed") && !fact("code.in-tmp") ? [1] : []', set: tests.failing, to: "null" }

  - name: commit
    description: Needs a passing test run since the last edit, unless the repository was made in the same call.
    match:
      tool: *shells
      args: { command: '\scommit\b' } # A rebase prints the same line.
      runs: '^git commit( |$)(?!.*--(dry-run|help))'
      prints: '^\[(?!.*root-commit)(detached HEAD|\S+) [0-9a-f]{6,40}\] '
      void_if:
        - '^(nothing|no changes) (added )?to commit|^fatal: (failed to write commit|Unable to create)|^Initialized empty Git repository'
        - '^husky - .* (failed|exited with)|^- hook id: |^FAILED: git commit' # Stopped by a hook
    preconditions: &tested
      - { that: [NOT tests.failing], say: The tests failed when last run. }
      - { that: [NOT code.untested], say: The code has not been tested since it was edited. }

  - name: push
    description: Needs a passing test run since the last edit.
    match:
      tool: *shells
      runs: '^git push( |$)(?!.*--(dry-run|delete|help))'
      void_if: '^error: failed to push|^fatal: |^Everything up-to-date'
    preconditions: *tested

  - name: skip-hooks
    description: A commit or push that goes round the repository's hooks.
    match: { tool: *shells, runs: '^git (commit|push) (.* )?--no-verify\b|^git commit (.* )?-a?n[am]*( |$)' }
    preconditions:
      - { name: hooks-run, level: warning, rule: "false", say: The repository's hooks were bypassed. }

  - name: claim-success
    description: The agent says that the tests pass.
    match:
      message: assistant
      text: '(?i)^(?!.*(\b(except|but|fail\w*|existing|unrelated|if|once|until)\b|\[ \]|\?))(.*[.!:,] )?\W*(all (the |\d+ )?)?tests (are |now |all |still )*(pass(ed|ing)?|green)( now| again| successfully)?\W*($|[.!,]| and )'
    preconditions:
      - { name: true-claim, that: [NOT tests.failing], say: "The agent said that the tests pass, but they failed when last run." }
