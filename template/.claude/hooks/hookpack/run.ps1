# run.sh for PowerShell. The wiring evaluates this text with the root in $_, and the client and the event in $a.
$client, $name = $a[0, 1]
$root = (Get-Item -Force -LiteralPath $_).FullName
$entry = '.claude/hooks/_dispatch.py'
$repair = "git checkout HEAD -- $entry .claude/hooks/hookpack"
$broken = "Python (hook_python) or $entry is missing or broken"
function Complete-Hook($reply) { [Console]::Out.WriteLine(($reply | ConvertTo-Json -Compress)); exit 0 }

if ([string]$env:SKIP_HOOK_DISPATCH -cnotin '', '0', 'false', 'False') { exit 0 }
$copilotIsWired = Test-Path -LiteralPath "$root/.github/hooks/hookpack.json"
if ($client -eq 'claude' -and $copilotIsWired -and $env:COPILOT_PROJECT_DIR -and -not $env:CLAUDE_CODE_SESSION_ID) { exit 0 }
$env:CLAUDE_PROJECT_DIR = $null
if ($name -eq 'PostEdit') { $name = 'PostToolUse' }

try {
    $python = Get-Content -LiteralPath "$root/.claude/hooks/hookpack/hook_python.txt" -Encoding UTF8 -ErrorAction Stop
    if ($python.StartsWith('~/')) { $python = $HOME + $python.Substring(1) }
    elseif ($python.Contains('/')) { $python = [IO.Path]::Combine($root, $python) }
    & $python -ISXutf8 "$root/$entry" $client $name | ForEach-Object { [Console]::Out.WriteLine($_) }
    if ($LASTEXITCODE -eq 0) { exit 0 }
} catch { [Console]::Error.WriteLine($_.Exception.Message) }

$notice = "hookpack: $broken. Run .claude/hookpack doctor."
if ($name -ne 'PreToolUse' -and $client -eq 'copilot') { Complete-Hook @{type = 'progress'; message = $notice} }
if ($name -ne 'PreToolUse') { Complete-Hook @{systemMessage = $notice} }
if ([Console]::In.ReadToEnd().Replace(': ', ':').Contains("`"command`":`"$repair`"")) { exit 0 }
$why = "BLOCKED: $broken. At the root, run ``$repair``, or ask the user to run .claude/hookpack doctor."
if ($client -eq 'copilot') { Complete-Hook @{permissionDecision = 'deny'; permissionDecisionReason = $why} }
[Console]::Error.WriteLine($why)
exit 2
