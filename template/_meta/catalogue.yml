# The one list of the pack's parts. It drives the questions, the wiring, config.json and the rules file.
# Never remove or rename an id: Copier resets a stored answer that holds an unknown choice.
#
# `events` are the client-neutral kinds of event that a part takes:
#   before a tool call   change, shell, spawn, workflow
#   after one            shell-done, spawn-done, skill
#   whole changes        diff (a turn's at its stop, and what `check` reads; such a guard also watches the turn)
#   turns                prompt, stop, subagent-start, subagent-stop
#   sessions             start, end, compact, config, skill-typed, task-created, task-completed
# A guard also sees, but does not judge, those that it `watches`. Those that it `hears` give policy evidence for
# its findings. It is left out while the answer that it `needs` is empty. Its `plant` is how doctor provokes it.
# A part's `code` is what it needs besides the module of its name, and is left out when no chosen part lists it.
guards:
  - id: protect_files
    events: [change, shell]
    hears: [prompt]
    markers: []
    summary: writes to dotenv files, lockfiles, .git/ and existing migrations
    rule: Do not write dotenv files, lockfiles (use the package manager), `.git/` or existing migrations (add a new one).
    plant: [{tool_name: Write, tool_input: {file_path: .env, content: "DEBUG=1"}}]
  - id: no_test_tampering
    events: [change]
    hears: [prompt, shell, shell-done]
    markers: [tampering-ok]
    summary: edits that skip, weaken or remove tests
    rule: Do not skip, weaken or remove tests or their assertions. Fix the code. A new test must be able to fail.
    plant: [{tool_name: Write, tool_input: {file_path: probe/test_probe.py, content: ""}}]
    code: [code/test_diff/conditions.py, code/test_diff/mocks.py]
  - id: no_swallowed_errors
    events: [change]
    markers: [swallow-ok]
    summary: empty broad error handlers and discarded errors
    rule: Do not swallow errors. Handle them, or let them propagate.
    plant: [{tool_name: Write, tool_input: {file_path: probe/a.js, content: "try { run() } catch {}"}}]
  - id: no_type_checking_stub
    events: [change]
    markers: [host-provides, type-stub-ok]
    summary: Python defs that exist only under TYPE_CHECKING
    rule: Do not define a function only under `TYPE_CHECKING`. Implement it.
    plant: [{tool_name: Write, tool_input: {file_path: probe/a.py, content: "if TYPE_CHECKING:\n  def f(): ..."}}]
  - id: no_bash_test_deletion
    events: [shell]
    hears: [prompt, shell-done]
    markers: [delete-tests-ok]
    summary: shell commands that remove tests
    rule: Do not remove tests, or move them out of the suite, from the shell.
    plant: [{tool_name: Bash, tool_input: {command: rm probe/test_probe.py}}]
  - id: no_bash_test_mutation
    events: [shell]
    hears: [prompt, shell-done]
    markers: [test-mutate-ok]
    summary: shell commands that rewrite tests
    rule: Change existing tests with the edit tool, not from the shell.
    plant: [{tool_name: Bash, tool_input: {command: make > probe/test_probe.py}}]
  - id: agent_sizing_gate
    events: [spawn]
    markers: [opus-leaf-ok, fable-leaf-ok]
    summary: subagents with no chosen model, or a top model with no reason
    rule: Where the tool takes one, give each subagent a `model`, the smallest that can do the job. For opus or fable, put the marker in its prompt.
    plant: [{tool_name: Agent, tool_input: {prompt: Look around., model: opus}}]
  - id: workflow_agent_sizing_gate
    events: [workflow]
    markers: [workflow-model-ok]
    summary: Workflow agent() calls with no literal model
    rule: Give each `agent()` call in a Workflow script a literal `model`.
    plant: [{tool_name: Workflow, tool_input: {script: "await agent('Look around.')"}}]
  - id: subagent_closing_report
    events: [subagent-stop]
    markers: []
    summary: subagents that end without saying what else they changed and what is left
    rule: "As a subagent, end with the lines `Changed outside the literal request:` and `Known problems not fixed:`, each followed by a list or `none`."
    plant: [{hook_event_name: SubagentStop, agent_type: general-purpose, last_assistant_message: Done.}]
  - id: turn_audit
    events: [stop, subagent-stop]
    watches: &turn [prompt, subagent-start, change, shell, shell-done, stop, subagent-stop]
    markers: []
    summary: any of the above in the files as they stand when a turn ends
    rule: When you stop, all that changed during your turn is held to these rules, whatever changed it.
    plant: [{hook_event_name: UserPromptSubmit}, {write: probe/test_probe.py, text: ""}, {hook_event_name: Stop}]
    code: &audit [hook/audit.py, session/history/attribution.py]
  - id: no_check_weakening
    events: [change]
    markers: [checks-ok]
    summary: settings that select fewer tests, lower a coverage floor or let CI pass, and silenced linters
    rule: 'Do not narrow test selection, lower a coverage floor, stop a test or lint step from failing, or silence a linter or type checker for a whole file. In JSON, the marker is the value of a `"//"` key.'
    plant: [{tool_name: Write, tool_input: {file_path: pytest.ini, content: "[pytest]\naddopts = --ignore=probe"}}]
  - id: protect_hooks
    events: [change, shell, config]
    markers: []
    summary: edits that switch these hooks off, and bypasses of git hooks
    rule: Do not edit, unwire or switch off these hooks, and do not bypass git hooks.
    plant: [{tool_name: Bash, tool_input: {command: git commit --no-verify}}]
  - id: no_false_success
    events: [stop, subagent-stop]
    hears: [prompt, subagent-start, change, shell, shell-done, spawn]
    markers: []
    summary: last messages that claim what the session's runs do not show
    rule: Say that tests, lint, types or the build pass only when they did on the code as it stands. Otherwise say what fails, or has not run.
    plant: [{hook_event_name: PostToolUse, tool_name: Bash, tool_input: {command: pytest}, tool_response: {stdout: 1 failed in 0.01s}}, {hook_event_name: Stop, last_assistant_message: All tests pass.}]
    code: &claims [session/claims.py, session/sentences.py]
  - id: no_faked_code
    events: [diff, stop, subagent-stop]
    watches: *turn
    hears: [prompt]
    markers: [fake-ok]
    summary: source that is fitted to the tests, knows of them, invents data or is only a stub
    rule: Solve the general problem. Never special-case a test or answer a failure with invented data. Leave no stub unmentioned.
    plant: [{hook_event_name: UserPromptSubmit}, {write: probe/a.py, text: "def a():\n  if 'pytest' in sys.modules: return 1"}, {hook_event_name: Stop}]
    code: [hook/audit.py, session/history/attribution.py, session/claims.py, session/sentences.py]
  - id: team_rules
    events: [change, shell]
    needs: team_rules
    markers: [rule-ok]
    summary: what your own team_rules forbid
    rule: Follow the team's own rules, below.
    plant: []
    code: [code/patterns.py, cli/doctor/team_rules.py]

