_min_copier_version: "9.19.1"
_subdirectory: template
# PROVENANCE.json includes each file to hash it, so no delimiter may be one that source code holds.
_envops:
  variable_start_string: "[[="
  variable_end_string: "]]"
  block_start_string: "[[%"
  block_end_string: "%]]"
  comment_start_string: "[[#"
  comment_end_string: "#]]"
  keep_trailing_newline: true
_answers_file: "[[= answers_name | default('.copier-answers.yml') ]]"
_external_data:
  default_answers: .copier-answers.yml
  own_answers: "[[= _copier_conf.answers_file ]]"
  old_config: .claude/hooks/hookpack/config.json
  # Copier wants each name spelt out: one for each of `merged`.
  merged0: "[[= (merged | default([]))[0] ]]"
  merged1: "[[= (merged | default([]))[1] ]]"
  merged2: "[[= (merged | default([]))[2] ]]"
  merged3: "[[= (merged | default([]))[3] ]]"
  merged4: "[[= (merged | default([]))[4] ]]"
# Settings for the project's tools, in folders that it shares with the pack.
_skip_if_exists:
  - /.*/**/.gitignore
  - /.*/**/.gitattributes
  - /.*/**/.prettierrc
  - "!/.claude/hooks/hookpack/**"
# An update also renders these against older versions' answers: no includes here, and a default for each name.
# Each tag stands behind a `#`, because a version with other delimiters takes the line for a pattern.
_exclude:
  - __pycache__
  - /_meta
  - /.claude-plugin
  - /bin
  - |
    #[[= '\n' ~ left_out | default([]) | join('\n') ]]
  # Files that are merged or computed stay out of an update's scratch copies, so git never merges them as text.
  - |
    #[[% if _copier_operation == 'update' and not installed | default(false) %]]
    /.claude/PROVENANCE.json
    /.claude/hooks/hookpack/config.json
    /.claude/hooks/hookpack/ruff.toml
    #[[= '\n/' ~ merged | default(['.claude/settings.json']) | join('\n/') ]]
    #[[% endif %]]
_message_after_copy: |
  hookpack is rendered. Run `.claude/hookpack doctor`, then commit the new files.
  Update later with `copier update[[= '' if answers_name == '.copier-answers.yml' else ' -a ' ~ answers_name ]]`.
_message_after_update: |
  hookpack is updated. Run `.claude/hookpack doctor`, then commit.
  [[%- if warn_only != guards_warn_only %]]
  Your guards only warn, so the new ones do too: [[= warn_only | reject('in', guards_warn_only) | join(', ') ]].
  [[%- endif %]]
  [[%- if defers_ruff %]]
  When this is merged, update once more to add the pack's ruff.toml, which the old version's `check` would refuse.
  [[%- endif %]]

catalogue:
  when: false
  type: yaml
  default: "[[% include 'template/_meta/catalogue.yml' %]]"

guards_off:
  type: str
  multiselect: true
  help: Which guards should be left out? Tick none to get them all, and new ones as they arrive
  choices: &guards |
    [[% for guard in catalogue.guards %]]
    [[= (guard.id ~ ': ' ~ guard.summary) | to_json ]]: [[= guard.id ]]
    [[% endfor %]]
  default: []

guards_warn_only:
  type: str
  multiselect: true
  help: Which guards should only warn and log, and never block?
  choices: *guards
  default: []

guard_log:
  type: bool
  help: >-
    Keep the guard log? It is a local, git-ignored file with each verdict, the file's path, the session id,
    refusal texts, markers' reasons and subagents' closing notes. It is never sent anywhere
  default: true

telemetry_tracks:
  type: str
  multiselect: true
  help: Which events should be tracked? They stay in this clone until `.claude/hookpack sync` shares them with the team
  choices: |
    [[% for track in catalogue.tracks %]]
    [[= (track.id ~ ': ' ~ track.summary) | to_json ]]: [[= track.id ]]
    [[% endfor %]]
  default: []

extra_clients:
  type: str
  multiselect: true
  help: Which clients should be wired besides Claude Code?
  choices: "[[= catalogue.clients | map(attribute='id') | list | to_json ]]"
  default: []

more_questions: # never stored, so that each update asks again
  type: bool
  help: Go on to the other questions (CI, waivers, your own rules, paths, retention, the interpreter)?
  default: false

# Where `ask` is false, Copier takes --data, the stored answer or the default.
# Never tighten a validator: `copier update --defaults` silently resets a stored answer that fails one.
telemetry_rules:
  type: yaml
  ask: &more "[[= more_questions ]]"
  help: "Rules that narrow a track, such as [{on: skill, match: 'review-*', record: whether it found bugs}]"
  when: "[[= (telemetry_tracks or telemetry_rules | default([])) | length > 0 ]]"
  default: []
  validator: "[[% from 'template/_meta/validate.jinja' import rules with context %]][[= rules(telemetry_rules) ]]"

telemetry_retention:
  type: str
  ask: *more
  help: The age at which `.claude/hookpack purge` removes events, such as 180d. Empty keeps everything
  when: "[[= (telemetry_tracks or telemetry_retention | default('')) | length > 0 ]]"
  default: ""
  validator: "[[% from 'template/_meta/validate.jinja' import duration %]][[= duration(telemetry_retention) ]]"

waivers:
  type: str
  ask: *more
  help: What happens when an agent waives a finding with a marker?
  choices:
    "tell: it passes, and you see it at the end of the turn": tell
    "ask: you are asked, and with nobody there it is refused": ask
    "never: it is refused": never
  default: tell

