@import dev.doorbuster.limit.*
@param Visit v
@param Policy policy
@param Limiter.Counts counts
@param Decision decision = null
!{String base = Links.policy(policy.id());}
@template.layout(v = v, title = policy.id(), section = "limits", refreshMillis = 1_000, content = @`
  <header class="head">
    <div>
      <div class="headline"><h1>${policy.id()}</h1><span class="state ${policy.shadow() ? "paused" : "confirmed"}">${v.t(policy.shadow() ? "mode.shadow" : "mode.enforce")}</span></div>
      <p class="muted">${v.t("limits.whenRedisDown")} · ${v.label("whenRedisDown", policy.whenRedisDown())}</p>
    </div>
    @if(v.admin())
      <div class="actions">
        <a id="edit" class="button" href="${base}/edit">${v.t("action.edit")}</a>
        <a id="delete" class="button risky" href="${base}/delete">${v.t("action.delete")}</a>
      </div>
    @endif
  </header>
  <dl id="counts" class="stats" data-live>
    @template.stat(id = "allowed", label = v.t("limits.allowed"), value = Formats.number(counts.allowed()), note = v.t("chart.node"))
    @template.stat(id = "refused", label = v.t("limits.refused"), value = Formats.number(counts.refused()), note = v.t("chart.node"))
    @template.stat(id = "shadowed", label = v.t("limits.shadowRefused"), value = Formats.number(counts.shadowRefused()), note = v.t("chart.node"))
    @template.stat(id = "degraded", label = v.t("limits.degraded"), value = Formats.number(counts.degraded()), note = v.t("chart.node"))
  </dl>
  <section class="card">
    <header><h2>${v.t("limits.rules")}</h2></header>
    <table class="cards">
      <thead><tr><th>${v.t("field.name")}</th><th>${v.t("rule.limit")}</th><th>${v.t("rule.algorithm")}</th><th class="n">${v.t("rule.burst")}</th></tr></thead>
      <tbody>
        @for(Rule rule : policy.rules())
          <tr>
            <th scope="row">${rule.name()}</th>
            <td data-label="${v.t("rule.limit")}">${v.rule(rule)}</td>
            <td data-label="${v.t("rule.algorithm")}">${v.label("algorithm", rule.algorithm())}</td>
            <td class="n" data-label="${v.t("rule.burst")}">${rule.algorithm() == Algorithm.TOKEN_BUCKET ? Formats.number(rule.burst()) : Formats.NOTHING}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </section>
  <form class="filters" role="search" action="${base}">
    @template.field(v = v, form = v.query(), name = "key", type = "search", label = v.t("key.look"), placeholder = v.t("key.hint"))
    <button id="find" class="button">@template.icon(name = "search")${v.t("action.search")}</button>
  </form>
  @if(decision != null)
    <section id="key" class="card" data-live>
      <header>
        <div class="headline"><h2>${v.query().text("key")}</h2><span class="state ${decision.allowed() ? "confirmed" : "cancelled"}">${v.t(decision.allowed() ? "key.passes" : "key.refused")}</span></div>
        @if(v.admin())
          <form method="post" action="${Links.with(base + "/reset", "key", v.query().text("key"))}">
            @template.csrf(v = v)
            <button id="reset" class="button">${v.t("key.reset")}</button>
          </form>
        @endif
      </header>
      <dl class="pairs">
        <div><dt>${v.t("key.remaining")}</dt><dd id="remaining">${Formats.number(decision.remaining())} / ${Formats.number(decision.limit())}</dd></div>
        <div><dt>${v.t("key.rule")}</dt><dd>${decision.rule()}</dd></div>
        <div><dt>${v.t("key.retry")}</dt><dd>${decision.allowed() ? Formats.NOTHING : Formats.countdown(decision.retryAfter(), v.t("countdown.days"))}</dd></div>
        <div><dt>${v.t("key.full")}</dt><dd>${Formats.countdown(decision.resetAfter(), v.t("countdown.days"))}</dd></div>
      </dl>
    </section>
  @endif
`)
