/* eslint-disable */
/* eslint no-ternary: "error" */
// Hands OpenCode's events to hookpack's Python engine and acts on its answers. It holds no rule.
// OpenCode 1.x calls `server`, and 2.x calls `setup`.
//
// The repository's own linter and formatter must leave this file alone. ESLint reports a directive that silences
// nothing, so one rule is turned on for it to silence. Prettier skips only single statements, and still sets their
// semicolons. So the file is two statements that take none: a declaration, and a block that replaces what it exports.

// prettier-ignore
export default function plugin() {}

// prettier-ignore
{
  const { spawn } = process.getBuiltinModule("node:child_process")
  const { existsSync, readFileSync } = process.getBuiltinModule("node:fs")
  const { homedir } = process.getBuiltinModule("node:os")
  const { join, resolve } = process.getBuiltinModule("node:path")
  const { fileURLToPath } = process.getBuiltinModule("node:url")

  const ROOT = fileURLToPath(new URL("../..", import.meta.url))
  const SHELLS = ["bash", "shell"]
  const JUDGED = [...SHELLS, "write", "edit", "patch", "task", "subagent"]
  const MCP_WRITERS = /_.*(write|edit|create|replace|insert|delete|move|patch|append|shell|terminal_command|start_process)/
  const TRACKED = ["task", "subagent", "skill"]
  // Above the engine's own deadlines, so that it can say why. OpenCode sets none.
  const CALL_MS = 20000
  const EVENT_MS = 60000
  const TOAST_MS = 30000
  const REPAIR = "git checkout HEAD -- .claude/hooks/_dispatch.py .claude/hooks/hookpack"
  const ADVICE = `At the root, run \`${REPAIR}\`, or ask the user to run .claude/hookpack doctor. SKIP_HOOK_DISPATCH=1 turns the hooks off.`
  const ABSENT = "hookpack is not in this work tree, so nothing is guarded."

  const installed = () => ["hooks/_dispatch.py", "PROVENANCE.json"].some((name) => existsSync(join(ROOT, ".claude", name)))

  // A broken configuration is the engine's to report, so it is still called.
  function configuration() {
    try {
      return JSON.parse(readFileSync(join(ROOT, ".claude/hooks/hookpack/config.json"), "utf8"))
    } catch (error) {
      return { error }
    }
  }

  function interpreter() {
    const name = configuration().hook_python ?? "python3"
    return name.startsWith("~/") ? join(homedir(), name.slice(2)) : name.includes("/") ? resolve(ROOT, name) : name
  }

  function runEngine(event, payload) {
    return new Promise((succeed, fail) => {
      const python = interpreter()
      const child = spawn(python, ["-ISXutf8", join(ROOT, ".claude/hooks/_dispatch.py"), "opencode", event], { cwd: ROOT })
      const output = { stdout: "", stderr: "" }
      const limit = event === "PreToolUse" ? CALL_MS : EVENT_MS
      const timer = setTimeout(() => {
        child.kill("SIGKILL")
        child.stdout.destroy()
        child.stderr.destroy()
        fail(new Error(`${python} gave no answer in ${limit / 1000} seconds`))
      }, limit)
      for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text))
      child.stdin.on("error", (error) => (output.stderr += error.code === "EPIPE" ? "" : error.message))
      child.on("error", (error) => (clearTimeout(timer), fail(new Error(`${python} does not run: ${error.message}`))))
      child.on("close", (status) => {
        clearTimeout(timer)
        if (status === 0) succeed(output.stdout)
        else fail(new Error(output.stderr.trim() || `${python} exited with ${status}`))
      })
      child.stdin.end(JSON.stringify(payload))
    })
  }

  // What both lines share. `host` has directory, tell(text, id), describe(id) and resume(id, agent, text).
  class Bridge {
    constructor(host) {
      this.host = host
      this.sessions = new Map() // by id: {parent, agent, top, briefing, sentBack}
      this.notes = new Map() // warnings, by call, until its result arrives
      this.pending = new Set()
      this.absent = false
    }

    async ask(event, id, fields = {}) {
      if (!["", "0", "false", "False"].includes(process.env.SKIP_HOOK_DISPATCH ?? "")) return {}
      const known = this.absent
      this.absent = !installed()
      if (this.absent && !known) this.host.tell(ABSENT, id)
      if (this.absent) return {}
      const session = this.sessions.get(id)
      const child = session?.parent ? { agent_id: id, agent_type: session.agent } : {}
      const payload = { hook_event_name: event, session_id: session?.top ?? id, cwd: this.host.directory, ...child, ...fields }
      try {
        const reply = JSON.parse((await runEngine(event, payload)) || "{}")
        const specific = reply.hookSpecificOutput ?? {}
        if (reply.systemMessage) this.host.tell(reply.systemMessage, payload.session_id)
        return { block: reply.reason ?? specific.permissionDecisionReason, context: specific.additionalContext }
      } catch (error) {
        const cause = error.message.startsWith("BLOCKED") ? error.message : `hookpack failed: ${error.message}. ${ADVICE}`
        const repairs = SHELLS.includes(fields.tool_name) && fields.tool_input?.command === REPAIR
        if (event === "PreToolUse" && !repairs) return { block: cause.startsWith("BLOCKED") ? cause : `BLOCKED: ${cause}` }
        this.host.tell(cause, payload.session_id)
        return {}
      }
    }

    async prompt(id, text) {
      let session = this.sessions.get(id)
      if (!session) {
        const { parentID: parent, agent } = await this.host.describe(id)
        session = { parent, agent: agent ?? "general", top: this.sessions.get(parent)?.top ?? parent ?? id }
        this.sessions.set(id, session)
        if (!parent) session.briefing = (await this.ask("SessionStart", id, { source: "startup" })).context
      }
      if (session.sentBack && text.includes(session.sentBack)) return // our own prompt, within the same turn
      session.sentBack = ""
      await this.ask(session.parent ? "SubagentStart" : "UserPromptSubmit", id, { prompt: text })
    }

    briefing(id) {
      return this.sessions.get(this.sessions.get(id)?.top)?.briefing
    }

    async before(id, call, tool, input) {
      if (!JUDGED.includes(tool) && !MCP_WRITERS.test(tool)) return
      const { block, context } = await this.ask("PreToolUse", id, { tool_name: tool, tool_input: input, tool_use_id: call })
      if (block) throw new Error(block)
      if (context) this.notes.set(call, context)
    }

    // Returns the warnings to add to the result.
    async after(id, call, tool, input, output, exit) {
      const note = this.notes.get(call)
      this.notes.delete(call)
      const fields = { tool_name: tool, tool_input: input, tool_use_id: call, tool_response: output, exit }
      const wanted = SHELLS.includes(tool) || (TRACKED.includes(tool) && configuration().tracks?.length)
      const { context } = wanted ? await this.ask("PostToolUse", id, fields) : {}
      return [note, context].filter(Boolean).join("\n\n")
    }

    // Returns the subagent's new report, if it was sent back.
    async subagentStop(id, report) {
      const session = this.sessions.get(id)
      const { block } = await this.ask("SubagentStop", id, { last_assistant_message: report })
      if (!block || !session) return undefined
      session.sentBack = block
      const again = await this.host.resume(id, session.agent, block).catch((error) => {
        this.host.tell(`hookpack could not send the subagent back (${error.message}).\n${block}`, session.top)
        return report
      })
      await this.ask("SubagentStop", id, { last_assistant_message: again, stop_hook_active: true })
      return again
    }

    // Returns the reason to send the main agent back, if there is one.
    async stop(id, said) {
      const session = this.sessions.get(id)
      if (!session || session.parent) return undefined
      const work = this.ask("Stop", id, { last_assistant_message: said, stop_hook_active: Boolean(session.sentBack) })
      this.pending.add(work)
      const { block } = await work
      this.pending.delete(work)
      if (block) session.sentBack = block
      return block
    }

    async end() {
      await Promise.all(this.pending)
      for (const [id, session] of this.sessions) if (!session.parent) await this.ask("SessionEnd", id, { reason: "other" })
    }
  }

  // A synthetic part is the client's own addition, such as an attached file's content.
  const textOf = (parts) => (parts ?? []).flatMap((part) => (part.type === "text" && !part.synthetic ? [part.text] : [])).join("\n")

  async function server({ client, directory }) {
    const bridge = new Bridge({
      directory,
      tell(message) {
        if (process.argv.includes("run")) console.error(message)
        else client.tui.showToast({ body: { message, variant: "warning", duration: TOAST_MS } }).catch(() => console.error(message))
      },
      describe: async (id) => (await client.session.get({ path: { id } })).data ?? {},
      async resume(id, agent, text) {
        const reply = await client.session.prompt({ path: { id }, body: { agent, parts: [{ type: "text", text }] } })
        return textOf(reply.data?.parts)
      },
    })
    const said = new Map() // each session's latest message
    return {
      "experimental.text.complete": async ({ sessionID }, { text }) => void said.set(sessionID, text),
      "chat.message": async ({ sessionID }, { message, parts }) => {
        said.delete(sessionID)
        await bridge.prompt(sessionID, textOf(parts))
        bridge.sessions.get(sessionID).agent = message.agent
      },
      "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
        if (bridge.briefing(sessionID)) system.push(bridge.briefing(sessionID))
      },
      "command.execute.before": async ({ command, sessionID }) => {
        await bridge.ask("UserPromptExpansion", sessionID, { command_name: command })
      },
      "shell.env": async ({ sessionID }, { env }) => {
        if (sessionID && !env.OPENCODE_SESSION_ID) env.OPENCODE_SESSION_ID = bridge.sessions.get(sessionID)?.top ?? sessionID
      },
      "tool.execute.before": ({ tool, sessionID, callID }, { args }) => bridge.before(sessionID, callID, tool, args),
      "tool.execute.after": async ({ tool, sessionID, callID, args }, result) => {
        const report = tool === "task" && /<task_result>\n?([^]*?)\n?<\/task_result>/.exec(result.output)
        const again = report && (await bridge.subagentStop(result.metadata.sessionId, report[1]))
        if (again) result.output = result.output.replace(report[0], () => `<task_result>\n${again}\n</task_result>`)
        const note = await bridge.after(sessionID, callID, tool, args, result?.output, result?.metadata?.exit)
        if (note && result.content) result.content.push({ type: "text", text: note }) // of an MCP tool
        else if (note) result.output += `\n\n${note}`
      },
      event: async ({ event }) => {
        const id = event.type === "session.idle" && event.properties.sessionID
        const block = id && (await bridge.stop(id, said.get(id)))
        if (!block) return
        bridge.host.tell(block) // `opencode run` exits without another turn
        bridge.host.resume(id, bridge.sessions.get(id).agent, block).catch((error) => bridge.host.tell(error.message))
      },
      dispose: () => bridge.end(),
    }
  }

  async function setup(context) {
    if (!context.tool?.hook) return undefined // 1.x calls this too
    async function said(sessionID) {
      const messages = await context.session.context({ sessionID })
      return textOf(messages.findLast((message) => message.type === "assistant")?.content)
    }
    const bridge = new Bridge({
      directory: context.location.directory,
      // It has no toast for plugins. The person sees a synthetic message's description, and the model its text.
      // One that arrives before the session is idle would start another turn.
      tell(description, sessionID) {
        const notice = { sessionID, description, text: "(hookpack showed the user a notice.)", resume: false }
        context.session.wait({ sessionID }).then(() => context.session.synthetic(notice)).catch(() => console.error(description))
      },
      describe: (sessionID) => context.session.get({ sessionID }),
      async resume(sessionID, agent, text) {
        await context.session.prompt({ sessionID, text })
        await context.session.wait({ sessionID })
        return said(sessionID)
      },
    })
    await context.session.hook("prompt", ({ sessionID, prompt }) => bridge.prompt(sessionID, prompt.text))
    await context.session.hook("context", ({ sessionID, system }) => {
      if (bridge.briefing(sessionID)) system.push({ type: "text", text: bridge.briefing(sessionID) })
    })
    await context.tool.hook("execute.before", ({ sessionID, id, tool, input }) => bridge.before(sessionID, id, tool, input))
    await context.tool.hook("execute.after", async (call) => {
      if (call.status !== "completed") return void bridge.notes.delete(call.id)
      const { metadata, output } = call.result
      const finished = call.tool === "subagent" && output?.status === "completed"
      const again = finished && (await bridge.subagentStop(metadata.sessionID, output.output))
      if (again) {
        const text = `<subagent sessionID="${metadata.sessionID}" state="completed">\n${again}\n</subagent>`
        call.result = { ...call.result, output: { ...output, output: again }, content: [{ type: "text", text }] }
      }
      const note = await bridge.after(call.sessionID, call.id, call.tool, call.input, textOf(call.result.content), metadata?.exit)
      if (note) call.result = { ...call.result, content: [...call.result.content, { type: "text", text: note }] }
    })
    // The client waits for this hook, and goes on if it finds a new prompt afterwards.
    await context.session.hook("experimental.idle", async ({ sessionID }) => {
      const text = await bridge.stop(sessionID, await said(sessionID))
      if (text) await context.session.prompt({ sessionID, text })
    })
    return () => bridge.end()
  }

  plugin = { id: "hookpack", server, setup }
}