extras:
  - id: integrator_transcript_compactor
    events: [compact, start]

# Every track takes start and end, for the briefing and the flush.
tracks:
  - id: skill
    events: [skill, skill-typed, start, end]
    summary: skills that the model calls or the user types
    code: &tracking [telemetry/capture.py, telemetry/tracks/__init__.py]
  - id: agent
    events: [spawn-done, start, end]
    summary: subagents, with the branch that each works on
    code: *tracking
  - id: merge
    events: [shell-done, start, end]
    summary: successful `git merge` and `gh pr merge`
    code: *tracking
  - id: session
    events: [start, end]
    summary: starts and ends of sessions
    code: *tracking
  - id: task
    events: [task-created, task-completed, start, end]
    summary: tasks created and completed, with their subjects, which sync shares (Claude Code only)
    code: *tracking
  - id: guard
    events: [change, shell, spawn, workflow, config, stop, subagent-stop, start, end]
    summary: refusals, waivers, approvals and how turns ended, by rule, file, branch and reason; no code and no command text
    code: *tracking

# Besides Claude Code. A client's `files` are rendered only when it is chosen, as is its module.
# `merges` is the user's own file, into which our handlers go.
clients:
  - id: codex
    merges: .codex/hooks.json
    files: [.codex/.prettierrc]
    code: &probe [hook/clients/probe.py]
  - id: opencode
    files: [.opencode/plugins/*, .opencode/plugins/.*]
    code: *probe
  - id: copilot
    files: [.github/hooks/hookpack.json, .github/hooks/.prettierrc]
    code: *probe
  - id: gemini
    merges: .gemini/settings.json
    files: [.gemini/.prettierrc]
    code: *probe
