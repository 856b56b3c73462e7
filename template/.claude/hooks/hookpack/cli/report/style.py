"""The page's style sheet."""

STYLE = """
:root { color-scheme: light dark; --ink: #1c2430; --soft: #566170; --line: #dfe3e9; --card: #fff; --page: #f4f6f9 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6eaf0; --soft: #9aa5b4; --line: #313a47; --card: #1b212b; --page: #12161d }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page); max-width: 1100px;
  margin: 0 auto; padding: 24px 16px }
h1 { font-size: 26px; margin: 0; overflow-wrap: anywhere } h2 { font-size: 20px; margin: 24px 0 10px }
h3 { font-size: 16px; margin: 0 0 8px } p, small, th, summary { color: var(--soft) } p { margin: 4px 0 16px }
section { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 14px 18px;
  margin-bottom: 14px; overflow-x: auto }
.grid { display: grid; gap: 0 14px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)) }
.tiles { grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)) } .tiles b { display: block; font-size: 28px }
table { border-collapse: collapse; width: 100%; font-size: 14px } th { font-size: 13px; font-weight: 500 }
th, td { padding: 5px 8px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
td { overflow-wrap: anywhere } td.short, .n { overflow-wrap: normal } td.short { white-space: nowrap }
.n { text-align: right; font-variant-numeric: tabular-nums }
summary { cursor: pointer; font-size: 13px; margin-top: 8px }
table:has(+ details:not([open])) .later { display: none }
.bars { display: grid; grid-template-columns: fit-content(55%) 1fr auto; gap: 6px 10px; align-items: center;
  font-size: 13px }
.bars span { overflow-wrap: anywhere } .bars div { display: flex; height: 16px }
.key { margin: 10px 0 0; font-size: 13px } .key span { white-space: nowrap; margin-right: 10px }
.key i, .tiles i { display: inline-block; width: 10px; height: 10px }
.columns { display: flex; gap: 1px; height: 130px; border-bottom: 1px solid var(--soft) }
.columns div { flex: 1; display: flex; flex-direction: column-reverse; align-items: center }
.columns i { width: 100%; max-width: 48px } .axis { display: flex; justify-content: space-between; gap: 8px }
.c0 { background: #2b7bba } .c1 { background: #e6a23c } .c2 { background: #c8483f } .c3 { background: #a5aebb }
.c4 { background: #8e5bb5 } .c5 { background: #3f9d77 }
@media (max-width: 700px) {
  section { padding: 12px } thead, td:empty { display: none } table, tbody, td { display: block }
  tr { display: flex; flex-wrap: wrap; gap: 0 14px; padding: 8px 0; border-bottom: 1px solid var(--line) }
  td { border: 0; padding: 0; flex: 0 0 100% } td.n { flex: none } td.short { white-space: normal }
  td::before { content: attr(data-name) " "; color: var(--soft); font-size: 13px }
  td:first-child { font-weight: 600 } td:first-child::before { content: none }
}
"""