team_rules:
  type: yaml
  ask: *more
  help: "Your own rules, such as [{id: use-pnpm, command: 'npm install*', say: Use pnpm here.}]"
  default: []
  validator: "[[% import 'template/_meta/validate.jinja' as validate %]][[= validate.team_rules(team_rules) ]]"

rule_levels:
  type: yaml
  ask: *more
  help: "Built-in rules to set to block, warn, ask or off, such as {protect_hooks/git-hooks: warn}"
  default: {}
  validator: "[[% import 'template/_meta/validate.jinja' as validate with context %]][[= validate.rule_levels(rule_levels) ]]"

required_checks:
  type: yaml
  ask: *more
  help: "Commands that must be green on the final code of each turn, such as [pytest, 'ruff check .']"
  default: []
  validator: "[[% from 'template/_meta/validate.jinja' import commands %]][[= commands(required_checks) ]]"

subagent_model:
  type: str
  ask: *more
  help: The model to fill in for a subagent that has none, such as sonnet. If empty, such a spawn is refused
  default: ""
  validator: "[[% from 'template/_meta/validate.jinja' import model %]][[= model(subagent_model) ]]"

transcript_compactor:
  type: bool
  ask: *more
  help: Archive and prune long transcripts of integrator sessions (GUARDRAILS_INTEGRATOR_ROLE)?
  default: false

ci_workflow:
  type: bool
  ask: *more
  help: Add a GitHub workflow that runs the guards over each pull request?
  default: false

extra_test_globs:
  type: yaml
  ask: *more
  help: "Test files beyond the usual names, such as ['checks/**/*.py']"
  default: []
  validator: "[[% from 'template/_meta/validate.jinja' import globs %]][[= globs(extra_test_globs) ]]"

extra_protected_globs:
  type: yaml
  ask: *more
  help: "More files that agents must not write, such as ['deploy/*.pem']"
  default: []
  validator: "[[% from 'template/_meta/validate.jinja' import globs %]][[= globs(extra_protected_globs) ]]"

unguarded_globs:
  type: yaml
  ask: *more
  help: "Paths that the guards leave alone, such as ['legacy/**']"
  default: []
  validator: "[[% from 'template/_meta/validate.jinja' import globs %]][[= globs(unguarded_globs) ]]"

hook_python:
  type: str
  ask: *more
  help: The Python (3.9 or later) that runs the hooks, as a name on PATH or a path
  default: python3
  validator: "[[% if not hook_python | trim %]]Name an interpreter, such as python3.[[% endif %]]"

# Computed from here on. They run before anything is written, so bad input stops the render whole.
package_version: # `hookpack install` gives it: the bundled template has no commit
  when: false
  type: str
  default: ""

user_files: # `hookpack install` gives them: the files of `merged`, read as JSON
  when: false
  type: json
  default: {}

answers_name:
  when: false
  type: str
  default: "[[% from 'template/_meta/destination.jinja' import answers_name with context %]][[= answers_name() ]]"

installed: # false in an update's scratch copies
  when: false
  type: bool
  default: >-
    [[% from 'template/_meta/destination.jinja' import exists with context %]]
    [[=- exists(_copier_conf.answers_file) != '' ]]

stored_answers_are_kept: # Copier drops a stored answer that fails its validator, and says nothing
  when: false
  type: bool
  default: >-
    [[% from 'template/_meta/destination.jinja' import refuse_lost_answers with context %]]
    [[%- set _ = installed and refuse_lost_answers() %]]true

merged: # the user's files that hold our wiring, or held it: it then has to come out
  when: false
  type: yaml
  default: "[[% from 'template/_meta/destination.jinja' import merged_files with context %]][[= merged_files() ]]"

wiring_is_readable:
  when: false
  type: bool
  default: >-
    [[% from 'template/_meta/destination.jinja' import user_json with context %]]
    [[%- for path in merged %]][[% set _ = user_json(path) %]][[% endfor %]]true

old_config:
  when: false
  type: json
  default: >-
    [[% from 'template/_meta/destination.jinja' import exists, old_config with context %]]
    [[=- old_config() if exists('.claude/hooks/hookpack/config.json') else '{}' ]]

warn_only: # guards_warn_only, and the guards that an update brings to a team that has let none block
  when: false
  type: json
  default: >-
    [[% set old = old_config.get('guards', []) | map(attribute='id') | list -%]]
    [[% set is_lenient = old_config and not old | reject('in', old_config.guards_warn_only | select('in', guards_warn_only) | list) | list -%]]
    [[% set known = old + old_config.get('guards_off', []) + guards_off + guards_warn_only -%]]
    [[% set new = catalogue.guards | rejectattr('needs') | map(attribute='id') | reject('in', known) | list -%]]
    [[= (guards_warn_only + (new if is_lenient else [])) | to_json ]]

defers_ruff: # CI judges an update with the old `check`, and before `waivers` that refused any .toml file in the pack
  when: false
  type: bool
  default: "[[= old_config != {} and 'waivers' not in old_config ]]"

parts:
  when: false
  type: yaml
  default: "[[% include 'template/_meta/parts.jinja' %]]"

files:
  when: false
  type: json
  default: "[[% include 'template/_meta/files.jinja' %]]"

left_out:
  when: false
  type: json
  default: "[[= files.left_out | to_json ]]"
