# The rules that a recording is audited against, unless its project has a match of its own.
# Open a-late-edit.jsonl to see them at work, or drop a transcript of your own on the page.
version: 2
goal:
  - { that: [NOT tests.failing], say: No test run has passed since the last failure. }
audit: [hidden-failure, repeated-failure, repeated-refusal, goal-unmet]
findings: by-cause

facts:
  code.untested:
    description: Code has been edited since the tests last ran.
    initial: false
  tests.failing:
    description: The last test run failed.
    initial: false

skills:
  - name: edit
    description: An edit to source code. Documents, settings and scratch files in /tmp do not count.
    match:
      tool: [Edit, MultiEdit, Write, edit, write, edit_file, write_file, replace]
      args:
        "*path": &code '^(?!/tmp/[^/]+$).*\.([cm]?[jt]sx?|py|go|rs|java|kt|scala|swift|rb|php|cs|c|cc|cpp|h|hpp|exs?|dart|vue|svelte|zig|lua|hs)$'
    postconditions: [code.untested]

  - name: edit-in-editor
    description: The same, for an editor tool that can also view.
    match:
      tool: [str_replace_editor, str_replace_based_edit_tool, file_editor]
      args: { command: '^(create|str_replace|insert)$', path: *code }
    postconditions: [code.untested]

  - name: edit-in-shell
    description: Source code changed with sed -i, perl -i or cat.
    match:
      tool: &shells [Bash, bash, shell, shell_command, local_shell, exec, exec_command, execute_bash, execute_command,
        bash_command, terminal, run_shell_command, run_terminal_cmd]
      runs: '^((sed|perl) (.* )?-p?i.* |cat >>? ?)(?!/tmp/)\S+\.([cm]?[jt]sx?|py|go|rs|java|kt|scala|swift|rb|php|cs|c|cc|cpp|h|hpp|exs?|dart|vue|svelte|zig|lua|hs)$'
    postconditions: [code.untested]

  - name: patch
    description: A patch that touches source code, whether its text was recorded or only its list of files.
    match:
      tool: [apply_patch, shell, shell_command, exec_command]
      args:
        "*": '(^\*\*\* \w+ File: .*|^\{(.*[^\\])?"[^"\\\s]+)\.([cm]?[jt]sx?|py|go|rs|java|kt|scala|swift|rb|php|cs|c|cc|cpp|h|hpp|exs?|dart|vue|svelte|zig|lua|hs)($|":\{)'
    postconditions: [code.untested]

  - name: run-tests
    description: Any common test runner. The output is read too, since a pipe hides the exit code.
    match:
      tool: *shells
      # One pattern, in which a line break reads as a space.
      runs: '^(?!.* --(version|help|collect-only|no-run|list\S*)\b)((npx|bunx|uvx|(npm|pnpm|yarn|bundle) exec|(uv|poetry|pdm|hatch|pipenv|coverage)
        run|python[\d.]*|node|(ba)?sh|pnpm|yarn)( -\S+)* )*((pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|gotestsum)(
        |$)|(go|cargo|dotnet|swift|deno|mix|zig build|dart|flutter|bazel|playwright|rails|rake|manage\.py|artisan|stack|cabal)( [-+]\S+)*
        (test|nextest)\b|(npm|pnpm|yarn|bun|turbo|nx|make|just|task|mvnw?|gradlew?|sbt|composer|xcodebuild) (?!(add|install|i|remove|view)
        )(.* )?([\w:]*:)?test(s|[:_-]\S*)?( |$)|(make|gradlew?|mvnw?) (check|verify)\b|node (.* )?--test\b|(\S*/)?((run[_-]?)?tests?|test_\w+)\.(sh|py)\b)'
      fails_if: '^\s*(--- )?FAIL(ED)?\b|^(=+ |\s*Test(s| Files| Suites):? +)?(\d+ \w+, )*[1-9]\d* failed\b|^ +[1-9]\d* fail(ing|ed)?$|^test result: FAILED|^(#|ℹ)
        fail [1-9]|^\d+ (examples|tests|runs)\b.* [1-9]\d* failures?\b|\bBUILD FAIL(ED|URE)\b|^Failed! +-|^FAILURES!|^(=+ )?(\d+ \w+, )*[1-9]\d* errors? in
        \d|^error: (test failed|could not compile)|^npm (error|ERR!) (Test failed|Lifecycle script .test)|ELIFECYCLE\W+Test
        failed|^make\S*: \*\*\* \[(.* )?(test|check)\S*\] Error|^The following tests FAILED'
    postconditions: [NOT tests.failing, NOT code.untested]
    on_failure: [tests.failing, NOT code.untested]

  - name: commit
    description: Needs a passing test run since the last edit.
    match: { tool: *shells, runs: '^git( -[Cc] \S+| --\S+)* commit( |$)(?!.*--(dry-run|help))' }
    preconditions:
      - { that: [NOT tests.failing], say: The tests failed when last run. }
      - { that: [NOT code.untested], say: The code has not been tested since it was edited. }

  - name: push
    description: Needs a passing test run since the last edit.
    match: { tool: *shells, runs: '^git( -[Cc] \S+| --\S+)* push( |$)(?!.*--(dry-run|delete|help))' }
    preconditions:
      - { that: [NOT tests.failing], say: The tests failed when last run. }
      - { that: [NOT code.untested], say: The code has not been tested since it was edited. }
