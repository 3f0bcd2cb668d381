@import dev.doorbuster.limit.*
@param Visit v
@param LimitPages.Row row
@param KeyStanding standing = null
!{Policy policy = row.policy();}
!{LocalLimiter.Counts counts = row.counts();}
!{String base = Links.policy(policy.id());}
@template.layout(v = v, title = policy.id(), section = "limits", refreshMillis = 1_000, content = @`
  <header id="policy" class="head" data-live>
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
    @template.stat(id = "refused", label = v.t("limits.refused"), value = Formats.number(row.refused()), note = counts.unavailable() == 0 ? v.t("chart.node") : v.t("limits.unavailable", counts.unavailable()))
    @template.stat(id = "shadowed", label = v.t("limits.shadowRefused"), value = Formats.number(counts.shadowRefused()), note = v.t("chart.node"))
    @template.stat(id = "degraded", label = v.t("limits.degraded"), value = Formats.number(counts.degraded()), note = v.t("chart.node"))
  </dl>
  <section id="rules" class="card" data-live>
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
  @if(standing != null)
    <section id="key" class="card" data-live>
      <header>
        <div class="headline"><h2 class="exact">${v.query().text("key")}</h2><span class="state ${Formats.word(standing.verdict())}">${v.label("key", standing.verdict())}</span></div>
        @if(v.admin())
          <form method="post" action="${Links.with(base + "/reset", "key", v.query().text("key"))}">
            @template.csrf(v = v)
            <button id="reset" class="button">${v.t("key.reset")}</button>
          </form>
        @endif
      </header>
      @if(standing.rules().size() == policy.rules().size())
        <table class="cards">
          <thead><tr><th>${v.t("key.rule")}</th><th class="n">${v.t("key.remaining")}</th><th class="n">${v.t("key.retry")}</th><th class="n">${v.t("key.full")}</th></tr></thead>
          <tbody>
            @for(int i = 0; i < policy.rules().size(); i++)
              !{Rule rule = policy.rules().get(i);}
              !{Decision left = standing.rules().get(i);}
              <tr>
                <th scope="row">${rule.name()}<small>${v.rule(rule)}</small></th>
                <td class="n remaining" data-label="${v.t("key.remaining")}">${Formats.number(left.remaining())} / ${Formats.number(rule.burst())}</td>
                <td class="n" data-label="${v.t("key.retry")}">${left.allowed() ? Formats.NOTHING : Formats.countdown(left.retryAfter(), v.t("countdown.days"))}</td>
                <td class="n reset" data-label="${v.t("key.full")}">${Formats.countdown(left.resetAfter(), v.t("countdown.days"))}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      @endif
      @if(standing.degraded())<p class="foot">${v.t("key.degraded")}</p>@endif
    </section>
  @endif
`)
